package sight

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"saccade/internal/fault"
	"saccade/internal/onnx"
	"saccade/models"
	"saccade/models/ocr"
)

// Languages by Tesseract's codes. PP-OCR reads the first kind, and the built-in reader both.
var (
	latin        = []string{"eng", "deu", "fra", "spa", "ita", "por", "nld", "swe", "dan", "nor", "fin", "pol", "ces", "tur", "ron", "hun"}
	otherScripts = []string{"rus", "ukr", "bul", "ell"}
)

func chooseEngine(o Options) (ocr.Engine, error) {
	tesseract, builtin := ocr.NewTesseract(o.Languages, o.Workers), ocr.NewBuiltin(o.Runtime)
	switch o.Engine {
	case "builtin":
		return builtin, nil
	case "tesseract":
		return tesseract, ocr.TesseractBuilt()
	case models.PPOCRTiny, models.PPOCRSmall:
		return ocr.NewPPOCR(o.Engine, o.Store, o.Runtime), nil
	case "", "auto":
	default:
		return nil, fault.New(fault.InvalidArgument, "use auto, builtin, tesseract, ppocr-tiny or ppocr-small", "unknown OCR engine %q", o.Engine)
	}
	allIn := func(known ...string) bool {
		return !slices.ContainsFunc(o.Languages, func(language string) bool { return !slices.Contains(known, language) })
	}
	// Told a language other than English, Tesseract knows its accents and words better.
	engine, missing := tesseract, ocr.TesseractBuilt()
	if missing == nil && allIn("eng") {
		engine = &preference{first: builtin, second: tesseract}
	} else if missing != nil && allIn(slices.Concat(latin, otherScripts)...) {
		// Said now, a lack is known to last, and no look waits for it.
		engine = builtin
		_, missing = onnx.Load(o.Runtime.Library)
	}
	if missing != nil || !allIn(latin...) {
		return engine, missing
	}
	for _, name := range []string{models.PPOCRTiny, models.PPOCRSmall} {
		if _, err := o.Store.Path(name); err == nil {
			return &preference{first: ocr.NewPPOCR(name, o.Store, o.Runtime), second: engine}, nil
		}
	}
	return engine, nil
}

// A preference is its first engine, or for good its second if the first does not load.
type preference struct {
	first, second ocr.Engine
	choosing      sync.Once
	refusal       atomic.Pointer[fault.Error]
}

func (p *preference) chosen(ctx context.Context) ocr.Engine {
	p.choosing.Do(func() {
		if err := p.first.Load(context.WithoutCancel(ctx)); err != nil {
			p.refusal.Store(fault.From(err))
		}
	})
	if p.refusal.Load() != nil {
		return p.second
	}
	return p.first
}

func (p *preference) Load(ctx context.Context) error { return p.chosen(ctx).Load(ctx) }

func (p *preference) Read(ctx context.Context, line *image.Gray) ([]ocr.Word, error) {
	return p.chosen(ctx).Read(ctx, line)
}

func (p *preference) String() string {
	if refusal := p.refusal.Load(); refusal != nil {
		return p.second.String() + ", in place of " + p.first.String() + ": " + refusal.Message
	}
	return p.first.String()
}

func (p *preference) Close() error { return errors.Join(p.first.Close(), p.second.Close()) }
