package observe

import "slices"

// everywhere holds any desktop.
var everywhere = Rect{-1 << 24, -1 << 24, 1 << 24, 1 << 24}

// Apply returns the handles of the windows that are off limits, with those
// that they own, and the boxes in which they show. windows lists the topmost first.
func (m Mask) Apply(windows []Window) (masked map[string]bool, boxes []Rect) {
	if m == nil {
		return nil, nil
	}
	masked = map[string]bool{}
	for _, w := range windows {
		if m(w, windows) {
			masked[w.Handle] = true
		}
	}
	for grew := len(masked) > 0; grew; {
		grew = false
		for _, w := range windows {
			if w.OwnerHandle != "" && masked[w.OwnerHandle] && !masked[w.Handle] {
				masked[w.Handle], grew = true, true
			}
		}
	}
	for i, w := range windows {
		switch {
		case !masked[w.Handle] || w.Hidden:
		case w.Bounds.Empty():
			boxes = append(boxes, everywhere)
		case w.Focused:
			// Its menus, which may be unlisted, come before every other window.
			boxes = append(boxes, w.extent())
		default:
			showing := []Rect{w.extent()}
			for _, front := range windows[:i] {
				if !masked[front.Handle] && !front.Hidden && front.Kind != KindTooltip {
					showing = cutOut(showing, front.Bounds)
				}
			}
			boxes = append(boxes, showing...)
		}
	}
	return masked, boxes
}

// cutOut returns exactly what the boxes hold outside hole.
func cutOut(boxes []Rect, hole Rect) (left []Rect) {
	for _, r := range boxes {
		cut := r.Intersect(hole)
		if cut.Empty() {
			left = append(left, r)
			continue
		}
		left = append(left, slices.DeleteFunc([]Rect{
			{r.Left, r.Top, r.Right, cut.Top}, {r.Left, cut.Bottom, r.Right, r.Bottom},
			{r.Left, cut.Top, cut.Left, cut.Bottom}, {cut.Right, cut.Top, r.Right, cut.Bottom},
		}, Rect.Empty)...)
	}
	return left
}
