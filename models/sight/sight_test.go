//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image"
	"image/draw"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"saccade/models/sight"
	"saccade/observe"
)

func TestLabelsComeOutWholeAndApart(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 300, 60))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	parsed, _ := opentype.Parse(goregular.TTF)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 14, DPI: 72})
	(&font.Drawer{Dst: img, Src: image.Black, Face: face, Dot: fixed.P(10, 30)}).DrawString("Don't Save     Cancel")
	s, err := sight.New(sight.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	f := observe.Frame{Monitor: observe.Monitor{Scale: 1}, Pixels: observe.PixelsOf(img)}
	patches, _ := s.Detect(t.Context(), f, img.Rect)
	seen, err := s.Recognize(t.Context(), f, patches)
	var got []string
	for _, one := range slices.Concat(seen...) {
		got = append(got, one.Text)
	}
	if !slices.Equal(got, []string{"Don't Save", "Cancel"}) {
		t.Fatal(got, err)
	}
}
