package observe

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// Pixels flip between two values, so rows keep returning to what they once were.
func TestTheScreenCopyFollowsEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shown := []Frame{
		{Monitor: Monitor{Name: "left", Bounds: RectAt(0, 0, 40, 6), Scale: 1}, Pixels: NewPixels(40, 6)},
		{Monitor: Monitor{Name: "right", Bounds: RectAt(40, 0, 24, 9), Scale: 1}, Pixels: NewPixels(24, 9)},
	}
	var kept screenCopy
	now := time.Now()
	for step := range 2000 {
		f := shown[random.IntN(len(shown))]
		at := Point{X: random.IntN(2) * (f.Pixels.Width - 1), Y: random.IntN(f.Pixels.Height)}
		f.Pixels.Row(at.Y, at.X, at.X+1)[0] ^= 1
		if random.IntN(10) == 0 {
			slices.Reverse(shown)
		}
		before := now
		now = now.Add(time.Millisecond)
		kept.update(shown, nil, now)
		if !slices.EqualFunc(kept.frames, shown, func(a, b Frame) bool { return bytes.Equal(a.Pixels.Pix, b.Pixels.Pix) }) {
			t.Fatalf("step %d: the copy differs from the screen", step)
		}
		at = at.Add(f.Monitor.Bounds.Origin())
		if got, want := kept.dirty(before), []Rect{RectAt(at.X, at.Y, 1, 1)}; step > 0 && !slices.Equal(got, want) {
			t.Fatalf("step %d: the damage is %v, want %v", step, got, want)
		}
	}
}
