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
		if meetsLongEdge(f, f.ToPixels(box.Grow(2))) {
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

// meetsLongEdge reports whether an edge runs out of box, straight or round a
// corner. Only then can what changed in it be part of a frame that is much larger.
func meetsLongEdge(f Frame, box image.Rectangle) bool {
	length := marginOf(f) / 2
	left, right := box.Min.X-3*length/2, box.Max.X+3*length/2
	return hasLevelEdge(f.Pixels, image.Rect(box.Min.X-length, box.Min.Y, box.Min.X, box.Max.Y)) ||
		hasLevelEdge(f.Pixels, image.Rect(box.Max.X, box.Min.Y, box.Max.X+length, box.Max.Y)) ||
		hasUprightEdge(f.Pixels, image.Rect(left, box.Min.Y-2*length, right, box.Min.Y-length/2)) ||
		hasUprightEdge(f.Pixels, image.Rect(left, box.Max.Y+length/2, right, box.Max.Y+2*length))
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

// hasUprightEdge reports whether a column of box differs in every pixel from the one on its left.
func hasUprightEdge(px *Pixels, box image.Rectangle) bool {
	box = box.Intersect(px.Bounds())
	for x := max(box.Min.X, 1); x < box.Max.X; x++ {
		y := box.Min.Y
		for y < box.Max.Y && [4]byte(px.Row(y, x-1, x)) != [4]byte(px.Row(y, x, x+1)) {
			y++
		}
		if y == box.Max.Y {
			return true
		}
	}
	return false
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
