//go:build cgo && gocv_specific_modules && ppocr

package sight_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"saccade/models"
	"saccade/models/sight"
)

// These tests need the models, so they run under `make test-ppocr` only.
func TestPPOCR(t *testing.T) {
	store := models.Store{Dir: os.Getenv("SACCADE_TEST_MODELS")}
	for _, name := range []string{models.PPOCRTiny, models.PPOCRSmall} {
		t.Run(name, func(t *testing.T) {
			if _, err := store.Pull(t.Context(), name, nil); err != nil {
				t.Fatal(err)
			}
			s := open(t, sight.Options{Engine: name, Store: store})
			mixedPolarity(t, s)

			labels := []string{"Größe ändern", "Fenêtre précédente", "Añadir página", "Don't Save", "Invoice 47"}
			c := newCanvas(t, 240, 30*len(labels), 1, white)
			for i, label := range labels {
				c.text(10, 20+30*i, 14, black, label)
			}
			if got := c.names(s); !slices.Equal(got, labels) {
				t.Errorf("read %q, want %q", got, labels)
			}
		})
	}
	for language, want := range map[string]string{"deu": models.PPOCRTiny, "rus": "tesseract"} {
		if got := open(t, sight.Options{Store: store, Languages: []string{language}}).Describe(); !strings.HasPrefix(got, want) {
			t.Errorf("for %s, auto chose %s", language, got)
		}
	}
}
