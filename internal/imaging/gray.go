// Package imaging holds the pixel work: finding shapes, preparing crops and
// matching templates. It is the only user of OpenCV.
package imaging

import (
	"image"

	"saccade/observe"
)

// Gray copies the brightness of area into a picture with the same coordinates.
func Gray(px *observe.Pixels, area image.Rectangle) *image.Gray {
	out := image.NewGray(area)
	for y := range area.Dy() {
		row := px.Row(area.Min.Y+y, area.Min.X, area.Max.X)
		gray := out.Pix[y*out.Stride:][:area.Dx()]
		for x := range gray {
			bgr := row[4*x:][:3]
			gray[x] = uint8((29*uint32(bgr[0]) + 150*uint32(bgr[1]) + 77*uint32(bgr[2])) >> 8)
		}
	}
	return out
}
