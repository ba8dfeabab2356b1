//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"testing"

	"saccade/observe"
)

var formSeen = []string{`textbox "Email address"=""`, `checkbox "Wrap lines"=""`, `radio "Landscape"="" checked`, `button "Continue"=""`}

// drawForm draws what formSeen describes, from 40 px down.
func drawForm(c *canvas, shade func(uint8) uint8) {
	ink, border, paper := gray(shade(20)), gray(shade(140)), gray(shade(255))
	c.text(10, 60, 14, ink, "Email address")
	c.box(10, 68, 220, 38, border, paper)
	c.box(10, 120, 16, 16, border, paper)
	c.text(34, 133, 14, ink, "Wrap lines")
	c.disc(18, 158, 8, border)
	c.disc(18, 158, 7, paper)
	c.disc(18, 158, 3.5, ink)
	c.text(34, 163, 14, ink, "Landscape")
	c.box(10, 180, 100, 36, border, gray(shade(225)))
	c.text(32, 203, 14, ink, "Continue")
}

func light(level uint8) uint8 { return level }

func TestAnInterfaceDrawnLargeOnAMonitorOfScaleOne(t *testing.T) {
	for _, zoom := range []float64{1.5, 1.75, 2, 3} {
		c := newCanvas(t, 360, 240, zoom, gray(240))
		drawForm(c, light)
		c.scale = 1
		elements := c.elements(eyes)
		if got := describe(elements); !slices.Equal(got, formSeen) {
			t.Fatalf("at %v: saw %q, want %q", zoom, got, formSeen)
		}
		at := func(x, y float64) observe.Point { return observe.Point{X: int(x * zoom), Y: int(y * zoom)} }
		if !at(225, 100).In(elements[0].Bounds) || at(235, 100).In(elements[0].Bounds) || !at(90, 55).In(elements[0].Label) ||
			!at(18, 128).In(elements[1].Bounds) || !at(60, 198).In(elements[3].Words[0].Bounds) {
			t.Errorf("at %v: misplaced: %+v", zoom, elements)
		}
	}
}

func TestABrowsersBarsAreNotZoomedWithItsPage(t *testing.T) {
	c := newCanvas(t, 360, 240, 2, gray(240))
	drawForm(c, light)
	c.scale = 1
	c.text(10, 20, 13, gray(20), "Example page")
	c.box(10, 36, 14, 14, gray(140), white)
	c.text(32, 48, 13, gray(20), "Match case")
	want := slices.Concat([]string{`text "Example page"=""`, `checkbox "Match case"=""`}, formSeen)
	if got := describe(c.elements(eyes)); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestHeadingsAreNoZoom(t *testing.T) {
	c := newCanvas(t, 400, 330, 1, gray(240))
	for i, heading := range []string{"Account", "Appearance", "Downloads"} {
		c.text(10, 34+i*40, 28, gray(20), heading)
	}
	c.box(10, 140, 13, 13, gray(140), white)
	c.text(30, 151, 13, gray(20), "Match case")
	c.text(10, 200, 28, gray(20), "Languages")
	c.text(10, 230, 13, gray(20), "Preferred order")
	c.text(10, 280, 28, gray(20), "Advanced")
	if got := describe(c.elements(eyes)); !slices.Contains(got, `checkbox "Match case"=""`) {
		t.Errorf("saw %q", got)
	}
}

func TestAZoomedInterfaceIsFollowedAsItChanges(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, gray(240))
	c.RGBA = image.NewRGBA(image.Rect(0, 0, 720, 480))
	observer := observe.NewObserver(observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2})
	var checkbox string
	for step, look := range []struct {
		zoom float64
		note string
	}{{2, ""}, {2, "Saved"}, {1, "Saved"}, {1, "Sending"}, {2, "Sending"}, {2, ""}} {
		draw.Draw(c, c.Rect, image.NewUniform(gray(240)), image.Point{}, draw.Src)
		c.scale = look.zoom
		drawForm(c, light)
		c.text(250, 203, 14, gray(20), look.note)
		c.scale = 1
		snapshot, err := observer.Look(t.Context(), observe.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, fresh := describe(snapshot.Elements), describe(c.elements(eyes)); !slices.Equal(got, fresh) || len(got) != len(formSeen)+min(len(look.note), 1) {
			t.Fatalf("step %d: saw %q, and afresh %q", step, got, fresh)
		}
		if step == 1 && snapshot.Elements[1].ID != checkbox {
			t.Errorf("the check box went from %s to %s", checkbox, snapshot.Elements[1].ID)
		}
		checkbox = snapshot.Elements[1].ID
	}
}

func TestSmallControlsAmongLargeText(t *testing.T) {
	for _, size := range []float64{22, 28, 40} {
		c := newCanvas(t, 700, 700, 1, white)
		for i, line := range []string{"Your session has ended", "Come back soon", "Thank you for reading", "", "See the other rooms", "Nothing was changed", "Have a good evening"} {
			c.text(20, 50+80*i, size, black, line)
		}
		c.box(20, 270, 13, 13, gray(140), white)
		c.text(40, 281, 13, black, "Remember me")
		c.box(300, 264, 50, 24, gray(140), gray(235))
		c.text(316, 281, 13, black, "OK")
		c.box(20, 600, 13, 13, gray(140), white)
		c.text(44, 614, 22, black, "Send a receipt")
		got := describe(c.elements(eyes))
		for _, want := range []string{`checkbox "Remember me"=""`, `button "OK"=""`, `checkbox "Send a receipt"=""`, `text "Come back soon"=""`} {
			if !slices.Contains(got, want) {
				t.Errorf("beside text of %v px: no %s in %q", size, want, got)
			}
		}
	}
}

func TestASmallMenuOverASlide(t *testing.T) {
	c := newCanvas(t, 700, 700, 1, white)
	for i := range 11 {
		c.text(20, 50+60*i, 40, black, "Results of the quarter")
	}
	c.box(440, 305, 160, 60, gray(140), gray(245))
	c.text(452, 328, 13, black, "Previous")
	c.text(452, 352, 13, black, "End show")
	got := slices.DeleteFunc(describe(c.elements(eyes)), func(line string) bool { return line == `text "Results of the quarter"=""` })
	if want := []string{`text "Previous"=""`, `text "End show"=""`}; !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

// Digits and capitals are as tall as the small letters of a page at 150%.
func TestOnlySmallLettersTellTheZoom(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for text, tells := range map[string]bool{"20461837": false, "19:11:02": false, "BUDGET": false, "Downloads": true, "property": true} {
			c := newCanvas(t, 200, 40, scale, white)
			c.text(10, 25, 15, black, text)
			f := c.frame()
			patches, err := eyes.Detect(t.Context(), f, f.Pixels.Bounds())
			if err != nil || len(patches) != 1 || (patches[0].XHeight > 0) != tells {
				t.Errorf("%s: %+v, %v", text, patches, err)
			}
		}
	})
}
