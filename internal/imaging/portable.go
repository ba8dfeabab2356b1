//go:build !(cgo && gocv_specific_modules) || portable_imaging

package imaging

import (
	"image"
	"math"

	"golang.org/x/image/draw"
)

// This file and match_portable.go do in Go what opencv.go and match_opencv.go ask of OpenCV.

// cubic is the kernel that OpenCV enlarges with, which is sharper than Catmull-Rom's.
var cubic = &draw.Kernel{Support: 2, At: func(t float64) float64 {
	const a = -0.75
	if t < 1 {
		return ((a+2)*t-(a+3))*t*t + 1
	}
	return a * (((t-5)*t+8)*t - 4)
}}

// Resize scales g to size and adds a white border.
func Resize(g *image.Gray, size image.Point, border int) (*image.Gray, error) {
	kernel := cubic
	if size.Y < g.Rect.Dy() {
		kernel = draw.BiLinear
	}
	// Only this kind of picture has a fast path.
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	kernel.Scale(scaled, scaled.Rect, g, g.Rect, draw.Src, nil)
	out := image.NewGray(image.Rect(0, 0, size.X+2*border, size.Y+2*border))
	for i := range out.Pix {
		out.Pix[i] = math.MaxUint8
	}
	for y := range size.Y {
		row := out.Pix[out.PixOffset(border, border+y):][:size.X]
		for x := range row {
			row[x] = scaled.Pix[y*scaled.Stride+4*x]
		}
	}
	return out, nil
}

// withEdges lends use the edges of gray, as a page holds them.
func withEdges(gray *image.Gray, use func(edges *image.Gray)) error {
	edges, width := image.NewGray(gray.Rect), gray.Rect.Dx()
	for y := range gray.Rect.Dy() {
		above, row, out := gray.Pix[max(y-1, 0)*width:][:width], gray.Pix[y*width:][:width], edges.Pix[y*width:][:width]
		var lastLow, lastHigh uint8 = math.MaxUint8, 0
		for x, v := range row {
			low, high := min(v, above[x]), max(v, above[x])
			if step := max(high, lastHigh) - min(low, lastLow); step >= faintEdge {
				out[x] = step
			}
			lastLow, lastHigh = low, high
		}
	}
	use(edges)
	return nil
}
