package imaging

import (
	"image"
	"slices"
)

// On a picture or a texture there is no flat ground, and the edges of letters
// tangle with the rest. There, letters are told by being all of one shade that
// stands out, and by standing on one line.

// A cut keeps what is lighter than a level, or else what is darker.
type cut struct {
	level uint8
	light bool
}

// lightness turns a shade round, if need be, so that the letters are the lighter.
func (c cut) lightness(shade uint8) uint8 {
	if c.light {
		return shade
	}
	return 255 - shade
}

// letterLevels are the shades that may part letters from a picture, for light letters and then for dark ones.
var letterLevels = []cut{{120, true}, {170, true}, {220, true}, {150, false}, {100, false}, {50, false}}

const (
	// letterContrast is the least by which a letter differs from what lies beside it.
	letterContrast = 48
	// Sizes in logical pixels.
	zoneCell        = 24
	maxLetterHeight = 64
)

// A lettering is a line that was found by its shade. Its weight is the width of the letters that stand on its baseline.
type lettering struct {
	box    image.Rectangle
	weight int
}

// withPictured adds to lines those that are tangled in the loose marks, in place of their parts.
func (p *page) withPictured(lines, toggles []image.Rectangle, loose []mark) []image.Rectangle {
	zone := p.zoneAround(loose, lines)
	if zone == nil {
		return lines
	}
	var found []lettering
	for _, c := range letterLevels {
		pieces, _ := connect(p.runsBeyond(zone, c), 1)
		pieces = slices.DeleteFunc(pieces, func(piece region) bool { return slices.ContainsFunc(toggles, piece.box.In) })
		found = append(found, p.letterings(pieces, c)...)
	}
	slices.SortStableFunc(found, func(a, b lettering) int { return b.weight - a.weight })
	var taken []image.Rectangle
	for _, l := range found {
		rival := func(other image.Rectangle) bool { return !p.continues(other, l.box) && overlapsMuch(other, l.box) }
		if !slices.ContainsFunc(taken, rival) {
			taken = p.joinInto(taken, l.box)
		}
	}
	for _, box := range taken {
		known := func(line image.Rectangle) bool {
			return box.In(line.Inset(-p.Px(2))) && (line.Dy() <= box.Dy()+p.Px(2) && box.Min.X >= line.Min.X-1 && box.Max.X <= line.Max.X+1 || !p.onPicture(line) && line.Dy() <= max(2*box.Dy(), p.Px(26)))
		}
		// What lies around a small, clear line is its frame and not a letter.
		framed := func(line image.Rectangle) bool {
			return line.In(box) && 5*line.Dy() <= 2*box.Dy() && !p.onPicture(line) && p.xHeight(line) > 0
		}
		if !slices.ContainsFunc(lines, known) && !slices.ContainsFunc(lines, framed) {
			// A longer line on plain ground may hold more of the label, so both are read.
			lines = slices.DeleteFunc(lines, func(line image.Rectangle) bool {
				longer := line.Dx() > box.Dx()+box.Dy() && line.Dy() <= p.Px(maxIconSide) && !p.onPicture(line)
				return !longer && !p.continues(line, box) && overlapsMuch(line, box)
			})
			lines = p.joinInto(lines, box)
		}
	}
	return p.withTighter(lines, found)
}

// withTighter adds each lettering that is nearly as long as the line which holds it and far lower.
// That line may have taken in the letters' outline, and with it some of the picture.
func (p *page) withTighter(lines []image.Rectangle, found []lettering) []image.Rectangle {
	for _, l := range found {
		loose, tight := false, false
		for _, line := range lines {
			if overlapsMuch(line, l.box) {
				tight = tight || 3*l.box.Dy() > 2*line.Dy() && 2*line.Dx() > l.box.Dx()
				loose = loose || 3*l.weight > line.Dx() && p.onPicture(line)
			}
		}
		if loose && !tight {
			lines = append(lines, l.box)
		}
	}
	return lines
}

// isTangle reports whether a mark is too large for an icon or a word, and may be a piece of a picture with letters in it.
func (p *page) isTangle(box image.Rectangle) bool {
	return box.Dy() > p.Px(24) && box.Dx() > p.Px(maxIconSide)
}

// onPicture reports whether the rows just above and below box both vary in shade.
func (p *page) onPicture(box image.Rectangle) bool {
	box = box.Inset(-1).Intersect(p.gray.Rect)
	plain := func(y int) bool { return plainShare(p.gray.Pix[p.gray.PixOffset(box.Min.X, y):][:box.Dx()]) >= 0.6 }
	return !plain(box.Min.Y) && !plain(box.Max.Y-1)
}

// joinInto adds box to lines, joined with those that continue it.
func (p *page) joinInto(lines []image.Rectangle, box image.Rectangle) []image.Rectangle {
	whole := box
	lines = slices.DeleteFunc(lines, func(line image.Rectangle) bool {
		if !p.continues(line, box) {
			return false
		}
		whole = whole.Union(line)
		return true
	})
	return append(lines, whole)
}

// continues reports whether a and b are parts of one line, and at most a space apart.
func (p *page) continues(a, b image.Rectangle) bool {
	across, down := gaps(a, b)
	short := min(a.Dy(), b.Dy())
	return 2*across <= short && -5*down >= 4*short && 2*a.Union(b).Dy() <= 3*short+p.Px(4)
}

func overlapsMuch(a, b image.Rectangle) bool {
	return 3*area(a.Intersect(b)) > min(area(a), area(b))
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// zoneAround returns, for each row of cells, the stretches that lie near a loose
// mark of a letter's size or hold a line that does. It is nil if there are none.
func (p *page) zoneAround(loose []mark, lines []image.Rectangle) (zone [][][2]int) {
	cell := p.Px(zoneCell)
	cells := image.NewGray(image.Rect(0, 0, p.gray.Rect.Dx()/cell+1, p.gray.Rect.Dy()/cell+1))
	each := func(box image.Rectangle, visit func(*uint8)) {
		box = box.Intersect(p.gray.Rect)
		for y := box.Min.Y / cell; y*cell < box.Max.Y; y++ {
			for x := box.Min.X / cell; x*cell < box.Max.X; x++ {
				visit(&cells.Pix[cells.PixOffset(x, y)])
			}
		}
	}
	const nearMark, nearLine = 2, 1
	for _, m := range loose {
		if m.box.Dy() >= p.Px(5) && m.box.Dx() >= p.Px(3) {
			each(m.box.Inset(-cell), func(c *uint8) { *c = nearMark })
		}
	}
	if !slices.Contains(cells.Pix, nearMark) {
		return nil
	}
	for _, line := range lines {
		touches := false
		if each(line, func(c *uint8) { touches = touches || *c == nearMark }); touches {
			each(line.Inset(-p.Px(4)), func(c *uint8) { *c = max(*c, nearLine) })
		}
	}
	for row := range slices.Chunk(cells.Pix, cells.Stride) {
		stretches := spans(row, nearLine, 1)
		for i, s := range stretches {
			stretches[i] = [2]int{s[0] * cell, min(s[1]*cell, p.gray.Rect.Dx())}
		}
		zone = append(zone, stretches)
	}
	return zone
}

// runsBeyond returns the runs within zone that c keeps.
func (p *page) runsBeyond(zone [][][2]int, c cut) (runs []run) {
	cell := p.Px(zoneCell)
	for y := range p.gray.Rect.Dy() {
		for _, stretch := range zone[y/cell] {
			row := p.gray.Pix[y*p.gray.Stride:][:stretch[1]]
			for x := stretch[0]; x < len(row); {
				for x < len(row) && (row[x] > c.level) != c.light {
					x++
				}
				start := x
				for x < len(row) && (row[x] > c.level) == c.light {
					x++
				}
				if x > start {
					runs = append(runs, run{int32(y), int32(start), int32(x)})
				}
			}
		}
	}
	return runs
}

// letterOf returns piece as a mark whose shade is its own, if it could be a letter or several that touch.
func (p *page) letterOf(piece region, c cut) (m mark, ok bool) {
	h := piece.box.Dy()
	if h > p.Px(maxLetterHeight) || h > p.Px(24) && h > 8*piece.box.Dx() || !piece.box.In(p.gray.Rect.Inset(2)) {
		return m, false
	}
	flip := uint8(0)
	if !c.light {
		flip = 255
	}
	first, last := piece.runs[0], piece.runs[len(piece.runs)-1]
	if max(p.gray.GrayAt(int(first.x0), int(first.y)-1).Y^flip, p.gray.GrayAt(int(last.x0), int(last.y)+1).Y^flip) > c.level^flip {
		return m, false // the zone's edge cuts it
	}
	if h > p.Px(24) && 5*piece.solidity()*float64(piece.box.Dx()*h) > 2*float64(h*len(piece.runs)) {
		return m, false // a plate, too thick for strokes
	}
	sharp, middle := 0, int32(piece.box.Min.Y+h/2)
	for _, r := range piece.runs {
		if int(r.x1-r.x0) > max(2*h, p.Px(4)) {
			return m, false // a rule or a frame
		}
		row, peak := p.gray.Pix[int(r.y)*p.gray.Stride:], uint8(0)
		for _, v := range row[r.x0:r.x1] {
			peak = max(peak, v^flip)
		}
		for _, beside := range [2]uint8{min(row[r.x0-1]^flip, row[r.x0-2]^flip), min(row[r.x1]^flip, row[r.x1+1]^flip)} {
			if peak-beside >= letterContrast {
				sharp++
			}
		}
		if m.shade = max(m.shade, peak); r.y == middle {
			m.strokes++
		}
	}
	m.box, m.ground = piece.box, -1
	// Three ends in four must be sharp. A cut near its own shade leaves only shreds of a letter.
	return m, 2*sharp >= 3*len(piece.runs) && m.shade-(c.level^flip) >= letterContrast/3
}

// letterings returns the lines that pieces make up.
func (p *page) letterings(pieces []region, c cut) (found []lettering) {
	var letters, dots []mark
	for _, piece := range pieces {
		switch m, ok := p.letterOf(piece, c); {
		case !ok:
		case m.box.Dy() >= p.Px(5):
			letters = append(letters, m)
		default:
			dots = append(dots, m)
		}
	}
	alike := func(a, b mark) bool { return distance(a.shade, b.shade) <= 40 }
	lines := p.gather(letters, p.Px(24), func(a, b mark) bool {
		short, tall := min(a.box.Dy(), b.box.Dy()), max(a.box.Dy(), b.box.Dy())
		across, down := gaps(a.box, b.box)
		return alike(a, b) && -5*down >= 3*short && tall <= 2*short && across <= max(tall, p.Px(8)) &&
			(across <= max(tall/2, p.Px(6)) || !p.dividedBy(a.box, b.box, inkEdge/2))
	})
	// Both lists run from top to bottom.
	within := func(marks []mark, box image.Rectangle) (inside []mark) {
		first, _ := slices.BinarySearchFunc(marks, box.Min.Y, func(m mark, y int) int { return m.box.Min.Y - y })
		for ; first < len(marks) && marks[first].box.Min.Y < box.Max.Y; first++ {
			if marks[first].box.In(box) {
				inside = append(inside, marks[first])
			}
		}
		return inside
	}
	for _, line := range lines {
		if line.strokes < 4 || 4*line.box.Dx() < 5*line.box.Dy() {
			continue
		}
		weight := p.onOneLine(within(letters, line.box), line.box)
		if weight == 0 {
			continue
		}
		h, box := line.box.Dy(), line.box
		for _, dot := range within(dots, image.Rect(box.Min.X, box.Min.Y-h/4, box.Max.X+h/2, box.Max.Y)) {
			if alike(dot, line) {
				box = box.Union(dot.box)
			}
		}
		found = append(found, lettering{p.toWordEnds(box, line.shade, c), weight})
	}
	return found
}

// toWordEnds widens a lettering over the letters of its shade that go on from it, but are too faint for c or touch the picture.
func (p *page) toWordEnds(box image.Rectangle, shade uint8, c cut) image.Rectangle {
	ground := c.lightness(p.shadeAround(box))
	if shade < ground || shade-ground < letterContrast {
		return box
	}
	inked := func(x, y int) bool { return c.lightness(p.gray.GrayAt(x, y).Y) >= shade-(shade-ground)/3 }
	h := box.Dy()
	end := func(last, step int) int {
		for x := last + step; x >= 2 && x < p.gray.Rect.Dx()-2 && (x-last)*step <= max(h/4, p.Px(3))+1; x += step {
			if inked(x, max(box.Min.Y-2, 0)) && inked(x, min(box.Max.Y+1, p.gray.Rect.Max.Y-1)) {
				break // a border, or the picture
			}
			for y := box.Min.Y; y < box.Max.Y; y++ {
				if inked(x, y) {
					last = x
				}
			}
			if max(box.Min.X-last, last-box.Max.X) > 6*h {
				return last
			}
		}
		return last
	}
	return image.Rect(end(box.Min.X, -1), box.Min.Y, end(box.Max.X-1, 1)+1, box.Max.Y)
}

// onOneLine returns the width of the letters that share a baseline, or 0 if they are too few for box to be text.
func (s Scale) onOneLine(letters []mark, box image.Rectangle) (most int) {
	slack := max(s.Px(1), box.Dy()/12)
	widths, all, tallest := make([]int, box.Dy()+1), 0, 0
	for _, m := range letters {
		all, tallest = all+m.box.Dx(), max(tallest, m.box.Dy())
		for y := max(box.Max.Y-m.box.Max.Y-slack, 0); y <= box.Max.Y-m.box.Max.Y; y++ {
			widths[y] += m.box.Dx()
		}
	}
	most = slices.Max(widths)
	// The tails of "Apply" hang below its baseline, and all end on a line of their own.
	tails := 0
	for y, width := range widths[:box.Dy()/3+1] {
		if y > slack && width > 0 {
			tails = max(tails, 3*(width+widths[0])/4)
		}
	}
	if len(letters) < 2 || 5*max(most, tails) < 3*all || 2*all < box.Dx() || 2*box.Dy() > 3*tallest {
		return 0
	}
	return most
}
