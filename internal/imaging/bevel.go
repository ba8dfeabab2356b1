package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// Tk, Motif, FLTK and the classic looks of Windows and Java draw no lines
// around their controls. They light them from the upper left.

// A relief says which way a bevel goes.
type relief int

const (
	unbevelled relief = iota
	raised
	sunken
)

// reliefOf compares the edge that faces the light, and the one that faces away, with what lies between or around them.
func reliefOf(lit, averted, ground uint8) relief {
	switch {
	case int(ground)-int(lit) >= inkEdge && int(averted)-int(ground) >= faintEdge:
		return sunken
	case int(lit)-int(ground) >= faintEdge && int(ground)-int(averted) >= inkEdge:
		return raised
	}
	return unbevelled
}

// bevelAround returns the relief of the border just outside a panel's inside, which must be alike at its top and left, and at its bottom and right.
func bevelAround(g *image.Gray, inside image.Rectangle) relief {
	if !inside.Inset(-1).In(g.Rect) || inside.Dx() < 4 || inside.Dy() < 4 {
		return unbevelled
	}
	along := func(from, step image.Point, length int) uint8 {
		shades := make([]uint8, min(length, 32))
		for i := range shades {
			at := from.Add(step.Mul(i * length / len(shades)))
			shades[i] = g.GrayAt(at.X, at.Y).Y
		}
		return median(shades)
	}
	row := func(y int) uint8 { return along(image.Pt(inside.Min.X, y), image.Pt(1, 0), inside.Dx()) }
	column := func(x int) uint8 { return along(image.Pt(x, inside.Min.Y), image.Pt(0, 1), inside.Dy()) }
	top, left, bottom, right := row(inside.Min.Y-1), column(inside.Min.X-1), row(inside.Max.Y), column(inside.Max.X)
	face := row(inside.Min.Y)
	switch {
	case distance(face, row(inside.Max.Y-1)) >= faintEdge:
	case reliefOf(top, bottom, face) == raised && reliefOf(left, right, face) == raised:
		return raised
	// The lit edge of a white well cannot be lighter than it is.
	case int(min(bottom, right, face))-int(max(top, left)) >= 2*inkEdge:
		return sunken
	}
	return unbevelled
}

// readBevelled reads box as a check box or radio button with a bevel: a square, or else a diamond or disc. It
// tells the state of one that has no tick by its fill. g holds a pixel more on each side.
func readBevelled(g *image.Gray, box image.Rectangle) (toggle bevelled, ok bool) {
	ground := g.GrayAt(box.Min.X-1, box.Min.Y-1).Y
	w, h, middle := box.Dx(), box.Dy(), box.Min.Add(box.Max).Div(2)
	if max(w-h, h-w) > max(w/10, 1) || ground < 128 {
		return toggle, false
	}
	// ends returns the first and last columns of a row that are not ground.
	ends := func(y int) (first, last int) {
		for first = box.Min.X; first < middle.X && distance(g.GrayAt(first, y).Y, ground) < faintEdge; {
			first++
		}
		for last = box.Max.X - 1; last > middle.X && distance(g.GrayAt(last, y).Y, ground) < faintEdge; {
			last--
		}
		return first, last
	}
	indent := 0
	for y := box.Min.Y + 1; y < box.Max.Y-1; y++ {
		first, last := ends(y)
		if off := first - box.Min.X - (box.Max.X - 1 - last); max(off, -off) > 1 {
			return toggle, false
		}
		indent += first - box.Min.X
	}
	upper, lower := box.Min.Y+h/3, box.Max.Y-1-h/3
	first, _ := ends(upper)
	_, last := ends(lower)
	toggle.relief = reliefOf(g.GrayAt(first, upper).Y, g.GrayAt(last, lower).Y, ground)
	if toggle.relief == unbevelled || toggle.relief != reliefOf(g.GrayAt(middle.X-1, box.Min.Y).Y, g.GrayAt(middle.X, box.Max.Y-1).Y, ground) && indent == 0 {
		return toggle, false
	}
	var face []uint8
	reach := max(w/8, 1)
	if indent == 0 {
		reach = max(w/4, 1)
	}
	for y := middle.Y - reach; y < middle.Y+reach; y++ {
		face = append(face, g.Pix[g.PixOffset(middle.X-reach, y):][:2*reach]...)
	}
	toggle.face, toggle.ground = median(face), ground
	toggle.plain = distance(slices.Min(face), slices.Max(face)) < faintEdge
	toggle.square, toggle.diamond = indent == 0, 7*indent >= w*h
	switch {
	case toggle.square:
		return toggle, toggle.plain || toggle.relief == sunken
	case toggle.diamond:
		return toggle, toggle.plain
	}
	// A disc is pale around its dot.
	beside := g.Pix[g.PixOffset(middle.X, middle.Y):][:w/2-w/7]
	return toggle, toggle.relief == sunken && int(slices.Max(beside)) > int(ground)-inkEdge
}

// A bevelled is how a check box or radio button with a bevel is drawn.
type bevelled struct {
	relief
	square, diamond bool
	// plain means that its middle is of one shade, face.
	plain        bool
	face, ground uint8
}

// readBevelledToggle is ReadToggle for those that have a bevel, and no tick.
func readBevelledToggle(px *observe.Pixels, g *image.Gray, box image.Rectangle) (role observe.Role, states observe.States, ok bool) {
	toggle, ok := readBevelled(g, box)
	if !ok || toggle.square && !toggle.plain {
		return "", 0, false
	}
	if role = observe.RoleRadio; toggle.square {
		role = observe.RoleCheckbox
	}
	middle := box.Min.Add(box.Max).Div(2)
	hued := colourAt(px, middle.X, middle.Y).chroma() >= colourAt(px, g.Rect.Min.X, g.Rect.Min.Y).chroma()+inkEdge
	switch dimmed := int(toggle.ground) - int(toggle.face); {
	case toggle.relief == raised:
		return role, 0, !hued // a swatch
	case hued && 4*dimmed < int(toggle.ground) && !colourAt(px, middle.X, middle.Y).vivid(): // ttk's pale blue for neither state
		states = observe.Mixed
	case hued || dimmed >= 2*faintEdge:
		states = observe.Checked
	}
	return role, states, true
}

// bevelledToggle returns the box of outline if that is a check box or radio button with a bevel. They may be smaller than others, and closer to their labels.
func (p *page) bevelledToggle(outline region) (box image.Rectangle, ok bool) {
	box = image.Rectangle{outline.box.Min, outline.box.Max.Sub(image.Pt(1, 1))}
	if box.Dx() < p.Px(9) || box.Dx() > p.Px(20) || !box.In(p.gray.Rect.Inset(1)) {
		return box, false
	}
	_, ok = readBevelled(p.gray, box)
	return box, ok
}

// bevelledAround returns the box of the check box or radio button whose face is
// flat. One that all but touches a border has no outline of its own.
func (p *page) bevelledAround(flat region) (box image.Rectangle, ok bool) {
	face := image.Rectangle{flat.box.Min.Sub(image.Pt(1, 1)), flat.box.Max}
	if w, h := face.Dx(), face.Dy(); w < p.Px(6) || w > p.Px(16) || max(w-h, h-w) > 1 || !face.In(p.gray.Rect.Inset(p.Px(4)+1)) {
		return box, false
	}
	for reach := 2; reach <= p.Px(4); reach++ {
		around := face.Inset(-reach)
		ground, clear := p.gray.GrayAt(around.Min.X, around.Min.Y).Y, true
		box = image.Rectangle{}
		for y := around.Min.Y; y < around.Max.Y && clear; y++ {
			for x := around.Min.X; x < around.Max.X; x++ {
				if p.gray.GrayAt(x, y).Y != ground {
					box, clear = box.Union(image.Rect(x, y, x+1, y+1)), clear && image.Pt(x, y).In(around.Inset(1))
				}
			}
		}
		if clear && box.Dx() >= p.Px(9) {
			_, ok = readBevelled(p.gray, box)
			return box, ok
		}
	}
	return box, false
}

// wellOf returns the inside of the sunken field that flat is the end of. A caret or a selection may cut off its start.
func (p *page) wellOf(flat region) (inside image.Rectangle, ok bool) {
	inside = image.Rectangle{flat.box.Min.Sub(image.Pt(1, 1)), flat.box.Max}
	if h := inside.Dy(); h < p.Px(minPanelHeight) || h > p.Px(maxPanelHeight) || inside.Dx() < p.Px(8) || !inside.In(p.gray.Rect.Inset(1)) {
		return inside, false
	}
	at := func(x, y int) uint8 { return p.gray.GrayAt(x, y).Y }
	middle := (inside.Min.X + inside.Max.X) / 2
	top, bottom, face := at(middle, inside.Min.Y-1), at(middle, inside.Max.Y), at(middle, inside.Min.Y)
	if int(bottom)-int(top) < 2*inkEdge {
		return inside, false
	}
	start := inside.Min.X
	for start > 0 && at(start-1, inside.Min.Y-1) == top && at(start-1, inside.Max.Y) == bottom {
		if start--; bottom != face && at(start, inside.Min.Y+1) == bottom && at(start, inside.Max.Y-2) == bottom {
			start = inside.Min.X // the lit side of the field before it
			break
		}
	}
	if inside.Min.X-start > p.Px(3) {
		for inside.Min.X = start; inside.Min.X < flat.box.Min.X && at(inside.Min.X, inside.Max.Y-1) == top; {
			inside.Min.X++
		}
	}
	sheet := inside.Dy() < p.Px(17) && 2*inside.Dx() < 3*inside.Dy() // as icons draw one
	return inside, !sheet && inside.Dx() >= inside.Dy() && bevelAround(p.gray, inside) == sunken
}
