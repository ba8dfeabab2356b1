package owl

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/models"
	"saccade/observe"
)

func TestRefusals(t *testing.T) {
	otherModel := t.TempDir()
	for name, content := range map[string]string{"vocab.json": "{}", "merges.txt": "", weightsFile: "\x02\x00\x00\x00\x00\x00\x00\x00{}"} {
		if err := os.WriteFile(filepath.Join(otherModel, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	empty := models.Store{Dir: t.TempDir()}
	frame := observe.Frame{Pixels: observe.NewPixels(64, 64)}
	for _, c := range []struct {
		options     Options
		description string
		code        fault.Code
		mentions    string
	}{
		{Options{Store: empty}, "a cat", fault.Unavailable, "saccade models pull owlvit-base"},
		{Options{Dir: empty.Dir}, "a cat", fault.Unavailable, "vocab.json"},
		{Options{Dir: otherModel}, "a cat", fault.Unavailable, "no float32 tensor"},
		{Options{Store: empty}, " \n", fault.InvalidArgument, "description"},
		{Options{Store: empty}, strings.Repeat("a", 1<<20), fault.InvalidArgument, "description"},
		{Options{MinScore: 2}, "a cat", fault.InvalidArgument, "score"},
	} {
		finder, err := New(c.options)
		if err == nil {
			_, err = finder.Find(t.Context(), frame, frame.Pixels.Bounds(), c.description)
		}
		if !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.mentions) {
			t.Errorf("%+v: got %v, want %s about %q", c.options, err, c.code, c.mentions)
		}
	}
}

func TestBoxesOfAWideAreaKeepTheirPlace(t *testing.T) {
	area := image.Rect(100, 50, 1100, 250)
	if got, want := placeBox([]float32{0.5, 0.1, 0.2, 0.1}, area), image.Rect(500, 100, 700, 200); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := placeBox([]float32{0.5, 0.8, 0.2, 0.1}, area); !got.Empty() {
		t.Errorf("a box in the padding became %v", got)
	}
}

func TestOverlappingBoxesAreOneObject(t *testing.T) {
	got := onePerObject([]observe.Sighting{
		{Box: image.Rect(0, 0, 40, 40), Confidence: 0.3},
		{Box: image.Rect(38, 0, 80, 40), Confidence: 0.2},
		{Box: image.Rect(5, 5, 30, 30), Confidence: 0.6},
	})
	if len(got) != 2 || got[0].Confidence != 0.6 || got[1].Confidence != 0.2 {
		t.Errorf("got %+v", got)
	}
}
