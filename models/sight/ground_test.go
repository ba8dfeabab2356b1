//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"saccade/observe"
)

func TestDeepRedAndBlueOnADarkTheme(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 70, scale, gray(53))
		c.text(10, 25, 15, color.RGBA{R: 204, A: 255}, "Payment failed")
		c.text(10, 55, 15, color.RGBA{B: 238, A: 255}, "Read more")
		wantNames(t, c, "Payment failed", "Read more")
	})
}

func (c *canvas) plus(cx, cy float64, paint color.Color) {
	c.shape(cx, cy, 10, paint, func(x, y float64) bool {
		return min(math.Abs(x), math.Abs(y)) < 1.5 && max(math.Abs(x), math.Abs(y)) < 10
	})
}

func TestAToolbarShadedFromTopToBottom(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 50, scale, white)
		for y := range 50 {
			c.fill(0, y, 240, 1, gray(uint8(230-2*y)))
		}
		c.plus(25, 25, black)
		c.text(46, 30, 15, black, "Playlist")
		wantNames(t, c, "Add", "Playlist")
	})
}

func TestAColumnsHeaderIsNoField(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		line := gray(shade(190))
		c.fill(0, 20, 360, 1, line)
		c.fill(0, 46, 360, 1, line)
		c.fill(90, 20, 1, 26, line)
		c.fill(300, 20, 1, 26, line)
		c.text(98, 38, 14, gray(shade(20)), "Subject")
		c.box(30, 100, 271, 27, line, gray(shade(240)))
		c.text(38, 118, 14, gray(shade(20)), "Filter")
		if got, want := describe(c.elements(eyes)), []string{`text "Subject"=""`, `textbox ""="Filter"`}; !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestAGearIsNoRadioButton(t *testing.T) {
	c := newCanvas(t, 200, 40, 1, white)
	c.shape(20, 20, 9, black, func(x, y float64) bool {
		r := math.Hypot(x, y)
		return r > 3.5 && (r < 6.2 || r < 8.2 && math.Cos(8*math.Atan2(y, x)) > -0.2)
	})
	c.text(36, 25, 14, black, "Accounts")
	if got := c.elements(eyes); len(got) == 0 || slices.ContainsFunc(got, func(e observe.Element) bool { return e.Role == observe.RoleRadio }) {
		t.Errorf("saw %v", got)
	}
}

func TestAFieldBetweenTwoAddOns(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, line := gray(shade(20)), gray(shade(150))
		c.box(20, 20, 300, 32, line, gray(shade(225)))
		c.box(80, 20, 180, 32, line, gray(shade(255)))
		c.text(33, 41, 14, ink, "From")
		c.text(90, 41, 14, ink, "Bristol")
		c.text(276, 41, 14, ink, "Find")
		c.wantSeen(`button "From"=""`, `textbox ""="Bristol"`, `button "Find"=""`)
	})
}

func TestAPlainRingIsARadioButton(t *testing.T) {
	for _, radius := range []float64{7, 8, 9, 10, 12} {
		for _, stroke := range []float64{1.5, 2, 2.5} {
			c := newCanvas(t, 120, 40, 2, white)
			c.disc(20, 20, radius, black)
			c.disc(20, 20, radius-stroke, white)
			c.text(38, 25, 14, black, "Yearly")
			if got := c.elements(eyes); !slices.ContainsFunc(got, func(e observe.Element) bool { return e.Role == observe.RoleRadio }) {
				t.Errorf("radius %v, stroke %v: saw %q", radius, stroke, describe(got))
			}
		}
	}
}

func TestBlueTextOnMiddleGray(t *testing.T) {
	c := newCanvas(t, 200, 40, 1, gray(112))
	c.text(10, 25, 15, color.RGBA{B: 255, A: 255}, "Payment failed")
	wantNames(t, c, "Payment failed")
}
