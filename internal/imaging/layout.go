package imaging

import (
	"cmp"
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// Steps of brightness, out of 255.
const (
	faintEdge = 6  // the least that bounds a surface
	inkEdge   = 30 // the least that counts as ink
	// A frame round one icon is told from the icon's own outline by being fainter than this.
	frameEdge = 80
)

// Heights in logical pixels.
const (
	minPanelHeight = 14
	maxPanelHeight = 64
	maxInkHeight   = 96
	maxIconSide    = 48
	// maxToolIconSide is that on a toolbar. Larger frames are buttons.
	maxToolIconSide = 32
)

// A Layout lists the shapes in a picture.
type Layout struct {
	// Lines are rows of ink: text, icons, or both.
	Lines []image.Rectangle
	// XHeights holds the height of each line's small letters, or 0.
	XHeights []int
	// Columns may be lines of text on their side. Their ink is among the Lines too.
	Columns []image.Rectangle
	// Toggles are squares and discs of the size of a check box.
	Toggles []image.Rectangle
	// Panels are the insides of rectangles of the height of a button or field.
	Panels []image.Rectangle
	// Areas are the insides of taller rectangles, and of borders with a gap for a label.
	Areas []image.Rectangle
	// Rules are level lines that stand alone, as under a field that has no frame.
	Rules []image.Rectangle
	// Outlines lie around panels, and are as small as icons: they are buttons, or drawings with a flat part.
	Outlines []image.Rectangle
	// Switches are tracks with their knobs.
	Switches []image.Rectangle
}

// A Scale is device pixels per logical pixel.
type Scale float64

// Px converts a logical length to device pixels.
func (s Scale) Px(logical float64) int { return int(math.Round(logical * float64(s))) }

// A page is an area that is being laid out. An interface is flat surfaces with
// ink on them, so its pixels are split into edges and the flats between them.
type page struct {
	Scale
	// A pixel of edges is the range of gray at, above and to the left of it,
	// or zero if that is under faintEdge.
	gray, edges *image.Gray
	flats       []region
	// faces holds the index of the flat of each panel with square corners.
	faces map[image.Rectangle]int32
}

// FindLayout returns the shapes within area, which must lie in px.
func FindLayout(px *observe.Pixels, area image.Rectangle, scale Scale) (layout Layout, err error) {
	gray, highlights := Gray(px, area), selectionsIn(px, area, scale)
	unselect(gray, highlights)
	eraseDotted(gray, scale)
	eraseCarets(gray, scale)
	gray.Rect = gray.Rect.Sub(area.Min)
	err = withEdges(gray, func(edges *image.Gray) {
		layout = (&page{Scale: scale, gray: gray, edges: edges, faces: map[image.Rectangle]int32{}}).layOut()
	})
	for _, boxes := range [][]image.Rectangle{layout.Lines, layout.Columns, layout.Toggles, layout.Panels, layout.Areas, layout.Rules, layout.Outlines, layout.Switches} {
		for i := range boxes {
			boxes[i] = boxes[i].Add(area.Min)
		}
	}
	layout.takeIn(highlights)
	return layout, err
}

func (p *page) layOut() (layout Layout) {
	edgeRuns, flatRuns, flatBefore := splitRuns(p.edges)
	outlines, outlineOf := connect(edgeRuns, 1)
	var flatOf []int32
	p.flats, flatOf = connect(flatRuns, 0)

	// The first run of an outline has its ground to the left, and the first
	// run of a flat has there the outline that encloses it.
	grounds, framed := make([]int32, len(outlines)), map[int][]image.Rectangle{}
	var bevelled []image.Rectangle
	blank := make([]bool, len(outlines)) // it is only a border
	for i, r := range edgeRuns {
		outline := outlineOf[i]
		if r == outlines[outline].runs[0] {
			grounds[outline] = -1
			if flatBefore[i] >= 0 {
				grounds[outline] = flatOf[flatBefore[i]]
			}
		}
		if i+1 == len(edgeRuns) || edgeRuns[i+1].y != r.y {
			continue
		}
		inner := p.flats[flatOf[flatBefore[i+1]]]
		if inner.runs[0] != flatRuns[flatBefore[i+1]] {
			continue
		}
		if toggle, ok := p.bevelledAround(inner); ok && !outlines[outline].box.In(toggle.Inset(-p.Px(2))) {
			bevelled = append(bevelled, toggle)
		}
		panel := image.Rectangle{inner.box.Min.Sub(image.Pt(1, 1)), inner.box.Max}
		well, isWell := p.wellOf(inner)
		switch {
		case isWell || p.isPanel(inner, outlines[outline]):
			end := panel
			if panel = well; !isWell {
				panel = p.pastCaret(end)
			}
			if panel != end {
				layout.Panels = slices.DeleteFunc(layout.Panels, func(start image.Rectangle) bool { return start.In(panel.Inset(-p.Px(2))) })
			}
			layout.Panels, framed[int(outline)] = append(layout.Panels, panel), append(framed[int(outline)], panel)
			if p.isSquareCornered(panel) {
				p.faces[panel] = flatOf[flatBefore[i+1]]
			}
			filled := inner.solidity() // a thick border is a flat that is nearly all hole
			blank[outline] = blank[outline] || (filled >= 0.95 || filled < 0.3) && outlines[outline].box.In(panel.Inset(-p.Px(3)))
		case p.isArea(inner):
			layout.Areas = append(layout.Areas, panel)
		}
	}

	inSwitch := func(box image.Rectangle) bool { return slices.ContainsFunc(layout.Switches, box.In) }
	var marks, loose []mark
	for i, outline := range outlines {
		track, isSwitch := p.switchIn(outline)
		rule, isRule := p.ruleIn(outline)
		box, isBevelled := p.bevelledToggle(outline)
		switch {
		case !box.Empty() && (inSwitch(box) || slices.ContainsFunc(bevelled, box.In)):
		case isSwitch:
			layout.Switches = append(layout.Switches, track)
		case isBevelled && framed[i] == nil:
			bevelled = append(bevelled, box)
		case isRule:
			layout.Rules = append(layout.Rules, rule)
		case framed[i] != nil || p.isStructure(outline) || p.linesBorder(outline, grounds[i]) || p.surrounds(outline, layout.Panels):
			loose = append(loose, p.salvage(outline, framed[i])...)
			if framed[i] != nil && !blank[i] && p.iconSized(box) {
				layout.Outlines = append(layout.Outlines, box)
			}
			if inside, ok := p.notched(outline); ok {
				// A thick border is itself a flat, which passes for a panel.
				layout.Panels = slices.DeleteFunc(layout.Panels, func(panel image.Rectangle) bool { return slices.Contains(framed[i], panel) })
				layout.Areas = append(layout.Areas, inside)
			}
		default:
			marks = append(marks, p.marksOf(outline, grounds[i])...)
		}
	}
	layout.Panels = slices.DeleteFunc(layout.Panels, inSwitch)
	loose = slices.DeleteFunc(loose, func(m mark) bool { return slices.ContainsFunc(bevelled, m.box.Overlaps) })
	tangles := slices.Concat(loose, slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return !p.isTangle(m.box) }))
	// A taller piece is a word with some of its border, and is found by its shade.
	lines, columns, toggles := p.group(marks, slices.DeleteFunc(loose, func(m mark) bool { return m.box.Dy() > p.Px(32) }))
	layout.Columns, layout.Toggles = columns, append(toggles, bevelled...)
	for _, row := range p.withPictured(lines, layout.Toggles, tangles) {
		for _, line := range p.partAtBars(p.clearOfBorder(row, layout.Panels)) {
			layout.Lines, layout.XHeights = append(layout.Lines, line), append(layout.XHeights, p.xHeight(line))
		}
	}
	return layout
}

func (p *page) iconSized(box image.Rectangle) bool {
	long := max(box.Dx(), box.Dy())
	return long <= p.Px(maxToolIconSide) && 2*long <= 3*min(box.Dx(), box.Dy())
}

// isPanel reports whether flat, which lies within outline, is the inside of a control.
func (p *page) isPanel(flat, outline region) bool {
	w, h := flat.box.Dx(), flat.box.Dy()
	if h < p.Px(minPanelHeight)-1 || h > p.Px(maxPanelHeight) || w < p.Px(minPanelHeight) || !flat.box.In(p.gray.Rect.Inset(1)) {
		return false
	}
	switch outer := outline.box; {
	case 10*w >= 18*h, outer.Dx() > 3*w/2+p.Px(24), outer.Dy() > p.Px(maxPanelHeight):
		return flat.fill() >= 0.85 && p.ruled(flat)
	case !p.symmetric(flat): // a blank part of a large icon
		return false
	case 2*outer.Dx() >= 3*outer.Dy() && w > h && outer.Dy() >= p.Px(22) && outer.Dy()-h <= p.Px(6): // a short field beside its arrows
		return flat.fill() >= 0.9
	case min(outer.Dx(), outer.Dy()) >= p.Px(28):
		return flat.fill() >= 0.9 && flat.solidity() >= 0.6 || flat.fill() >= 0.74 && p.contrast(outline) < frameEdge
	default:
		return outer.Dy() > p.Px(22) && flat.fill() >= 0.74 && p.contrast(outline) < frameEdge
	}
}

// ruled reports whether flat has a straight top or bottom and an upright side, as a patch of a picture has not.
func (p *page) ruled(flat region) bool {
	box, slack := flat.box, p.Px(1)
	var top, bottom, left, right int
	for _, r := range flat.runs {
		if length := int(r.x1 - r.x0); int(r.y) == box.Min.Y+slack {
			top += length
		} else if int(r.y) == box.Max.Y-1-slack {
			bottom += length
		}
		if int(r.x0) <= box.Min.X+slack {
			left++
		}
		if int(r.x1) >= box.Max.X-slack {
			right++
		}
	}
	straight := 4 * (box.Dx() - box.Dy()) / 5
	return flat.fill() >= 0.97 || max(top, bottom) >= straight && 3*min(left, right) >= box.Dy() && (p.symmetric(flat) || 3*max(left, right) >= 2*box.Dy())
}

// linesBorder reports whether outline is the inner edge of a field's border,
// where that is thick enough to be a flat, its ground.
func (p *page) linesBorder(outline region, ground int32) bool {
	if ground < 0 {
		return false
	}
	ring := p.flats[ground]
	w, h := ring.box.Dx(), ring.box.Dy()
	return h >= p.Px(22) && 2*w >= 3*h && h-outline.box.Dy() <= p.Px(2) && ring.solidity() < 0.2
}

// surrounds reports whether outline, larger than an icon, lies around a panel, as a short menu does around its highlighted item.
func (p *page) surrounds(outline region, panels []image.Rectangle) bool {
	return min(outline.box.Dx(), outline.box.Dy()) > p.Px(maxIconSide) &&
		slices.ContainsFunc(panels, func(panel image.Rectangle) bool { return panel.In(outline.box) })
}

// symmetric reports whether nearly every row of g is centred in its box.
func (p *page) symmetric(g region) bool {
	offCentre := 0
	for i := 0; i < len(g.runs); {
		first := g.runs[i]
		for i < len(g.runs) && g.runs[i].y == first.y {
			i++
		}
		left, right := int(first.x0)-g.box.Min.X, g.box.Max.X-int(g.runs[i-1].x1)
		if max(left-right, right-left) > p.Px(1) {
			offCentre++
		}
	}
	return offCentre <= p.Px(2)
}

// isStructure reports whether outline is more than ink: a border or rule,
// perhaps with ink that touches it.
func (p *page) isStructure(outline region) bool {
	h := outline.box.Dy()
	if h > p.Px(maxInkHeight) || h > p.Px(34) && p.hasHairline(outline) {
		return true
	}
	if h > p.Px(maxIconSide) && outline.solidity() < 0.12 && p.mostlyFaint(outline) { // where bars and menus meet
		return true
	}
	if p.isUnderlinedWord(outline) {
		return false
	}
	straight := int32(max(p.Px(26), 3*h/2))
	for _, r := range outline.runs {
		if r.x1-r.x0 < straight {
			continue
		}
		row, edges := p.gray.Pix[int(r.y)*p.gray.Stride:], p.edges.Pix[int(r.y)*p.edges.Stride:]
		for x, length := r.x0+1, int32(0); x < r.x1; x++ {
			if length++; distance(row[x], row[x-1]) > 2 || distance(edges[x], edges[x-1]) > 2 {
				length = 0
			}
			if length >= straight {
				return true
			}
		}
	}
	return false
}

// isUnderlinedWord reports whether outline is letters that stand on a line no longer than they are, as a link's do.
func (p *page) isUnderlinedWord(outline region) bool {
	box := outline.box
	if box.Dy() < p.Px(9) || box.Dy() > p.Px(24) {
		return false
	}
	// The small letters pass through this row.
	middle, strokes, end, widestBlank := int32(box.Min.Y+box.Dy()/2), 0, box.Min.X, 0
	for _, r := range outline.runs {
		if r.y == middle {
			strokes, end, widestBlank = strokes+1, int(r.x1), max(widestBlank, int(r.x0)-end)
		}
		if int(r.y) < box.Min.Y+p.Px(2) && 5*int(r.x1-r.x0) > 4*box.Dx() { // the top of a frame
			return false
		}
	}
	return strokes >= 3 && 2*max(widestBlank, box.Max.X-end) <= 3*box.Dy()
}

// hasHairline reports whether a thin upright line runs through most of outline,
// as in the guides of a tree. Letters so tall have thicker stems.
func (p *page) hasHairline(outline region) bool {
	rows, least := map[int32]int{}, p.Px(26)
	if 2*outline.box.Dx() <= outline.box.Dy() { // a guide from one row's arrow to the next
		least = p.Px(12)
	}
	for _, r := range outline.runs {
		y := int(r.y)
		if int(r.x1-r.x0) <= p.Px(1)+2 && distance(p.gray.GrayAt(int(r.x0)-1, y).Y, p.gray.GrayAt(int(r.x0)+p.Px(1), y).Y) < faintEdge {
			if rows[r.x0]++; rows[r.x0] >= least {
				return true
			}
		}
	}
	return false
}

// mostlyFaint reports whether most of outline is too weak a step for ink.
func (p *page) mostlyFaint(outline region) bool {
	lead := 0
	for _, r := range outline.runs {
		for _, step := range p.edges.Pix[int(r.y)*p.edges.Stride:][r.x0:r.x1] {
			lead += cmp.Compare(inkEdge, step)
		}
	}
	return lead > 0
}

// contrast returns the sharpest step of brightness in outline.
func (p *page) contrast(outline region) int {
	var peak uint8
	for _, r := range outline.runs {
		for _, step := range p.edges.Pix[int(r.y)*p.edges.Stride:][r.x0:r.x1] {
			peak = max(peak, step)
		}
	}
	return int(peak)
}

func distance(a, b uint8) int { return int(max(a, b) - min(a, b)) }
