//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
)

// ringed writes text over copies of it that are moved by each offset.
func (c *canvas) ringed(x, baseline int, size float64, fill, ring color.Color, text string, offsets ...image.Point) {
	for _, offset := range offsets {
		c.text(x+offset.X, baseline+offset.Y, size, ring, text)
	}
	c.text(x, baseline, size, fill, text)
}

func TestOutlinedAndShadowedText(t *testing.T) {
	outline := []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
	want := []string{"Sound and music", "Don't save", "Apply", "Quit"}
	for name, style := range map[string]struct {
		ground  func(c *canvas, shade func(uint8) uint8)
		offsets []image.Point
	}{
		"outlined on its own shade": {func(c *canvas, shade func(uint8) uint8) { c.fill(0, 0, 360, 240, gray(shade(250))) }, outline},
		"outlined on a picture":     {func(c *canvas, shade func(uint8) uint8) { c.pebbles(2, 110, 200, shade) }, outline},
		"with a strong shadow":      {func(c *canvas, shade func(uint8) uint8) { c.fill(0, 0, 360, 240, gray(shade(165))) }, []image.Point{{1, 1}, {2, 2}}},
	} {
		t.Run(name, func(t *testing.T) {
			inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
				c.font = gobold.TTF
				style.ground(c, shade)
				for i, label := range want {
					c.ringed(30, 40+50*i, 22, gray(shade(250)), gray(shade(0)), label, style.offsets...)
				}
				got := textsOf(c.elements(eyes))
				slips := len(slices.DeleteFunc(slices.Clone(got), func(text string) bool { return slices.Contains(want, text) }))
				// Tesseract trusts its reading of an outline, and makes letters of specks.
				if len(got) != len(want) || slips > 2 || slips > 0 && engine == "builtin" {
					t.Errorf("saw %q, want %q", got, want)
				}
			})
		})
	}
}

func TestALabelBesideALargePictureIsNotSwallowed(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, gray(20))
	c.pebbles(3, 60, 220, light)
	c.fill(130, 0, 230, 240, gray(20))
	c.fill(0, 0, 130, 60, gray(20))
	c.fill(0, 180, 130, 60, gray(20))
	c.fill(0, 0, 30, 240, gray(20))
	c.text(150, 125, 16, gray(230), "Advanced")
	if got := textsOf(c.elements(eyes)); !slices.Equal(got, []string{"Advanced"}) {
		t.Errorf("saw %q", got)
	}
}

func TestFaintSpecksSpareMostLargeLabels(t *testing.T) {
	c, random := newCanvas(t, 360, 240, 1, gray(140)), rand.New(rand.NewPCG(4, 1))
	for range 160 {
		c.disc(360*random.Float64(), 240*random.Float64(), 1.5+3*random.Float64(), gray(180))
	}
	want := []string{"Practice", "Configuration", "High scores", "Credits"}
	for i, label := range want {
		// A speck that touches a word may still pass for an accent or a sign.
		end := c.text(80, 45+55*i, 32, white, label)
		c.fill(78, 18+55*i, end-76, 36, gray(140))
		c.text(80, 45+55*i, 32, white, label)
	}
	// So may several that lie together right beside it.
	got := textsOf(c.elements(eyes))
	spoilt := slices.DeleteFunc(slices.Clone(got), func(text string) bool { return slices.Contains(want, text) })
	if len(spoilt) > 1 || !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestOutlinedBulletsAreNotListed(t *testing.T) {
	field, prompt := canvasOf(t, "outlined-bullets.png"), canvasOf(t, "outlined-prompt.png")
	field.scale = 2
	if engine == "builtin" {
		wantSeen(t, field, `textbox "Password"="" protected`)
		wantSeen(t, prompt, `text "Password:"=""`)
	}
	// Tesseract may miss the labels, but must not list more than them either.
	for _, e := range slices.Concat(field.elements(eyes), prompt.elements(eyes)) {
		if e.Value != "" || len(e.Words) > 1 {
			t.Errorf("saw %v with the words %v", e, e.Words)
		}
	}
}
