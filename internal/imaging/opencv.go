//go:build cgo && gocv_specific_modules

package imaging

import (
	"errors"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"

	"gocv.io/x/gocv"

	"saccade/observe"
)

// Available reports whether this build can read pixels, which it can.
func Available() error { return nil }

// Enlarge resizes g and adds a white border.
func Enlarge(g *image.Gray, size image.Point, border int) (*image.Gray, error) {
	src, err := gocv.NewMatFromBytes(g.Rect.Dy(), g.Rect.Dx(), gocv.MatTypeCV8U, g.Pix)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(g)
	defer src.Close()
	resized, framed := gocv.NewMat(), gocv.NewMat()
	defer resized.Close()
	defer framed.Close()
	method := gocv.InterpolationCubic
	if size.Y < g.Rect.Dy() {
		method = gocv.InterpolationArea
	}
	if err := errors.Join(
		gocv.Resize(src, &resized, size, 0, 0, method),
		gocv.CopyMakeBorder(resized, &framed, border, border, border, border, gocv.BorderConstant, color.RGBA{255, 255, 255, 255}),
	); err != nil {
		return nil, err
	}
	return &image.Gray{Pix: framed.ToBytes(), Stride: framed.Cols(), Rect: image.Rect(0, 0, framed.Cols(), framed.Rows())}, nil
}

// Lines returns the boxes of the lines of text in area.
func Lines(px *observe.Pixels, area image.Rectangle, scale float64) ([]image.Rectangle, error) {
	gray := Gray(px, area)
	src, err := gocv.NewMatFromBytes(area.Dy(), area.Dx(), gocv.MatTypeCV8U, gray.Pix)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(gray)
	defer src.Close()
	edges, rules := gocv.NewMat(), gocv.NewMat()
	defer edges.Close()
	defer rules.Close()
	n := func(logical float64) int { return int(math.Round(logical*scale)) | 1 }
	morph := func(from gocv.Mat, to *gocv.Mat, op gocv.MorphType, width, height int) error {
		kernel := gocv.GetStructuringElement(gocv.MorphRect, image.Pt(width, height))
		defer kernel.Close()
		return gocv.MorphologyEx(from, to, op, kernel)
	}
	if err := morph(src, &edges, gocv.MorphGradient, 3, 1); err != nil {
		return nil, err
	}
	gocv.Threshold(edges, &edges, 32, 255, gocv.ThresholdBinary)
	if err := errors.Join(
		morph(edges, &rules, gocv.MorphOpen, 1, n(19)),
		morph(rules, &rules, gocv.MorphDilate, n(5), n(7)),
		gocv.Subtract(edges, rules, &edges),
		morph(edges, &edges, gocv.MorphClose, n(5), 1),
	); err != nil {
		return nil, err
	}
	contours := gocv.FindContours(edges, gocv.RetrievalExternal, gocv.ChainApproxSimple)
	defer contours.Close()
	var boxes []image.Rectangle
	for i := range contours.Size() {
		if box := gocv.BoundingRect(contours.At(i)); box.Dy() <= n(60) {
			boxes = append(boxes, box.Add(area.Min))
		}
	}
	slices.SortFunc(boxes, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	var lines []image.Rectangle
	for _, box := range boxes {
		at := slices.IndexFunc(lines, func(line image.Rectangle) bool {
			shared := min(line.Max.Y, box.Max.Y) - max(line.Min.Y, box.Min.Y)
			return 10*shared >= 6*min(line.Dy(), box.Dy()) && 10*(box.Min.X-line.Max.X) < 7*max(line.Dy(), box.Dy())
		})
		if at < 0 {
			lines = append(lines, box)
		} else {
			lines[at] = lines[at].Union(box)
		}
	}
	return slices.DeleteFunc(lines, func(line image.Rectangle) bool { return line.Dy() < n(6) || line.Dx() < n(5) }), nil
}
