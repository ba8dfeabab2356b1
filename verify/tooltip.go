package verify

import (
	"bytes"
	"image"
	"slices"

	"saccade/observe"
)

// tooltipMargin covers the padding and the shadow around a tooltip's text.
const tooltipMargin = 24

// A tooltip is a part of a monitor as it looked with a tooltip and without.
// Wayland lists none as a window, so its going would pass for an effect.
type tooltip struct {
	// shape has no pixels but the size of the monitor's.
	shape       observe.Frame
	area, text  image.Rectangle
	with, under [][]byte // the rows of area
}

// NoteTooltip says that the text in box, as of the latest look, is a tooltip
// that the baseline lacks. If it is in a later baseline, its going is no effect.
// An empty box forgets the last.
func (w *Watch) NoteTooltip(box observe.Rect) {
	var tip *tooltip
	w.v.observer.View(func(frames []observe.Frame) {
		for _, now := range frames {
			i := slices.IndexFunc(w.pixels, now.SameShape)
			if i < 0 || now.Pixels == nil || box.Empty() || !box.Center().In(now.Monitor.Bounds) {
				continue
			}
			tip = &tooltip{shape: now, area: now.ToPixels(box.Grow(tooltipMargin)), text: now.ToPixels(box)}
			tip.shape.Pixels = &observe.Pixels{Width: now.Pixels.Width, Height: now.Pixels.Height}
			for y := tip.area.Min.Y; y < tip.area.Max.Y; y++ {
				tip.with = append(tip.with, slices.Clone(now.Pixels.Row(y, tip.area.Min.X, tip.area.Max.X)))
				tip.under = append(tip.under, slices.Clone(w.pixels[i].Pixels.Row(y, tip.area.Min.X, tip.area.Max.X)))
			}
		}
	})
	w.v.mu.Lock()
	defer w.v.mu.Unlock()
	w.v.tooltip = tip
}

func (t *tooltip) covers(box observe.Rect) bool {
	return t != nil && t.shape.ToDesktop(t.area).Contains(box)
}

func (t *tooltip) showsIn(f observe.Frame) bool {
	if t == nil || f.Pixels == nil || !f.SameShape(t.shape) {
		return false
	}
	left := 4 * (t.text.Min.X - t.area.Min.X)
	for y := t.text.Min.Y; y < t.text.Max.Y; y++ {
		if !bytes.HasPrefix(t.with[y-t.area.Min.Y][left:], f.Pixels.Row(y, t.text.Min.X, t.text.Max.X)) {
			return false
		}
	}
	return true
}

// within returns t for a baseline that shows it. Where that has changed since, it alone counts.
func (t *tooltip) within(base observe.Frame) *tooltip {
	own := tooltip{shape: t.shape, area: t.area, text: t.text}
	for i, with := range t.with {
		row := slices.Clone(base.Pixels.Row(t.area.Min.Y+i, t.area.Min.X, t.area.Max.X))
		under := slices.Clone(row)
		for x := 0; x < len(row); x += 4 {
			if bytes.Equal(row[x:x+3], with[x:x+3]) {
				copy(under[x:x+3], t.under[i][x:])
			}
		}
		own.with, own.under = append(own.with, row), append(own.under, under)
	}
	return &own
}

// forgive gives base the tooltip where now still shows it, and elsewhere what lay under it.
func (t *tooltip) forgive(base, now observe.Frame) {
	if t == nil || now.Pixels == nil || !now.SameShape(t.shape) {
		return
	}
	for i, with := range t.with {
		y := t.area.Min.Y + i
		row, shown := base.Pixels.Row(y, t.area.Min.X, t.area.Max.X), now.Pixels.Row(y, t.area.Min.X, t.area.Max.X)
		for x := 0; x < len(row); x += 4 {
			if bytes.Equal(shown[x:x+3], with[x:x+3]) {
				copy(row[x:x+3], with[x:])
			} else {
				copy(row[x:x+3], t.under[i][x:])
			}
		}
	}
}
