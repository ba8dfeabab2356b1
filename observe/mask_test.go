package observe

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func denyTitle(w Window, _ []Window) bool { return w.Title == "denied" }

func TestMaskCoversExactlyWhatShowsOfDeniedWindows(t *testing.T) {
	_ = flag.Set("rapid.seed", "1") // a flag that rapid declares
	rapid.Check(t, func(t *rapid.T) {
		var windows []Window
		for i := range rapid.IntRange(1, 5).Draw(t, "windows") {
			left, top := rapid.IntRange(-4, 8).Draw(t, "left"), rapid.IntRange(-4, 8).Draw(t, "top")
			windows = append(windows, Window{
				Handle: strconv.Itoa(i), Title: rapid.SampledFrom([]string{"denied", "free"}).Draw(t, "title"), Hidden: rapid.Bool().Draw(t, "hidden"),
				Bounds: Rect{left, top, left + rapid.IntRange(1, 8).Draw(t, "width"), top + rapid.IntRange(1, 8).Draw(t, "height")},
			})
		}
		_, boxes := Mask(denyTitle).Apply(windows)
		for i := range 20 * 20 {
			p := Point{i%20 - 4, i/20 - 4}
			top := slices.IndexFunc(windows, func(w Window) bool { return !w.Hidden && p.In(w.Bounds) })
			if want := top >= 0 && denyTitle(windows[top], windows); slices.ContainsFunc(boxes, p.In) != want {
				t.Fatalf("at %v want covered to be %v; the boxes are %v", p, want, boxes)
			}
		}
	})
}

func TestMaskTakesOwnedWindowsAndUnplacedOnes(t *testing.T) {
	masked, boxes := Mask(denyTitle).Apply([]Window{
		{Handle: "menu", OwnerHandle: "dialog", Hidden: true}, {Handle: "dialog", OwnerHandle: "main", Hidden: true},
		{Handle: "other", Bounds: Rect{0, 0, 9, 9}}, {Handle: "main", Title: "denied"},
	})
	if len(masked) != 3 || masked["other"] || !slices.ContainsFunc(boxes, Point{-5000, 5000}.In) {
		t.Errorf("masked %v in %v", masked, boxes)
	}
}
