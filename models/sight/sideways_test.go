//go:build cgo && gocv_specific_modules

package sight_test

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"testing"

	codecs "github.com/disintegration/imaging"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"saccade/observe"
)

// sideways writes a line that runs up or down, in a strip of 24 by 150, and returns the box of its text.
func (c *canvas) sideways(x, y int, up bool, ground, ink uint8, text string) observe.Rect {
	strip := newCanvas(c.t, 150, 24, c.scale, gray(ground))
	strip.font = c.font
	end := strip.text(6, 17, 14, gray(ink), text)
	turned, box := codecs.Rotate270(strip), observe.RectAt(x, y+6, 24, end-6)
	if up {
		turned, box = codecs.Rotate90(strip), observe.RectAt(x, y+150-end, 24, end-6)
	}
	draw.Draw(c, turned.Rect.Add(image.Pt(c.px(x), c.px(y))), turned, image.Point{}, draw.Src)
	return box
}

func TestTextOnItsSideIsReadWhereItStands(t *testing.T) {
	for _, scale := range []float64{1, 1.5, 2} {
		for _, shades := range [][2]uint8{{245, 30}, {45, 230}} {
			t.Run(fmt.Sprint(scale, shades), func(t *testing.T) {
				ground, ink := shades[0], shades[1]
				c := newCanvas(t, 400, 340, scale, gray(ground))
				c.text(120, 60, 14, gray(ink), "Level text")
				want := map[string]observe.Rect{
					"Level text":       observe.RectAt(120, 45, 70, 20),
					"Project":          c.sideways(10, 10, true, ground, ink, "Project"),
					"Open Documents":   c.sideways(10, 170, true, ground, ink, "Open Documents"),
					"Terminal":         c.sideways(360, 10, false, ground, ink, "Terminal"),
					"External Scripts": c.sideways(360, 170, false, ground, ink, "External Scripts"),
				}
				elements := c.elements(eyes)
				if len(elements) != len(want) {
					t.Errorf("got %v, want %v", elements, want)
				}
				for _, e := range elements {
					if !want[e.Name].Grow(2).Contains(e.Bounds) {
						t.Errorf("%v is at %v, want %v", e, e.Bounds, want[e.Name])
					}
					for _, word := range e.Words {
						if !e.Bounds.Grow(1).Contains(word.Bounds) {
							t.Errorf("%q at %v is outside %v", word.Text, word.Bounds, e.Bounds)
						}
					}
				}
			})
		}
	}
}

func TestADenseColumnOfDigitsIsNotTextOnItsSide(t *testing.T) {
	c := newCanvas(t, 200, 160, 1, gray(250))
	for i := range 9 {
		c.text(30, 25+13*i, 14, gray(20), fmt.Sprint(i+1))
	}
	if elements := c.elements(eyes); slices.ContainsFunc(elements, func(e observe.Element) bool { return len(e.Name) > 2 && e.Role == observe.RoleText }) {
		t.Errorf("got %v", elements)
	}
}

func TestTextOnItsSideThatAWindowCutsShortIsNotListed(t *testing.T) {
	c := newCanvas(t, 300, 200, 1, gray(245))
	box := c.sideways(20, 20, false, 245, 30, "Save and quit")
	c.text(120, 30, 14, gray(30), "Behind")
	front := observe.RectAt(0, box.Top+35, 300, 165-box.Top)
	c.fill(front.Left, front.Top, front.Width(), front.Height(), gray(245))
	c.windows = []observe.Window{{Handle: "front", Bounds: front, Focused: true}, {Handle: "back", Bounds: observe.RectAt(0, 0, 300, 200)}}
	if names := c.names(eyes); !slices.Contains(names, "Behind") || slices.Contains(names, "Save") {
		t.Errorf("got %q", names)
	}
	c.windows = c.windows[1:]
	if names := c.names(eyes); !slices.Contains(names, "Save") {
		t.Errorf("with no window in front, got %q", names)
	}
}

func TestTextOnItsSideIsListedWholeOrNotAtAll(t *testing.T) {
	labels := []string{"Don't Save", "Do not delete", "No Filter", "Layer 12", "Go to Line"}
	for name, font := range map[string][]byte{"regular": goregular.TTF, "mono": gomono.TTF} {
		for _, scale := range []float64{1, 2} {
			c := newCanvas(t, 60*len(labels), 340, scale, gray(245))
			c.font = font
			for i, label := range labels {
				c.sideways(20+60*i, 10, true, 245, 30, label)
				c.sideways(20+60*i, 180, false, 245, 30, label)
			}
			read := slices.DeleteFunc(c.elements(eyes), func(e observe.Element) bool { return e.Role != observe.RoleText || len(e.Name) < 3 })
			for _, e := range read {
				if want := labels[e.Bounds.Left/60]; len(e.Name) < len(want) {
					t.Errorf("%s at %v: got %q of %q", name, scale, e.Name, want)
				}
			}
			if 2*len(read) < len(labels) {
				t.Errorf("%s at %v: got only %v", name, scale, read)
			}
		}
	}
}

func TestRowsBesideTextOnItsSideKeepTheirOrder(t *testing.T) {
	c := newCanvas(t, 300, 180, 1, gray(245))
	c.sideways(10, 5, false, 245, 30, "Open Documents")
	want := []string{"Open Documents", "alpha", "Keep", "beta", "Delete", "gamma", "Rename"}
	for i, cell := range want[1:] {
		c.text(70+120*(i%2), 40+30*(i/2), 14, gray(30), cell)
	}
	if got := c.names(eyes); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
