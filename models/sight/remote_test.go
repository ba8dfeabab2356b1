//go:build cgo && gocv_specific_modules

package sight_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"testing"
)

// compress passes the canvas through JPEG, as a remote desktop does.
func (c *canvas) compress(quality int) {
	var packed bytes.Buffer
	if err := jpeg.Encode(&packed, c.RGBA, &jpeg.Options{Quality: quality}); err != nil {
		c.t.Fatal(err)
	}
	unpacked, err := jpeg.Decode(&packed)
	if err != nil {
		c.t.Fatal(err)
	}
	draw.Draw(c, c.Rect, unpacked, image.Point{}, draw.Src)
}

func TestControlsThroughCompression(t *testing.T) {
	for _, quality := range []int{70, 80, 92} {
		inEachTheme(t, func(_ *testing.T, c *canvas, shade func(uint8) uint8) {
			drawForm(c, shade)
			c.compress(quality)
			c.wantSeen(formSeen...)
		})
	}
}
