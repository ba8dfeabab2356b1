//go:build cgo && gocv_specific_modules

package sight_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"saccade/observe"
)

func TestAValueKeepsTheSignThatItStartsWith(t *testing.T) {
	values := []string{"$86.00", "$1,204.50", "-$20.00", "-5,49€", "+0.5", ">10", "%F-Note", "../src"}
	if engine != "builtin" {
		values = values[:2]
	}
	for name, font := range map[string][]byte{"regular": goregular.TTF, "mono": gomono.TTF} {
		for _, scale := range []float64{1, 1.5, 2} {
			t.Run(fmt.Sprint(name, scale), func(t *testing.T) {
				c := newCanvas(t, 200, 40*len(values)+20, scale, gray(40))
				c.font = font
				for i, value := range values {
					c.text(20, 30+40*i, 15, gray(235), value)
				}
				if got := c.names(eyes); !slices.Equal(got, values) {
					t.Errorf("got %q, want %q", got, values)
				}
			})
		}
	}
}

func TestSpecksAndBarsAreNotNamedAsPictures(t *testing.T) {
	c := newCanvas(t, 400, 80, 1, gray(245))
	c.fill(20, 30, 2, 2, gray(20)) // two dots, like a pair of headphones
	c.fill(24, 30, 2, 2, gray(20))
	for i, paint := range []color.Color{gray(60), color.RGBA{200, 60, 40, 255}, color.RGBA{60, 160, 60, 255}} { // a narrow gauge, like a battery
		c.fill(80, 20+5*i, 5, 5, paint)
	}
	c.box(140, 20, 6, 16, gray(30), gray(245))
	c.fill(141, 27, 4, 8, gray(30))
	c.fill(142, 19, 2, 1, gray(30))
	c.fill(200, 30, 12, 2, gray(20))
	var names []string
	for _, e := range c.elements(eyes) {
		if e.Role == observe.RoleIcon && e.Name != "" && e.Name != "More" {
			names = append(names, e.Name)
		}
	}
	if !slices.Equal(names, []string{"Minus"}) {
		t.Errorf("got %q, want only the minus", names)
	}
}

func TestALoneDigitIsReadWithOrWithoutACaret(t *testing.T) {
	for _, size := range []int{11, 15} {
		for _, caret := range []bool{false, true} {
			values := []string{"4", "0", "7", "12", "-1"}
			c := newCanvas(t, 200, 40*len(values)+10, 1, gray(235))
			for i, value := range values {
				c.box(10, 10+40*i, 130, 26, gray(140), color.White)
				if end := c.text(17, 28+40*i, float64(size), color.Black, value); caret {
					c.fill(end, 30+40*i-size-1, 1, size+1, color.Black)
				}
			}
			var got []string
			for _, e := range c.elements(eyes) {
				got = append(got, e.Value)
			}
			if engine == "builtin" && !slices.Equal(got, values) || !slices.Contains(got, "12") {
				t.Errorf("at %d px, caret %v: got %q, want %q", size, caret, got, values)
			}
		}
	}
}

func TestTheNumberOnAnOvalBadgeIsRead(t *testing.T) {
	c := newCanvas(t, 200, 60, 1, gray(58))
	c.text(20, 35, 15, white, "Inbox")
	c.shape(150, 30, 11, gray(80), func(x, y float64) bool { return x*x/121+y*y/100 <= 1 })
	c.text(146, 35, 13, white, "3")
	wantNames(t, c, "Inbox", "3")
}

func TestATriangleOnItsTipIsDownHoweverSteep(t *testing.T) {
	for width := 7.0; width <= 12; width++ {
		for _, height := range []float64{0.6 * width, 0.85 * width, width, 1.1 * width} {
			c := newCanvas(t, 60, 60, 1, color.White)
			c.shape(30, 30, 8, color.Black, func(x, y float64) bool { return y >= -4.3 && math.Abs(x+0.5) <= width/2*(1-(y+4.3)/height) })
			if got := c.elements(eyes); len(got) != 1 || got[0].Name != "Down" {
				t.Errorf("%g by %.1f px: got %v", width, height, got)
			}
		}
	}
}
