package icons

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"saccade/observe"
)

// indexFormat must change with anything that changes what an index holds.
const indexFormat = 8

// A theme is a set of named pictures on disk.
type theme interface {
	// stamp returns the theme's place and the paths whose change outdates its index.
	stamp() (place string, watched []string)
	pictures() []picture
}

// A picture is one file of a theme.
type picture struct {
	// names are the theme's names for it, and labels what its buttons are called.
	names, labels []string
	// render returns it at each size worth knowing: none if it is unreadable.
	render func() []image.Image
}

// An index holds the shapes of one theme. Its fields are exported for gob.
type index struct {
	Stamp string
	// Shapes holds shapeSize bytes for each element of Owners, which gives that
	// shape's place in Names and Labels.
	Shapes []byte
	Owners []int32
	// Names and Labels hold lists joined by newlines, which load much faster.
	Names, Labels []string

	sketches []sketch // of each shape
}

// loadIndex reads t's index from cacheDir, or builds it and leaves it there.
// A cache that cannot be read or written costs only time.
func loadIndex(t theme, cacheDir string, workers int) *index {
	cached, path, stamp := cachedIndex(t, cacheDir)
	if cached != nil {
		return cached
	}
	built := buildIndex(t.pictures(), workers)
	built.Stamp = stamp
	_ = built.write(path)
	return built.sketched()
}

// cachedIndex returns t's index if the file at path holds one with the present stamp.
func cachedIndex(t theme, cacheDir string) (cached *index, path, stamp string) {
	place, watched := t.stamp()
	stamp = fmt.Sprintln(indexFormat)
	for _, path := range watched {
		if info, err := os.Stat(path); err == nil {
			stamp += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
		}
	}
	path = filepath.Join(cacheDir, fmt.Sprintf("%.8x.index", sha256.Sum256([]byte(place))))
	if cached = readIndex(path); cached == nil || cached.Stamp != stamp {
		return nil, path, stamp
	}
	return cached.sketched(), path, stamp
}

func (ix *index) shape(i int) *shape { return (*shape)(ix.Shapes[i*shapeSize:]) }

func (ix *index) sketched() *index {
	ix.sketches = make([]sketch, len(ix.Owners))
	for i := range ix.sketches {
		ix.sketches[i] = ix.shape(i).sketch()
	}
	return ix
}

func readIndex(path string) *index {
	data, err := os.ReadFile(path)
	if err != nil || len(data) < sha256.Size {
		return nil
	}
	digest, body := data[:sha256.Size], data[sha256.Size:]
	var ix index
	if sha256.Sum256(body) != [sha256.Size]byte(digest) || gob.NewDecoder(bytes.NewReader(body)).Decode(&ix) != nil {
		return nil
	}
	return &ix
}

// write puts a digest first, so that a file torn by a crash or by two
// processes writing at once is rebuilt and never believed.
func (ix *index) write(path string) error {
	var body bytes.Buffer
	if err := cmp.Or(gob.NewEncoder(&body).Encode(ix), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	digest := sha256.Sum256(body.Bytes())
	return os.WriteFile(path, append(digest[:], body.Bytes()...), 0o600)
}

func buildIndex(pictures []picture, atOnce int) *index {
	shapes := make([][]shape, len(pictures))
	var workers errgroup.Group
	workers.SetLimit(atOnce)
	for i, p := range pictures {
		workers.Go(func() error {
			shapes[i] = shapesOf(p.render())
			return nil
		})
	}
	_ = workers.Wait()
	ix := &index{}
	for i, p := range pictures {
		for _, s := range shapes[i] {
			ix.Shapes = append(ix.Shapes, s[:]...)
			ix.Owners = append(ix.Owners, int32(i))
		}
		ix.Names = append(ix.Names, strings.Join(p.names, "\n"))
		ix.Labels = append(ix.Labels, strings.Join(p.labels, "\n"))
	}
	return ix
}

// shapesOf returns the distinct shapes that images take on light and dark
// toolbars. Those differ only for icons of several colours.
func shapesOf(images []image.Image) (shapes []shape) {
	alike := distanceAt(samePixels)
	for _, img := range images {
		box := img.Bounds().Sub(img.Bounds().Min).Add(image.Pt(observe.PatchMargin, observe.PatchMargin))
		for _, ground := range []color.Gray{{Y: 245}, {Y: 50}} {
			canvas := image.NewRGBA(box.Inset(-observe.PatchMargin))
			draw.Draw(canvas, canvas.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
			draw.Draw(canvas, box, img, img.Bounds().Min, draw.Over)
			g := cutGlyph(observe.PixelsOf(canvas), box)
			if g == nil || !showsWhole(g.ink.Size(), img) {
				continue
			}
			s := g.shape()
			if !slices.ContainsFunc(shapes, func(known shape) bool { return s.distance(&known, alike) <= alike }) {
				shapes = append(shapes, s)
			}
		}
	}
	return shapes
}

// showsWhole reports whether ink of that size is all of img. Of a dark icon on
// a dark toolbar only a coloured stroke may remain, which would match any line.
func showsWhole(ink image.Point, img image.Image) bool {
	var opaque image.Rectangle
	eachPixel(img.Bounds(), func(x, y int) {
		if _, _, _, alpha := img.At(x, y).RGBA(); alpha > math.MaxUint16/2 {
			opaque = opaque.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	const slack = 2
	return ink.X+slack >= opaque.Dx() && ink.Y+slack >= opaque.Dy()
}
