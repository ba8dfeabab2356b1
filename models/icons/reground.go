package icons

import (
	"image"

	"saccade/observe"
)

const (
	// usualGround is the gray of a light toolbar.
	usualGround = 240
	// minRegroundSide keeps to icons that are large enough for colours and shades.
	minRegroundSide = 14
	// regroundConfidence is what a name needs on a second try, which is a second chance to be wrong.
	regroundConfidence = 0.9
)

// onUsualGround copies box and its margin, with all the ground that can be reached from its sides made light and flat.
// The themes and the classifier know icons on such a ground and on a dark one, but
// not on mid-gray, a colour or a gradient. It returns nil if the ground is usual already, or the icon would not show.
func onUsualGround(px *observe.Pixels, box image.Rectangle) (copied *observe.Pixels, within image.Rectangle) {
	const tolerance = 10
	area := box.Inset(-observe.PatchMargin).Intersect(px.Bounds())
	near := func(a, b []byte) bool {
		return max(a[0], b[0])-min(a[0], b[0]) <= tolerance && max(a[1], b[1])-min(a[1], b[1]) <= tolerance && max(a[2], b[2])-min(a[2], b[2]) <= tolerance
	}
	top, bottom := px.Row(area.Min.Y, area.Min.X, area.Max.X), px.Row(area.Max.Y-1, area.Min.X, area.Max.X)
	if light, dark := min(top[0], top[1], top[2]) >= 225, max(top[0], top[1], top[2]) <= 64; near(top, bottom) && (light || dark) {
		return nil, within
	}
	if !hasOutline(px, area) {
		return nil, within
	}
	copied = observe.PixelsOf(px.RGBA(area))
	w, h := area.Dx(), area.Dy()
	reached := make([]bool, w*h)
	var next []image.Point
	reach := func(p image.Point) {
		if !p.In(copied.Bounds()) || reached[p.Y*w+p.X] {
			return
		}
		row := px.Row(area.Min.Y+p.Y, area.Min.X, area.Max.X)
		if own := row[4*p.X:]; near(own, row) || near(own, row[4*(w-1):]) {
			reached[p.Y*w+p.X], next = true, append(next, p)
			copy(copied.Row(p.Y, p.X, p.X+1), []byte{usualGround, usualGround, usualGround})
		}
	}
	for y := range h {
		reach(image.Pt(0, y))
		reach(image.Pt(w-1, y))
	}
	for len(next) > 0 {
		p := next[len(next)-1]
		next = next[:len(next)-1]
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			reach(p.Add(step))
		}
	}
	return copied, box.Sub(area.Min)
}

// hasOutline reports whether something in area is darker than the start of its row.
func hasOutline(px *observe.Pixels, area image.Rectangle) bool {
	const step = 3 * 24
	sum := func(bgr []byte) int { return int(bgr[0]) + int(bgr[1]) + int(bgr[2]) }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := px.Row(y, area.Min.X, area.Max.X)
		for at := 0; at < len(row); at += 4 {
			if sum(row)-sum(row[at:]) >= step {
				return true
			}
		}
	}
	return false
}
