package imaging

import (
	"image"
	"slices"
)

// A mark is a connected piece of ink, or several that belong together.
type mark struct {
	box image.Rectangle
	// ground is the index of the flat that it is drawn on, or -1 if that is
	// unknown, and shade is the brightness there.
	ground int32
	shade  uint8
	// toggle is the box of a square or disc among its pieces.
	toggle image.Rectangle
	// strokes counts the pieces.
	strokes int
}

// marksOf returns the ink that outline surrounds: one mark, none if it is too
// faint, or one for each line of text where a tail touches the line below.
func (p *page) marksOf(outline region, ground int32) []mark {
	first := outline.runs[0]
	m := mark{ground: ground, shade: p.gray.GrayAt(max(int(first.x0)-1, 0), int(first.y)).Y, strokes: 1}
	if ground >= 0 {
		if flat := p.flats[ground].box; min(flat.Dx(), flat.Dy()) < p.Px(6) {
			m.ground = -1
		}
	}
	peak := 0
	for _, r := range outline.runs {
		for _, v := range p.gray.Pix[int(r.y)*p.gray.Stride:][r.x0:r.x1] {
			peak = max(peak, distance(v, m.shade))
		}
	}
	if whole := (image.Rectangle{outline.box.Min, outline.box.Max.Sub(image.Pt(1, 1))}); peak >= 2*faintEdge && p.isToggle(outline) {
		m.box, m.toggle = whole, whole
		return []mark{m}
	}
	if peak < inkEdge {
		return nil
	}
	var stack [maxInkHeight]inkRow
	rows := slices.Grow(stack[:0], outline.box.Dy())[:outline.box.Dy()]
	for _, r := range outline.runs {
		row, inked := &rows[int(r.y)-outline.box.Min.Y], false
		for x := r.x0; x < r.x1; x++ {
			was := inked
			if inked = distance(p.gray.Pix[int(r.y)*p.gray.Stride+int(x)], m.shade) >= min(peak/4, 48); !inked {
				continue
			}
			if row.strokes == 0 {
				row.x0, row.y = x, r.y
			}
			row.x1 = x + 1
			if !was {
				row.strokes++
			}
		}
	}
	var marks []mark
	for len(rows) > 0 {
		cut := p.firstLine(rows)
		m.box = image.Rectangle{}
		for _, row := range rows[:cut] {
			m.box = m.box.Union(row.box())
		}
		if rows = rows[cut:]; !m.box.Empty() {
			marks = append(marks, m)
		}
	}
	return marks
}

// An inkRow is the extent of a mark in one row, and how many strokes cross it.
type inkRow struct {
	run
	strokes int
}

// firstLine returns how many rows belong to the top line of text in a mark.
func (p *page) firstLine(rows []inkRow) int {
	const busy = 5 // strokes in a row, which takes a few letters
	isBusy := func(row inkRow) bool { return row.strokes >= busy }
	top := slices.IndexFunc(rows, isBusy)
	if top < 0 || len(rows) < p.Px(18) {
		return len(rows)
	}
	for y := max(top+p.Px(4), p.Px(8)); y < len(rows)-p.Px(8); y++ {
		if rows[y].strokes <= 1 && int(rows[y].x1-rows[y].x0) <= p.Px(5) && slices.ContainsFunc(rows[y:], isBusy) {
			next := y + slices.IndexFunc(rows[y:], isBusy)
			return (y+next+1)/2 - max(0, (next-y)/4-1)
		}
	}
	return len(rows)
}

// isToggle reports whether outline is a square or disc of a check box's size.
func (p *page) isToggle(outline region) bool {
	w, h := outline.box.Dx()-1, outline.box.Dy()-1
	if w < p.Px(12)-1 || w > p.Px(24) || h < w-1 || h > w+p.Px(2) {
		return false
	}
	// Each row must be centred, and as wide as a disc is there.
	offCentre := 0
	for i := 0; i < len(outline.runs); {
		first := outline.runs[i]
		for i < len(outline.runs) && outline.runs[i].y == first.y {
			i++
		}
		left, right := int(first.x0)-outline.box.Min.X, outline.box.Max.X-int(outline.runs[i-1].x1)
		if y := int(first.y) - outline.box.Min.Y; 3*y >= h && 3*y <= 2*h && left+right > p.Px(2) {
			return false
		}
		if max(left-right, right-left) > p.Px(1) {
			offCentre++
		}
	}
	return offCentre <= p.Px(2) && outline.fill() >= 0.76
}

// salvage returns the pieces of a border or rule that may be ink touching it:
// its steps from left to right, less those that run on for longer than a letter is tall.
func (p *page) salvage(outline region) []mark {
	pix, stride, tall := p.gray.Pix, p.gray.Stride, p.Px(16)
	upright := func(at, step int) bool {
		length := 1
		for _, down := range []int{stride, -stride} {
			for i := at + down; length < tall && i > 0 && i < len(pix); i += down {
				if (int(pix[i])-int(pix[i-1]))*step < step*step/2 {
					break
				}
				length++
			}
		}
		return length >= tall
	}
	var steps []run
	for _, r := range outline.runs {
		for x := max(r.x0, 1); x < r.x1; x++ {
			at := int(r.y)*stride + int(x)
			step := int(pix[at]) - int(pix[at-1])
			if max(step, -step) < inkEdge || upright(at, step) {
				continue
			}
			if last := len(steps) - 1; last >= 0 && steps[last].y == r.y && int(x-steps[last].x1) <= p.Px(1) {
				steps[last].x1 = x + 1
			} else {
				steps = append(steps, run{r.y, x, x + 1})
			}
		}
	}
	pieces, _ := connect(steps, 1)
	var marks []mark
	for _, piece := range pieces {
		box := piece.box
		box.Max.X = max(box.Max.X-1, box.Min.X+1)
		if box.Dy() >= p.Px(3) && box.Dy() <= p.Px(32) && !p.isCurve(piece) {
			marks = append(marks, mark{box: box, ground: -1, strokes: 1 + 2*box.Dx()/box.Dy()})
		}
	}
	return marks
}

// isCurve reports whether piece is the rounded corner or end of a border: a
// thin line that goes on straight from both its ends.
func (p *page) isCurve(piece region) bool {
	if len(piece.runs) > piece.box.Dy()+p.Px(3) {
		return false
	}
	level := func(end run) bool {
		for y := max(int(end.y)-p.Px(1), 0); y <= min(int(end.y)+p.Px(2), p.edges.Rect.Dy()-1); y++ {
			row := p.edges.Pix[y*p.edges.Stride:][:p.edges.Rect.Dx()]
			reach := p.Px(12)
			if !slices.Contains(row[max(int(end.x0)-reach, 0):end.x0], 0) || !slices.Contains(row[end.x1:min(int(end.x1)+reach, len(row))], 0) {
				return true
			}
		}
		return false
	}
	first, last := piece.runs[0], piece.runs[len(piece.runs)-1]
	slanted := max(first.x0-last.x0, last.x0-first.x0) >= int32(piece.box.Dx()/3)
	return level(first) && level(last) && piece.box.Dy() >= p.Px(16) || slanted && (level(first) || level(last)) && piece.box.Dy() < p.Px(7)
}
