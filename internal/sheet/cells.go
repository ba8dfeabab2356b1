package sheet

import (
	"image"
	"slices"
)

// An Entry is what a cell shows.
type Entry struct {
	// At is its column and row, by index.
	At image.Point
	// Lines holds the box around each line of its ink, which may run on over empty neighbours.
	Lines []image.Rectangle
	// Full means that it fills its room from the left, so that its end may be cut off.
	Full bool
}

// A face is how one cell looks.
type face struct {
	ground colour
	// ink leaves out what lies on the cell's sides.
	ink image.Rectangle
	// ruledLeft and ruledTop say that a line or a change of colour runs along that side.
	ruledLeft, ruledTop bool
}

// A style is how an application sets its text.
type style struct {
	// rulesUnderText means that it keeps the line between two cells where text runs on. Most leave it out.
	rulesUnderText bool
	// indent is the usual room before an entry that is set at the left, or -1.
	indent int
}

func (s *Sheet) usualIndent(faces [][]face) int {
	var indents []int
	for _, row := range faces {
		for x, f := range row {
			if indent := f.ink.Min.X - s.Columns[x].From; !f.ink.Empty() && indent <= s.px(6) && (x == 0 || row[x-1].ink.Empty()) {
				indents = append(indents, indent)
			}
		}
	}
	if slices.Sort(indents); len(indents) == 0 {
		return -1
	}
	return indents[len(indents)/2]
}

// survey finds what lies on the cells, and what is in the others.
func (s *Sheet) survey(p Picture, q Search) {
	faces := make([][]face, len(s.Rows))
	for y := range faces {
		faces[y] = make([]face, len(s.Columns))
		for x := range faces[y] {
			faces[y][x] = s.faceOf(p, s.Box(image.Pt(x, y)))
		}
	}
	s.findOverlays(p, faces, q)
	style := style{s.rulesUnderText(p, faces), s.usualIndent(faces)}
	for y, row := range faces {
		for first, last := 0, 0; first < len(row); first = last + 1 {
			if last = first; row[first].ink.Empty() || s.IsOverlaid(image.Pt(first, y)) {
				continue
			}
			for last+1 < len(row) && s.runsOn(p, faces, first, image.Pt(last+1, y), style) {
				last++
			}
			s.enter(p, row, y, first, last)
		}
	}
}

func (s *Sheet) faceOf(p Picture, box image.Rectangle) face {
	reach := s.px(2)
	f := face{ground: p.ground(box.Inset(reach))}
	ruled := func(a axis, side, from, to int) bool {
		return len(p.divisions(a, side-reach, side+reach, from+reach, to-reach, 1)) > 0
	}
	f.ruledLeft, f.ruledTop = ruled(upright, box.Min.X, box.Min.Y, box.Max.Y), ruled(level, box.Min.Y, box.Min.X, box.Max.X)
	inside := s.within(p, box, f.ground)
	f.ink = s.withoutHandles(p, inside, box, f.ground)
	// A filter's button is a square at the right, and taller than the text before it.
	if button := s.px(14); f.ink.Dy() >= button && box.Max.X-f.ink.Max.X <= s.px(4) {
		inside.Max.X = max(inside.Min.X, f.ink.Max.X-min(f.ink.Dy(), s.px(20))-reach)
		end := image.Rect(inside.Max.X, f.ink.Min.Y, f.ink.Max.X, f.ink.Max.Y)
		before := s.withoutHandles(p, inside, box, f.ground)
		if before.Dy() < f.ink.Dy() && len(p.divisions(upright, end.Min.X, end.Min.X+3*reach, end.Min.Y, end.Max.Y, 1)) > 0 {
			f.ink = before
		}
	}
	return f
}

// within returns box less the borders and the cursor along its sides.
func (s *Sheet) within(p Picture, box image.Rectangle, ground colour) image.Rectangle {
	isRule := func(strip image.Rectangle) bool {
		inked := 0
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for x := strip.Min.X; x < strip.Max.X; x++ {
				if p.at(x, y).distance(ground) >= inkLevel/2 {
					inked++
				}
			}
		}
		return 16*inked >= 15*strip.Dx()*strip.Dy() && (strip.Dy() == 1 || p.at(strip.Min.X, strip.Min.Y).distance(ground) >= inkLevel/2) // a J starts lower
	}
	in, short := box, box.Inset(s.px(2)) // the inner line of a double one is shorter
	for depth := range min(s.px(4)+1, box.Dx()/3, box.Dy()/3) {
		if x := box.Min.X + depth; isRule(image.Rect(x, short.Min.Y, x+1, short.Max.Y)) {
			in.Min.X = x + 1
		}
		if x := box.Max.X - depth; isRule(image.Rect(x-1, short.Min.Y, x, short.Max.Y)) {
			in.Max.X = x - 1
		}
		if y := box.Min.Y + depth; isRule(image.Rect(box.Min.X, y, box.Max.X, y+1)) {
			in.Min.Y = y + 1
		}
		if y := box.Max.Y - depth; isRule(image.Rect(box.Min.X, y-1, box.Max.X, y)) {
			in.Max.Y = y - 1
		}
	}
	return in
}

// withoutHandles returns the box around the ink of inside, less the cursor's handle and the marks in the corners of cell.
func (s *Sheet) withoutHandles(p Picture, inside, cell image.Rectangle, ground colour) (ink image.Rectangle) {
	side := s.px(4)
	upright, flat := inside, inside
	upright.Min.X, upright.Max.X = cell.Min.X+side, cell.Max.X-side
	flat.Min.Y, flat.Max.Y = cell.Min.Y+side, cell.Max.Y-side
	ink = p.ink(upright.Intersect(inside), ground).Union(p.ink(flat.Intersect(inside), ground))
	for range s.px(2) { // the hook of a J reaches into a corner too
		if !ink.Empty() {
			ink = p.ink(ink.Inset(-1).Intersect(inside), ground)
		}
	}
	return ink
}

// runsOn reports whether the text of a row that begins in the column first goes on in the cell at.
func (s *Sheet) runsOn(p Picture, faces [][]face, first int, at image.Point, style style) bool {
	row := faces[at.Y]
	left, right := row[at.X-1], row[at.X]
	gap := right.ink.Min.X - left.ink.Max.X
	if right.ink.Empty() || gap > s.px(7) || s.IsOverlaid(at) || s.Columns[at.X-1].To != s.Columns[at.X].From {
		return false
	}
	// Text that is cut off may end in a mark of another colour, and a filter's button is taller than any.
	end := left.ink
	end.Min.X = end.Max.X - s.px(3)
	endsInText := p.hueOfInk(end, left.ground).distance(p.hueOfInk(left.ink, left.ground)) < otherInk && left.ink.Dy() < s.Box(at).Dy()-s.px(2)
	indent := right.ink.Min.X - s.Columns[at.X].From
	if s.hasInkOnSide(p, at, left) && (indent <= 0 || endsInText && gap <= s.px(2.4)) {
		return true
	}
	// A space may fall on the side. If what follows is set as an entry is, it counts as one: no cell may look empty that is not.
	spills := row[first].ink.Min.X-s.Columns[first].From <= s.px(4) && gap <= s.px(6) && endsInText &&
		style.indent >= 0 && max(indent-style.indent, style.indent-indent) > s.px(1)
	if right.ruledLeft {
		return style.rulesUnderText && spills
	}
	// A fill hides the lines too.
	alike, ruled := 0, 0
	for _, row := range faces {
		if row[at.X].ground == right.ground && row[at.X-1].ground == left.ground {
			if alike++; row[at.X].ruledLeft {
				ruled++
			}
		}
	}
	return spills || 2*ruled > alike
}

// hasInkOnSide reports whether a letter lies on the last pixels before the cell at, where its line is or would be.
func (s *Sheet) hasInkOnSide(p Picture, at image.Point, left face) bool {
	box := s.Box(at)
	side := image.Rect(box.Min.X-1, box.Min.Y+s.px(3), box.Min.X, box.Max.Y-s.px(3))
	return !left.ink.Empty() && !p.ink(side, p.at(side.Min.X, box.Min.Y+s.px(1))).Empty()
}

// rulesUnderText reports whether any line between two cells runs through a letter.
func (s *Sheet) rulesUnderText(p Picture, faces [][]face) bool {
	for y, row := range faces {
		for x := 1; x < len(row); x++ {
			at := image.Pt(x, y)
			if row[x].ruledLeft && !s.IsOverlaid(at) && row[x].ink.Min.X-row[x-1].ink.Max.X <= s.px(3) && !row[x].ink.Empty() && s.hasInkOnSide(p, at, row[x-1]) {
				return true
			}
		}
	}
	return false
}

// enter adds the text that runs from one cell of a row to another. It belongs to the cell that it is aligned in.
func (s *Sheet) enter(p Picture, row []face, y, first, last int) {
	var ink image.Rectangle
	for _, f := range row[first : last+1] {
		ink = ink.Union(f.ink)
	}
	if corner := s.Box(image.Pt(last, y)).Max; max(ink.Dx(), ink.Dy()) < s.px(3) || max(corner.X-ink.Min.X, corner.Y-ink.Min.Y) <= s.px(6) {
		return
	}
	owner, padding := first, s.px(6)
	before, after := ink.Min.X-s.Columns[first].From, s.Columns[last].To-ink.Max.X
	hemmed := last+1 == len(row) || !row[last+1].ink.Empty() || s.IsOverlaid(image.Pt(last+1, y))
	full := before <= padding && (after <= s.px(2) || hemmed && after <= s.px(4))
	switch {
	case before <= padding:
	case after <= padding:
		owner = last
	default:
		for s.Columns[owner].To <= (ink.Min.X+ink.Max.X)/2 {
			owner++
		}
	}
	s.Entries = append(s.Entries, Entry{At: image.Pt(owner, y), Lines: s.linesOf(p, ink, row[owner].ground), Full: full})
}

// linesOf cuts ink at its blank rows. Accents and underlines stay with their letters.
func (s *Sheet) linesOf(p Picture, ink image.Rectangle, ground colour) (lines []image.Rectangle) {
	low := s.px(5)
	if ink.Dy() < 3*low {
		return []image.Rectangle{ink}
	}
	var parts []image.Rectangle
	for y := ink.Min.Y; y < ink.Max.Y; y++ {
		row := p.ink(image.Rect(ink.Min.X, y, ink.Max.X, y+1), ground)
		if n := len(parts) - 1; n >= 0 && parts[n].Max.Y == y {
			parts[n] = parts[n].Union(row)
		} else if !row.Empty() {
			parts = append(parts, row)
		}
	}
	for i, part := range parts {
		n := len(lines) - 1
		nearerNext := i+1 < len(parts) && n >= 0 && parts[i+1].Min.Y-part.Max.Y < part.Min.Y-lines[n].Max.Y
		if n >= 0 && (lines[n].Dy() < low || part.Dy() < low && !nearerNext) {
			lines[n] = lines[n].Union(part)
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}
