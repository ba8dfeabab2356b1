//go:build cgo

package spot

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"

	"saccade/internal/onnx"
	"saccade/observe"
)

func spotter(t *testing.T) *Spotter {
	s := New(onnx.Options{}, 2)
	t.Cleanup(func() { _ = s.Close() })
	if !s.Load() {
		t.Fatal("ONNX Runtime is missing; run make setup")
	}
	return s
}

func TestALabelIsOneThingAcrossTheCornerOfFourTiles(t *testing.T) {
	s, parsed := spotter(t), must(opentype.Parse(goregular.TTF))
	for _, scale := range []float64{1, 1.25, 1.5, 2, 3} {
		picture := image.NewRGBA(image.Rect(0, 0, int(700*scale), int(400*scale)))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 235}), image.Point{}, draw.Src)
		area := picture.Rect.Inset(7)
		face := must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: 15 * scale, DPI: 72}))
		pen := font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(7+int((tileWidth-80)*scale), 7+int((tileHeight+4)*scale))}
		const label = "Apply the changes to every page"
		ink, _ := pen.BoundString(label)
		pen.DrawString(label)
		want, slack := image.Rect(ink.Min.X.Round(), ink.Min.Y.Round(), ink.Max.X.Round(), ink.Max.Y.Round()), int(2*scale)
		things, err := s.Spot(t.Context(), observe.PixelsOf(picture), area, scale)
		if err != nil || len(things) != 1 || things[0].Role != observe.RoleText || !things[0].Box.In(want.Inset(-slack)) || !want.Inset(slack).In(things[0].Box) {
			t.Errorf("at scale %v: found %v, %v; want a text at %v", scale, things, err, want)
		}
	}
}

func TestAnyAreaAtAnyScaleGivesThingsWithinIt(t *testing.T) {
	s, px := spotter(t), observe.NewPixels(530, 90)
	for i := range px.Pix {
		px.Pix[i] = byte(i * i / 7)
	}
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.IntRange(-20, 550), rapid.IntRange(-20, 110)
		area := image.Rect(x.Draw(t, "left"), y.Draw(t, "top"), x.Draw(t, "right"), y.Draw(t, "bottom"))
		things, err := s.Spot(t.Context(), px, area, rapid.SampledFrom([]float64{0.5, 1, 1.1, 1.25, 1.75, 4}).Draw(t, "scale"))
		if err != nil {
			t.Fatal(err)
		}
		for _, thing := range things {
			if !thing.Box.In(area) {
				t.Fatalf("%v is outside %v", thing, area)
			}
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
