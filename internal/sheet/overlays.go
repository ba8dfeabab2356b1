package sheet

import "image"

// A menu, a chart or a dialog in the window may lie on the cells. It has edges and lines
// of text that keep to no column or row, and hides the lines between the cells.

func (s *Sheet) findOverlays(p Picture, faces [][]face, isClear func(image.Rectangle) bool) {
	const shadow = 6
	s.overlaid = make([]bool, len(s.Rows)*len(s.Columns))
	mark := func(x, y int) { s.overlaid[y*len(s.Columns)+x] = true }
	for y, row := range faces {
		for x := range row {
			box := s.Box(image.Pt(x, y))
			if !isClear(box.Inset(-s.px(shadow))) {
				mark(x, y)
				continue
			}
			if s.isCutAlong(p, upright, box) || y > 0 && s.Rows[y-1].To == box.Min.Y && s.hasInkAcrossTop(p, box, faces[y-1][x], row[x]) {
				first, last := x, x
				for first > 0 && !row[first].ruledLeft {
					first--
				}
				for last+1 < len(row) && !row[last+1].ruledLeft {
					last++
				}
				for x := first; x <= last; x++ {
					mark(x, y)
				}
			}
			if s.isCutAlong(p, level, box) {
				first, last := y, y
				for first > 0 && !faces[first][x].ruledTop {
					first--
				}
				for last+1 < len(faces) && !faces[last+1][x].ruledTop {
					last++
				}
				for y := first; y <= last; y++ {
					mark(x, y)
				}
			}
		}
	}
}

// isCutAlong reports whether an edge runs through a cell and on into a neighbour, as no letter, caret or button in it does.
func (s *Sheet) isCutAlong(p Picture, a axis, cell image.Rectangle) bool {
	first, last, from, to := cell.Min.X, cell.Max.X, cell.Min.Y, cell.Max.Y
	if a == level {
		first, last, from, to = from, to, first, last
	}
	beyond := s.px(usualCapital)
	for line := first + s.px(4); line <= last-s.px(4); line++ {
		// Letters in like places of two rows leave a gap between them.
		if p.runs(a, line, from-beyond, (from+to)/2+1) && p.isEdge(a, line, from-beyond, to) || p.runs(a, line, (from+to)/2, to+beyond) && p.isEdge(a, line, from, to+beyond) {
			return true
		}
	}
	return false
}

// runs reports whether the colour changes across a line at every point but one.
func (p Picture) runs(a axis, line, from, to int) bool {
	spare := 1
	for along := from; along < to && spare >= 0; along++ {
		if !p.steps(a, line, along) {
			spare--
		}
	}
	return spare >= 0
}

// hasInkAcrossTop reports whether a line of text lies half in a cell and half in the one above.
func (s *Sheet) hasInkAcrossTop(p Picture, cell image.Rectangle, above, f face) bool {
	if f.ruledTop || above.ink.Empty() || f.ink.Empty() {
		return false
	}
	for y := cell.Min.Y - s.px(2); y < cell.Min.Y+s.px(2); y++ {
		if p.ink(image.Rect(cell.Min.X+s.px(4), y, cell.Max.X-s.px(4), y+1), f.ground).Empty() {
			return false
		}
	}
	return true
}
