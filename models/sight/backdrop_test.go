//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"saccade/observe"
)

var clubRows = []string{"Alice Moor", "Bob Stone", "Carol King", "Dave Hill", "Erin Wood"}

func (c *canvas) club(ground, ink color.Color) {
	c.fill(0, 0, 480, 320, ground)
	for i, name := range clubRows {
		c.text(12, 30+64*i, 18, ink, name)
	}
	c.text(230, 160, 18, ink, "Treasurer")
}

func (c *canvas) tint(paint color.NRGBA) {
	draw.Draw(c, c.Rect, image.NewUniform(paint), image.Point{}, draw.Over)
}

func (c *canvas) dialog(y int, ground, ink color.Color, question string) {
	c.fill(180, y, 260, 100, ground)
	c.text(200, y+50, 18, ink, question)
}

// watch returns a function that looks at the canvas, each time with the same Observer.
func (c *canvas) watch() func() *observe.Snapshot {
	o := observe.NewObserver(observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2})
	return func() *observe.Snapshot {
		snap, err := o.Look(c.t.Context(), observe.Options{})
		if err != nil {
			c.t.Fatal(err)
		}
		return snap
	}
}

func wantInReach(t *testing.T, snap *observe.Snapshot, want ...string) {
	t.Helper()
	if got := textsOf(snap.Elements); !slices.Equal(got, want) {
		t.Errorf("in reach are %q, want %q", got, want)
	}
}

func TestABackdropCoversWhatItDims(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, theme := range []struct {
			ground, ink color.Color
			backdrop    color.NRGBA
		}{
			{white, black, color.NRGBA{A: 128}},
			{white, black, color.NRGBA{A: 50}},
			{white, black, color.NRGBA{R: 255, G: 255, B: 255, A: 190}},
			{white, black, color.NRGBA{R: 107, G: 114, B: 128, A: 190}},
			{gray(34), gray(238), color.NRGBA{A: 128}},
		} {
			c := newCanvas(t, 480, 320, scale, white)
			look := c.watch()
			c.club(theme.ground, theme.ink)
			before := look()

			// A look while the backdrop fades in must not pass for the page as it was.
			faint := theme.backdrop
			faint.A /= 2
			c.tint(faint)
			look()
			c.club(theme.ground, theme.ink)
			c.tint(theme.backdrop)
			c.dialog(110, theme.ground, theme.ink, "Remove Carol?")
			open := look()
			wantInReach(t, open, "Remove Carol?")
			if !slices.Contains(textsOf(open.Unseen), "Treasurer") {
				t.Errorf("%v: what the dialog hides is not among %q", theme, textsOf(open.Unseen))
			}

			c.club(theme.ground, theme.ink)
			if after := look(); !slices.EqualFunc(before.Elements, after.Elements, func(a, b observe.Element) bool { return a.ID == b.ID }) {
				t.Errorf("%v: the page was %v, and is %v", theme, before.Elements, after.Elements)
			}
		}
	})
}

func TestASecondDialogCoversTheFirst(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	look := c.watch()
	c.club(white, black)
	look()
	for i, question := range []string{"Remove Carol?", "Are you sure?"} {
		c.tint(color.NRGBA{A: 80})
		c.dialog(20+130*i, white, black, question)
		wantInReach(t, look(), question)
	}
}

func TestADialogMayHideTheCommonestGround(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	look := c.watch()
	c.club(gray(44), white)
	c.fill(130, 8, 340, 304, gray(90))
	look()
	c.tint(color.NRGBA{A: 128})
	c.fill(128, 6, 344, 308, gray(58))
	c.text(200, 160, 18, white, "Project settings")
	wantInReach(t, look(), "Project settings")
}

func TestADarkBackdropIsKnownAtFirstSight(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	c.club(white, black)
	c.tint(color.NRGBA{A: 128})
	c.dialog(110, white, black, "Accept cookies?")
	wantInReach(t, c.watch()(), "Accept cookies?")
}

func TestADialogOfOneLineIsKnownUnderBlack(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	look := c.watch()
	c.club(white, black)
	look()
	c.tint(color.NRGBA{A: 77})
	c.fill(180, 190, 260, 50, white)
	c.text(200, 220, 18, black, "Remove Carol?")
	wantInReach(t, look(), "Remove Carol?")
}

func TestAGrayWindowIsNoBackdrop(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	c.club(gray(175), black)
	c.dialog(200, white, black, "Some notes")
	if covered := c.watch()().Unseen; len(covered) > 0 {
		t.Errorf("covered are %v", covered)
	}
}

func TestAButtonAsBrightAsTheBackdropIsInReach(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	look := c.watch()
	c.club(white, black)
	look()
	c.tint(color.NRGBA{A: 51})
	c.dialog(180, white, black, "Remove Carol?")
	c.fill(330, 244, 100, 30, gray(204))
	c.text(355, 265, 16, black, "Cancel")
	wantInReach(t, look(), "Remove Carol?", "Cancel")
}

func TestWithoutADialogNothingIsCovered(t *testing.T) {
	for name, change := range map[string]func(*canvas){
		"a window that has lost the focus": func(c *canvas) { c.tint(color.NRGBA{A: 100}) },
		"a panel with no backdrop":         func(c *canvas) { c.dialog(200, gray(225), black, "Saved") },
		"a toast over gray rows": func(c *canvas) {
			c.club(white, gray(130))
			c.fill(180, 120, 260, 48, gray(40))
			c.text(200, 150, 18, white, "Marked as read")
		},
		"a row under the pointer":       func(c *canvas) { c.club(white, gray(130)); c.text(230, 94, 18, black, "Archive") },
		"another theme":                 func(c *canvas) { c.club(gray(34), gray(238)) },
		"a sidebar beside a white page": func(c *canvas) { c.club(gray(130), white); c.dialog(200, white, black, "Notes") },
	} {
		c := newCanvas(t, 480, 320, 1, white)
		look := c.watch()
		c.club(white, black)
		look()
		if change(c); len(look().Unseen) > 0 {
			t.Errorf("%s covers %v", name, look().Unseen)
		}
	}
}

func TestAFieldWithoutANameDoesNotPassItsIDToAnotherPage(t *testing.T) {
	c := newCanvas(t, 480, 320, 1, white)
	look := c.watch()
	field := func(x, y, width int, text string) string {
		c.fill(0, 0, 480, 320, white)
		c.box(x, y, width, 32, gray(120), white)
		c.text(x+10, y+21, 15, black, text)
		seen := look().Elements
		if len(seen) != 1 || seen[0].Role != observe.RoleTextbox {
			t.Fatalf("saw %v", seen)
		}
		return seen[0].ID
	}
	first := field(150, 10, 300, "Search mail")
	if scrolled := field(150, 60, 300, "Search mail"); scrolled != first {
		t.Errorf("%s moved, and became %s", first, scrolled)
	}
	if other := field(10, 200, 220, "Return to inbox"); other == first {
		t.Errorf("%s passed to another field", first)
	}
}
