//go:build models

package owl

import (
	"context"
	"image"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"saccade/internal/fault"
	"saccade/models"
	"saccade/observe"
)

// The expected values in this file are those of Hugging Face transformers 5.27.

func pulled(t *testing.T) string {
	t.Helper()
	dir, err := models.Store{}.Pull(t.Context(), models.OWLViT, nil)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTokensAreCLIPs(t *testing.T) {
	tokenizer, err := loadTokenizer(pulled(t))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]int64{
		"a photo of a cat":            {49406, 320, 1125, 539, 320, 2368, 49407},
		"The  USER's 42 floppy-disks": {49406, 518, 7031, 568, 275, 273, 38267, 268, 1518, 662, 49407},
		"Ärger 東京 🙂":                  {49406, 10896, 81, 1502, 48338, 21078, 361, 14860, 49407},
		"unsubscribable\twe'll":       {49406, 569, 5838, 65, 863, 649, 1342, 49407},
	} {
		if got := tokenizer.encode(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

// screenWithPhotos shows, at origin, two CC0 photographs from scikit-image: a
// cat by Stefan van der Walt and a cup by Rachel Michetti.
func screenWithPhotos(t *testing.T, origin image.Point) (observe.Frame, image.Rectangle) {
	t.Helper()
	file, err := os.Open("testdata/cat_and_cup.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	photos, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	screen, area := image.NewRGBA(image.Rect(0, 0, 1600, 900)), image.Rect(0, 0, imageSide, imageSide).Add(origin)
	draw.NearestNeighbor.Scale(screen, area, photos, photos.Bounds(), draw.Src, nil)
	return observe.Frame{Pixels: observe.PixelsOf(screen)}, area
}

func TestFind(t *testing.T) {
	pulled(t)
	finder, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer finder.Close()
	frame, area := screenWithPhotos(t, image.Pt(300, 70))
	cat := image.Rect(13, 56, 362, 303).Add(area.Min)
	find := func(area image.Rectangle, description string) []observe.Sighting {
		found, err := finder.Find(t.Context(), frame, area, description)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}

	for description, want := range map[string]observe.Sighting{
		"a cat":           {Box: cat, Confidence: 0.8449},
		"a cup of coffee": {Box: image.Rect(489, 469, 638, 658).Add(area.Min), Confidence: 0.4325},
	} {
		got := find(area, description)
		if len(got) != 1 || !near(got[0].Box, want.Box, 1) || math.Abs(got[0].Confidence-want.Confidence) > 0.001 {
			t.Errorf("%s: got %+v, want one like %+v", description, got, want)
		}
	}
	if got := find(area, "a bicycle"); len(got) != 0 {
		t.Errorf("found a bicycle: %+v", got)
	}
	if got := find(frame.Pixels.Bounds(), "a cat"); len(got) != 1 || !near(got[0].Box, cat, 40) {
		t.Errorf("on a wide screen: got %+v, want one near %v", got, cat)
	}
	if _, err := finder.Find(t.Context(), frame, area, strings.Repeat("cat ", 15)); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("15 words: got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := finder.Find(ctx, frame, area, "a cat"); err == nil || fault.From(err).Code != fault.Timeout {
		t.Errorf("out of time: got %v", err)
	}
}

func near(got, want image.Rectangle, slack int) bool {
	return got.In(want.Inset(-slack)) && want.Inset(slack).In(got)
}
