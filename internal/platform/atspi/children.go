package atspi

import (
	"sort"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

const (
	// manyChildren is the most children that are listed without first finding those in view.
	manyChildren = 300
	// maxChildren is the most children that are listed of one object.
	maxChildren = 4000
	// edgeChildren is how many are listed at each end of a long list, where a
	// page keeps its fixed bars and overlays.
	edgeChildren = 20
)

func (q *inquiry) readChildren(f *facts, p probe, count int) {
	switch {
	case f.can.has(hasTable) && q.toolkit != toolkitChromium && q.toolkit != toolkitGTK4 && !p.inWeb: // a web table has real rows
		q.readTable(f, p)
	case count == 0:
	case count > 0 && count <= manyChildren:
		f.children = q.slots(answer[[]ref](q, q.call(f.path, accessible+".GetChildren")))
	default:
		q.readLongList(f, p, max(count, 0))
	}
}

// slots leaves out children in other processes, whose boxes mean nothing here.
func (q *inquiry) slots(children []ref) []slot {
	slots := make([]slot, 0, len(children))
	for _, child := range children {
		if !child.null() && child.Name == q.peer.name {
			slots = append(slots, slot{path: child.Path})
		}
	}
	return slots
}

// readLongList finds the children in view by bisection, as they run downwards.
func (q *inquiry) readLongList(f *facts, p probe, count int) {
	f.windowed = true
	view := p.view
	if view.Empty() || f.role.scrolls() {
		view = f.box
	}
	boxAt := func(index int) observe.Rect {
		// A hidden child has no box, so its neighbours speak for it.
		for i := index; i < min(index+edgeChildren, count); i++ {
			if box := q.box(q.childAt(f.path, i)); !box.Empty() {
				return box
			}
		}
		f.partial = true
		return observe.Rect{Top: view.Bottom, Bottom: view.Bottom + 1}
	}
	first := sort.Search(count, func(i int) bool { return boxAt(i).Bottom > view.Top })
	last := sort.Search(count, func(i int) bool { return boxAt(i).Top >= view.Bottom })
	margin := edgeChildren
	if p.offscreen {
		margin = manyChildren
	}
	first, last = max(first-margin, 0), min(max(first, last)+margin, count)
	f.partial = f.partial || last-first > maxChildren || p.offscreen && last-first < count
	last = min(last, first+maxChildren)

	var replies []reply
	for _, span := range [][2]int{{0, min(edgeChildren, first)}, {first, last}, {max(count-edgeChildren, last), count}} {
		for i := span[0]; i < span[1]; i++ {
			replies = append(replies, q.call(f.path, accessible+".GetChildAtIndex", int32(i)))
		}
	}
	children := make([]ref, len(replies))
	for i, r := range replies {
		children[i] = answer[ref](q, r)
	}
	f.children = q.slots(children)
}

// childAt returns the null path if there is no such child.
func (q *inquiry) childAt(path dbus.ObjectPath, index int) dbus.ObjectPath {
	return pathOf(answer[ref](q, q.call(path, accessible+".GetChildAtIndex", int32(index))))
}

func pathOf(r ref) dbus.ObjectPath {
	if r.null() {
		return nullPath
	}
	return r.Path
}
