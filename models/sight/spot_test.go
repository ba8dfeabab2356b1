//go:build cgo && gocv_specific_modules

package sight_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobolditalic"

	"saccade/models/sight"
	"saccade/observe"
)

var (
	gold  = color.RGBA{R: 225, G: 180, B: 70, A: 255}
	brown = color.RGBA{R: 70, G: 45, B: 20, A: 255}
	moss  = color.RGBA{R: 90, G: 220, B: 60, A: 255}
)

// paintedBox draws a check box of 20 px as a game might, with a tick that stands out of it.
func (c *canvas) paintedBox(x, y int, ticked bool) {
	c.box(x, y, 20, 20, black, gold)
	c.fill(x+3, y+3, 14, 14, brown)
	if ticked {
		c.shape(float64(x)+9, float64(y)+15, 18, moss, func(x, y float64) bool {
			return x > -6 && x < 13 && math.Abs(y+math.Abs(x)*1.25) < 3
		})
	}
}

// gameMenu draws rows of a label and a check box at the far end, over a picture.
func gameMenu(t testing.TB, scale float64, labels []string, ticked func(row int) bool) *canvas {
	c := newCanvas(t, 360, 240, scale, black)
	c.pebbles(5, 40, 90, light)
	for i, label := range labels {
		c.ringed(30, 50+50*i, 16, white, black, label, image.Pt(1, 1))
		c.paintedBox(300, 34+50*i, ticked(i))
	}
	return c
}

func togglesOf(elements []observe.Element) []string {
	return slices.DeleteFunc(describe(elements), func(line string) bool { return !strings.HasPrefix(line, "checkbox") })
}

func TestPaintedCheckBoxesAtTheEndOfTheirRows(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		elements := gameMenu(t, scale, []string{"Shadows", "Show hints", "Mute music"}, func(row int) bool { return row != 1 }).elements(eyes)
		want := []string{`checkbox "Shadows"="" checked`, `checkbox "Show hints"=""`, `checkbox "Mute music"="" checked`}
		if got := togglesOf(elements); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
		// So far off, the label may be something else.
		if !slices.Contains(describe(elements), `text "Shadows"=""`) {
			t.Errorf("the label is gone from %q", describe(elements))
		}
	})
}

func TestABoxOfTwoInARowTakesNoFarLabel(t *testing.T) {
	c := gameMenu(t, 1, []string{"Player one", "Player two"}, func(int) bool { return true })
	c.paintedBox(240, 34, false)
	c.paintedBox(240, 84, false)
	if got := togglesOf(c.elements(eyes)); slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, "Player") }) {
		t.Errorf("saw %q", got)
	}
}

func TestALaterLookSeesAPaintedBoxChange(t *testing.T) {
	labels := []string{"Shadows", "Show hints"}
	c := gameMenu(t, 1, labels, func(row int) bool { return row == 0 })
	observer := observe.NewObserver(observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2})
	for _, ticked := range []int{0, 1, 0} {
		c.RGBA = gameMenu(t, 1, labels, func(row int) bool { return row == ticked }).RGBA
		snapshot, err := observer.Look(t.Context(), observe.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := togglesOf(snapshot.Elements); len(got) != 2 || !strings.HasSuffix(got[ticked], "checked") || strings.HasSuffix(got[1-ticked], "checked") {
			t.Errorf("with row %d ticked, saw %q", ticked, got)
		}
	}
}

func TestLettersOfManyColoursOnABusyPicture(t *testing.T) {
	reader := open(t, sight.Options{Engine: "builtin"})
	outline := []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {2, 2}}
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 360, 240, scale, black)
		c.font = gobolditalic.TTF
		c.pebbles(6, 30, 250, light)
		want := []string{"New voyage", "Don't save", "Harbour"}
		for i, label := range want {
			x := 60
			for j, letter := range label {
				c.ringed(x, 60+60*i, 26, white, black, string(letter), outline...)
				x = c.text(x, 60+60*i, 26, []color.Color{white, gold, moss}[j%3], string(letter))
			}
		}
		if got := textsOf(c.elements(reader)); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestASecondLookKeepsToItsAreaAndWhatIsWanted(t *testing.T) {
	c := gameMenu(t, 1, []string{"Shadows", "Show hints", "Mute music"}, func(int) bool { return true })
	area := image.Rect(10, 10, 350, 120)
	spot := func(wanted func(observe.Patch) bool) []observe.Sighting {
		seen, err := open(t, sight.Options{Engine: engine}).Spot(t.Context(), c.frame(), area, nil, wanted)
		if err != nil {
			t.Fatal(err)
		}
		return seen
	}
	lower := func(p observe.Patch) bool { return p.Box.Min.Y > 70 }
	seen := spot(lower)
	if len(seen) != 2 || seen[0].Text != "Show hints" || seen[1].Role != observe.RoleCheckbox {
		t.Fatalf("saw %v", seen)
	}
	c.fill(0, 120, 360, 120, white)
	c.fill(350, 0, 10, 240, white)
	if again := spot(lower); !reflect.DeepEqual(again, seen) {
		t.Errorf("pixels outside the area changed %v to %v", seen, again)
	}
}

func TestASecondLookPastItsDeadlineLosesNothing(t *testing.T) {
	f, first := form(t, 460, 60).frame(), []observe.Sighting{{Box: image.Rect(10, 20, 90, 32), Role: observe.RoleText, Text: "Street name:"}}
	over, cancel := context.WithCancel(t.Context())
	cancel()
	seen, err := open(t, sight.Options{Engine: engine}).Spot(over, f, f.Pixels.Bounds(), first, func(observe.Patch) bool { return true })
	if !errors.Is(err, context.Canceled) || !reflect.DeepEqual(seen, first) {
		t.Errorf("got %v, %v", seen, err)
	}
}

func TestButtonsAndBarsInTheRowsOfAListAreNoToggles(t *testing.T) {
	for name, draw := range map[string]func(c *canvas, y int){
		"delete": func(c *canvas, y int) {
			c.box(280, y, 20, 20, gray(120), gray(235))
			c.shape(290, float64(y)+10, 6, black, func(x, y float64) bool { return max(x, -x, y, -y) <= 5 && min(math.Abs(x-y), math.Abs(x+y)) <= 1.2 })
		},
		"stop":     func(c *canvas, y int) { c.box(280, y, 20, 20, gray(120), gray(235)); c.fill(285, y+5, 10, 10, black) },
		"progress": func(c *canvas, y int) { c.box(265, y+3, 36, 14, gray(120), white); c.fill(266, y+4, 27, 12, moss) },
	} {
		c := newCanvas(t, 360, 200, 1, white)
		for i, label := range []string{"Annual report", "Budget draft", "Team photos"} {
			c.text(50, 45+36*i, 14, black, label)
			draw(c, 30+36*i)
		}
		if got := c.elements(eyes); slices.ContainsFunc(got, func(e observe.Element) bool { return e.Role.Checkable() }) {
			t.Errorf("%s: saw %q", name, describe(got))
		}
	}
}

func TestASplitButtonIsNoDropDown(t *testing.T) {
	c := newCanvas(t, 360, 140, 1, white)
	c.text(30, 70, 14, black, "Pull request")
	c.box(150, 50, 100, 30, gray(150), gray(240))
	c.box(249, 50, 26, 30, gray(150), gray(240))
	c.text(165, 70, 14, black, "Merge now")
	c.shape(262, 65, 6, black, func(x, y float64) bool { return y > -3 && math.Abs(x) < 3-y })
	if got := c.elements(eyes); slices.ContainsFunc(got, func(e observe.Element) bool { return e.Role.Field() }) || !slices.Contains(c.names(eyes), "Merge now") {
		t.Errorf("saw %q", describe(got))
	}
}

func TestTheEndOfACoveredLabelIsNotListed(t *testing.T) {
	for edge := 128; edge <= 138; edge += 2 {
		c := newCanvas(t, 400, 200, 1, gray(240))
		c.text(104, 60, 14, black, "Don't Save")
		c.text(250, 170, 14, black, "Cancel")
		c.box(0, 20, edge, 110, gray(90), white)
		c.windows = []observe.Window{
			{Handle: "front", Bounds: observe.RectAt(0, 20, edge, 110), Focused: true},
			{Handle: "back", Bounds: observe.RectAt(0, 0, 400, 200)},
		}
		if got := c.names(eyes); slices.Contains(got, "Save") || !slices.Contains(got, "Cancel") {
			t.Errorf("with the edge at %d, saw %q", edge, got)
		}
	}
}
