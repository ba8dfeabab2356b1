package step

import (
	"slices"

	"saccade/observe"
)

// A list that is drawn in a page hands the wheel on at its ends. The page then scrolls, with the
// box and perhaps the list, and what comes into view must not pass for entries.

// pageShift returns how far down the things beside a list have moved, or 0 unless two of them agree.
func pageShift(before, after *observe.Snapshot, head observe.Element, list observe.Rect) int {
	place := func(e observe.Element) observe.Rect {
		if e.Label.Empty() {
			return e.Bounds
		}
		return e.Label
	}
	votes, best := map[int]int{}, 0
	for _, was := range before.Elements {
		from := place(was)
		if was.Window != head.Window || was.Name == "" || was.Role == observe.RoleIcon || was.Role.Container() || from.Overlaps(list.Grow(arrowInset)) {
			continue
		}
		same := slices.DeleteFunc(slices.Clone(after.Elements), func(e observe.Element) bool {
			return e.Name != was.Name || e.Window != was.Window || place(e).Left != from.Left
		})
		if len(same) != 1 {
			continue
		}
		// What stays says nothing: a bar or a sidebar may be fixed.
		if shift := place(same[0]).Top - from.Top; max(shift, -shift) > arrowInset {
			if votes[shift]++; votes[shift] > votes[best] {
				best = shift
			}
		} else if from.Overlaps(head.Bounds.Union(head.Label)) {
			return 0
		}
	}
	if votes[best] < 2 {
		return 0
	}
	return best
}

// followPage moves what the walk knows by the page's shift. It returns where the list now is, which is empty if that has closed.
func (m *menuWalk) followPage(now *observe.Snapshot, entries []observe.Element, list observe.Rect, shift int) observe.Rect {
	down := observe.Point{Y: shift}
	m.start, m.head.Bounds, m.opener.Bounds = now, m.head.Bounds.Add(down), m.opener.Bounds.Add(down)
	if !m.head.Label.Empty() {
		m.head.Label = m.head.Label.Add(down)
	}
	clear(m.shown)
	if m.head.Key != "" {
		m.within = new(list.Add(down))
		return *m.within
	}
	m.within = new(observe.Rect)
	for _, by := range []observe.Point{down, {}} {
		if 2*count(entries, func(e observe.Element) bool { e.Bounds = e.Bounds.Add(by); return showsText(now, e) }) > len(entries) {
			*m.within = list.Add(by)
		}
	}
	return *m.within
}
