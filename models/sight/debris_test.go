//go:build cgo && gocv_specific_modules

package sight_test

import (
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gobolditalic"

	"saccade/observe"
)

func TestAMenusArrowIsNoPunctuation(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 130, scale, white)
		end := c.text(10, 25, 14, black, "Open Recent")
		c.shape(float64(end+5), 24, 4, black, func(x, y float64) bool { return y > -2 && y < 2-max(x, -x) })
		kept := []string{"Dear Ada,", "Save as...", "Rev"}
		for i, label := range kept {
			c.text(10, 55+30*i, 14, black, label)
		}
		wantNames(t, c, append([]string{"Open Recent"}, kept...)...)
	})
}

func TestAGridOfSquaresIsOneIcon(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 100, 60, scale, white)
		for i := range 4 {
			c.fill(20+9*(i%2), 20+9*(i/2), 7, 7, black)
		}
		if got, err := eyes.Detect(t.Context(), c.frame(), c.Rect); err != nil || len(got) != 1 || got[0].Box.Dy() < c.px(15) {
			t.Errorf("saw %v, %v", got, err)
		}
	})
}

func TestShortLinesOverEachOtherAreNoIcon(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, rows := range [][]string{{"gap", "guy"}, {"101", "102"}} {
			c := newCanvas(t, 100, 80, scale, white)
			for i, row := range rows {
				c.text(20, 25+13*i, 12, black, row)
			}
			if got := c.names(eyes); !slices.Equal(got, rows) {
				t.Errorf("read %q, want %q", got, rows)
			}
		}
	})
}

func TestALongDashAndALeadingDotBelongToTheirLabel(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 130, scale, white)
		labels := []string{"Budget — Editor", ".profile", ".cache", "cache"}
		for i, label := range labels {
			c.text(10, 25+30*i, 15, black, label)
		}
		wantNames(t, c, labels...)
	})
}

func TestALargeFirstLetterIsNoIcon(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 130, scale, white)
		c.font = gobolditalic.TTF
		labels := []string{"Queue", "(a) first", "No Thanks", "Mail"}
		for i, label := range labels {
			c.text(10, 25+30*i, 15, black, label)
		}
		wantNames(t, c, labels...)
	})
}

func TestTheArrowsOfASpinBoxStayApart(t *testing.T) {
	c := newCanvas(t, 60, 60, 1, white)
	c.shape(30, 29, 7, black, func(x, y float64) bool { return y < 0 && y > max(x, -x)-7 })
	c.shape(30, 31, 7, black, func(x, y float64) bool { return y > 0 && y < 7-max(x, -x) })
	wantNames(t, c, "Up", "Down")
}

func TestAMinusButtonIsNoDash(t *testing.T) {
	c := newCanvas(t, 120, 50, 1, white)
	c.fill(10, 23, 18, 2, black)
	c.text(32, 30, 18, black, "25")
	wantNames(t, c, "Minus", "25")
}

func TestALetterBesideALargeIconIsNoDot(t *testing.T) {
	c := newCanvas(t, 240, 70, 1, white)
	c.disc(30, 32, 17, gray(215))
	c.text(52, 37, 14, black, "Play Audio CD")
	if got := textsOf(c.elements(eyes)); !slices.Equal(got, []string{"Play Audio CD"}) {
		t.Errorf("read %q", got)
	}
}

func TestAGuideBetweenTwoArrowsDoesNotJoinTheirRows(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 80, scale, white)
		rows := []string{"Photographs of the garden", "Music"}
		c.fill(13, 20, 1, 27, gray(170))
		for i, row := range rows {
			c.shape(12, float64(20+27*i), 6, black, func(x, y float64) bool { return x > -2 && x < 4-max(y, -y) })
			c.text(26, 25+27*i, 14, black, row)
		}
		if got := textsOf(c.elements(eyes)); !slices.Equal(got, rows) {
			t.Errorf("read %q", got)
		}
	})
}

func TestIconsOfSeparateDotsAndCorners(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 160, 60, scale, white)
		for i := range 3 {
			c.disc(30, 24.7+5.3*float64(i), 1.7, black)
		}
		c.shape(110, 30, 7, black, func(x, y float64) bool {
			x, y = max(x, -x), max(y, -y)
			return min(x, y) > 2 && max(x, y) > 5 && max(x, y) < 7
		})
		c.aim(`icon "Menu"`, 28, 29, 31, true)
		c.aim(`icon "Full screen"`, 108, 29, 31, true)
	})
}

func TestTheExpandersOfATreeAreNoPartOfItsRows(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, want := gray(shade(40)), []string{"Downloads", "Barlines", "- 5 degrees", "D-Bus"}
		c.shape(15, 20, 6, ink, func(x, y float64) bool { return y > -3 && y < 3-max(x, -x)*1.1 })
		c.shape(15, 50, 6, ink, func(x, y float64) bool { return x > -3 && x < 3-max(y, -y)*1.2 })
		for i, label := range want {
			x := 10
			if i < 2 {
				x = 30
				c.fill(22, 20+30*i, 4, 1, gray(shade(130)))
			}
			c.text(x, 25+30*i, 14, ink, label)
		}
		var got []string
		for _, e := range c.elements(eyes) {
			if e.Role == observe.RoleText {
				got = append(got, e.Name)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("read %q, want %q", got, want)
		}
	})
}

func TestRewindIsNoNumber(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 100, scale, white)
		for _, x := range []float64{24, 31} {
			c.shape(x, 26, 7, black, func(x, y float64) bool { return x < 3 && x > max(y, -y)-3 })
		}
		c.text(20, 70, 15, black, "44")
		wantNames(t, c, "Rewind", "44")
	})
}

func TestALowWideIconIsNamed(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 100, 60, scale, white)
		c.shape(40, 36, 16, gray(90), func(x, y float64) bool {
			arc, head := math.Hypot(x, y), x > -11 && y < -2 && x-y < 0 && x > -11.5 && y > -11
			return y < -3 && arc > 8.5 && arc < 11 && x > -8 || head && x < -2
		})
		wantNames(t, c, "Undo")
	})
}

// The picture shows two check boxes of GTK 2, of which the first has the focus.
func TestACheckBoxNearADottedRingIsNoLetter(t *testing.T) {
	c := canvasOf(t, "focus-ring.png")
	if got := describe(c.elements(eyes)); !slices.Contains(got, `checkbox "Ask before deleting images"="" checked`) {
		t.Errorf("saw %q", got)
	}
}

func TestARowOfOutlinedButtonsIsNoWord(t *testing.T) {
	if got := canvasOf(t, "outlined-player.png").names(eyes); !slices.Contains(got, "Previous track") || !slices.Contains(got, "Pause") {
		t.Errorf("saw %q", got)
	}
}

func TestAWordThatTouchesABorderBetweenTwoFieldsIsRead(t *testing.T) {
	if got := canvasOf(t, "flush-labels.png").names(eyes); !slices.Contains(got, "Crate 2") {
		t.Errorf("saw %q", got)
	}
}
