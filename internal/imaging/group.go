package imaging

import (
	"image"
	"slices"
)

// group joins marks into words and those into lines. Loose marks were salvaged
// from borders, and count only where they make a word or complete one.
func (p *page) group(marks, loose []mark) (lines, columns, toggles []image.Rectangle) {
	marks = p.withoutDashes(marks)
	for _, m := range p.gather(p.withoutDashes(loose), p.Px(4), p.sameWord) {
		if m.box.Dy() >= p.Px(5) {
			marks = append(marks, m)
		}
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool {
		return m.box.Dx() <= p.Px(2) && m.box.Dy() > p.Px(24) || m.box.Dy() <= p.Px(2) && m.box.Dx() > p.Px(24)
	})
	words := p.gather(marks, p.Px(8), p.sameWord)
	columns = p.columns(words)
	words = slices.DeleteFunc(words, func(m mark) bool {
		if m.box == m.toggle {
			toggles = append(toggles, m.box)
		}
		return m.box == m.toggle
	})
	words = p.withoutBars(p.gather(words, p.Px(3), func(a, b mark) bool {
		return p.sameIcon(a, b) || p.oppositeCorners(a, b) || p.stackedDots(a, b)
	}))
	// A second round, as short words tell little of the size of their font.
	for range 2 {
		p.findLongDashes(words)
		words = p.gather(words, p.Px(40), p.sameLine)
	}
	for _, line := range p.gatherWithin(words, 0, p.Px(6), p.fourCorners) {
		w, h := line.box.Dx(), line.box.Dy()
		if line.ground < 0 && (line.strokes < 4 || w < h || w < 2*h && p.onPicture(line.box)) {
			continue
		}
		for _, row := range p.unstack(line.box) {
			if row.Dy() <= p.Px(maxInkHeight) && (h >= p.Px(6) && w >= p.Px(2) || w >= p.Px(6)) {
				lines = append(lines, row)
			}
		}
	}
	return lines, columns, toggles
}

// findLongDashes flags the bars that stand between two words. One at the end of a label is more often a minus button.
func (p *page) findLongDashes(words []mark) {
	for i, m := range words {
		if m.box.Dx() <= p.Px(10) || m.box.Dx() < 3*m.box.Dy() || m.box.Dy() > p.Px(8) {
			continue
		}
		wordOn := func(left bool) bool {
			return slices.ContainsFunc(words, func(w mark) bool {
				return (w.box.Min.X < m.box.Min.X) == left && 4*w.box.Dx() > 5*w.box.Dy() && w.box.Dy() > m.box.Dy() && p.dashOf(m.box, w.box)
			})
		}
		words[i].longDash = wordOn(true) && wordOn(false)
	}
}

// dashOf reports whether bar has the size and the place of a long dash beside word.
func (p *page) dashOf(bar, word image.Rectangle) bool {
	across, down := gaps(bar, word)
	size := max(word.Dy(), p.Px(10))
	return down <= 0 && 2*across <= size && bar.Dy() <= max(p.Px(3), word.Dy()/5) && 5*bar.Dx() <= 9*size
}

// withoutBars drops carets and separators, which would bridge the labels on
// either side. A tall I or l stays, as it stands on its neighbour's baseline.
func (p *page) withoutBars(words []mark) (kept []mark) {
	isBar := func(m mark) bool { return m.box.Dy() >= p.Px(15) && m.box.Dy() > 7*m.box.Dx() }
	for i, m := range words {
		h := m.box.Dy()
		beside := func(other mark) bool {
			across, _ := gaps(m.box, other.box)
			lower := other.box.Max.Y - m.box.Max.Y
			return !isBar(other) && across <= h && 3*other.box.Dy() >= 2*h && other.box.Dy() <= 3*h/2 &&
				lower >= 0 && (lower <= p.Px(1) || other.box.Dx() > 3*h/2 && 3*lower <= h)
		}
		// Words are listed from top to bottom, so its neighbours are near it in the list.
		const window = 64
		if !isBar(m) || slices.ContainsFunc(words[max(i-window, 0):min(i+window, len(words))], beside) {
			kept = append(kept, m)
		}
	}
	return kept
}

// unstack cuts box into its lines of text, where they are set so close that they merged.
func (p *page) unstack(box image.Rectangle) (rows []image.Rectangle) {
	if box.Dy() < p.Px(18) || box.Dx() < p.Px(40) {
		return []image.Rectangle{box}
	}
	steps := make([]int, box.Dy())
	for y := range steps {
		row := p.gray.Pix[p.gray.PixOffset(box.Min.X, box.Min.Y+y):][:box.Dx()]
		for x := 1; x < len(row); x++ {
			steps[y] += distance(row[x], row[x-1])
		}
	}
	most, busy := max(slices.Max(steps), 1), make([]uint8, len(steps))
	for y, sum := range steps {
		busy[y] = uint8(255 * sum / most)
	}
	bodies := slices.DeleteFunc(spans(busy, 110, 1), func(body [2]int) bool { return body[1]-body[0] < p.Px(5) })
	for i := 1; i < len(bodies); i++ {
		between := steps[bodies[i-1][1]:bodies[i][0]]
		if least := slices.Min(between); 4*least <= most {
			row := box
			row.Max.Y = box.Max.Y - len(steps) + bodies[i-1][1] + slices.Index(between, least)
			rows, box.Min.Y = append(rows, row), row.Max.Y
		}
	}
	return append(rows, box)
}

// withoutDashes drops dashed lines, such as focus rings and the guides of a tree.
func (p *page) withoutDashes(marks []mark) []mark {
	var dashes []mark
	marks = slices.DeleteFunc(marks, func(m mark) bool {
		w, h := m.box.Dx(), m.box.Dy()
		if min(w, h) > p.Px(1.4) && (w > p.Px(4) || h > p.Px(4)) {
			return false
		}
		dashes = append(dashes, m)
		return true
	})
	chained := func(a, b mark) bool {
		across, down := gaps(a.box, b.box)
		if across < 0 { // the bars of an icon lie side by side, not end to end
			return down <= p.Px(2) && min(a.box.Dx(), b.box.Dx()) <= p.Px(4)
		}
		return across <= p.Px(2) && down <= p.Px(2) && max(a.box.Dy(), b.box.Dy()) <= p.Px(4)
	}
	for _, chain := range p.gather(dashes, p.Px(2), chained) {
		bullets := chain.box.Dy() >= p.Px(3) && chain.box.Dy() <= p.Px(5)
		if bullets || chain.strokes < 4 || chain.box.Dx() < p.Px(20) && chain.box.Dy() < p.Px(17) {
			marks = append(marks, chain)
		}
	}
	return marks
}

// gather merges the marks that belong together, directly or through others.
// Only those within reach pixels of each other, sideways, are asked about.
func (p *page) gather(marks []mark, reach int, together func(a, b mark) bool) []mark {
	return p.gatherWithin(marks, reach, p.Px(4), together)
}

// gatherWithin is gather for marks that may lie up to below pixels under each other.
func (p *page) gatherWithin(marks []mark, reach, below int, together func(a, b mark) bool) []mark {
	slices.SortFunc(marks, func(a, b mark) int {
		if a.box.Min.Y != b.box.Min.Y {
			return a.box.Min.Y - b.box.Min.Y
		}
		return a.box.Min.X - b.box.Min.X
	})
	sets := newForest(len(marks))
	// Each column lists the marks in it that reach down to the sweep.
	width := max(reach, p.Px(16))
	columns := make([][]int, (p.gray.Rect.Dx()+reach)/width+1)
	for i, m := range marks {
		for c := max(m.box.Min.X-reach, 0) / width; c <= (m.box.Max.X+reach)/width; c++ {
			columns[c] = slices.DeleteFunc(columns[c], func(j int) bool { return marks[j].box.Max.Y+below < m.box.Min.Y })
			for _, j := range columns[c] {
				if together(marks[j], m) {
					sets.join(i, j)
				}
			}
		}
		for c := m.box.Min.X / width; c <= m.box.Max.X/width; c++ {
			columns[c] = append(columns[c], i)
		}
	}
	labels, count := sets.number()
	merged := make([]mark, count)
	for i, m := range marks {
		into := &merged[labels[i]]
		if into.box.Empty() || into.ground < 0 {
			into.ground, into.shade = m.ground, m.shade
		}
		into.box, into.strokes, into.contrast = into.box.Union(m.box), into.strokes+m.strokes, max(into.contrast, m.contrast)
		if m.toggle.Dx() > into.toggle.Dx() {
			into.toggle = m.toggle
		}
	}
	return merged
}

// gaps returns the space between two boxes, which is negative where they overlap.
func gaps(a, b image.Rectangle) (across, down int) {
	return max(a.Min.X, b.Min.X) - min(a.Max.X, b.Max.X), max(a.Min.Y, b.Min.Y) - min(a.Max.Y, b.Max.Y)
}

// sameWord reports whether two marks are parts of one word or icon.
func (p *page) sameWord(a, b mark) bool {
	if a.box.Dy() > b.box.Dy() {
		a, b = b, a
	}
	short, tall := a.box.Dy(), b.box.Dy()
	across, down := gaps(a.box, b.box)
	switch {
	case across < 0 && down < 0 && a.box.In(b.box.Inset(-1)):
		return tall <= p.Px(26) || a.box.Dx()*short*12 >= b.box.Dx()*tall || tall <= p.Px(50) && a.box.Dx() < 2*short
	case !p.sameGround(a, b), p.isSpeckBeside(a, b):
		return false
	case -2*down >= short:
		return across <= max(p.Px(2), short/5) && (tall <= p.Px(20) || tall <= 2*short || across <= p.Px(1) || a.box.Dx() <= short+1)
	case across < 0 && short <= max(p.Px(4), tall/3):
		// A dot, an accent or a bar of an icon, over or under the rest.
		limit := p.Px(2)
		if tall <= p.Px(4) {
			limit = p.Px(4)
		} else if a.box.Min.Y < b.box.Min.Y {
			limit = max(limit, tall/4)
		} else if a.box.Dx() < p.Px(8) {
			limit = p.Px(1) // more likely the dot of an i on the next line
		}
		return down <= limit
	}
	return across < 0 && down < 0 && max(a.box.Dx(), b.box.Dx()) <= p.Px(24) && a.box.Union(b.box).Dy() <= p.Px(18)
}

// sameLine reports whether two words could be parts of one label. It is
// generous, as the reader can split a line but cannot join two.
func (p *page) sameLine(a, b mark) bool {
	if a.box.Dy() > b.box.Dy() {
		a, b = b, a
	}
	short, tall := a.box.Dy(), b.box.Dy()
	across, down := gaps(a.box, b.box)
	size := max(tall, p.Px(10))
	if p.isSpeckBeside(a, b) {
		return false
	}
	if !p.sameGround(a, b) {
		// Part of a label may be highlighted.
		if distance(a.shade, b.shade) < inkEdge || 2*across >= size {
			return false
		}
	}
	if (a.ground != b.ground || a.ground < 0) && across <= 2*size && p.divided(a.box, b.box) {
		return false
	}
	if short <= p.Px(2) && a.box.Min.Y >= b.box.Max.Y && max(across, -across) <= p.Px(2) { // an underscore
		return down <= size/3 && a.box.Dx() <= 2*size
	}
	if hangsFrom(a.box, b.box) && 2*across <= size {
		return true
	}
	if short >= p.Px(7) && a.box.Dx() >= 2*short && 3*short <= tall && p.xHeight(a.box) > 0 {
		return false // a word beside a picture, and no dash of a headline
	}
	if short <= max(p.Px(5), tall/3) && (a.box.Dx() <= size || a.longDash && p.dashOf(a.box, b.box)) { // punctuation
		return down <= 0 && a.box.Min.Y >= b.box.Min.Y-tall/2 && across <= size && (b.box.Dx() > 3*tall/2 || 2*across <= size || tall <= p.Px(12))
	}
	offset := a.box.Min.Y + a.box.Max.Y - b.box.Min.Y - b.box.Max.Y
	most := tall / 2
	if short <= p.Px(18) && a.box.Dx() >= 2*short { // a word, and no small letter of a headline
		most = tall / 3
	}
	if tall > p.Px(20) && b.box.Dx() < 3*tall/2 && max(offset, -offset) > most {
		return false // an icon beside two lines
	}
	return -5*down >= 3*short && 10*tall <= 21*short && 5*across <= 7*size
}

// isSpeckBeside reports whether a small mark is far fainter than a word of large letters, as a star or a snowflake behind a menu is.
func (p *page) isSpeckBeside(small, word mark) bool {
	const large = 18 // in device pixels, as smoothing makes the dots of smaller letters faint
	across, _ := gaps(small.box, word.box)
	// Next to the word, it may be letters or a minus in another colour.
	lettered := across >= 0 && (2*small.box.Dy() >= word.box.Dy() || small.box.Dx() >= 2*small.box.Dy() && small.box.Dy() <= p.Px(3))
	return !lettered && small.contrast > 0 && 2*small.contrast < word.contrast && 2*word.box.Dx() > 3*word.box.Dy() && word.box.Dy() >= large &&
		small.box.Dy() < word.box.Dy() && small.box.Dx() < 2*word.box.Dy()
}

// hangsFrom reports whether mark is placed like a comma at the foot of word. Without its tail it would be a full stop.
func hangsFrom(mark, word image.Rectangle) bool {
	h := word.Dy()
	return mark.Dx() < mark.Dy() && 5*mark.Dy() <= 3*h && mark.Max.Y > word.Max.Y && mark.Min.Y < word.Max.Y && 3*(word.Max.Y-mark.Min.Y) <= h
}

// divided reports whether a border runs down between two boxes and on past them.
func (p *page) divided(a, b image.Rectangle) bool { return p.dividedBy(a, b, faintEdge) }

func (p *page) dividedBy(a, b image.Rectangle, step uint8) bool {
	both := a.Union(b).Inset(-p.Px(5)).Intersect(p.edges.Rect)
	for x := min(a.Max.X, b.Max.X); x <= max(a.Min.X, b.Min.X); x++ {
		y := both.Min.Y
		for y < both.Max.Y && p.edges.GrayAt(x, y).Y >= step {
			y++
		}
		if y == both.Max.Y {
			return true
		}
	}
	return false
}

func (p *page) sameGround(a, b mark) bool {
	if a.ground < 0 || b.ground < 0 {
		return distance(a.shade, b.shade) < inkEdge/2
	}
	return a.ground == b.ground
}
