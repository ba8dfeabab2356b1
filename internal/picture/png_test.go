package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {1, 40}, {40, 1}, {333, 217}} {
		img := image.NewRGBA(image.Rectangle{Max: size})
		for y := range size.Y {
			for x := range size.X {
				n := random.Uint32()
				img.SetRGBA(x, y, color.RGBA{R: byte(n), G: byte(n >> 8), B: byte(n >> 16), A: 0xff})
			}
		}
		var file bytes.Buffer
		if err := writePNG(&file, img); err != nil {
			t.Fatal(err)
		}
		decoded, err := png.Decode(&file)
		if got, ok := decoded.(*image.RGBA); err != nil || !ok || got.Rect != img.Rect || !bytes.Equal(got.Pix, img.Pix) {
			t.Errorf("%v came back changed: %v", size, err)
		}
	}
}
