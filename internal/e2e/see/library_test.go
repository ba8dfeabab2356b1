//go:build linux

package see_test

import (
	"bytes"
	"context"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
)

// A drawnScreen stands in for what a headless compositor cannot be: asleep.
type drawnScreen []observe.Frame

func (s drawnScreen) Capture(context.Context) ([]observe.Frame, error) { return s, nil }

// noisyScreen returns an Engine over one monitor of noise, beside one that is asleep.
func noisyScreen(t *testing.T) (*saccade.Engine, *observe.Pixels) {
	pixels := observe.NewPixels(300, 200)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
	var s saccade.Settings
	s.Screenshot.MaxBytes, s.State.Dir = 100_000, t.TempDir()
	engine, err := saccade.New(saccade.Backends{Sources: observe.Sources{Capture: drawnScreen{
		{Monitor: observe.Monitor{Name: "awake", Bounds: observe.RectAt(0, 0, 300, 200), Scale: 1}, Pixels: pixels},
		{Monitor: observe.Monitor{Name: "dark", Bounds: observe.RectAt(300, 0, 300, 200), Scale: 1}},
	}}}, s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine, pixels
}

func TestSleepingMonitor(t *testing.T) {
	engine, _ := noisyScreen(t)
	p, err := engine.Screenshot(t.Context(), saccade.Screenshot{})
	if err != nil || !strings.Contains(strings.Join(p.Notes, " "), `"dark" is asleep`) {
		t.Fatalf("the notes are %q (%v)", p.Notes, err)
	}
	img, _, err := image.Decode(bytes.NewReader(p.Data))
	if err != nil || !(shot{p, img}).spot(black, image.Rect(320, 0, 600, 200)).Empty() {
		t.Errorf("the sleeping monitor is black (%v)", err)
	}
	if _, err := engine.Screenshot(t.Context(), saccade.Screenshot{Area: saccade.Area{Monitor: "dark"}}); !fault.Is(err, fault.Unavailable) {
		t.Errorf("a picture of it alone gives %v", err)
	}
}

func TestCompareSeesThroughJPEG(t *testing.T) {
	engine, pixels := noisyScreen(t)
	p, err := engine.Screenshot(t.Context(), saccade.Screenshot{Area: saccade.Area{Monitor: "awake"}})
	if err != nil || p.MediaType != "image/jpeg" {
		t.Fatalf("noise is %s (%v)", p.MediaType, err)
	}
	if got, err := engine.Compare(t.Context(), saccade.Compare{Before: p.Frame}); err != nil || !got.Same {
		t.Errorf("an unchanged screen gives %+v (%v)", got, err)
	}
	clear(pixels.Row(100, 50, 60))
	if got, err := engine.Compare(t.Context(), saccade.Compare{Before: p.Frame}); err != nil || len(got.Boxes) != 1 || !observe.RectAt(50, 100, 10, 1).Grow(16).Contains(got.Boxes[0]) {
		t.Errorf("one short line gives %+v (%v)", got, err)
	}
}

func TestCloseFinishesARecording(t *testing.T) {
	engine, _ := noisyScreen(t)
	r, err := engine.StartRecording(t.Context(), saccade.Filming{}, 0)
	if err != nil || engine.Close() != nil {
		t.Fatal(err)
	}
	if manifest, err := os.ReadFile(r.Manifest); !bytes.Contains(manifest, []byte(`"ended":"stopped"`)) {
		t.Errorf("the manifest is %s (%v)", manifest, err)
	}
}
