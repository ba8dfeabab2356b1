package imaging

import (
	"image"
	"slices"
)

// pastCaret extends a panel to the start of its field, if its left side is a caret that is as tall as
// it. Unlike the line between two cells, that is stronger than the border, which runs on unbroken.
func (p *page) pastCaret(panel image.Rectangle) image.Rectangle {
	at := func(x, y int) uint8 { return p.gray.GrayAt(x, y).Y }
	x, middle, above, below := panel.Min.X-1, (panel.Min.X+panel.Max.X)/2, panel.Min.Y-1, panel.Max.Y
	top, bottom, face, caret := at(middle, above), at(middle, below), at(middle, panel.Min.Y), at(x, panel.Min.Y+p.Px(3))
	if 2*distance(caret, at(x, below-1-p.Px(3))) >= inkEdge || distance(caret, face) < max(distance(top, face), distance(bottom, face))+inkEdge {
		return panel
	}
	start := panel.Min.X
	for start > 0 && at(start-1, above) == top && at(start-1, below) == bottom {
		start--
	}
	// The field's own side is as faint as its top, and that of a row of cells is not.
	for ; start < x && at(start, panel.Min.Y) != face; start++ {
		if distance(at(start, panel.Min.Y), face) > distance(top, face)+inkEdge/2 {
			return panel
		}
	}
	// A caret follows its text closely, where a button has padding.
	before := image.Rectangle{image.Pt(max(x-p.Px(7), start), panel.Min.Y), image.Pt(x-p.Px(1), panel.Max.Y)}
	follows := false
	for y := before.Min.Y; y < before.Max.Y && !before.Empty(); y++ {
		follows = follows || slices.ContainsFunc(p.gray.Pix[p.gray.PixOffset(before.Min.X, y):][:before.Dx()], func(v uint8) bool { return distance(v, face) >= inkEdge })
	}
	// Its text may be selected, on a block that is as tall as the field too.
	ground := at(x-p.Px(2)-1, panel.Min.Y)
	selected := ground == at(x-p.Px(2)-1, below-1) && distance(caret, face) >= distance(ground, face)+inkEdge && at(start+p.Px(2), below-1) == face
	if follows && x-start > p.Px(4) && (ground == face || selected) {
		panel.Min.X = start
	}
	return panel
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
