//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"saccade/observe"
)

func (c *canvas) wantSeen(want ...string) {
	c.t.Helper()
	got := describe(c.elements(eyes))
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		c.t.Errorf("saw %q, want %q", got, want)
	}
}

// toggleSwitch draws a track of 44 by 24 whose middle is at x, y.
func (c *canvas) toggleSwitch(x, y, knobRadius float64, on bool, track, knob color.Color) {
	c.shape(x, y, 23, track, func(x, y float64) bool { return math.Hypot(max(math.Abs(x)-10, 0), y) <= 12 })
	if x -= 10; on {
		x += 20
	}
	c.disc(x, y, knobRadius, knob)
}

func (c *canvas) grip(right, bottom float64, paint color.Color) {
	c.shape(right, bottom, 10, paint, func(x, y float64) bool {
		return max(x, y) < -2 && (math.Abs(x+y+11) < 0.8 || math.Abs(x+y+7) < 0.8)
	})
}

func TestFieldsWhoseLabelsFloat(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, ground, filling := gray(shade(20)), gray(shade(120)), gray(shade(240)), gray(shade(220))
		c.box(20, 20, 240, 56, border, ground)
		c.fill(31, 20, 44, 1, ground)
		c.text(36, 24, 12, ink, "Street")
		c.text(36, 54, 16, ink, "Mill Road")
		for row := range 2 {
			c.fill(20, 90+70*row, 240, 56, filling)
			c.fill(20, 145+70*row, 240, 1, border)
		}
		c.text(36, 110, 12, ink, "Town")
		c.text(36, 134, 16, ink, "Bristol")
		c.text(36, 194, 16, ink, "Postcode")
		c.wantSeen(`textbox "Street"="Mill Road"`, `textbox "Town"="Bristol"`, `textbox ""="Postcode"`)
	})
}

func TestAFieldKeepsItsIDWhenItsLabelFloats(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, gray(240))
	o := observe.NewObserver(observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2})
	var ids []string
	for _, label := range []struct{ baseline, size int }{{54, 16}, {38, 12}, {54, 16}} {
		c.box(20, 20, 240, 56, gray(120), gray(255))
		c.text(36, label.baseline, float64(label.size), gray(20), "Street")
		c.box(20, 100, 240, 56, gray(120), gray(255))
		c.text(36, 134, 16, gray(20), "Town")
		snap, err := o.Look(t.Context(), observe.Options{})
		if err != nil || len(snap.Elements) != 2 || (snap.Elements[0].Name == "Street") != (label.size == 12) {
			t.Fatal(describe(snap.Elements), err)
		}
		ids = append(ids, snap.Elements[0].ID)
	}
	if len(slices.Compact(slices.Clone(ids))) != 1 {
		t.Errorf("its ids were %q", ids)
	}
}

func TestCardsAndGroupsAreNotFields(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, ground := gray(shade(20)), gray(shade(120)), gray(shade(240))
		c.box(20, 10, 240, 56, border, ground)
		c.text(36, 34, 16, ink, "Network")
		c.text(36, 54, 12, ink, "Connected")
		c.box(20, 90, 240, 50, border, ground)
		c.fill(31, 90, 60, 1, ground)
		c.text(36, 95, 14, ink, "Details")
		c.text(36, 122, 14, ink, "Three files")
		c.box(20, 165, 240, 56, border, ground)
		c.fill(31, 165, 44, 1, ground)
		c.text(36, 170, 14, ink, "View")
		c.box(36, 185, 16, 16, border, gray(shade(255)))
		c.text(60, 198, 14, ink, "Ruler")
		c.wantSeen(`text "Network"=""`, `text "Connected"=""`, `text "Details"=""`, `text "Three files"=""`, `text "View"=""`, `checkbox "Ruler"=""`)
	})
}

// What passes for a field with a floated label may be a menu or a card.
func TestTheFirstLineOfABoxIsClickedOnThatLine(t *testing.T) {
	for _, lines := range [][]string{{"Cut", "Delete", "Select all"}, {"Export", "Quit"}, {"Home", "Help"}} {
		for _, size := range []float64{11, 14, 15} {
			c := newCanvas(t, 360, 240, 1, gray(240))
			c.box(20, 20, 240, 14+22*len(lines), gray(150), gray(255))
			c.text(36, 42, size, gray(20), lines[0])
			for i, line := range lines[1:] {
				c.text(36, 64+22*i, 15, gray(20), line)
			}
			seen := c.elements(eyes)
			if seen[0].Name != lines[0] || seen[0].Spot.Y > 44 || len(lines) > 2 && len(seen) != len(lines) {
				t.Errorf("%q at size %v: saw %q, the first to be clicked at %v", lines, size, describe(seen), seen[0].Spot)
			}
		}
	}
}

func TestASwitchTakesNoOtherThingsLabel(t *testing.T) {
	c, ink := newCanvas(t, 500, 260, 1, gray(240)), gray(20)
	row := func(y int, texts map[int]string, switches map[float64]bool) {
		for x, text := range texts {
			c.text(x, y+5, 14, ink, text)
		}
		for x, on := range switches {
			c.toggleSwitch(x, float64(y), 9, on, gray(130), gray(255))
		}
	}
	row(25, map[int]string{10: "Wifi", 190: "Bluetooth"}, map[float64]bool{150: true, 330: false})
	row(75, map[int]string{10: "Sync", 334: "Enabled"}, map[float64]bool{300: true})
	row(125, map[int]string{10: "Privacy", 270: "Share location"}, map[float64]bool{200: false})
	row(175, map[int]string{10: "Backups", 200: "Delete"}, map[float64]bool{400: false})
	row(225, map[int]string{64: "Sounds", 234: "Banners"}, map[float64]bool{32: true, 202: false})
	c.wantSeen(`switch "Wifi"="" checked`, `switch "Bluetooth"=""`, `switch "Sync"="" checked`, `text "Enabled"=""`,
		`text "Privacy"=""`, `switch ""=""`, `text "Share location"=""`, `text "Backups"=""`, `text "Delete"=""`, `switch "Delete"=""`,
		`switch "Sounds"="" checked`, `switch "Banners"=""`)
}

func TestTextAreas(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, paper := gray(shade(20)), gray(shade(150)), gray(shade(255))
		for i, label := range []string{"Notes", "Address", "Files"} {
			x, y := 10+180*(i%2), 20+115*(i/2)
			c.text(x, y, 14, ink, label)
			c.box(x, y+8, 160, 80, border, paper)
		}
		c.text(198, 48, 14, ink, "Mill Road")
		c.text(198, 68, 14, ink, "Bristol")
		c.grip(349, 107, ink)
		// Without a grip it may be a list, whose label and rows must stay targets.
		c.text(18, 163, 14, ink, "Budget")
		c.text(18, 183, 14, ink, "Minutes")
		c.wantSeen(`textbox "Notes"="" multiline`, `textbox "Address"="Mill Road\nBristol" multiline`,
			`text "Files"=""`, `textbox "Files"="Budget\nMinutes" multiline`, `text "Budget"=""`, `text "Minutes"=""`)
	})
}

func TestSwitches(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, track, knob := gray(shade(20)), gray(shade(130)), gray(shade(255))
		c.toggleSwitch(32, 25, 9, false, track, knob)
		c.text(64, 30, 14, ink, "Sounds")
		c.toggleSwitch(32, 65, 6, true, track, knob)
		c.text(64, 70, 14, ink, "Banners")
		c.text(10, 108, 14, ink, "Restore session")
		c.text(10, 125, 12, ink, "When the editor starts")
		c.toggleSwitch(280, 112, 12, true, track, ink)
		c.text(312, 117, 14, ink, "On")
		c.text(10, 165, 14, ink, "Autosave")
		c.toggleSwitch(280, 160, 12, false, track, ink)
		// A badge has the shape of a track.
		c.toggleSwitch(32, 205, 0, false, track, knob)
		c.text(24, 210, 14, knob, "25")
		switches := slices.DeleteFunc(c.elements(eyes), func(e observe.Element) bool { return e.Role != observe.RoleSwitch })
		want := []string{`switch "Sounds"=""`, `switch "Banners"="" checked`, `switch "Restore session"="" checked`, `switch "Autosave"=""`}
		if got := describe(switches); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestBulletsOfAnySizeAndSpacingAreAPassword(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		for row, pitch := range []float64{6.3, 7.7, 9.4} {
			c.box(10, 10+50*row, 200, 34, gray(shade(150)), gray(shade(255)))
			for i := range 9 {
				c.disc(24+pitch*float64(i), 27.3+50*float64(row), 2.1+0.2*float64(row), gray(shade(20)))
			}
		}
		c.wantSeen(slices.Repeat([]string{`textbox ""="" protected`}, 3)...)
	})
}

// Each change is small and far from most of the frame that it completes.
func TestATextAreaIsSeenAgainWhereverItIsUncovered(t *testing.T) {
	c := newCanvas(t, 700, 500, 1, gray(240))
	c.text(100, 90, 14, gray(20), "Notes")
	c.box(100, 100, 500, 236, gray(150), gray(255))
	clean := image.NewRGBA(c.Rect)
	draw.Draw(clean, c.Rect, c, image.Point{}, draw.Src)
	kept := observe.NewObserver(observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2})
	random := rand.New(rand.NewPCG(3, 4))
	for step := range 40 {
		width, height := 10+random.IntN(120), 10+random.IntN(120)
		x, y := 100+random.IntN(500), 100+236*random.IntN(2)
		if step%2 == 0 {
			x, y = 100+500*random.IntN(2), 100+random.IntN(236)
		}
		c.fill(x-width/2, y-height/2, width, height, gray(240))
		for _, uncovered := range []bool{false, true} {
			snap, err := kept.Look(t.Context(), observe.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(snap.Elements); uncovered && !slices.Equal(got, []string{`textbox "Notes"="" multiline`}) {
				t.Fatalf("after %dx%d at %d,%d was uncovered, saw %q", width, height, x, y, got)
			}
			draw.Draw(c, c.Rect, clean, image.Point{}, draw.Src)
		}
	}
}

func TestAnExplanationBetweenALabelAndItsField(t *testing.T) {
	c, ink := newCanvas(t, 460, 300, 1, white), gray(20)
	c.text(20, 24, 14, ink, "Font size")
	c.text(20, 46, 13, ink, "Controls the size of the text.")
	c.box(20, 56, 200, 28, gray(150), white)
	c.text(20, 120, 14, ink, "Formatter")
	c.text(20, 142, 13, ink, "Must be the name of an extension that has been set up as")
	c.text(20, 160, 13, ink, "a formatter.")
	c.box(20, 170, 200, 28, gray(150), white)
	c.text(20, 230, 14, ink, "Delivery")
	c.text(20, 252, 14, ink, "Order no.")
	c.box(20, 260, 200, 28, gray(150), white)
	c.wantSeen(`textbox "Font size"=""`, `text "Controls the size of the text."=""`, `textbox "Formatter"=""`,
		`text "Must be the name of an extension that has been set up as"=""`, `text "a formatter."=""`,
		`text "Font size"=""`, `text "Formatter"=""`, `text "Delivery"=""`, `textbox "Order no."=""`)
}

func TestLargeCheckBoxesAndThickBorders(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, paper := gray(shade(20)), gray(shade(240))
		c.text(20, 26, 16, ink, "Department")
		c.fill(20, 36, 300, 40, ink)
		c.fill(22, 38, 296, 36, paper)
		c.box(20, 100, 26, 26, gray(shade(190)), paper)
		c.text(54, 119, 16, ink, "Verify backups")
		c.box(20, 160, 26, 26, gray(shade(190)), paper)
		c.shape(33, 173, 9, ink, func(x, y float64) bool { return math.Abs(x) < 6 && math.Abs(y-3.5+math.Abs(x+2)) < 1.4 })
		c.text(54, 179, 16, ink, "Keep history")
		c.wantSeen(`textbox "Department"=""`, `checkbox "Verify backups"=""`, `checkbox "Keep history"="" checked`)
	})
}
