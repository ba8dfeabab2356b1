// Package imaging holds the pixel work: finding shapes, preparing crops and
// matching templates. It is the only user of OpenCV.
package imaging

import (
	"image"

	"saccade/observe"
)

// Gray copies the brightness of area into a picture that starts at (0, 0).
func Gray(px *observe.Pixels, area image.Rectangle) *image.Gray {
	out := image.NewGray(image.Rectangle{Max: area.Size()})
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

// DarkOnWhite stretches g in place, so that its ground is white and its
// strongest ink black, whichever of them was the lighter.
func DarkOnWhite(g *image.Gray) {
	var counts [256]int
	darkest, lightest := 255, 0
	for _, v := range g.Pix {
		counts[v]++
		darkest, lightest = min(darkest, int(v)), max(lightest, int(v))
	}
	ground := 0
	for seen := counts[0]; 2*seen < len(g.Pix); seen += counts[ground] {
		ground++
	}
	ink := darkest
	if lightest-ground > ground-darkest {
		ink = lightest
	}
	for i, v := range g.Pix {
		g.Pix[i] = 255
		if ink != ground {
			g.Pix[i] = uint8(255 - max(0, 255*(int(v)-ground)/(ink-ground)))
		}
	}
}
