package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// An outline, a halo or a shadow lies on the other side of the ground from its letter, and
// often further. The letter is then told by being cut off from everything of its shade around it.

// InkEnclosed lifts the letters in box that are lighter, or else darker, than what rings them,
// whatever lies beyond that. It returns nil unless they stand on one line.
func InkEnclosed(px *observe.Pixels, box image.Rectangle, light bool, scale Scale) *Ink {
	g := grayOf(px, box.Inset(-observe.PatchMargin).Intersect(px.Bounds()), 0, 0)
	if !light {
		for i := range g.Pix {
			g.Pix[i] ^= 255
		}
	}
	shades := &image.Gray{Pix: slices.Clone(g.Pix), Stride: g.Stride, Rect: g.Rect}
	for i, spill := range spillLevels(g) {
		g.Pix[i] -= spill
	}
	k := &Ink{Scale: scale, level: g, pale: image.NewGray(g.Rect), Even: 1}
	most := slices.Max(g.Pix)
	k.erasePockets(px, k.islands(most/2))
	k.erasePockets(px, k.islands(most/4))
	letters := k.islands(most / 8)
	text := k.lineOf(letters)
	if text.Empty() || 2*text.Dy() < box.Dy() || k.lostLetter(shades, letters, text, most) {
		return nil
	}
	k.level = image.NewGray(g.Rect)
	for _, letter := range letters {
		if !letter.box.Overlaps(text.Inset(-text.Dy() / 3)) {
			continue
		}
		for _, r := range letter.runs {
			for x, v := range g.Pix[g.PixOffset(int(r.x0), int(r.y)):][:r.x1-r.x0] {
				k.row(int(r.y), r.box())[x] = uint8(min(int(v)*255/letter.full, 255))
			}
		}
	}
	k.level = k.level.SubImage(box).(*image.Gray)
	return k
}

// spillLevels returns, for each pixel of g, the darkest shade on the lightest way from it to the edge.
func spillLevels(g *image.Gray) []uint8 {
	width, height := g.Rect.Dx(), g.Rect.Dy()
	spill := slices.Clone(g.Pix)
	for y := 1; y < height-1; y++ {
		clear(spill[y*width+1 : max((y+1)*width-1, y*width+1)])
	}
	for rose := true; rose; {
		rose = false
		for _, step := range []int{1, -1} {
			at := width + 1
			if step < 0 {
				at = len(spill) - width - 2
			}
			for range len(spill) - 2*width - 2 {
				if level := min(max(spill[at-step], spill[at-step*width]), g.Pix[at]); level > spill[at] {
					spill[at], rose = level, true
				}
				at += step
			}
		}
	}
	return spill
}

// An island is a piece that stands out from all that rings it. At peak it does so by full.
type island struct {
	region
	peak image.Point
	full int
}

// islands returns the pieces that reach level, less the faint ones.
func (k *Ink) islands(level uint8) (found []island) {
	most := slices.Max(k.level.Pix)
	for _, piece := range k.pieces(k.level.Rect, max(level, faintEdge)) {
		each := island{region: piece}
		for _, r := range piece.runs {
			for x, v := range k.row(int(r.y), r.box()) {
				if int(v) > each.full {
					each.peak, each.full = image.Pt(int(r.x0)+x, int(r.y)), int(v)
				}
			}
		}
		if each.full >= max(int(most)/4, inkEdge) {
			found = append(found, each)
		}
	}
	return found
}

// erasePockets removes the islands that are ground, which shows in the holes of letters and between their outlines.
func (k *Ink) erasePockets(px *observe.Pixels, all []island) {
	if len(all) == 0 {
		return
	}
	tallest := slices.MaxFunc(all, func(a, b island) int { return a.box.Dy() - b.box.Dy() }).box.Dy()
	held := func(each island) bool {
		return slices.ContainsFunc(all, func(other island) bool { return other.holds(each.region) })
	}
	tall := slices.DeleteFunc(slices.Clone(all), func(each island) bool { return 3*each.box.Dy() < 2*tallest || held(each) })
	slices.SortFunc(tall, func(a, b island) int { return a.full - b.full })
	usual := tall[len(tall)*2/3]
	fill := colourAt(px, usual.peak.X, usual.peak.Y)
	for _, each := range all {
		own := colourAt(px, each.peak.X, each.peak.Y)
		asGround := func(y int) bool { return 2*own.distance(colourAt(px, each.peak.X, y)) < own.distance(fill)-inkEdge }
		speck := 2*each.box.Dy() < tallest && own.hueDistance(fill) >= inkEdge || 2*each.full < usual.full && 3*own.distance(fill) > usual.full
		if held(each) || speck || asGround(k.level.Rect.Min.Y) || asGround(k.level.Rect.Max.Y-1) {
			for _, r := range each.runs {
				k.erase(r.box().Inset(-1))
			}
		}
	}
}

func (c colour) distance(other colour) int {
	return max(distance(c[0], other[0]), distance(c[1], other[1]), distance(c[2], other[2]))
}

// hueDistance is the distance between two colours that is left when they are made equally bright.
func (c colour) hueDistance(other colour) int {
	blue, green, red := int(c[0])-int(other[0]), int(c[1])-int(other[1]), int(c[2])-int(other[2])
	return max(blue, green, red) - min(blue, green, red)
}

// holds reports whether g is taller than inner, and passes on both sides of its middle, or over and under it.
func (g region) holds(inner region) bool {
	middle := inner.box.Min.Add(inner.box.Max).Div(2)
	if !middle.In(g.box) || inner.box.Dy() >= g.box.Dy()-1 {
		return false
	}
	var over, under, left, right bool
	for _, r := range g.runs {
		switch y := int(r.y); {
		case y == middle.Y:
			left, right = left || int(r.x1) <= inner.box.Min.X, right || int(r.x0) >= inner.box.Max.X
		case int(r.x0) <= middle.X && middle.X < int(r.x1):
			over, under = over || y < middle.Y, under || y > middle.Y
		}
	}
	return over && under || left && right
}

// lineOf returns the box of the pieces that could be letters, if they stand on one line.
func (k *Ink) lineOf(pieces []island) (text image.Rectangle) {
	var letters []mark
	for _, piece := range pieces {
		if piece.box.Dy() >= k.Px(5) {
			letters, text = append(letters, mark{box: piece.box}), text.Union(piece.box)
		}
	}
	if k.onOneLine(letters, text) == 0 {
		return image.Rectangle{}
	}
	return text
}

// lostLetter reports whether something with nearly the contrast of the letters stands among them or next
// to them, and is not one of them. It may have run into the ground, and the rest would pass for a shorter label.
func (k *Ink) lostLetter(shades *image.Gray, letters []island, text image.Rectangle, contrast uint8) bool {
	height := text.Dy()
	outline := max(height/5, k.Px(2))
	band := image.Rect(text.Min.X-height, text.Min.Y+height/4, text.Max.X+height, text.Max.Y-height/4).Intersect(shades.Rect)
	for x := band.Min.X + 2; x < band.Max.X; x++ {
		if slices.ContainsFunc(letters, func(l island) bool { return l.box.Min.X-outline <= x && x < l.box.Max.X+outline+2 }) {
			continue
		}
		steep := 0
		for y := band.Min.Y; y < band.Max.Y; y++ {
			if 2*distance(shades.GrayAt(x, y).Y, shades.GrayAt(x-2, y).Y) >= int(contrast) {
				steep++
			}
		}
		if 2*steep > band.Dy() {
			return true
		}
	}
	return false
}

// Within reports whether nearly all of the solid ink of k is inked in other too, which has the same bounds.
func (k *Ink) Within(other *Ink) bool {
	box, solid, shared := k.Bounds(), 0, 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		theirs := other.row(y, box)
		for x, v := range k.row(y, box) {
			if v >= solidInk {
				if solid++; theirs[x] >= traceInk {
					shared++
				}
			}
		}
	}
	return 10*shared >= 9*solid
}
