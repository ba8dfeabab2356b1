//go:build cgo && gocv_specific_modules && !portable_imaging

package imaging

import (
	"image"
	"runtime"

	"gocv.io/x/gocv"
)

// correlate passes use the likeness of p at every place in plane, row by row:
// 1 for a copy and about 0 for a plain background. The scores die with the call.
func (p patternProbe) correlate(plane *image.Gray, use func(scores []float32)) error {
	pictures, method := []*image.Gray{plane, p.gray}, gocv.TmCcoeffNormed
	if p.mask != nil {
		// Under a mask, OpenCV's correlation divides by zero wherever the screen is flat.
		pictures, method = append(pictures, p.mask), gocv.TmSqdiff
	}
	return withGrayMats(pictures, func(mats []gocv.Mat, out *gocv.Mat) error {
		noMask := gocv.NewMat()
		defer noMask.Close()
		if err := gocv.MatchTemplate(mats[0], mats[1], out, method, append(mats, noMask)[2]); err != nil {
			return err
		}
		scores, err := out.DataPtrFloat32()
		if err != nil {
			return err
		}
		if p.mask != nil {
			energy := float32(p.deviation * p.deviation * float64(p.pixels))
			for i, squares := range scores {
				scores[i] = 1 - squares/energy
			}
		}
		use(scores)
		return nil
	})
}

// halveGray blurs g and halves its sides.
func halveGray(g *image.Gray) (half *image.Gray, err error) {
	err = withGrayMats([]*image.Gray{g}, func(mats []gocv.Mat, out *gocv.Mat) error {
		if err := gocv.PyrDown(mats[0], out, image.Point{}, gocv.BorderDefault); err != nil {
			return err
		}
		half = &image.Gray{Pix: out.ToBytes(), Stride: out.Cols(), Rect: image.Rect(0, 0, out.Cols(), out.Rows())}
		return nil
	})
	return half, err
}

// withGrayMats lends the pictures to OpenCV, with a matrix for the result.
func withGrayMats(pictures []*image.Gray, use func(mats []gocv.Mat, out *gocv.Mat) error) error {
	var mats []gocv.Mat
	for _, g := range pictures {
		pix := g.Pix
		if g.Stride != g.Rect.Dx() {
			pix = nil
			for y := range g.Rect.Dy() {
				pix = append(pix, g.Pix[y*g.Stride:][:g.Rect.Dx()]...)
			}
		}
		mat, err := gocv.NewMatFromBytes(g.Rect.Dy(), g.Rect.Dx(), gocv.MatTypeCV8U, pix)
		if err != nil {
			return err
		}
		defer runtime.KeepAlive(pix)
		defer mat.Close()
		mats = append(mats, mat)
	}
	out := gocv.NewMat()
	defer out.Close()
	return use(mats, &out)
}
