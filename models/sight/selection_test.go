//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"
)

var selectionBlue = color.RGBA{R: 51, G: 103, B: 209, A: 255}

func TestSelectedTextIsReadInItsField(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, parts := range [][3]string{{"", "notes final.txt", ""}, {"", "notes", " final.txt"}, {"notes ", "final", ".txt"}} {
			for _, padding := range []int{1, 8} {
				c := newCanvas(t, 300, 100, scale, white)
				c.text(20, 25, 15, black, "File name")
				c.box(20, 36, 240, 18+2*padding, gray(60), white)
				baseline := 50 + padding
				start := c.text(22+padding, baseline, 15, black, parts[0])
				c.fill(start, 36+padding, c.text(start, baseline, 15, white, parts[1])-start, 18, selectionBlue)
				c.text(c.text(start, baseline, 15, white, parts[1]), baseline, 15, black, parts[2])
				if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`textbox "File name"="notes final.txt"`}) {
					t.Errorf("%q with a padding of %d: saw %q", parts, padding, got)
				}
			}
		}
	})
}

func TestSelectedTextIsReadBeforeACaret(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		inverse := color.RGBA{R: 255 - 61, G: 255 - 174, B: 255 - 233, A: 255}
		for caret, parts := range map[color.Color][2]string{inverse: {"notes.txt", ""}, black: {"notes", " final.txt"}} {
			c := newCanvas(t, 300, 100, scale, white)
			c.text(20, 25, 15, black, "File name")
			c.box(20, 36, 240, 30, gray(60), white)
			end := c.text(28, 56, 15, white, parts[0])
			c.fill(28, 42, end-28, 18, color.RGBA{R: 61, G: 174, B: 233, A: 255})
			c.text(28, 56, 15, white, parts[0])
			c.fill(end, 42, 1, 18, caret)
			c.text(end, 56, 15, black, parts[1])
			if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`textbox "File name"="` + parts[0] + parts[1] + `"`}) {
				t.Errorf("%q: saw %q", parts, got)
			}
		}
	})
}

func TestASelectedNumberIsNoIcon(t *testing.T) {
	c := newCanvas(t, 300, 100, 1, white)
	c.text(20, 25, 15, black, "Degrees")
	c.box(20, 36, 240, 34, gray(60), white)
	c.fill(30, 44, c.text(30, 58, 15, white, "45")-30, 19, selectionBlue)
	c.text(30, 58, 15, white, "45")
	if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`textbox "Degrees"="45"`}) {
		t.Errorf("saw %q", got)
	}
}

func TestAShortNumberBeforeACaretIsNoIcon(t *testing.T) {
	c := canvasOf(t, "caret.png")
	if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`textbox "Degrees"="90"`}) {
		t.Errorf("saw %q", got)
	}
}

func TestASelectedRowKeepsItsCells(t *testing.T) {
	c := newCanvas(t, 400, 60, 1, white)
	c.fill(10, 14, 380, 28, selectionBlue)
	for x := 12; x < 388; x += 3 {
		c.fill(x, 16, 2, 1, color.RGBA{R: 120, G: 160, B: 235, A: 255})
		c.fill(x, 39, 2, 1, color.RGBA{R: 120, G: 160, B: 235, A: 255})
	}
	c.text(30, 33, 15, white, "plan.txt")
	c.text(250, 33, 15, white, "Today")
	wantNames(t, c, "plan.txt", "Today")
}

func TestSelectedCellsAreListedOnce(t *testing.T) {
	c := newCanvas(t, 400, 60, 1, white)
	c.fill(20, 16, c.text(250, 30, 15, white, "Delete")-19, 18, selectionBlue)
	c.text(20, 30, 15, white, "report.txt")
	c.text(250, 30, 15, white, "Delete")
	wantNames(t, c, "report.txt", "Delete")
}

func TestALinkFurtherOnDoesNotMakeAnIconOfTheFirstWord(t *testing.T) {
	blue := color.RGBA{R: 13, G: 110, B: 253, A: 255}
	for _, size := range []float64{14, 15, 16, 17, 18} {
		c := newCanvas(t, 420, 50, 1, white)
		start := c.text(c.text(10, 25, size, black, "I")+3, 25, size, black, "accept the ")
		c.fill(start, 27, c.text(start, 25, size, blue, "terms and conditions of the club")-start, 1, blue)
		if got := c.names(eyes); len(got) != 1 || !strings.HasSuffix(got[0], "accept the terms and conditions of the club") || got[0][0] == 'a' {
			t.Errorf("at %v px, read %q", size, got)
		}
	}
}

func TestASwatchHasNoName(t *testing.T) {
	c := newCanvas(t, 260, 60, 1, white)
	for i, paint := range []color.Color{gray(30), color.RGBA{R: 47, G: 158, B: 68, A: 255}, selectionBlue} {
		c.shape(30+60*float64(i), 30, 14, paint, func(x, y float64) bool {
			x, y = max(x, -x), max(y, -y)
			return max(x, y) < 13 && (min(x, y) < 9 || (x-9)*(x-9)+(y-9)*(y-9) < 16)
		})
	}
	c.box(220, 20, 20, 20, gray(200), selectionBlue)
	for _, e := range c.elements(eyes) {
		if e.Name != "Stop" {
			t.Errorf("a swatch is %v", e)
		}
	}
}

func TestAShortValueIsReadBeforeACaretThatFillsItsField(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, value := range []string{"7", "24"} {
			c := newCanvas(t, 300, 100, scale, gray(239))
			c.text(20, 52, 13, black, "Copies:")
			c.box(80, 36, 90, 22, gray(171), white)
			c.fill(c.text(84, 52, 13, black, value)-1, 38, 1, 18, black)
			if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`textbox "Copies"="` + value + `"`}) {
				t.Errorf("%q: saw %q", value, got)
			}
		}
	})
}
