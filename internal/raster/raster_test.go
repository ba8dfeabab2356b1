package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// windowOfText returns a 1080p window that is full of words.
func windowOfText(t testing.TB) *Raster {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 14, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	words := strings.Repeat("The quick brown fox jumps over the lazy dog, 1,080 times. ", 7)
	for line := range 60 {
		pen := font.Drawer{Dst: picture, Src: image.NewUniform(color.Black), Face: face, Dot: fixed.P(2, 14+18*line)}
		pen.DrawString(words[line:])
	}
	return rasterOf(picture, 1)
}

func rasterOf(picture *image.RGBA, scale float64) *Raster {
	return Of(picture.Pix, picture.Stride, picture.Rect.Size(), scale)
}

func TestADialOfAnySizeIsFoundInAnyColumn(t *testing.T) {
	for _, scale := range []float64{1, 1.5, 2} {
		for _, size := range []float64{smallestDial + 1, 32, 64, largestDial - 2} {
			for shift := range int(12 * scale) {
				for _, rim := range []float64{1.5, size} { // a ring, and a disc
					radius := size * scale / 2
					centre := image.Pt(int(radius)+10+shift, int(radius)+10)
					picture := image.NewRGBA(image.Rectangle{Max: centre.Mul(2)})
					for y := range picture.Rect.Dy() {
						for x := range picture.Rect.Dx() {
							dx, dy := float64(x-centre.X), float64(y-centre.Y)
							away := math.Hypot(dx, dy)
							if inMark := math.Hypot(dx+radius/2, dy) < 2*scale; inMark != (away <= radius && away > radius-rim*scale) {
								picture.Set(x, y, color.White)
							}
						}
					}
					if !slices.ContainsFunc(rasterOf(picture, scale).Dials(), centre.In) {
						t.Errorf("no dial of size %v and rim %v at %v, at scale %v", size, rim, centre, scale)
					}
				}
			}
		}
	}
}

func BenchmarkSlidersInText(b *testing.B) {
	c := windowOfText(b)
	for name, find := range map[string]func(){"level": func() { c.Sliders() }, "all": func() { c.WheelTakers() }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find()
			}
		})
	}
}
