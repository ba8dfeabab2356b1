package imaging

import "image"

// Expander returns the solid triangle that a row of a tree starts with, if
// any. It erases the guide that leads on from there, which reads as a dash.
func (k *Ink) Expander() (arrow image.Rectangle) {
	box := k.Bounds()
	head := box
	head.Max.X = min(box.Max.X, box.Min.X+k.Px(16))
	for _, piece := range k.pieces(head, solidInk) {
		b := piece.box
		if long := max(b.Dx(), b.Dy()); b.Min.X-box.Min.X <= k.Px(2) && long >= k.Px(5) && long <= k.Px(12) && (piece.pointsDown() || piece.pointsRight()) {
			arrow = b
		}
	}
	if arrow.Empty() {
		return arrow
	}
	for _, next := range k.Chunks(image.Rect(arrow.Max.X+1, box.Min.Y, box.Max.X, box.Max.Y), 1) {
		if next.Dy() > k.Px(2) || next.Min.X-arrow.Max.X > k.Px(5) || next.Dx() > k.Px(8) || next.Min.Y < arrow.Min.Y || next.Max.Y > arrow.Max.Y {
			break
		}
		k.erase(next.Inset(-1).Intersect(image.Rect(arrow.Max.X+1, box.Min.Y, box.Max.X, box.Max.Y)))
	}
	return arrow
}

// DownArrow reports whether box holds nothing but a small solid triangle on its tip, such as a font's ▼.
func (k *Ink) DownArrow(box image.Rectangle) bool {
	if box.Dx() < k.Px(6) || box.Dx() > k.Px(14) || 3*box.Dy() > 4*box.Dx() {
		return false
	}
	pieces := k.pieces(box, solidInk)
	return len(pieces) == 1 && pieces[0].box.Dx() >= box.Dx()-2 && pieces[0].box.Dy() >= box.Dy()-k.Px(2) && pieces[0].standsOnTip()
}

// pointsRight reports whether g is a solid triangle with an upright side on its left, taller than wide.
func (g region) pointsRight() bool {
	w, h := g.box.Dx(), g.box.Dy()
	if len(g.runs) != h || h < w || h > 3*w {
		return false
	}
	for i, r := range g.runs {
		fromTip := max(2*i+1-h, h-2*i-1) // in half rows
		if off := int(r.x1-r.x0) - (w*(h-fromTip)+h/2)/h; int(r.x0) > g.box.Min.X || max(off, -off) > max(w/4, 1) {
			return false
		}
	}
	return true
}
