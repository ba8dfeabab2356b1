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
	// contrast is the most by which it differs from that, or 0 if that is unknown.
	contrast int
	// toggle is the box of a square or disc among its pieces.
	toggle image.Rectangle
	// strokes counts the pieces.
	strokes int
	// longDash marks a bar between two words.
	longDash bool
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
	m.contrast = peak
	whole := image.Rectangle{outline.box.Min, outline.box.Max.Sub(image.Pt(1, 1))}
	if peak >= 2*faintEdge && p.isToggle(outline, m.shade) {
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
	if len(marks) == 1 && p.hasPaleParts(whole, marks[0].box) {
		marks[0].box = whole
	}
	return marks
}

// hasPaleParts reports whether whole has the size of an icon, and reaches
// further beyond its strong ink than the soft edge of a letter does.
func (s Scale) hasPaleParts(whole, strong image.Rectangle) bool {
	short, long := min(whole.Dx(), whole.Dy()), max(whole.Dx(), whole.Dy())
	return short >= s.Px(12) && long <= s.Px(maxIconSide) && 2*long <= 3*short && !whole.In(strong.Inset(-s.Px(1)))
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
func (p *page) isToggle(outline region, shade uint8) bool {
	w, h := outline.box.Dx()-1, outline.box.Dy()-1
	squat := h < w-1 && (h < w-w/9 || outline.fill() < 0.9) // an oval is a badge
	if w < p.Px(12)-1 || w > p.Px(24) || squat || h > w+p.Px(2) {
		return false
	}
	// The middle rows must be as wide as a disc is there.
	for i := 0; i < len(outline.runs); {
		first := outline.runs[i]
		for i < len(outline.runs) && outline.runs[i].y == first.y {
			i++
		}
		left, right := int(first.x0)-outline.box.Min.X, outline.box.Max.X-int(outline.runs[i-1].x1)
		if y := int(first.y) - outline.box.Min.Y; 3*y >= h && 3*y <= 2*h && left+right > p.Px(2) {
			return false
		}
	}
	// Two letters can fill a square, but not close it above and below.
	closed := func(x, y, down int) bool {
		for i := range w/4 + 1 {
			if distance(p.gray.GrayAt(x, y+i*down).Y, shade) >= faintEdge {
				return true
			}
		}
		return false
	}
	for x := outline.box.Min.X + w/6; x < outline.box.Max.X-1-w/6; x++ {
		if !closed(x, outline.box.Min.Y, 1) || !closed(x, outline.box.Max.Y-2, -1) {
			return false
		}
	}
	return p.symmetric(outline) && outline.fill() >= 0.76
}

// salvage returns the pieces of a border or rule that may be ink touching it:
// its steps from left to right, less those that run on for longer than a letter is tall.
func (p *page) salvage(outline region, panels []image.Rectangle) []mark {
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
		if box.Dy() < p.Px(3) || box.Dy() > p.Px(maxLetterHeight) {
			continue
		}
		ground := p.faceUnder(box, panels)
		if ground >= 0 || !slices.ContainsFunc(panels, func(panel image.Rectangle) bool { return p.rounds(box, panel) }) {
			marks = append(marks, mark{box: box, ground: ground, shade: p.shadeAround(box), strokes: 1 + 2*box.Dx()/box.Dy()})
		}
	}
	return marks
}

// faceUnder returns the flat of the square panel at whose start a letter stands, or -1.
func (p *page) faceUnder(letter image.Rectangle, panels []image.Rectangle) int32 {
	for _, panel := range panels {
		face, square := p.faces[panel]
		if square && letter.In(panel) && letter.Min.Y > panel.Min.Y && letter.Max.Y < panel.Max.Y && letter.Dy() >= p.Px(6) && letter.Dx() >= p.Px(3) &&
			letter.Min.X <= panel.Min.X+p.Px(3) {
			return face
		}
	}
	return -1
}

func (p *page) isSquareCornered(panel image.Rectangle) bool {
	square := func(y int) bool { return p.gray.GrayAt(panel.Min.X, y) == p.gray.GrayAt(panel.Max.X-1-p.Px(4), y) }
	return square(panel.Min.Y) && square(panel.Max.Y-1)
}

// shadeAround returns the commonest brightness in and near box.
func (p *page) shadeAround(box image.Rectangle) (shade uint8) {
	var counts [256]int
	box = box.Inset(-p.Px(2)).Intersect(p.gray.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, v := range p.gray.Pix[p.gray.PixOffset(box.Min.X, y):][:box.Dx()] {
			if counts[v]++; counts[v] > counts[shade] {
				shade = v
			}
		}
	}
	return shade
}

// rounds reports whether piece lies where panel's border would turn a corner.
func (p *page) rounds(piece, panel image.Rectangle) bool {
	slack := p.Px(3)
	if !piece.In(panel.Inset(-slack)) || piece.In(panel.Inset(slack)) {
		return false
	}
	radius := panel.Dy()/2 + slack
	return piece.Max.X <= panel.Min.X+radius || piece.Min.X >= panel.Max.X-radius
}
