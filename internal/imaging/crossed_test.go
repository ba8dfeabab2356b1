package imaging_test

import (
	"image"
	"math"
	"testing"

	"saccade/internal/imaging"
	"saccade/observe"
)

func TestASquareWithRoundCornersIsCrossedAndADiscIsNot(t *testing.T) {
	for side := 12; side <= 20; side++ {
		half := float64(side) / 2
		for want, radius := range map[bool]float64{true: 2.5, false: half} {
			px, box := observe.NewPixels(side+4, side+4), image.Rect(2, 2, side+2, side+2)
			for y := range px.Height {
				for x := range px.Width {
					across, down := math.Abs(float64(x)-1.5-half), math.Abs(float64(y)-1.5-half)
					shade := byte(220)
					if max(across, down) <= 0.55*half && math.Abs(across-down) <= 1 {
						shade = 255
					} else if math.Hypot(max(across-half+radius, 0), max(down-half+radius, 0)) <= radius {
						shade = 140
					}
					copy(px.Row(y, x, x+1), []byte{shade, shade, shade})
				}
			}
			if got := imaging.Crossed(px, box); got != want {
				t.Errorf("%d px with corners of %g: got %t", side, radius, got)
			}
		}
	}
}
