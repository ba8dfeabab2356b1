//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"math"
	"testing"

	"saccade/internal/toolbar"
	"saccade/locate"
	"saccade/observe"
)

func TestTheLikeliestIconIsHoveredOverFirst(t *testing.T) {
	c := newCanvas(t, 320, 80, 1, gray(240))
	ink := gray(40)
	c.shape(30, 30, 8, ink, func(x, y float64) bool { return math.Abs(x) < y+8 && y < 0 || math.Abs(x) < 2 })
	c.shape(64, 30, 7, ink, func(x, y float64) bool { return math.Abs(x) < 1 || math.Abs(y) < 1 })
	c.box(90, 23, 14, 14, ink, gray(255))
	c.shape(130, 30, 8, ink, func(x, y float64) bool {
		ring := math.Hypot(x+2, y+2)
		return 4 < ring && ring < 6 || x > 1 && math.Abs(x-y) < 1.5
	})
	c.text(170, 35, 13, ink, "Add more tracks")

	snap, err := c.observer().Look(t.Context(), observe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]observe.Point{"Up one level": {X: 30, Y: 30}, "Add track": {X: 64, Y: 30}, "Search the archive": {X: 130, Y: 30}} {
		survey, err := toolbar.Take(t.Context(), eyes, snap, []observe.Frame{c.frame()}, name)
		if err != nil {
			t.Fatal(err)
		}
		var found []locate.Match
		for _, e := range survey.Snapshot.Elements {
			if e.From(observe.SourceIcon) {
				found = append(found, locate.Match{Element: e, Bounds: e.Bounds, Point: e.Spot})
			}
		}
		icons := survey.Rank(found, nil)
		if len(icons) != 4 {
			t.Fatalf("want the three icons and the square, and no letter; got %v", found)
		}
		if !want.In(icons[0].Bounds) {
			t.Errorf("for %q the first icon is at %v, want %v", name, icons[0].Bounds, want)
		}
	}
}

func TestAMonitorThatIsAsleepHasNoIcons(t *testing.T) {
	guesses, err := eyes.GuessIcons(t.Context(), observe.Frame{}, image.Rect(0, 0, 100, 100), "Save", func(image.Rectangle) bool { return true })
	if len(guesses) > 0 || err != nil {
		t.Errorf("got %v, %v", guesses, err)
	}
}
