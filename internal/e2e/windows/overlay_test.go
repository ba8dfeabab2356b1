//go:build windows

package windows_test

import (
	"image/color"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
	"saccade/internal/platform/windows"
	"saccade/observe"
)

// Wine loses the shape of about one new outline in fifteen, so it takes many rounds to catch a black one.
func TestAnOutlineIsHollowOnceItIsShown(t *testing.T) {
	form(t, desktest.Scene("probe"))
	box := observe.RectAt(200, 200, 100, 100).Add(contract.FindProbe(t, unguarded(t)))
	capturer := must(windows.NewCapturer())
	defer capturer.Close()
	isWhite := func(p observe.Point) bool {
		frame := must(capturer.Capture(t.Context()))[0]
		return frame.Pixels.RGBA(frame.ToPixels(observe.RectAt(p.X, p.Y, 1, 1))).RGBAAt(0, 0) == color.RGBA{255, 255, 255, 255}
	}
	edge := observe.Point{X: box.Left - 1, Y: box.Center().Y}
	for round := range 100 {
		desktest.Eventually(t, "the bare probe", func() bool { return isWhite(edge) && isWhite(box.Center()) })
		overlay := must(windows.NewOverlay())
		if err := overlay.Outline(t.Context(), []observe.Rect{box}); err != nil {
			t.Fatal(err)
		}
		if hollow, drawn := isWhite(box.Center()), !isWhite(edge); !hollow || !drawn {
			t.Errorf("in round %d: hollow %v, drawn %v", round, hollow, drawn)
		}
		if err := overlay.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
