//go:build cgo && gocv_specific_modules

package ocr

// #cgo LDFLAGS: -fopenmp
// void omp_set_max_active_levels(int);
import "C"

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/otiai10/gosseract/v2"

	"saccade/internal/fault"
	"saccade/internal/imaging"
)

const (
	// The recogniser works on lines of about this height, in pixels.
	tesseractInkHeight = 32
	tesseractBorder    = 8
)

// starting serialises the creation of clients: gosseract points stderr at the
// null device meanwhile, and two at once would leave it there.
var starting sync.Mutex

// TesseractBuilt is nil in a build that has Tesseract, as this one does.
func TesseractBuilt() error { return nil }

type tesseract struct {
	languages []string
	// clients holds one slot for each worker, nil until it is first needed.
	clients chan *gosseract.Client
	closed  chan struct{}
	closing sync.Once
}

// NewTesseract returns an engine that reads up to workers lines at once.
// Languages are Tesseract's codes, such as "eng" and "deu"; none means English.
func NewTesseract(languages []string, workers int) Engine {
	if len(languages) == 0 {
		languages = []string{"eng"}
	}
	t := &tesseract{
		languages: slices.Clone(languages),
		clients:   make(chan *gosseract.Client, max(workers, 1)),
		closed:    make(chan struct{}),
	}
	for range cap(t.clients) {
		t.clients <- nil
	}
	return t
}

func (t *tesseract) String() string { return "tesseract (" + strings.Join(t.languages, ", ") + ")" }

func (t *tesseract) Load(ctx context.Context) error {
	for range cap(t.clients) {
		client, err := t.take(ctx)
		if err != nil {
			return err
		}
		t.clients <- client
	}
	return nil
}

func (t *tesseract) Read(ctx context.Context, line *image.Gray) ([]Word, error) {
	zoom := tesseractInkHeight / float64(line.Rect.Dy())
	zoom = min(zoom, 3.5)
	size := image.Pt(max(1, int(float64(line.Rect.Dx())*zoom)), int(float64(line.Rect.Dy())*zoom))
	page, err := imaging.Resize(line, size, tesseractBorder)
	if err != nil {
		return nil, err
	}
	client, err := t.take(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { t.clients <- client }()
	boxes, err := recognize(client, page)
	if err != nil {
		return nil, err
	}
	column := func(x int) int {
		return min(max(int(math.Round(float64(x-tesseractBorder)/zoom)), 0), line.Rect.Dx())
	}
	var words []Word
	for _, box := range boxes {
		if text := strings.TrimSpace(box.Word); text != "" {
			words = append(words, Word{Text: text, Left: column(box.Box.Min.X), Right: column(box.Box.Max.X), Confidence: box.Confidence / 100})
		}
	}
	return words, nil
}

func (t *tesseract) Close() error {
	t.closing.Do(func() {
		close(t.closed)
		for range cap(t.clients) {
			if client := <-t.clients; client != nil {
				_ = client.Close() // it cannot fail
			}
		}
	})
	return nil
}

// take borrows a client, which the caller returns to t.clients.
func (t *tesseract) take(ctx context.Context) (*gosseract.Client, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-t.closed:
		return nil, errClosed()
	case client := <-t.clients:
		if client != nil {
			return client, nil
		}
		client, err := t.start()
		if err != nil {
			t.clients <- nil
		}
		return client, err
	}
}

func (t *tesseract) start() (*gosseract.Client, error) {
	starting.Lock()
	defer starting.Unlock()
	installed, err := installedLanguages()
	if err != nil {
		return nil, err
	}
	for _, language := range t.languages {
		// Tesseract carries on without a missing language if it has another.
		if !slices.Contains(installed, language) {
			return nil, fault.New(fault.Unavailable,
				"install the package tesseract-ocr-"+strings.ReplaceAll(language, "_", "-")+
					" (Fedora: tesseract-langpack-"+language+", Arch: tesseract-data-"+language+")",
				"the OCR language %q is not installed", language)
		}
	}
	client := gosseract.NewClient()
	client.Languages = t.languages
	client.Variables = map[gosseract.SettableVariable]string{
		"tessedit_pageseg_mode": "7", // one line; SetPageSegMode is lost on a new client
		"tessedit_do_invert":    "0",
		gosseract.DEBUG_FILE:    os.DevNull,
	}
	if _, err := recognize(client, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		_ = client.Close()
		return nil, err
	}
	return client, nil
}

// installedLanguages asks once: gosseract loads a whole model to answer.
var installedLanguages = sync.OnceValues(gosseract.GetAvailableLanguages)

func recognize(client *gosseract.Client, page *image.Gray) ([]gosseract.BoundingBox, error) {
	// OpenMP makes a line five times slower, and the switch belongs to the thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	C.omp_set_max_active_levels(0)

	pgm := append(fmt.Appendf(nil, "P5\n%d %d\n255\n", page.Rect.Dx(), page.Rect.Dy()), page.Pix...)
	if err := client.SetImageFromBytes(pgm); err != nil {
		return nil, err
	}
	boxes, err := client.GetBoundingBoxes(gosseract.RIL_WORD)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "reinstall Tesseract's language data", "tesseract: %w", err)
	}
	return boxes, nil
}
