// Package imaging holds the pixel work: finding shapes, preparing crops and
// matching templates. It is the only user of OpenCV.
package imaging

import (
	"image"

	"saccade/observe"
)

// Gray copies the brightness of area into a picture with the same coordinates. Deep
// red and blue count as brighter than they are, or they would vanish on a dark theme's gray.
func Gray(px *observe.Pixels, area image.Rectangle) *image.Gray { return grayOf(px, area, 112, 128) }

// clearerGray is Gray or the true brightness, whichever varies more. Lifting
// takes contrast from blue text on a light ground, and from white text on blue.
func clearerGray(px *observe.Pixels, area image.Rectangle) *image.Gray {
	variance := func(g *image.Gray) float64 {
		var sum, squares int64
		for _, v := range g.Pix {
			sum, squares = sum+int64(v), squares+int64(v)*int64(v)
		}
		return float64(squares) - float64(sum)*float64(sum)/float64(len(g.Pix))
	}
	lifted, plain := Gray(px, area), grayOf(px, area, 0, 0)
	if variance(plain) > variance(lifted) {
		return plain
	}
	return lifted
}

// grayOf makes full blue and full red at least as bright as leastBlue and leastRed.
func grayOf(px *observe.Pixels, area image.Rectangle, leastBlue, leastRed uint32) *image.Gray {
	out := image.NewGray(area)
	for y := range area.Dy() {
		row := px.Row(area.Min.Y+y, area.Min.X, area.Max.X)
		gray := out.Pix[y*out.Stride:][:area.Dx()]
		for x := range gray {
			bgr := row[4*x:][:3]
			blue, red := uint32(bgr[0]), uint32(bgr[2])
			gray[x] = uint8(max(29*blue+150*uint32(bgr[1])+77*red, leastBlue*blue, leastRed*red) >> 8)
		}
	}
	return out
}
