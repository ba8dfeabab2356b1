package imaging

import (
	"image"
	"slices"
)

// sameIcon reports whether two words are the upper and the lower half of an icon, such as a grid of four
// squares. The arrows of a spin box and lines of small text come as close, but differ from each other.
func (p *page) sameIcon(a, b mark) bool {
	both := a.box.Union(b.box)
	_, down := gaps(a.box, b.box)
	return 0 <= down && down <= p.Px(2) && max(a.box.Dy(), b.box.Dy()) <= p.Px(8) && min(a.box.Dy(), b.box.Dy()) >= p.Px(5) &&
		both.Dx() <= min(a.box.Dx(), b.box.Dx())+p.Px(1) && both.Dx() >= p.Px(12) && both.Dx() <= both.Dy()+p.Px(2) && p.alike(a.box, b.box)
}

// oppositeCorners reports whether two small marks of one size lie corner to corner, as the two arrows of "Full screen" do.
func (p *page) oppositeCorners(a, b mark) bool {
	across, down := gaps(a.box, b.box)
	sides := []int{a.box.Dx(), a.box.Dy(), b.box.Dx(), b.box.Dy()}
	least, most := slices.Min(sides), slices.Max(sides)
	return least >= p.Px(5) && most <= p.Px(11) && most-least <= p.Px(1) && min(across, down) >= -p.Px(1) &&
		max(across, down) <= p.Px(3) && max(across-down, down-across) <= p.Px(1) && a.strokes == 1 && b.strokes == 1
}

// alike reports whether two boxes of about one size show nearly the same.
func (p *page) alike(a, b image.Rectangle) bool {
	width, differ, ink := min(a.Dx(), b.Dx()), 0, 0
	ground := p.gray.GrayAt(a.Min.X, a.Min.Y-1).Y
	for y := range min(a.Dy(), b.Dy()) {
		for x := range width {
			upper, lower := p.gray.GrayAt(a.Min.X+x, a.Min.Y+y).Y, p.gray.GrayAt(b.Min.X+x, b.Min.Y+y).Y
			differ, ink = differ+distance(upper, lower), ink+max(distance(upper, ground), distance(lower, ground))
		}
	}
	return 4*differ <= ink
}

// stackedDots reports whether two specks are in line, as the three dots of a menu are.
func (p *page) stackedDots(a, b mark) bool {
	both := a.box.Union(b.box)
	_, down := gaps(a.box, b.box)
	dot := func(m mark) bool { return m.box.Dx() >= p.Px(2.5) && m.box.Dy() <= m.box.Dx()+1 }
	return both.Dx() <= min(a.box.Dx(), b.box.Dx(), p.Px(5))+1 && both.Dy() <= p.Px(20) && down <= p.Px(4) &&
		(dot(a) || dot(b)) && a.strokes+b.strokes == 3
}

// fourCorners reports whether two pairs of small marks, one over the other, are the corners of a square.
func (p *page) fourCorners(a, b mark) bool {
	both := a.box.Union(b.box)
	_, down := gaps(a.box, b.box)
	return a.strokes == 2 && b.strokes == 2 && down > 0 && both.Dx() >= p.Px(11) && both.Dx() <= min(p.Px(24), a.box.Dx()+1, b.box.Dx()+1) &&
		max(both.Dx()-both.Dy(), both.Dy()-both.Dx(), a.box.Dy()-b.box.Dy(), b.box.Dy()-a.box.Dy()) <= p.Px(1) && a.box.Dy() >= p.Px(4)
}
