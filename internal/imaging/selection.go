package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// Selected text lies on a block of colour that fits it so closely that the
// letters merge with its edge, and that edge with the border of their field.

// A colour is blue, green and red.
type colour [3]uint8

func colourAt(px *observe.Pixels, x, y int) colour { return colour(px.Row(y, x, x+1)[:3]) }

func (c colour) chroma() int { return distance(max(c[0], c[1], c[2]), min(c[0], c[1], c[2])) }

func (c colour) vivid() bool { return c.chroma() >= 2*inkEdge }

// selectionsIn returns the highlights that lie within area, clear of its sides.
func selectionsIn(px *observe.Pixels, area image.Rectangle, scale Scale) (found []image.Rectangle) {
	step := scale.Px(6) // which even one letter is wider than
	for y := area.Min.Y + 1; y < area.Max.Y-scale.Px(minSelectionHeight); y++ {
		row := px.Row(y, 0, area.Max.X)
		for x := area.Min.X + 1; x < area.Max.X; x += step {
			c := colour(row[4*x:][:3])
			if !c.vivid() || colourAt(px, x, y-1) == c {
				continue
			}
			top := image.Rect(x, y, x+1, y+1)
			for top.Min.X > area.Min.X && colour(row[4*(top.Min.X-1):][:3]) == c {
				top.Min.X--
			}
			for top.Max.X < area.Max.X && colour(row[4*top.Max.X:][:3]) == c {
				top.Max.X++
			}
			if x = top.Max.X - 1; top.Dx() >= step && top.In(area.Inset(1)) {
				if box, ok := selectionUnder(px, top, area, scale); ok {
					found = append(found, box)
				}
			}
		}
	}
	return found
}

// Heights in logical pixels.
const minSelectionHeight, maxSelectionHeight = 11, 32

// selectionUnder returns the highlight whose first row is top, if it is one.
func selectionUnder(px *observe.Pixels, top, area image.Rectangle, scale Scale) (box image.Rectangle, ok bool) {
	caret := caretAfter(px, top, area, scale)
	c, ground := colourAt(px, top.Min.X, top.Min.Y), colourAt(px, top.Max.X+caret, top.Min.Y)
	count := func(r image.Rectangle, of colour) (n int) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for bgra := range slices.Chunk(px.Row(y, r.Min.X, r.Max.X), 4) {
				if colour(bgra[:3]) == of {
					n++
				}
			}
		}
		return n
	}
	rowAt := func(y int) image.Rectangle { return image.Rect(top.Min.X, y, top.Max.X, y+1) }
	soft := caret == 0 && top.Max.X+1 < area.Max.X && colourAt(px, top.Max.X+1, top.Min.Y) != ground // as the edge of an icon is
	if soft || ground.vivid() || count(rowAt(top.Min.Y-1), c) > 0 {
		return box, false
	}
	// The shadows of letters may tint a whole row.
	for box = top; count(rowAt(box.Max.Y), c) > 0 || caret > 0 && colourAt(px, top.Min.X, box.Max.Y).distance(c) < inkEdge; {
		if box.Max.Y++; box.Dy() > scale.Px(maxSelectionHeight) || box.Max.Y == area.Max.Y {
			return box, false
		}
	}
	columns := func(from, to int) image.Rectangle { return image.Rect(from, box.Min.Y, to, box.Max.Y).Intersect(area) }
	holds := func(r image.Rectangle, of colour) bool { return count(r, of) == r.Dx()*r.Dy() }
	inked := func(padding int) (start, end bool) {
		return !holds(columns(box.Min.X, box.Min.X+padding), c), !holds(columns(box.Max.X-padding, box.Max.X), c)
	}
	if box.Min.X > area.Min.X+1 && count(columns(box.Min.X-1, box.Min.X), c) > 0 {
		box.Min.X-- // the round corner of its field has shaded its own
	}
	if box.Dy() < scale.Px(minSelectionHeight) || 5*count(rowAt(box.Max.Y-1), c) < 4*box.Dx() || 3*count(box, c) < box.Dx()*box.Dy() ||
		count(columns(box.Min.X-1, box.Min.X), c)+count(columns(box.Max.X, box.Max.X+1), c) > 0 {
		return box, false
	}
	// A row that is selected whole may have a focus ring, which runs along its top where letters leave room.
	for y := box.Min.Y; y <= box.Min.Y+box.Dy()/8; y++ {
		if box.Dx() > 3*box.Dy() && 3*count(rowAt(y), c) < 2*top.Dx() {
			return box, false
		}
	}
	// A badge or a button has padding, and one end may be a space.
	starts, ends := inked(scale.Px(2.6))
	startsSoon, endsSoon := inked(scale.Px(7))
	// An icon is square, has no letters right beside it, and has as much room at its sides as at its top.
	near := scale.Px(3)
	inText := !holds(columns(box.Min.X-near-1, box.Min.X-1), ground) || caret > 0 || !holds(columns(box.Max.X, box.Max.X+near), ground)
	flushStart, flushEnd := inked(scale.Px(1))
	squeezed := (flushStart || flushEnd) && starts && ends && box.Dy() >= scale.Px(15) && holds(image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+scale.Px(3)), c)
	box.Max.X += caret
	return box, (starts && endsSoon || startsSoon && ends) && (inText || squeezed || 10*box.Dx() >= 14*box.Dy())
}

// caretAfter returns the width of the caret that Qt draws at the end of a highlight whose first row is top, or 0.
// It starts with the highlight, unlike a border, and unlike a shaded edge it inverts it or stands out more.
func caretAfter(px *observe.Pixels, top, area image.Rectangle, scale Scale) int {
	x, y := top.Max.X, top.Min.Y
	block, ground, caret := colourAt(px, x-1, y), colourAt(px, x, y-1), colourAt(px, x, y)
	inverts := caret == colour{^block[0], ^block[1], ^block[2]}
	if !inverts && distance(caret[1], ground[1]) <= max(distance(block[1], ground[1]), 3*inkEdge) {
		return 0
	}
	for below := y; !inverts && below < y+scale.Px(minSelectionHeight); below++ {
		if colourAt(px, x, below).distance(caret) >= 2*inkEdge { // less is the shadow of a letter
			return 0
		}
	}
	for width := 1; width <= scale.Px(2) && x+width < area.Max.X; width++ {
		// A highlight may be as tall as its field, and then has the border above it.
		if next := colourAt(px, x+width, y); next == ground || caret.vivid() && !next.vivid() {
			return width
		}
	}
	return 0
}

// unselect redraws what the highlights hold as ink on the ground around them. g has the coordinates of their picture.
func unselect(g *image.Gray, highlights []image.Rectangle) {
	for _, box := range highlights {
		block, ground := g.GrayAt((box.Min.X+box.Max.X)/2, box.Min.Y).Y, g.GrayAt(box.Max.X, box.Min.Y).Y
		rows := func(visit func(row []uint8)) {
			for y := box.Min.Y; y < box.Max.Y; y++ {
				visit(g.Pix[g.PixOffset(box.Min.X, y):][:box.Dx()])
			}
		}
		for x := box.Dx() - 1; g.GrayAt(box.Min.X+x, box.Min.Y).Y != block; x-- { // a caret
			rows(func(row []uint8) { row[x] = block })
		}
		peak, reach := 1, -int(ground)
		if ground < 128 {
			reach += 255
		}
		rows(func(row []uint8) {
			peak = max(peak, distance(slices.Min(row), block), distance(slices.Max(row), block))
		})
		rows(func(row []uint8) {
			for x, v := range row {
				row[x] = uint8(int(ground) + reach*distance(v, block)/peak)
			}
		})
	}
}

// takeIn joins each highlight with the lines on it, so that their reader finds it again.
func (l *Layout) takeIn(highlights []image.Rectangle) {
	for _, box := range highlights {
		first := slices.IndexFunc(l.Lines, box.Overlaps)
		for i := len(l.Lines) - 1; i >= first && first >= 0; i-- {
			if !l.Lines[i].Overlaps(box) {
				continue
			}
			if l.Lines[first] = l.Lines[first].Union(l.Lines[i]).Union(box); i > first {
				l.Lines, l.XHeights = slices.Delete(l.Lines, i, i+1), slices.Delete(l.XHeights, i, i+1)
			}
		}
	}
}
