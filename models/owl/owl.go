// Package owl finds things on screen from a description, with OWL-ViT. The
// model learnt from photographs: it finds pictured objects, and is poor at
// controls and small icons.
package owl

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"saccade/internal/fault"
	"saccade/internal/onnx"
	"saccade/models"
	"saccade/observe"
)

const (
	defaultMinScore     = 0.1 // the makers' own threshold
	maxDescriptionBytes = 256
	// Two boxes show one object when they share this much of the smaller.
	sameObject = 0.6
)

// The mean and deviation of red, green and blue that CLIP expects to be removed.
var (
	channelMean      = [3]float32{0.48145466, 0.4578275, 0.40821073}
	channelDeviation = [3]float32{0.26862954, 0.26130258, 0.27577711}
)

// Options configure a Finder.
type Options struct {
	// Store holds the model, as models.OWLViT.
	Store models.Store
	// Dir, if set, is used instead: a folder with the model.safetensors,
	// vocab.json and merges.txt of any OWL-ViT B/32, such as a fine-tuned one.
	Dir     string
	Runtime models.Runtime
	// MinScore is the least score reported, by default 0.1.
	MinScore float64
}

// A Finder searches frames. It is safe for concurrent use; searches take turns.
type Finder struct {
	options Options

	turn      chan struct{} // holds a value while the fields below are in use
	tokenizer *tokenizer
	session   *onnx.Session
}

// New returns a Finder that loads the model on its first search.
func New(o Options) (*Finder, error) {
	if err := o.Runtime.Validate(); err != nil {
		return nil, err
	}
	if !(o.MinScore >= 0 && o.MinScore <= 1) {
		return nil, fault.New(fault.InvalidArgument, "leave it out for 0.1", "the least score, %v, is outside 0 to 1", o.MinScore)
	}
	o.MinScore = cmp.Or(o.MinScore, defaultMinScore)
	return &Finder{options: o, turn: make(chan struct{}, 1)}, nil
}

// Find returns what fits a short English description within area, best first.
// Boxes are in the frame's pixels. A search takes seconds on a CPU.
func (f *Finder) Find(ctx context.Context, frame observe.Frame, area image.Rectangle, description string) ([]observe.Sighting, error) {
	if strings.TrimSpace(description) == "" || len(description) > maxDescriptionBytes {
		return nil, badDescription()
	}
	if frame.Pixels == nil {
		return nil, nil
	}
	if area = area.Intersect(frame.Pixels.Bounds()); area.Empty() {
		return nil, nil
	}
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := f.load(); err != nil {
		return nil, err
	}
	tokens := f.tokenizer.encode(description)
	if len(tokens) > queryTokens {
		return nil, badDescription()
	}
	outputs, err := f.session.Run(ctx, imageTensor(frame.Pixels, area),
		onnx.Tensor{Shape: []int64{queryTokens}, Ints: append(tokens, make([]int64, queryTokens-len(tokens))...)},
		onnx.Tensor{Shape: []int64{1}, Ints: []int64{int64(len(tokens) - 1)}})
	if err != nil {
		return nil, err
	}
	var found []observe.Sighting
	for i, score := range outputs[0].Floats {
		if box := placeBox(outputs[1].Floats[4*i:], area); float64(score) >= f.options.MinScore && !box.Empty() {
			found = append(found, observe.Sighting{Box: box, Role: observe.RoleImage, Text: description, Confidence: float64(score)})
		}
	}
	return onePerObject(found), nil
}

func badDescription() error {
	return fault.New(fault.InvalidArgument, "describe it in a few words", "a description must have 1 to %d word pieces", queryTokens-2)
}

// load remembers only success, so a model pulled later is found.
func (f *Finder) load() (err error) {
	if f.session != nil {
		return nil
	}
	dir := f.options.Dir
	if dir == "" {
		if dir, err = f.options.Store.Path(models.OWLViT); err != nil {
			return err
		}
	}
	var model onnx.Model
	if f.tokenizer, err = loadTokenizer(dir); err == nil {
		model, err = buildModel(dir)
	}
	if err != nil {
		return fault.New(fault.Unavailable, "run: saccade models pull "+models.OWLViT, "%q does not hold OWL-ViT: %w", dir, err)
	}
	f.session, err = onnx.Open(model, f.options.Runtime)
	return err
}

// Close waits for a search in progress and frees the model. A later search loads it again.
func (f *Finder) Close() error {
	f.turn <- struct{}{}
	defer func() { <-f.turn }()
	session := f.session
	if session == nil {
		return nil
	}
	f.session = nil
	return session.Close()
}

// imageTensor fits area into the top left of a grey square, keeping its proportions.
func imageTensor(px *observe.Pixels, area image.Rectangle) onnx.Tensor {
	square := image.NewRGBA(image.Rect(0, 0, imageSide, imageSide))
	draw.Draw(square, square.Rect, image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	source := px.RGBA(area)
	fitted := image.Rectangle{Max: area.Size().Mul(imageSide).Div(max(area.Dx(), area.Dy()))}
	draw.CatmullRom.Scale(square, fitted, source, source.Rect, draw.Src, nil)
	values := make([]float32, 0, len(channelMean)*imageSide*imageSide)
	for c := range channelMean {
		for i := c; i < len(square.Pix); i += 4 {
			values = append(values, (float32(square.Pix[i])/math.MaxUint8-channelMean[c])/channelDeviation[c])
		}
	}
	return onnx.Tensor{Shape: []int64{1, 3, imageSide, imageSide}, Floats: values}
}

// placeBox turns a centre and a size, as fractions of that square, into pixels within area.
func placeBox(box []float32, area image.Rectangle) image.Rectangle {
	x, y, width, height := box[0], box[1], box[2], box[3]
	at := func(fraction float32) int {
		return int(math.Round(float64(fraction) * float64(max(area.Dx(), area.Dy()))))
	}
	return image.Rect(at(x-width/2), at(y-height/2), at(x+width/2), at(y+height/2)).Add(area.Min).Intersect(area)
}

// onePerObject keeps the best of each group of overlapping sightings, best first.
func onePerObject(found []observe.Sighting) (kept []observe.Sighting) {
	slices.SortStableFunc(found, func(a, b observe.Sighting) int { return cmp.Compare(b.Confidence, a.Confidence) })
	size := func(r image.Rectangle) float64 { return float64(r.Dx() * r.Dy()) }
	for _, s := range found {
		if !slices.ContainsFunc(kept, func(better observe.Sighting) bool {
			return size(s.Box.Intersect(better.Box)) >= sameObject*min(size(s.Box), size(better.Box))
		}) {
			kept = append(kept, s)
		}
	}
	return kept
}
