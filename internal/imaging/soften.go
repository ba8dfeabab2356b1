package imaging

import (
	"image"
	"slices"
)

// soften gives lettering that has no shades between ink and paper a faint edge. OCR
// engines were trained on smooth letters, and misread the steps of a bitmap font.
func soften(paper *image.Gray) {
	const edge = 40 // of 255, for each side on which a pixel has ink
	if slices.ContainsFunc(paper.Pix, func(v uint8) bool { return v > 24 && v < 230 }) {
		return
	}
	for y := paper.Rect.Min.Y; y < paper.Rect.Max.Y; y++ {
		for x := paper.Rect.Min.X; x < paper.Rect.Max.X; x++ {
			for _, side := range [...]image.Point{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
				// Four edges leave a pixel lighter than ink, so it is not taken for that.
				if at := paper.PixOffset(x, y); paper.Pix[at] > 24 && side.In(paper.Rect) && paper.GrayAt(side.X, side.Y).Y <= 24 {
					paper.Pix[at] -= edge
				}
			}
		}
	}
}
