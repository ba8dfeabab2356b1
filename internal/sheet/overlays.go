package sheet

import (
	"image"
	"slices"
)

// A menu, a chart or a dialog in the window may lie on the cells. It has edges and lines
// of text that keep to no column or row, and hides the lines between the cells.

var (
	sideways   = []image.Point{{X: -1}, {X: 1}}
	upAndDown  = []image.Point{{Y: -1}, {Y: 1}}
	everywhere = slices.Concat(sideways, upAndDown)
)

func (s *Sheet) findOverlays(p Picture, faces [][]face, q Search) {
	const shadow = 6
	s.overlaid = make([]bool, len(s.Rows)*len(s.Columns))
	// Where there are no lines to stop it, an edge stands only for the row or the column that it cuts.
	across, along := sideways, upAndDown
	if isMostlyRuled(faces) {
		across, along = everywhere, everywhere
	}
	var cutUpright, cutLevel []image.Point
	for y, row := range faces {
		for x := range row {
			at := image.Pt(x, y)
			box := s.Box(at)
			if !q.IsClear(box.Inset(-s.px(shadow))) || !row[x].ink.Empty() && s.holdsControl(at, q.Frames) {
				s.overlay(at)
				continue
			}
			if y > 0 && s.Rows[y-1].To == box.Min.Y && s.hasInkAcrossTop(p, box, faces[y-1][x], row[x]) {
				cutUpright = append(cutUpright, at, image.Pt(x, y-1))
			} else if s.isCutAlong(p, upright, box) {
				cutUpright = append(cutUpright, at)
			}
			if s.isCutAlong(p, level, box) {
				cutLevel = append(cutLevel, at)
			}
		}
	}
	for _, at := range slices.Concat(cutUpright, cutLevel) {
		s.overlay(at)
	}
	// What cuts the last column or row may be the thumb of a scroll bar.
	lastColumn, lastRow := len(s.Columns)-1, len(s.Rows)-1
	s.spread(faces, slices.DeleteFunc(cutUpright, func(at image.Point) bool { return at.X == lastColumn || at.Y >= lastRow }), across)
	s.spread(faces, slices.DeleteFunc(cutLevel, func(at image.Point) bool { return at.X == lastColumn || at.Y >= lastRow }), along)
	s.overlayRims(faces)
}

// holdsControl reports whether a wide frame lies within a cell, clear of its sides. The cursor of the current one may look so too.
func (s *Sheet) holdsControl(at image.Point, frames []image.Rectangle) bool {
	cell := s.Box(at)
	return (!s.HasCurrent || at != s.Current) && slices.ContainsFunc(frames, func(frame image.Rectangle) bool {
		return frame.In(cell) && frame.Dy() > s.px(usualCapital) && 2*frame.Dx() >= 3*frame.Dy() && max(cell.Dx()-frame.Dx(), cell.Dy()-frame.Dy()) >= s.px(4)
	})
}

func (s *Sheet) overlay(at image.Point) { s.overlaid[at.Y*len(s.Columns)+at.X] = true }

func (s *Sheet) has(at image.Point) bool { return at.In(image.Rect(0, 0, len(s.Columns), len(s.Rows))) }

func isMostlyRuled(faces [][]face) bool {
	ruled := 0
	for _, f := range slices.Concat(faces...) {
		if f.ruledLeft && f.ruledTop {
			ruled++
		}
	}
	return 3*ruled > len(faces)*len(faces[0])
}

// spread marks cells, and those that steps reach from them without crossing a line.
func (s *Sheet) spread(faces [][]face, cells, steps []image.Point) {
	reached := map[image.Point]bool{}
	for ; len(cells) > 0; cells = cells[1:] {
		at := cells[0]
		if reached[at] {
			continue
		}
		reached[at] = true
		s.overlay(at)
		for _, step := range steps {
			if next := at.Add(step); s.has(next) {
				if later := faces[max(at.Y, next.Y)][max(at.X, next.X)]; step.X != 0 && !later.ruledLeft || step.Y != 0 && !later.ruledTop {
					cells = append(cells, next)
				}
			}
		}
	}
}

// overlayRims marks the cells whose ink runs into an overlaid one: a corner of what lies there, or a text that it cuts off.
func (s *Sheet) overlayRims(faces [][]face) {
	var rims []image.Point
	for y, row := range faces {
		for x, f := range row {
			if at := image.Pt(x, y); !f.ink.Empty() && slices.ContainsFunc(everywhere, func(step image.Point) bool {
				next := at.Add(step)
				return s.has(next) && s.IsOverlaid(next) && f.ink.Inset(-1).Overlaps(s.Box(next))
			}) {
				rims = append(rims, at)
			}
		}
	}
	for _, at := range rims {
		s.overlay(at)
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
