//go:build cgo && gocv_specific_modules

package sight_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"saccade/observe"
)

func describe(elements []observe.Element) (lines []string) {
	for _, e := range elements {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %q=%q %s", e.Role, e.Name, e.Value, e.States)))
	}
	return lines
}

func inEachTheme(t *testing.T, test func(t *testing.T, c *canvas, shade func(uint8) uint8)) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, shade := range []func(uint8) uint8{func(v uint8) uint8 { return v }, func(v uint8) uint8 { return 255 - v }} {
			test(t, newCanvas(t, 360, 240, scale, gray(shade(240))), shade)
		}
	})
}

func TestFieldsAndButtons(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, paper := gray(shade(20)), gray(shade(170)), gray(shade(255))
		c.text(10, 20, 14, ink, "Email")
		c.box(10, 28, 220, 30, border, paper)
		c.text(10, 90, 14, ink, "City:")
		c.box(100, 70, 200, 30, border, paper)
		c.text(108, 90, 14, ink, "Lisbon")
		c.text(10, 130, 14, ink, "Password:")
		c.box(100, 110, 200, 30, border, paper)
		for i := range 8 {
			c.disc(112+9*float64(i), 125, 3, ink)
		}
		c.box(10, 160, 90, 30, border, gray(shade(225)))
		c.text(33, 180, 14, ink, "Cancel")

		elements := c.elements(eyes)
		want := []string{`textbox "Email"=""`, `textbox "City"="Lisbon"`, `textbox "Password"="" protected`, `button "Cancel"=""`}
		if got := describe(elements); !slices.Equal(got, want) {
			t.Fatalf("saw %q, want %q", got, want)
		}
		if email := elements[0]; !(observe.Point{X: 25, Y: 15}).In(email.Label) || email.Bounds.Share(observe.RectAt(10, 28, 220, 30)) < 0.9 {
			t.Errorf("the field is at %v and its label at %v", email.Bounds, email.Label)
		}
	})
}

func TestAShortSpinButtonIsAField(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, paper := gray(shade(20)), gray(shade(160)), gray(shade(255))
		c.text(10, 29, 14, ink, "Copies:")
		c.box(70, 10, 47, 26, border, paper)
		c.fill(102, 10, 1, 26, border)
		c.text(75, 28, 14, ink, "25")
		if got := describe(c.elements(eyes)); !slices.Contains(got, `textbox "Copies"="25"`) {
			t.Errorf("saw %q", got)
		}
	})
}

func TestCheckBoxesAndRadioButtons(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, border, paper := gray(shade(20)), gray(shade(140)), gray(shade(255))
		for i, label := range []string{"Wrap lines", "Show grid", "Some files", "Portrait", "Landscape"} {
			c.text(34, 23+30*i, 14, ink, label)
		}
		c.box(10, 10, 16, 16, border, paper)
		c.box(10, 40, 16, 16, border, paper)
		c.shape(18, 48, 6, ink, func(x, y float64) bool { return x > -4.5 && x < 4.5 && math.Abs(y-3+math.Abs(x+1.5)) < 1.3 })
		c.fill(10, 70, 16, 16, blue)
		c.fill(14, 77, 8, 2, white)
		for _, y := range []float64{108, 138} {
			c.disc(18, y, 8, border)
			c.disc(18, y, 7, paper)
		}
		c.disc(18, 138, 3.5, ink)

		want := []string{
			`checkbox "Wrap lines"=""`, `checkbox "Show grid"="" checked`, `checkbox "Some files"="" mixed`,
			`radio "Portrait"=""`, `radio "Landscape"="" checked`,
		}
		if got := describe(c.elements(eyes)); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestIconsAreNotLetters(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink := gray(shade(30))
		magnifier := func(x, y float64) bool {
			return math.Abs(math.Hypot(x+1.5, y+1.5)-5) < 1 || math.Abs(x-y) < 1.4 && x+y > 4 && x+y < 14
		}
		c.shape(20, 20, 9, ink, magnifier)
		c.shape(80, 20, 6, ink, func(x, y float64) bool {
			return math.Abs(math.Abs(x)-math.Abs(y)) < 1.2 && math.Abs(x)+math.Abs(y) < 10
		})
		c.shape(20, 60, 9, ink, magnifier)
		c.text(34, 65, 14, ink, "People")

		var texts, icons []string
		for _, e := range c.elements(eyes) {
			if e.Role == observe.RoleIcon {
				icons = append(icons, e.Name)
			} else {
				texts = append(texts, e.Name)
			}
		}
		if !slices.Equal(texts, []string{"People"}) || !slices.Equal(icons, []string{"Search", "Close", "Search"}) {
			t.Errorf("saw the texts %q and the icons %q", texts, icons)
		}
	})
}

func TestTablesAndSelectedRowsAreNotFields(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		for row := range 3 {
			for column := range 3 {
				c.box(10+100*column, 10+24*row, 101, 25, gray(shade(190)), gray(shade(255)))
			}
		}
		c.text(16, 27, 14, gray(shade(20)), "Rent")
		c.text(16, 120, 14, gray(shade(20)), "Documents")
		c.fill(10, 128, 200, 26, gray(shade(210)))
		c.text(16, 146, 14, gray(shade(20)), "Music")
		want := []string{`text "Rent"=""`, `text "Documents"=""`, `text "Music"=""`}
		if got := describe(c.elements(eyes)); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestAnIconThatTouchesItsLabelIsNoLetter(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		for row, label := range []string{"Accept", "Add"} {
			c.shape(20, float64(20+40*row), 6, blue, func(x, y float64) bool {
				return min(math.Abs(x), math.Abs(y)) < 1.5 && max(math.Abs(x), math.Abs(y)) < 5
			})
			c.text(27, 25+40*row, 14, gray(shade(20)), label)
		}
		texts := slices.DeleteFunc(c.elements(eyes), func(e observe.Element) bool { return e.Role == observe.RoleIcon })
		if got, want := describe(texts), []string{`text "Accept"=""`, `text "Add"=""`}; !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestAnIconKeepsItsPaleParts(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		c.box(20, 20, 17, 22, gray(shade(215)), gray(shade(255))) // a blank page
		c.disc(36, 28, 4.5, gray(shade(40)))                      // with a badge
		patches, err := eyes.Detect(t.Context(), c.frame(), c.Rect)
		if err != nil {
			t.Fatal(err)
		}
		seen, err := eyes.Recognize(t.Context(), c.frame(), patches)
		all := slices.Concat(seen...)
		if err != nil || len(all) != 1 || all[0].Box.Dx() < c.px(20) || all[0].Box.Dy() < c.px(21) {
			t.Errorf("saw %v, %v; want one icon of 21 by 22", all, err)
		}
	})
}

func TestABarOnTheWindowsEdgeIsNoField(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		c.text(20, 228, 14, gray(shade(20)), "Sheet")
		c.box(66, 206, 250, 33, gray(shade(190)), gray(shade(225)))
		c.windows = []observe.Window{{Handle: "1", Kind: observe.KindWindow, Bounds: observe.RectAt(0, 0, 360, 240)}}
		if got := describe(c.elements(eyes)); !slices.Equal(got, []string{`text "Sheet"=""`}) {
			t.Errorf("saw %q", got)
		}
	})
}

func TestAnIconInTwoPartsIsNotTwoLetters(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, ground := gray(shade(30)), gray(shade(240))
		c.box(20, 20, 6, 14, ink, ground)
		c.box(28, 20, 6, 6, ink, ground)
		c.box(28, 28, 6, 6, ink, ground)
		for i, word := range []string{"10", "OK", "Up"} {
			c.text(20, 80+40*i, 16, ink, word)
		}
		texts := slices.DeleteFunc(describe(c.elements(eyes)), func(line string) bool { return !strings.HasPrefix(line, "text") })
		if want := []string{`text "10"=""`, `text "OK"=""`, `text "Up"=""`}; !slices.Equal(texts, want) {
			t.Errorf("saw %q, want %q", texts, want)
		}
	})
}

// X11 without a compositor draws a menu's shadow black.
func TestTheOnlyItemOfASmallMenu(t *testing.T) {
	c := newCanvas(t, 200, 140, 1, gray(245))
	c.fill(36, 26, 84, 70, black)
	c.shape(77, 58, 38, white, func(x, y float64) bool { return math.Hypot(max(math.Abs(x)-28, 0), max(math.Abs(y)-19, 0)) <= 9 })
	c.fill(45, 43, 64, 30, gray(230))
	c.text(57, 63, 14, black, "PDF")
	if got := c.names(eyes); !slices.Contains(got, "PDF") {
		t.Errorf("saw %q", got)
	}
}

func TestACheckBoxIsNamedPastTheIconOfItsRow(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 40, scale, white)
		c.box(10, 12, 16, 16, gray(120), white)
		c.shape(43, 20, 9, black, func(x, y float64) bool { return math.Abs(x)+math.Abs(y) < 8 })
		c.text(58, 25, 14, black, "Pictures")
		if got := describe(c.elements(eyes)); !slices.Contains(got, `checkbox "Pictures"=""`) {
			t.Errorf("saw %q", got)
		}
	})
}
