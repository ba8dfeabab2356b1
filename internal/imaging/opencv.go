//go:build cgo && gocv_specific_modules && !portable_imaging

package imaging

import (
	"image"

	"gocv.io/x/gocv"
)

// Resize scales g to size and adds a white border.
func Resize(g *image.Gray, size image.Point, border int) (out *image.Gray, err error) {
	method := gocv.InterpolationCubic
	if size.Y < g.Rect.Dy() {
		method = gocv.InterpolationArea
	}
	err = withGrayMats([]*image.Gray{g}, func(mats []gocv.Mat, resized *gocv.Mat) error {
		if err := gocv.Resize(mats[0], resized, size, 0, 0, method); err != nil {
			return err
		}
		out = image.NewGray(image.Rect(0, 0, size.X+2*border, size.Y+2*border))
		for i := range out.Pix {
			out.Pix[i] = 255
		}
		pix := resized.ToBytes()
		for y := range size.Y {
			copy(out.Pix[out.PixOffset(border, border+y):], pix[y*size.X:][:size.X])
		}
		return nil
	})
	return out, err
}

// withEdges lends use the edges of gray, as a page holds them.
func withEdges(gray *image.Gray, use func(edges *image.Gray)) error {
	square := gocv.GetStructuringElement(gocv.MorphRect, image.Pt(2, 2))
	defer square.Close()
	return withGrayMats([]*image.Gray{gray}, func(mats []gocv.Mat, edges *gocv.Mat) error {
		if err := gocv.MorphologyEx(mats[0], edges, gocv.MorphGradient, square); err != nil {
			return err
		}
		gocv.Threshold(*edges, edges, faintEdge-1, 0, gocv.ThresholdToZero)
		pix, err := edges.DataPtrUint8()
		if err == nil {
			use(&image.Gray{Pix: pix, Stride: gray.Rect.Dx(), Rect: gray.Rect})
		}
		return err
	})
}
