package icons

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"saccade/observe"
)

// train/glyph.py writes the file.
func TestGlyphsAreThoseOfTraining(t *testing.T) {
	data, err := os.ReadFile("testdata/glyphs.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Width, Height int
		RGB           []uint8
		EverySeventh  []float64 // in thousandths
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases {
		img := image.NewRGBA(image.Rect(0, 0, c.Width, c.Height))
		for i := range c.Width * c.Height {
			img.Set(i%c.Width, i/c.Width, color.RGBA{R: c.RGB[3*i], G: c.RGB[3*i+1], B: c.RGB[3*i+2], A: math.MaxUint8})
		}
		g := cutGlyph(observe.PixelsOf(img), img.Rect.Inset(observe.PatchMargin))
		for i, want := range c.EverySeventh {
			if got := float64(g.values[7*i]) * 1000; math.Abs(got-want) > 1 {
				t.Fatalf("%dx%d, value %d: got %.1f, want %.0f", c.Width, c.Height, 7*i, got, want)
			}
		}
	}
}
