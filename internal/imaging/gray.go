// Package imaging holds the pixel work: finding shapes, preparing crops and
// matching templates. It is the only user of OpenCV.
package imaging

import (
	"image"

	"saccade/observe"
)

// Gray copies the brightness of area into a picture with the same coordinates. Deep
// red and blue count as brighter than they are, or they would vanish on a dark theme's gray.
func Gray(px *observe.Pixels, area image.Rectangle) *image.Gray {
	out := image.NewGray(area)
	for y := range area.Dy() {
		row := px.Row(area.Min.Y+y, area.Min.X, area.Max.X)
		gray := out.Pix[y*out.Stride:][:area.Dx()]
		for x := range gray {
			bgr := row[4*x:][:3]
			blue, red := uint32(bgr[0]), uint32(bgr[2])
			gray[x] = uint8(max(29*blue+150*uint32(bgr[1])+77*red, 112*blue, 128*red) >> 8)
		}
	}
	return out
}
