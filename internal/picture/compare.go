package picture

import (
	"bytes"
	"image"

	"saccade/observe"
)

// Differences compares two pictures of one size. It counts the pixels in which
// a colour channel differs by more than tolerance, and returns boxes around them.
func Differences(a, b *observe.Pixels, tolerance int) (count int, boxes []image.Rectangle) {
	marked := observe.NewPixels(a.Width, a.Height)
	for y := range a.Height {
		rowA, rowB := a.Row(y, 0, a.Width), b.Row(y, 0, a.Width)
		if bytes.Equal(rowA, rowB) {
			continue
		}
		apart := func(i int) int { return int(max(rowA[i], rowB[i]) - min(rowA[i], rowB[i])) }
		for i := 0; i < len(rowA); i += 4 {
			if max(apart(i), apart(i+1), apart(i+2)) > tolerance {
				marked.Pix[y*marked.Stride+i] = 1
				count++
			}
		}
	}
	blank := &observe.Pixels{Pix: make([]byte, 4*a.Width), Width: a.Width, Height: a.Height} // every row is the same one
	return count, observe.Differences(marked, blank, marked.Bounds())
}

// SameShape reports whether one size is the other scaled, but for rounding.
func SameShape(a, b image.Point) bool {
	skew := a.X*b.Y - a.Y*b.X
	return max(skew, -skew) <= max(a.X, a.Y, b.X, b.Y)
}
