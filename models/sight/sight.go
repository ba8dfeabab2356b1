// Package sight finds and reads text, controls and icons in pixels. It
// implements observe.Sight.
package sight

import (
	"context"
	"image"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/models/ocr"
	"saccade/observe"
)

// Options choose how pixels are read. The zero value is the default.
type Options struct {
	// Engine is "auto" (or empty) or "tesseract".
	Engine string
	// Languages are Tesseract's codes, such as "eng" and "deu". None means English.
	Languages []string
	// Workers is how many lines are read at once. 0 means one a core, up to four.
	Workers int
}

const maxWorkers = 64

// A Sight reads pixels. It is safe for concurrent use.
type Sight struct {
	engine  ocr.Engine
	workers int
}

// New checks the options and loads nothing: that happens on first use, or in Warm.
func New(options Options) (*Sight, error) {
	if err := imaging.Available(); err != nil {
		return nil, err
	}
	if options.Workers < 0 || options.Workers > maxWorkers {
		return nil, fault.New(fault.InvalidArgument, "use 0 for one worker a core",
			"OCR workers must be from 0 to %d, not %d", maxWorkers, options.Workers)
	}
	if options.Workers == 0 {
		options.Workers = min(runtime.GOMAXPROCS(0), 4)
	}
	switch options.Engine {
	case "", "auto", "tesseract":
	default:
		return nil, fault.New(fault.InvalidArgument, "use auto or tesseract", "unknown OCR engine %q", options.Engine)
	}
	return &Sight{engine: ocr.NewTesseract(options.Languages, options.Workers), workers: options.Workers}, nil
}

// Warm loads the models now, and says what is missing.
func (s *Sight) Warm() error { return s.engine.Load(context.Background()) }

// Describe names the engine in use, for status.
func (s *Sight) Describe() string { return s.engine.String() }

// Close waits for reads in progress and frees the models.
func (s *Sight) Close() error { return s.engine.Close() }

// Detect implements observe.Sight.
func (s *Sight) Detect(ctx context.Context, f observe.Frame, area image.Rectangle) ([]observe.Patch, error) {
	if f.Pixels == nil || !area.Overlaps(f.Pixels.Bounds()) {
		return nil, ctx.Err()
	}
	lines, err := imaging.Lines(f.Pixels, area.Intersect(f.Pixels.Bounds()), f.Monitor.Scale)
	patches := make([]observe.Patch, len(lines))
	for i, line := range lines {
		patches[i] = observe.Patch{Box: line, Role: observe.RoleText}
	}
	return patches, err
}

// Recognize implements observe.Sight.
func (s *Sight) Recognize(ctx context.Context, f observe.Frame, patches []observe.Patch) ([][]observe.Sighting, error) {
	seen := make([][]observe.Sighting, len(patches))
	failures := make([]error, len(patches))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(s.workers, len(patches)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(patches); i = int(next.Add(1)) - 1 {
				if failures[i] = ctx.Err(); failures[i] == nil {
					seen[i], failures[i] = s.read(ctx, f, patches[i])
				}
				if failures[i] != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	for i, err := range failures {
		if err != nil {
			return seen[:i], err
		}
	}
	return seen, nil
}

func (s *Sight) read(ctx context.Context, f observe.Frame, patch observe.Patch) ([]observe.Sighting, error) {
	crop := patch.Box.Inset(-observe.PatchMargin).Intersect(f.Pixels.Bounds())
	line := imaging.Gray(f.Pixels, crop)
	imaging.DarkOnWhite(line)
	words, err := s.engine.Read(ctx, line)
	if len(words) == 0 {
		return nil, err
	}
	seen := observe.Sighting{Box: patch.Box, Role: observe.RoleText}
	var texts []string
	for _, word := range words {
		texts = append(texts, word.Text)
		box := image.Rect(crop.Min.X+word.Left, patch.Box.Min.Y, crop.Min.X+word.Right, patch.Box.Max.Y)
		seen.Words = append(seen.Words, observe.SeenWord{Text: word.Text, Box: box})
		seen.Confidence += word.Confidence / float64(len(words))
	}
	seen.Text = strings.Join(texts, " ")
	if seen.Confidence < 0.4 {
		return nil, nil
	}
	return []observe.Sighting{seen}, nil
}
