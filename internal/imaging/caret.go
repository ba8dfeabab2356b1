package imaging

import (
	"image"
	"slices"
)

// joinAtCarets makes one panel of two that a caret parts, where that is as tall as the inside
// of its field. Unlike the line between two cells, it is stronger than the border, which runs on unbroken.
func (p *page) joinAtCarets(panels []image.Rectangle) []image.Rectangle {
	at := func(x, y int) uint8 { return p.gray.GrayAt(x, y).Y }
	// They are listed from top to bottom and then from left to right.
	for i := len(panels) - 1; i > 0; i-- {
		left, right := panels[i-1], panels[i]
		if gap := right.Min.X - left.Max.X; gap < 1 || gap > p.Px(1) || left.Min.Y != right.Min.Y || left.Max.Y != right.Max.Y {
			continue
		}
		x, beside, above, below := left.Max.X, right.Min.X+p.Px(3), left.Min.Y-1, left.Max.Y
		face, caret := at(beside, left.Min.Y), at(x, left.Min.Y+p.Px(2))
		if at(x, above) == at(beside, above) && at(x, below) == at(beside, below) && caret == at(x, below-1-p.Px(2)) &&
			distance(caret, face) >= max(distance(at(x, above), face), distance(at(x, below), face))+inkEdge {
			panels = slices.Replace(panels, i-1, i+1, left.Union(right))
		}
	}
	return panels
}

// clearOfBorder shortens a line that a caret has made as tall as the inside of its field, so that it has ground above and below.
func (p *page) clearOfBorder(line image.Rectangle, panels []image.Rectangle) image.Rectangle {
	for _, panel := range panels {
		if line.In(panel) && line.Dy() == panel.Dy() && line.Dy() >= p.Px(16) && 3*line.Dy() <= 2*line.Dx() && 4*line.Dy() <= panel.Dx() {
			return image.Rect(max(line.Min.X, panel.Min.X+1), line.Min.Y+1, line.Max.X, line.Max.Y-1)
		}
	}
	return line
}
