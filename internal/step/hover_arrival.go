package step

import (
	"slices"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// pointerReach is the size of the pointer. Some compositors draw it into captures, so the pixels under it prove nothing.
const pointerReach = 20

// An arrival compares the looks from before and after the pointer came to a target known from pixels.
type arrival struct {
	locate.Match
	before, after *observe.Snapshot
	reshaped      func(observe.Rect) bool
}

// foundTarget reports whether the target is still what the pointer is on.
func (a arrival) foundTarget() bool {
	return !a.reshapedBesidePointer(a.Bounds) && !a.gaveWay()
}

// gaveWay reports whether the target has left its place. The pointer or a highlight may only have made it hard to read, so a second sign is needed.
func (a arrival) gaveWay() bool {
	e := a.Element
	return e.Name != "" && hasLeft(e, a.after.Elements) && (a.reshapedBesidePointer(e.Label) || a.changedPlaces() || a.rewritten())
}

func movedAway(name string) error {
	return fault.New(fault.Stale, "call again, or observe to see where it is now", "%s moved as the pointer came, and was not clicked", observe.Quote(name))
}

func (a arrival) reshapedBesidePointer(box observe.Rect) bool {
	left, right := box, box
	left.Right, right.Left = min(box.Right, a.Point.X-pointerReach/2), max(box.Left, a.Point.X+pointerReach)
	return a.reshaped(left) || a.reshaped(right)
}

// changedPlaces reports whether a control has come up elsewhere, or another has left its place for the pointer's.
// A text that has come up may be a tooltip.
func (a arrival) changedPlaces() bool {
	alike := func(x, y observe.Element) bool {
		return x.Name != "" && x.Role == y.Role && locate.Same(x.Name, y.Name)
	}
	return slices.ContainsFunc(a.after.Elements, func(now observe.Element) bool {
		if !a.Point.In(now.Bounds) {
			return now.Role != observe.RoleText && alike(now, a.Element) && hasLeft(now, a.before.Elements)
		}
		return slices.ContainsFunc(a.before.Elements, func(old observe.Element) bool { return alike(old, now) && hasLeft(old, a.after.Elements) })
	})
}

// rewritten reports whether words that are too short to show beside the pointer have given way to others.
// A pointer that is drawn reaches below them, and leaves the lines around them alone.
func (a arrival) rewritten() bool {
	words := boundsOfWords(a.Element)
	if words.Empty() || !a.Point.In(words.Grow(pointerReach)) || !a.reshaped(words) {
		return false
	}
	below := observe.Rect{Left: a.Point.X - pointerReach/2, Top: words.Bottom + 1, Right: a.Point.X + pointerReach, Bottom: a.Point.Y + pointerReach}
	// Bold type or an underline may leave a short word unread, which says nothing of what is there.
	others := slices.ContainsFunc(a.after.Elements, func(now observe.Element) bool {
		return now.Name != "" && !now.Role.Container() && now.Bounds.Overlaps(words)
	})
	if others && below.Height() >= pointerReach/4 && !a.reshaped(below) {
		return true
	}
	return slices.ContainsFunc(a.before.Elements, func(line observe.Element) bool {
		return line.Key == "" && line.Role == observe.RoleText && line.Bounds.Overlaps(rowsAround(words)) &&
			!nearPointer(line.Bounds, a.Point) && (a.before.Cursor == nil || !nearPointer(line.Bounds, *a.before.Cursor)) &&
			a.reshaped(line.Bounds) && hasLeft(line, a.after.Elements)
	})
}

func nearPointer(box observe.Rect, p observe.Point) bool {
	return box.Overlaps(observe.Rect{Left: p.X - pointerReach/2, Top: p.Y - pointerReach/2, Right: p.X + pointerReach, Bottom: p.Y + pointerReach})
}

// hasLeft reports whether nothing in line's place now has its name, or holds it.
func hasLeft(line observe.Element, now []observe.Element) bool {
	return !slices.ContainsFunc(now, func(e observe.Element) bool {
		inPlace := e.Bounds.Center().In(line.Bounds) || line.Bounds.Center().In(e.Bounds) || line.Bounds.Center().In(e.Label)
		return inPlace && (locate.Same(e.Name, line.Name) || locate.Same(e.Value, line.Name))
	})
}

// rowsAround returns the part of a list from two rows above a line to two below it.
func rowsAround(line observe.Rect) observe.Rect {
	reach := 4 * line.Height()
	return observe.Rect{Left: line.Left - arrowInset, Top: line.Top - reach, Right: line.Right + arrowInset, Bottom: line.Bottom + reach}
}
