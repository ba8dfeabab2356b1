package ocr

import (
	"context"
	_ "embed"
	"image"
	"math"
	"sync"

	"saccade/internal/imaging"
	"saccade/internal/onnx"
	"saccade/models"
)

// README.md is this model's card.
//
//go:embed reader.onnx
var readerModel []byte

// The network's input, in pixels. train/batches.py repeats these.
const (
	readerHeight = 24
	readerMargin = 8
	readerStep   = 2 // columns for each output
	readerZoom   = 3.5
)

type builtin struct {
	runtime models.Runtime

	mu      sync.Mutex
	closed  bool
	session *onnx.Session
}

// NewBuiltin returns an engine that runs the embedded reader. It knows the Latin, Cyrillic
// and Greek scripts with no choice of language, and tells icons from letters.
func NewBuiltin(runtime models.Runtime) Engine { return &builtin{runtime: runtime} }

func (b *builtin) String() string { return "builtin (Latin, Cyrillic, Greek)" }

func (b *builtin) Load(ctx context.Context) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return errClosed()
	}
	if b.session != nil {
		return nil
	}
	session, err := onnx.Open(onnx.Model{Data: readerModel, Inputs: []string{"ink"}, Outputs: []string{"symbols", "zones"}}, b.runtime)
	if err != nil {
		return err
	}
	// A provider may load a model and still lack a library to run it.
	if _, err := session.Run(ctx, inkOf(new(image.Gray))); err != nil {
		_ = session.Close()
		return err
	}
	b.session = session
	return nil
}

func (b *builtin) Read(ctx context.Context, line *image.Gray) ([]Word, error) {
	if err := b.Load(ctx); err != nil || line.Rect.Empty() {
		return nil, err
	}
	zoom := min(readerHeight/float64(line.Rect.Dy()), readerZoom)
	zoomed := func(length int) int { return max(int(math.Round(float64(length)*zoom)), 1) }
	page, err := imaging.Resize(line, image.Pt(zoomed(line.Rect.Dx()), zoomed(line.Rect.Dy())), 0)
	if err != nil {
		return nil, err
	}
	ink := inkOf(page)
	out, err := b.session.Run(ctx, ink)
	if err != nil {
		return nil, err
	}
	read := reading{out[0].Floats, out[1].Floats}
	read.openWideGaps(inkedSteps(ink))
	words := read.words()
	column := func(step int) int {
		return min(max(int(math.Round(float64(step*readerStep-readerMargin)/zoom)), 0), line.Rect.Dx())
	}
	for i, w := range words {
		words[i].Left, words[i].Right, words[i].Exact = column(w.Left), column(w.Right), true
	}
	return words, nil
}

// inkOf centres page in the network's input, as ink from 0 to 1.
func inkOf(page *image.Gray) onnx.Tensor {
	// Widths are rounded up, which leaves the runtime's memory less scattered.
	const unit = 16
	width := (page.Rect.Dx() + 2*readerMargin + unit - 1) / unit * unit
	ink, top := make([]float32, readerHeight*width), (readerHeight-page.Rect.Dy())/2
	for y := range page.Rect.Dy() {
		for x, v := range page.Pix[y*page.Stride:][:page.Rect.Dx()] {
			ink[(top+y)*width+readerMargin+x] = 1 - float32(v)/255
		}
	}
	return onnx.Tensor{Shape: []int64{1, 1, readerHeight, int64(width)}, Floats: ink}
}

// inkedSteps says at which of the network's steps there is ink.
func inkedSteps(ink onnx.Tensor) []bool {
	const trace = 0.25
	width := len(ink.Floats) / readerHeight
	inked := make([]bool, width/readerStep)
	for i, strength := range ink.Floats {
		if strength >= trace {
			inked[i%width/readerStep] = true
		}
	}
	return inked
}

func (b *builtin) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	if b.session == nil {
		return nil
	}
	return b.session.Close()
}
