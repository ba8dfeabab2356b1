//go:build cgo && gocv_specific_modules

package sight_test

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saccade/internal/fault"
	"saccade/models"
	"saccade/models/sight"
	"saccade/observe"
)

// form draws rows of labels, fields and check boxes.
func form(t testing.TB, width, height int) *canvas {
	c := newCanvas(t, width, height, 1, gray(240))
	for y := 10; y+40 < height; y += 44 {
		for x := 10; x+440 < width; x += 470 {
			c.text(x, y+20, 14, black, "Street name:")
			c.box(x+100, y, 180, 30, gray(170), white)
			c.box(x+300, y+7, 16, 16, gray(140), white)
			c.text(x+324, y+20, 14, black, "Same as above")
		}
	}
	return c
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []sight.Options{{Engine: "easyocr"}, {Workers: -1}, {Workers: 1000}, {Runtime: models.Runtime{Provider: "tpu"}}} {
		if _, err := sight.New(options); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}

func TestAMissingLanguageIsNamedWithItsPackage(t *testing.T) {
	err := open(t, sight.Options{Engine: "tesseract", Languages: []string{"eng", "aze_cyrl"}}).Warm()
	if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), `"aze_cyrl"`) || !strings.Contains(err.Error(), "tesseract-ocr-aze-cyrl") {
		t.Errorf("got %v", err)
	}
}

func TestAMissingModelSaysHowToPullIt(t *testing.T) {
	err := open(t, sight.Options{Engine: models.PPOCRTiny, Store: models.Store{Dir: t.TempDir()}}).Warm()
	if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "models pull ppocr-tiny") {
		t.Errorf("got %v", err)
	}
}

func TestAutoFallsBackFromADamagedModelAndSaysSo(t *testing.T) {
	store := models.Store{Dir: t.TempDir()}
	for _, entry := range store.List() {
		if entry.Name != models.PPOCRTiny {
			continue
		}
		for _, file := range entry.Files {
			if err := errors.Join(os.MkdirAll(entry.Dir, 0o700), os.WriteFile(filepath.Join(entry.Dir, file.Name), make([]byte, file.Size), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
	}
	s := open(t, sight.Options{Store: store, Workers: 1})
	if got := form(t, 460, 60).names(s); !slices.Equal(got, []string{"Street name", "Same as above"}) {
		t.Errorf("read %q", got)
	}
	if about := s.Describe(); !strings.HasPrefix(about, "builtin") || !strings.Contains(about, "ppocr-tiny") {
		t.Errorf("described as %q", about)
	}
}

func TestAutoTakesTheBuiltinReaderUnlessALanguageNeedsTesseract(t *testing.T) {
	for language, want := range map[string]string{"eng": "builtin", "deu": "tesseract", "rus": "tesseract", "jpn": "tesseract"} {
		s := open(t, sight.Options{Store: models.Store{Dir: t.TempDir()}, Languages: []string{language}})
		if got := s.Describe(); !strings.HasPrefix(got, want) {
			t.Errorf("for %s, auto chose %s", language, got)
		}
	}
}

func TestAutoFallsBackToTesseractWhereTheReaderCannotRun(t *testing.T) {
	s := open(t, sight.Options{Store: models.Store{Dir: t.TempDir()}, Runtime: models.Runtime{Provider: "rocm"}, Workers: 1})
	if got := form(t, 460, 60).names(s); !slices.Equal(got, []string{"Street name", "Same as above"}) {
		t.Errorf("read %q", got)
	}
	if about := s.Describe(); !strings.HasPrefix(about, "tesseract") || !strings.Contains(about, "in place of builtin") {
		t.Errorf("described as %q", about)
	}
}

func TestUseAfterCloseAndAfterTheDeadline(t *testing.T) {
	f, s := form(t, 460, 60).frame(), open(t, sight.Options{Engine: engine})
	patches, err := s.Detect(t.Context(), f, f.Pixels.Bounds())
	if err != nil {
		t.Fatal(err)
	}
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if seen, err := s.Recognize(over, f, patches); len(seen) != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("after the deadline: %v, %v", seen, err)
	}
	if _, err := s.Recognize(t.Context(), f, []observe.Patch{{Box: image.Rect(-5, 0, 20, 20)}}); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("outside the frame: %v", err)
	}
	_ = s.Close()
	if _, err := s.Recognize(t.Context(), f, patches); !fault.Is(err, fault.Unavailable) {
		t.Errorf("after Close: %v", err)
	}
}

func TestABandShowsWhatTheWholeFrameDoes(t *testing.T) {
	f := form(t, 460, 400).frame()
	band, middle := image.Rect(0, 100, 460, 300), image.Rect(0, 130, 460, 270)
	within := func(area image.Rectangle) []observe.Patch {
		patches, err := eyes.Detect(t.Context(), f, area)
		if err != nil {
			t.Fatal(err)
		}
		return slices.DeleteFunc(patches, func(p observe.Patch) bool { return !p.Box.In(middle) })
	}
	if whole, part := within(f.Pixels.Bounds()), within(band); len(whole) < 8 || !slices.Equal(whole, part) {
		t.Errorf("the frame shows %v, the band %v", whole, part)
	}
}

func TestAReadingDependsOnlyOnThePatchAndItsMargin(t *testing.T) {
	f := form(t, 460, 60).frame()
	patches, err := eyes.Detect(t.Context(), f, f.Pixels.Bounds())
	if err != nil || len(patches) != 4 {
		t.Fatal(patches, err)
	}
	for _, patch := range patches {
		alone := f
		alone.Pixels = observe.NewPixels(f.Pixels.Width, f.Pixels.Height)
		crop := patch.Box.Inset(-observe.PatchMargin)
		for y := crop.Min.Y; y < crop.Max.Y; y++ {
			copy(alone.Pixels.Row(y, crop.Min.X, crop.Max.X), f.Pixels.Row(y, crop.Min.X, crop.Max.X))
		}
		want, _ := eyes.Recognize(t.Context(), f, []observe.Patch{patch})
		if got, err := eyes.Recognize(t.Context(), alone, []observe.Patch{patch}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v reads as %v alone (%v), and as %v in its frame", patch, got, err, want)
		}
	}
}

func TestAnyPictureCanBeRead(t *testing.T) {
	pictures := rapid.Custom(func(r *rapid.T) *canvas {
		number := func(least, most int) int { return rapid.IntRange(least, most).Draw(r, "number") }
		c := newCanvas(t, number(1, 120), number(1, 80), rapid.SampledFrom([]float64{0.5, 1, 1.25, 3}).Draw(r, "scale"), white)
		for range number(0, 25) {
			c.box(number(-4, 120), number(-4, 80), number(1, 60), number(1, 30), gray(uint8(number(0, 255))), gray(uint8(number(0, 255))))
		}
		c.text(number(-10, 60), number(0, 85), float64(number(4, 40)), gray(uint8(number(0, 255))), "Wig 1.")
		return c
	})
	for seed := range 200 {
		f := pictures.Example(seed).frame()
		patches, err := eyes.Detect(t.Context(), f, image.Rect(-10, -10, 1000, 1000))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		seen, err := eyes.Recognize(t.Context(), f, patches)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, sightings := range seen {
			for _, s := range sightings {
				if s.Box.Empty() || !s.Box.In(patches[i].Box) || !(s.Confidence >= 0 && s.Confidence <= 1) {
					t.Errorf("seed %d: %+v in %v", seed, s, patches[i])
				}
			}
		}
	}
}

func BenchmarkDetect(b *testing.B) {
	f := form(b, 1920, 1080).frame()
	for b.Loop() {
		if _, err := eyes.Detect(b.Context(), f, f.Pixels.Bounds()); err != nil {
			b.Fatal(err)
		}
	}
}
