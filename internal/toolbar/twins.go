package toolbar

import (
	"math"

	"saccade/locate"
	"saccade/observe"
)

// Twins reports whether two icons look the same, as those of two rows do.
func (s *Survey) Twins(a, b locate.Match) bool {
	const drift = 6
	// In line with each other, the frame of a button or the highlight of a row may add to one's box.
	away := a.Point.Sub(b.Point)
	inLine := min(max(away.X, -away.X), max(away.Y, -away.Y)) <= drift
	named := a.Element.Name != "" && a.Element.Name == b.Element.Name
	return named && (inLine || sizesDiffer(a.Bounds, b.Bounds) <= 1) || s.alike(a.Bounds, b.Bounds, 0.6)
}

func sizesDiffer(a, b observe.Rect) (pixels int) {
	return max(a.Width()-b.Width(), b.Width()-a.Width(), a.Height()-b.Height(), b.Height()-a.Height())
}

// alike reports whether two boxes are of one size, and their pixels have at least that correlation.
func (s *Survey) alike(a, b observe.Rect, least float64) bool {
	return sizesDiffer(a, b) <= 1 && correlation(s.shades(a), s.shades(b)) > least
}

// shades returns the brightness of each cell of a square grid over box.
func (s *Survey) shades(box observe.Rect) []float64 {
	const side = 12
	if cells, ok := s.sampled[box]; ok {
		return cells
	}
	cells := make([]float64, side*side)
	s.sampled[box] = cells
	for _, frame := range s.frames {
		area := frame.ToPixels(box)
		if frame.Pixels == nil || area.Empty() {
			continue
		}
		for i := range cells {
			x, y := area.Min.X+(2*(i%side)+1)*area.Dx()/(2*side), area.Min.Y+(2*(i/side)+1)*area.Dy()/(2*side)
			pixel := frame.Pixels.Row(y, x, x+1)
			cells[i] = float64(pixel[0]) + float64(pixel[1]) + float64(pixel[2])
		}
	}
	return cells
}

// correlation runs from 0 to 1 whatever the colours, since a selected row inverts them.
func correlation(a, b []float64) float64 {
	var sumA, sumB, aa, bb, ab float64
	for i := range a {
		sumA, sumB, aa, bb, ab = sumA+a[i], sumB+b[i], aa+a[i]*a[i], bb+b[i]*b[i], ab+a[i]*b[i]
	}
	n := float64(len(a))
	spread := math.Sqrt((n*aa - sumA*sumA) * (n*bb - sumB*sumB))
	if spread == 0 {
		return 1
	}
	return math.Abs(n*ab-sumA*sumB) / spread
}
