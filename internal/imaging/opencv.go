//go:build cgo && gocv_specific_modules && !portable_imaging

package imaging

import (
	"errors"
	"image"
	"runtime"

	"gocv.io/x/gocv"

	"saccade/observe"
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

// withEdges lends use the gray and the edges of area, as a page holds them.
func withEdges(px *observe.Pixels, area image.Rectangle, use func(gray, edges *image.Gray)) error {
	pix, width := px.Pix[area.Min.Y*px.Stride:], px.Stride/4
	if px.Stride%4 != 0 || len(pix) < area.Dy()*px.Stride {
		// OpenCV needs whole rows of whole pixels.
		return withEdges(observe.PixelsOf(px.RGBA(area)), area.Sub(area.Min), use)
	}
	rows, err := gocv.NewMatFromBytes(area.Dy(), width, gocv.MatTypeCV8UC4, pix)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(px)
	src := rows.Region(image.Rect(area.Min.X, 0, area.Max.X, area.Dy()))
	gray, edges, square := gocv.NewMat(), gocv.NewMat(), gocv.GetStructuringElement(gocv.MorphRect, image.Pt(2, 2))
	for _, mat := range []*gocv.Mat{&rows, &src, &gray, &edges, &square} {
		defer mat.Close()
	}
	if err := errors.Join(
		gocv.CvtColor(src, &gray, gocv.ColorBGRAToGray),
		gocv.MorphologyEx(gray, &edges, gocv.MorphGradient, square),
	); err != nil {
		return err
	}
	gocv.Threshold(edges, &edges, faintEdge-1, 0, gocv.ThresholdToZero)
	grayPix, grayErr := gray.DataPtrUint8()
	edgePix, edgeErr := edges.DataPtrUint8()
	if err := errors.Join(grayErr, edgeErr); err != nil {
		return err
	}
	bounds := image.Rectangle{Max: area.Size()}
	use(&image.Gray{Pix: grayPix, Stride: area.Dx(), Rect: bounds}, &image.Gray{Pix: edgePix, Stride: area.Dx(), Rect: bounds})
	return nil
}
