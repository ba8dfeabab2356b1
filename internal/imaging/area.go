package imaging

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// Sizes of a text area or a notched field, in logical pixels.
const (
	maxAreaHeight    = 240
	minAreaWidth     = 100
	minNotchedHeight = 28
	maxRuleWidth     = 720
	// cornerRadius is the most by which its corners are rounded.
	cornerRadius = 16
)

// isArea reports whether flat is the inside of a rectangle that is too tall for one line.
func (p *page) isArea(flat region) bool {
	w, h := flat.box.Dx(), flat.box.Dy()
	return h > p.Px(maxPanelHeight) && h <= p.Px(maxAreaHeight) && w >= max(p.Px(minAreaWidth), h) &&
		flat.box.In(p.gray.Rect.Inset(1)) && flat.fill() >= 0.97 && flat.solidity() >= 0.5
}

// ruleIn returns the line that outline is, if that stands alone and has
// a field's width. A text area's grip may touch its right end.
func (p *page) ruleIn(outline region) (line image.Rectangle, ok bool) {
	box, grip := outline.box, p.Px(14)
	if box.Dy() > grip || box.Dx() < p.Px(minAreaWidth) || box.Dx() > p.Px(maxRuleWidth) || !box.In(p.gray.Rect.Inset(1)) {
		return line, false
	}
	outline.runs = outline.runs[slices.IndexFunc(outline.runs, func(r run) bool { return int(r.x0) < box.Max.X-grip }):]
	outline.box.Min.Y = int(outline.runs[0].y)
	line = image.Rectangle{outline.box.Min, box.Max.Sub(image.Pt(1, 1))}
	return line, line.Dy() >= 1 && line.Dy() <= p.Px(2)+1 && outline.fill() >= 0.95
}

// Strong reports whether a level line is too strong for one that parts rows
// or sections. It looks past where a tab is marked.
func Strong(px *observe.Pixels, line image.Rectangle) bool {
	x := line.Min.X + line.Dx()*3/4
	column := Gray(px, image.Rect(x, max(line.Min.Y-1, 0), x+1, line.Max.Y)).Pix
	return slices.ContainsFunc(column, func(shade uint8) bool { return distance(shade, column[0]) >= 2*inkEdge })
}

// notched returns the inside of outline if that is a border with a gap for a
// label in its top. Such a border encloses no flat of its own.
func (p *page) notched(outline region) (inside image.Rectangle, ok bool) {
	box := outline.box
	if box.Dy() < p.Px(minNotchedHeight) || box.Dy() > p.Px(maxAreaHeight) || box.Dx() < max(p.Px(minAreaWidth), box.Dy()) || !box.In(p.gray.Rect.Inset(1)) {
		return inside, false
	}
	box = straightBox(outline)
	line, corner := p.Px(3)+1, min(p.Px(cornerRadius), box.Dy()/3)
	var top, bottom, sides, thickness int
	for _, r := range outline.runs {
		switch y, x0, x1 := int(r.y), int(r.x0), int(r.x1); {
		case y < box.Min.Y || y >= box.Max.Y:
		case y == box.Min.Y:
			top += x1 - x0
		case y == box.Max.Y-1:
			bottom += x1 - x0
		case y < box.Min.Y+corner || y >= box.Max.Y-corner:
		case x1 <= box.Min.X+line:
			if thickness = max(thickness, x1-1-box.Min.X); x0 <= box.Min.X {
				sides++
			}
		case x0 < box.Max.X-line:
			return inside, false
		case x1 >= box.Max.X:
			sides++
		}
	}
	closed := bottom >= box.Dx()-2*corner && sides == 2*(box.Dy()-2*corner)
	inside = image.Rectangle{box.Min, box.Max.Sub(image.Pt(1, 1))}.Inset(thickness)
	return inside, closed && 5*top >= bottom && top <= bottom-p.Px(16)
}

// straightBox returns the box of outline less a pixel on each side where only a speck sticks out.
func straightBox(outline region) image.Rectangle {
	box := outline.box
	var left, top, right, bottom int
	for _, r := range outline.runs {
		if length := int(r.x1 - r.x0); int(r.y) == box.Min.Y {
			top += length
		} else if int(r.y) == box.Max.Y-1 {
			bottom += length
		}
		if int(r.x0) == box.Min.X {
			left++
		}
		if int(r.x1) == box.Max.X {
			right++
		}
	}
	speck := func(length, of int) int { return 1 - min(6*length/of, 1) }
	w, h := box.Dx(), box.Dy()
	return image.Rect(box.Min.X+speck(left, h), box.Min.Y+speck(top, w), box.Max.X-speck(right, h), box.Max.Y-speck(bottom, w))
}

// Gripped reports whether the panel whose inside is box has the strokes by
// which a text area is resized: ink in its lower right corner that the left lacks.
func Gripped(px *observe.Pixels, box image.Rectangle, scale Scale) bool {
	side := scale.Px(18)
	if box.Dx() < 2*side || box.Dy() < side {
		return false
	}
	left := Gray(px, image.Rect(box.Min.X, box.Max.Y-side, box.Min.X+side, box.Max.Y))
	right := Gray(px, image.Rect(box.Max.X-side, box.Max.Y-side, box.Max.X, box.Max.Y))
	paper := median(right.Pix)
	var near, far float64
	for up := range side {
		for in := range side {
			y := box.Max.Y - 1 - up
			switch {
			case distance(right.GrayAt(box.Max.X-1-in, y).Y, paper) < distance(left.GrayAt(box.Min.X+in, y).Y, paper)+inkEdge:
			case in+up > scale.Px(14):
				far++
			case in > 0 && up > 0: // the two sides may be smoothed differently
				near++
			}
		}
	}
	return near >= 5*math.Max(float64(scale), 1) && 4*far <= near
}
