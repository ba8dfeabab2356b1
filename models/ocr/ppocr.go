package ocr

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/onnx"
	"saccade/models"
)

// The network's input, in pixels.
const (
	ppHeight = 48
	// ppInkHeight leaves room round the ink. The time taken goes with its square.
	ppInkHeight = 36
	ppStep      = 8 // columns for each output
)

type ppocr struct {
	name    string
	store   models.Store
	runtime models.Runtime

	mu      sync.Mutex
	closed  bool
	session *onnx.Session
	// symbols is indexed by class: the blank, the dictionary, then a space.
	symbols []string
}

// NewPPOCR returns an engine that runs the named recogniser from the store,
// models.PPOCRTiny or models.PPOCRSmall. It needs no choice of language.
func NewPPOCR(name string, store models.Store, runtime models.Runtime) Engine {
	return &ppocr{name: name, store: store, runtime: runtime}
}

func (p *ppocr) String() string { return p.name + " (PP-OCRv6)" }

func (p *ppocr) Load(context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return errClosed()
	}
	if p.session != nil {
		return nil
	}
	dir, err := p.store.Path(p.name)
	if err != nil {
		return err
	}
	var config struct {
		PostProcess struct {
			Dictionary []string `yaml:"character_dict"`
		} `yaml:"PostProcess"`
	}
	data, err := os.ReadFile(filepath.Join(dir, "inference.yml"))
	if err == nil {
		err = yaml.Unmarshal(data, &config)
	}
	if err != nil {
		return p.damaged("cannot read its dictionary: %w", err)
	}
	p.symbols = slices.Concat([]string{""}, config.PostProcess.Dictionary, []string{" "})
	model := onnx.Model{Path: filepath.Join(dir, "inference.onnx"), Inputs: []string{"x"}, Outputs: []string{"fetch_name_0"}}
	p.session, err = onnx.Open(model, p.runtime)
	return err
}

func (p *ppocr) damaged(format string, args ...any) error {
	return fault.New(fault.Unavailable, "run: saccade models pull "+p.name, "model "+p.name+": "+format, args...)
}

func (p *ppocr) Read(ctx context.Context, line *image.Gray) ([]Word, error) {
	if err := p.Load(ctx); err != nil {
		return nil, err
	}
	const border = (ppHeight - ppInkHeight) / 2
	zoom := ppInkHeight / float64(line.Rect.Dy())
	page, err := imaging.Resize(line, image.Pt(max(int(float64(line.Rect.Dx())*zoom), 1), ppInkHeight), border)
	if err != nil {
		return nil, err
	}
	// Widths are rounded up, which leaves the runtime's memory less scattered.
	width := (page.Rect.Dx() + 2*ppStep - 1) / (2 * ppStep) * (2 * ppStep)
	plane := slices.Repeat([]float32{1}, ppHeight*width)
	for y := range ppHeight {
		for x, v := range page.Pix[y*page.Stride:][:page.Rect.Dx()] {
			plane[y*width+x] = float32(v)/127.5 - 1
		}
	}
	out, err := p.session.Run(ctx, onnx.Tensor{Shape: []int64{1, 3, ppHeight, int64(width)}, Floats: slices.Repeat(plane, 3)})
	if err != nil {
		return nil, err
	}
	if shape := out[0].Shape; len(shape) != 3 || shape[2] != int64(len(p.symbols)) {
		return nil, p.damaged("its output %v does not fit its %d symbols", shape, len(p.symbols))
	}
	return decodeCTC(out[0].Floats, p.symbols, line, func(step float64) int {
		return min(max(int((step*ppStep-border)/zoom), 0), line.Rect.Dx())
	}), nil
}

// decodeCTC takes the likeliest symbol at each step. column places a step in line.
func decodeCTC(scores []float32, symbols []string, line *image.Gray, column func(step float64) int) []Word {
	var words []Word
	previous, open := 0, false
	for step := range len(scores) / len(symbols) {
		class, best := 0, float32(0)
		for i, score := range scores[step*len(symbols):][:len(symbols)] {
			if score > best {
				class, best = i, score
			}
		}
		repeated := class == previous
		if previous = class; class == 0 || repeated {
			continue
		}
		if strings.TrimSpace(symbols[class]) == "" {
			open = false
			continue
		}
		left, right := column(float64(step)), column(float64(step+1))
		// The network drops some spaces, however wide.
		if !open || 5*widestBlank(line, words[len(words)-1].Right-1, left+1) >= 3*line.Rect.Dy() {
			words, open = append(words, Word{Left: left, Confidence: 1}), true
		}
		word := &words[len(words)-1]
		word.Text, word.Right, word.Confidence = word.Text+symbols[class], right, min(word.Confidence, float64(best))
	}
	return words
}

// widestBlank returns the width of the widest gap in line's ink that reaches between two columns.
func widestBlank(line *image.Gray, from, to int) (widest int) {
	blank := func(x int) bool {
		for y := range line.Rect.Dy() {
			if line.Pix[y*line.Stride+x] < 192 {
				return false
			}
		}
		return true
	}
	width := 0
	for x := max(from, 0); x < min(to, line.Rect.Dx()); x++ {
		if width++; !blank(x) {
			width = 0
		}
		widest = max(widest, width)
	}
	return widest
}

func (p *ppocr) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	if p.session == nil {
		return nil
	}
	return p.session.Close()
}
