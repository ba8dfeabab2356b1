package verify

import (
	"image"
	"slices"

	"saccade/observe"
)

// Overlays returns the sharp rectangles within area that the latest look has and
// the baseline lacks, such as a tooltip with a border. Each is at least of the size least.
func (w *Watch) Overlays(area observe.Rect, least observe.Point) (boxes []observe.Rect) {
	w.v.observer.View(func(frames []observe.Frame) {
		for _, now := range frames {
			i := slices.IndexFunc(w.pixels, now.SameShape)
			if i < 0 || now.Pixels == nil {
				continue
			}
			w.tooltip.forgive(w.pixels[i], now)
			size := now.ToPixels(observe.RectAt(now.Monitor.Bounds.Left, now.Monitor.Bounds.Top, least.X, least.Y)).Size()
			for _, box := range (difference{w.pixels[i].Pixels, now.Pixels, now.ToPixels(area)}).rectangles(size) {
				boxes = append(boxes, now.ToDesktop(box))
			}
		}
	})
	return boxes
}

// A difference compares an area of two pictures.
type difference struct {
	before, after *observe.Pixels
	area          image.Rectangle
}

// coincidence is for how many pixels a border may have the colour of what it covers.
const coincidence = 4

func (d difference) at(x, y int) bool {
	return image.Pt(x, y).In(d.area) && step(d.before.Row(y, x, x+1), d.after.Row(y, x, x+1)) >= flatStep
}

// rectangles starts each at its lower edge, as the upper one may run into the highlight of a button.
func (d difference) rectangles(least image.Point) (found []image.Rectangle) {
	for y := d.area.Max.Y - 1; y >= d.area.Min.Y; y-- {
		if slices.Equal(d.before.Row(y, d.area.Min.X, d.area.Max.X), d.after.Row(y, d.area.Min.X, d.area.Max.X)) {
			continue
		}
		for x := d.area.Min.X; x < d.area.Max.X; x++ {
			corner := image.Pt(x, y)
			if !d.at(x, y) || slices.ContainsFunc(found, func(box image.Rectangle) bool { return corner.In(box.Inset(-1)) }) {
				continue
			}
			width := reach(func(i int) bool { return d.at(x+i, y) })
			if width >= least.X {
				height := reach(func(i int) bool { return d.at(x, y-i) && d.at(x+width-1, y-i) })
				if box := image.Rect(x, y+1-height, x+width, y+1); height >= least.Y && d.endsAt(box) {
					found = append(found, box)
				}
			}
			x += width
		}
	}
	return found
}

// endsAt reports whether nothing has changed on either side of the middle of box. A black
// tooltip on a black ground shows only its text there, and the rest could pass for a shorter one.
func (d difference) endsAt(box image.Rectangle) bool {
	for y := box.Min.Y + 2*box.Dy()/5; y < box.Max.Y-box.Dy()/4; y++ {
		for away := 1; away < box.Dy()/2; away++ {
			if d.at(box.Min.X-1-away, y) || d.at(box.Max.X+away, y) {
				return false
			}
		}
	}
	return true
}

// reach returns the length of the run for which changed holds, but for coincidences.
func reach(changed func(int) bool) (length int) {
	for i := 0; i <= length+coincidence; i++ {
		if changed(i) {
			length = i + 1
		}
	}
	return length
}
