//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"saccade/observe"
)

// pebbles covers the canvas with discs of shades from low up to high.
func (c *canvas) pebbles(seed uint64, low, high int, shade func(uint8) uint8) {
	random := rand.New(rand.NewPCG(seed, 1))
	c.fill(0, 0, 360, 240, gray(shade(uint8(low))))
	for range 2500 {
		level := shade(uint8(low + random.IntN(high-low)))
		c.disc(360*random.Float64(), 240*random.Float64(), 2+8*random.Float64(), color.RGBA{R: level, G: level, B: level / 2, A: 255})
	}
}

// textsOf leaves out readings of a letter or two, which some specks of a picture give.
func textsOf(elements []observe.Element) (texts []string) {
	for _, e := range elements {
		if e.Role != observe.RoleIcon && len(e.Name) > 2 {
			texts = append(texts, e.Name)
		}
	}
	return texts
}

func TestTextOnAPictureIsReadWhole(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		c.pebbles(1, 20, 110, shade)
		want := []string{"Continue the campaign", "Don't save", "Sound and music", "Credits"}
		for i, size := range []float64{15, 15, 20, 28} {
			c.text(30, 40+50*i, size, gray(shade(250)), want[i])
		}
		if got := textsOf(c.elements(eyes)); !slices.Equal(got, want) {
			t.Errorf("saw %q, want %q", got, want)
		}
	})
}

func TestAPictureHoldsNoTextAndNoField(t *testing.T) {
	for seed := range uint64(4) {
		c := newCanvas(t, 360, 240, 1, gray(128))
		c.pebbles(seed, 20, 236, light)
		seen := c.elements(eyes)
		if slices.ContainsFunc(seen, func(e observe.Element) bool { return e.Role.Field() }) || textsOf(seen) != nil {
			t.Errorf("seed %d: saw %q", seed, describe(seen))
		}
	}
}

func TestTextThatFillsABevelledButton(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, gray(130))
	want := []string{"Play Heightmap", "Highscore Display"}
	for i, label := range want {
		c.fill(20, 20+30*i, 200, 1, gray(235))
		c.fill(20, 21+30*i, 200, 14, gray(185))
		c.fill(20, 35+30*i, 200, 1, gray(100))
		c.text(60, 32+30*i, 14, gray(0), label)
	}
	if got := textsOf(c.elements(eyes)); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestBulletsOnAPictureAreNeverRead(t *testing.T) {
	for _, high := range []int{40, 110, 150} {
		for _, radius := range []float64{3, 4, 5} {
			c := newCanvas(t, 360, 240, 1, gray(20))
			c.pebbles(1, 20, high, light)
			for i := range 9 {
				c.disc(40+3*radius*float64(i), 100, radius, gray(250))
			}
			r := int(radius)
			row := observe.Patch{Box: image.Rect(40-r, 100-r, 40+25*r, 100+r), Role: observe.RoleText}
			seen, err := eyes.Recognize(t.Context(), c.frame(), []observe.Patch{row})
			if err != nil || len(seen[0]) != 1 || seen[0][0].Text != "" || !seen[0][0].States.Has(observe.Protected) {
				t.Errorf("radius %v on shades up to %d: saw %v, %v", radius, high, seen, err)
			}
		}
	}
}
