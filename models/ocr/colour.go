package ocr

import (
	"context"
	_ "embed"
	"image"
	"math"

	"saccade/internal/onnx"
	"saccade/models"
	"saccade/observe"
)

// internal/spot/README.md is this model's card.
//
//go:embed colour.onnx
var colourModel []byte

// The network's input is a strip around a label. internal/spot/train/strips.py repeats these.
const (
	stripRows = 32
	// A strip is this many of the label's heights tall, and reaches this many beyond each end. Each has stripPixels more.
	stripSpan, stripMargin, stripPixels = 1.4, 0.7, 2
	// stripQuiet is added to the deviation of its levels, so that a flat one stays flat.
	stripQuiet = 8
)

// A ColourReader reads a label as it is drawn, with its outline and what lies behind it. It knows the
// symbols of the built-in engine in ornate and coarse fonts too. It is safe for concurrent use.
type ColourReader struct{ network *onnx.Lazy }

// NewColourReader loads nothing yet. Without ONNX Runtime, it reads nothing.
func NewColourReader(runtime models.Runtime) *ColourReader {
	return &ColourReader{onnx.NewLazy(onnx.Model{Data: colourModel, Inputs: []string{"ink"}, Outputs: []string{"symbols", "zones"}}, runtime)}
}

// Load loads the network now, and reports whether it can run.
func (r *ColourReader) Load() bool { return r.network.Session() != nil }

// Close waits for reads in progress and frees the network.
func (r *ColourReader) Close() error { return r.network.Close() }

// Reach returns a box that holds every pixel on which the reading of label depends.
func (r *ColourReader) Reach(label image.Rectangle) image.Rectangle {
	height := float64(max(label.Dy(), 4))
	reach := image.Pt(int(stripMargin*height)+2*stripPixels, int(stripSpan*height-float64(label.Dy()))/2+2*stripPixels)
	return image.Rectangle{label.Min.Sub(reach), label.Max.Add(reach)}
}

// Read returns the words of the label whose ink is about that box, placed from the left of the box.
func (r *ColourReader) Read(ctx context.Context, px *observe.Pixels, label image.Rectangle) ([]Word, error) {
	if !label.Overlaps(px.Bounds()) || !r.Load() {
		return nil, nil
	}
	height := float64(max(label.Dy(), 4))
	pitch, margin := (stripSpan*height+stripPixels)/stripRows, stripMargin*height+stripPixels
	top := float64(label.Min.Y+label.Max.Y)/2 - pitch*stripRows/2
	out, err := r.network.Session().Run(ctx, stripOf(px, float64(label.Min.X)-margin, top, pitch, int((float64(label.Dx())+2*margin)/pitch)))
	if err != nil {
		return nil, err
	}
	words := reading{out[0].Floats, out[1].Floats}.words()
	column := func(step int) int { return int(math.Round(float64(step*readerStep)*pitch - margin)) }
	for i, w := range words {
		words[i].Left, words[i].Right, words[i].Exact = column(w.Left), column(w.Right), true
	}
	return words, nil
}

// A tap is a pixel's part in a level.
type tap struct {
	at     int
	weight float32
}

// tapsOf returns, for each of count levels along a side of px, those of two points within it.
func tapsOf(start, pitch float64, count, side int) [][4]tap {
	taps := make([][4]tap, count)
	for i := range 2 * count {
		at := min(max(start+pitch*(float64(i)+0.5)/2-0.5, 0), float64(side-1))
		part := float32(at - math.Floor(at))
		taps[i/2][i%2*2], taps[i/2][i%2*2+1] = tap{int(at), (1 - part) / 2}, tap{min(int(at)+1, side-1), part / 2}
	}
	return taps
}

// stripOf samples px from a corner, with pitch pixels to a level. Its colours have a mean of 0 and a deviation of nearly 1.
func stripOf(px *observe.Pixels, left, top, pitch float64, columns int) onnx.Tensor {
	const unit = 32 // fewer widths leave the runtime's memory less scattered
	width := (columns + unit - 1) / unit * unit
	levels, across := make([]float32, 3*stripRows*width), tapsOf(left, pitch, columns, px.Width)
	row := func(colour, y int) []float32 { return levels[(colour*stripRows+y)*width:][:columns] }
	var sums [3]float64
	for y, downs := range tapsOf(top, pitch, stripRows, px.Height) {
		for _, down := range downs {
			pixels := px.Row(down.at, 0, px.Width)
			for colour := range sums {
				out := row(colour, y)
				for x, taps := range across {
					var level float32
					for _, t := range taps {
						level += t.weight * float32(pixels[4*t.at+colour])
					}
					out[x] += down.weight * level
					sums[colour] += float64(down.weight * level)
				}
			}
		}
	}
	area, squares := float64(stripRows*columns), 0.0
	for i := range 3 * stripRows {
		out := row(i/stripRows, i%stripRows)
		for x := range out {
			out[x] -= float32(sums[i/stripRows] / area)
			squares += float64(out[x] * out[x])
		}
	}
	gain := float32(1 / (math.Sqrt(squares/(3*area)) + stripQuiet))
	for i := range levels {
		levels[i] *= gain
	}
	return onnx.Tensor{Shape: []int64{1, 3, stripRows, int64(width)}, Floats: levels}
}
