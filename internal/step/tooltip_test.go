package step

import (
	"testing"

	"saccade/observe"
)

func TestATooltipIsNamedByItsWholeFirstLine(t *testing.T) {
	lines := []observe.Element{
		{Name: "Press Shift for more", Bounds: observe.RectAt(100, 140, 130, 12)},
		{Name: "Save", Bounds: observe.RectAt(150, 120, 30, 12)},
		{Name: "Don't", Bounds: observe.RectAt(100, 120, 36, 12)},
		{Name: "A hint in the status bar", Bounds: observe.RectAt(0, 290, 150, 12)},
	}
	if got, want := nearestText(lines, observe.Point{X: 170, Y: 100}), (tooltip{"Don't Save", "Don't Save Press Shift for more", observe.RectAt(100, 120, 130, 32)}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := nearestText(lines, observe.Point{X: 400, Y: 100}); got != (tooltip{}) {
		t.Errorf("%v is out of reach", got)
	}
}
