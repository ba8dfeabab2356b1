package observe

import "image"

// Sizes in logical pixels.
const (
	// bandContext is how far detection looks beyond a change.
	bandContext = 48
	// tallestFrame is the height of the largest text area.
	tallestFrame = 240
)

// changedBands returns strips that hold every change, the whole of every patch
// that a change comes near, and of every frame that it could have closed.
func changedBands(f Frame, dirty []Rect, patches []Patch) []image.Rectangle {
	var bands []image.Rectangle
	for _, box := range dirty {
		near := f.ToPixels(box.Grow(bandContext / 4))
		if near.Empty() {
			continue
		}
		band := near
		// A change may be part of a much larger frame only if it lies on that frame's border.
		if changed := f.ToPixels(box.Grow(2)); isNearLongEdge(f, changed) && edgeLeads(f.Pixels, changed, marginOf(f)/2) {
			reach := image.Pt(0, int((tallestFrame-bandContext/2)*f.Monitor.Scale))
			band = band.Union(near.Sub(reach)).Union(near.Add(reach)).Intersect(f.Pixels.Bounds())
		}
		for _, p := range patches {
			if p.Box.Overlaps(near) {
				band = band.Union(p.Box)
			}
		}
		bands = absorb(bands, widen(f, band))
	}
	return bands
}

func marginOf(f Frame) int { return int(bandContext * f.Monitor.Scale) }

// edgeLeads reports whether touching edges of any shape lead from the rim of box to a distance from it.
func edgeLeads(px *Pixels, box image.Rectangle, distance int) bool {
	limit := box.Inset(-distance)
	seen := map[image.Point]bool{}
	var open []image.Point
	visit := func(p image.Point) {
		if p.X < 1 || p.Y < 1 || !p.In(px.Bounds()) || p.In(box) {
			return
		}
		here := [4]byte(px.Row(p.Y, p.X, p.X+1))
		if (here != [4]byte(px.Row(p.Y, p.X-1, p.X)) || here != [4]byte(px.Row(p.Y-1, p.X, p.X+1))) && !seen[p] {
			seen[p], open = true, append(open, p)
		}
	}
	for x := box.Min.X - 1; x <= box.Max.X; x++ {
		visit(image.Pt(x, box.Min.Y-1))
		visit(image.Pt(x, box.Max.Y))
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		visit(image.Pt(box.Min.X-1, y))
		visit(image.Pt(box.Max.X, y))
	}
	for len(open) > 0 {
		p := open[len(open)-1]
		if open = open[:len(open)-1]; !p.In(limit) {
			return true
		}
		for i := range 9 {
			visit(p.Add(image.Pt(i%3-1, i/3-1)))
		}
	}
	return false
}

// isNearLongEdge reports whether a straight edge runs out of box, or starts beside it as at a corner.
func isNearLongEdge(f Frame, box image.Rectangle) bool {
	length := marginOf(f) / 2
	for x := max(box.Min.X-3*length/2, 1); x < min(box.Max.X+3*length/2, f.Pixels.Width); x++ {
		above := hasUprightEdge(f.Pixels, x, box.Min.Y-2*length, box.Min.Y-length/2)
		below := hasUprightEdge(f.Pixels, x, box.Max.Y+length/2, box.Max.Y+2*length)
		// One that is beside it and goes on both ways only passes by.
		if above != below || above && box.Min.X <= x && x < box.Max.X {
			return true
		}
	}
	return hasLevelEdge(f.Pixels, image.Rect(box.Min.X-length, box.Min.Y, box.Min.X, box.Max.Y)) ||
		hasLevelEdge(f.Pixels, image.Rect(box.Max.X, box.Min.Y, box.Max.X+length, box.Max.Y))
}

// hasLevelEdge reports whether a row of box differs in every pixel from the one above.
func hasLevelEdge(px *Pixels, box image.Rectangle) bool {
	box = box.Intersect(px.Bounds())
	for y := max(box.Min.Y, 1); y < box.Max.Y; y++ {
		above, row := px.Row(y-1, box.Min.X, box.Max.X), px.Row(y, box.Min.X, box.Max.X)
		for len(row) > 0 && [4]byte(row) != [4]byte(above) {
			above, row = above[4:], row[4:]
		}
		if len(row) == 0 {
			return true
		}
	}
	return false
}

// hasUprightEdge reports whether column x differs from the one on its left in every row from top up to bottom.
func hasUprightEdge(px *Pixels, x, top, bottom int) bool {
	for y := max(top, 0); y < min(bottom, px.Height); y++ {
		if [4]byte(px.Row(y, x-1, x)) == [4]byte(px.Row(y, x, x+1)) {
			return false
		}
	}
	return top >= 0 && bottom <= px.Height
}

// widen moves the sides of band outwards to where no horizontal edge runs on.
func widen(f Frame, band image.Rectangle) image.Rectangle {
	step, width := marginOf(f), f.Pixels.Width
	crossed := func(left, right int) bool {
		return hasLevelEdge(f.Pixels, image.Rect(left, band.Min.Y-step, right, band.Max.Y+step))
	}
	for more := true; more; band.Min.X = max(band.Min.X-step, 0) {
		more = band.Min.X > step && crossed(band.Min.X-step, band.Min.X)
	}
	for more := true; more; band.Max.X = min(band.Max.X+step, width) {
		more = band.Max.X < width-step && crossed(band.Max.X, band.Max.X+step)
	}
	return band
}
