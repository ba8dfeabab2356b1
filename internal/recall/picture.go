// Package recall keeps small pictures of what has no name, and finds them again, also in another theme.
package recall

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/locate"
	"saccade/observe"
)

// maxSide is the longest side of a picture, in device pixels.
const maxSide = 512

// A Picture is a small part of the screen.
type Picture struct {
	PNG []byte `json:"png"`
	// Scale is its pixels per logical pixel.
	Scale float64 `json:"scale"`
}

// Pictures are known by names that start with locate.PicturePrefix.
type Pictures map[string]Picture

// Meaning describes an aim for another day, with the picture that the description names, if any.
func Meaning(ctx context.Context, aim locate.Aim) (locate.Meaning, Pictures, bool) {
	var name string
	var pictures Pictures
	if p, ok := cut(aim); ok {
		name = fmt.Sprintf("%s%.4x", locate.PicturePrefix, sha256.Sum256(p.PNG))
		pictures = Pictures{name: p}
	}
	meaning, ok := aim.Meaning(ctx, pictures.Before(nil), name)
	if !meaning.Pictured {
		pictures = nil
	}
	return meaning, pictures, ok
}

func cut(aim locate.Aim) (Picture, bool) {
	box := aim.PictureBox()
	i := slices.IndexFunc(aim.Frames, func(f observe.Frame) bool { return f.Pixels != nil && f.Monitor.Bounds.Contains(box) })
	if i < 0 {
		return Picture{}, false
	}
	// A button's frame is the theme's, and what is drawn within it is its own.
	const frame, smallestFramed = 5, 26
	if min(box.Width(), box.Height()) >= smallestFramed {
		box = box.Grow(-frame)
	}
	f := aim.Frames[i]
	var encoded bytes.Buffer
	err := png.Encode(&encoded, f.Pixels.RGBA(f.ToPixels(box)))
	p := Picture{encoded.Bytes(), f.Monitor.Scale}
	return p, err == nil && p.Check() == nil
}

// Check returns an error for a picture that cannot be searched for.
func (p Picture) Check() error {
	_, err := p.patterns()
	return err
}

// patterns returns the picture as it is, and then as other themes would draw it.
func (p Picture) patterns() ([]*imaging.Pattern, error) {
	const hint = "record the step again"
	size, err := png.DecodeConfig(bytes.NewReader(p.PNG))
	if err != nil || max(size.Width, size.Height) > maxSide || !(0.25 <= p.Scale && p.Scale <= 8) {
		return nil, fault.New(fault.InvalidArgument, hint, "a picture must be a PNG of up to %d pixels a side, at a scale from 0.25 to 8", maxSide)
	}
	img, err := png.Decode(bytes.NewReader(p.PNG))
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, hint, "the picture is damaged: %w", err)
	}
	exact, err := imaging.NewPattern(img)
	if err != nil {
		return nil, err
	}
	patterns := []*imaging.Pattern{exact}
	for _, figure := range figures(observe.PixelsOf(img).RGBA(image.Rectangle{Max: img.Bounds().Size()})) {
		if pattern, err := imaging.NewPattern(figure); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

// figures lifts what is drawn off a plain ground. A grey figure also comes in the inks of other themes.
func figures(img *image.RGBA) []image.Image {
	const faint, greyish = 24, 32
	size := img.Rect.Size()
	ground, ink := img.RGBAAt(0, size.Y/2), img.RGBAAt(0, size.Y/2)
	grey := true
	for y := range size.Y {
		for x := range size.X {
			c := img.RGBAAt(x, y)
			if apart(c, ground) > apart(ink, ground) {
				ink = c
			}
			grey = grey && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < greyish
		}
	}
	contrast := apart(ink, ground)
	if contrast <= 2*faint {
		return nil
	}
	lift := func(paint func(c color.RGBA, away int) color.NRGBA) image.Image {
		figure := image.NewNRGBA(img.Rect)
		for y := range size.Y {
			for x := range size.X {
				if c := img.RGBAAt(x, y); apart(c, ground) > faint {
					figure.SetNRGBA(x, y, paint(c, apart(c, ground)))
				}
			}
		}
		return figure
	}
	if !grey {
		// Its edges are mixed with the ground, so only the body counts in full.
		return []image.Image{lift(func(c color.RGBA, away int) color.NRGBA {
			return color.NRGBA{c.R, c.G, c.B, uint8(min(255, 2*255*away/contrast))}
		})}
	}
	var all []image.Image
	for _, level := range []uint8{0xee, 0x30, 0xff, 0x00, 0xcc} {
		all = append(all, lift(func(_ color.RGBA, away int) color.NRGBA {
			return color.NRGBA{level, level, level, uint8(255 * away / contrast)}
		}))
	}
	return all
}

func apart(a, b color.RGBA) int {
	return int(max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B)))
}

// Before returns a finder of the pictures, and then of the saved templates, which may be nil.
func (p Pictures) Before(saved locate.Templates) locate.Templates { return finder{p, saved} }

type finder struct {
	pictures Pictures
	saved    locate.Templates
}

func (f finder) Has(name string) bool {
	_, ours := f.pictures[name]
	return ours || f.saved != nil && f.saved.Has(name)
}

func (f finder) Find(ctx context.Context, frame observe.Frame, area image.Rectangle, name string) ([]observe.Sighting, error) {
	picture, ours := f.pictures[name]
	if !ours {
		return f.saved.Find(ctx, frame, area, name)
	}
	patterns, err := picture.patterns()
	var found []observe.Sighting
	for i := 0; i < len(patterns) && len(found) == 0 && err == nil; i++ {
		var copies []imaging.Copy
		copies, err = patterns[i].Find(ctx, frame.Pixels, area, []float64{frame.Monitor.Scale / picture.Scale})
		for _, c := range copies {
			found = append(found, observe.Sighting{Box: c.Box, Role: observe.RoleImage, Text: name, Confidence: c.Score})
		}
	}
	return found, err
}
