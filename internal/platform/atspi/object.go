package atspi

import (
	"slices"
	"time"

	"saccade/observe"
)

// An object is the cached state of one accessible object. Its application's
// lock guards it.
type object struct {
	slot   slot
	parent *object // nil for a top level
	facts
	kids []*object

	stale bool
	// lagsUntil is when its toolkit will have caught up with its pixels; zero if it has.
	lagsUntil time.Time
	// watchedUntil is how long its box is checked on each call; zero if it is not.
	watchedUntil time.Time
	// readIn is the pass that last read it; 0 if none has.
	readIn int
	// offscreen is whether that reading included what is out of view.
	offscreen bool

	// node is what was last handed out for it, and menu for the popup that it opens.
	node, menu *observe.Node
	// drawn is where node lies, measured from the corner of its window.
	drawn observe.Rect
	// layout is what placed it there; the zero layout if it is not listed.
	layout layout
	// face is the label that stood in for it there, if any.
	face *object
	// open means that it was last listed as a popup.
	open bool
	// built is set on a top level of which nothing has been read since its tree was built.
	built *built
}

// each visits o and its descendants, parents first.
func (o *object) each(visit func(*object)) {
	visit(o)
	for _, kid := range o.kids {
		kid.each(visit)
	}
}

// doubt has o read again, unless this pass has done so.
func (o *object) doubt(pass int) { o.stale = o.stale || o.readIn != pass }

func (o *object) doubtSubtree(pass int) { o.each(func(d *object) { d.doubt(pass) }) }

func (o *object) doubtAncestors(pass int) {
	for above := o.parent; above != nil; above = above.parent {
		above.doubt(pass)
	}
}

func (o *object) top() *object {
	for o.parent != nil {
		o = o.parent
	}
	return o
}

// kid returns the child in the slot, or nil.
func (o *object) kid(s slot) *object {
	if i := slices.IndexFunc(o.kids, func(kid *object) bool { return kid.slot == s }); i >= 0 {
		return o.kids[i]
	}
	return nil
}

// update takes in a new reading, and doubts what the differences put in doubt.
func (o *object) update(f facts, pass int) {
	old, first := o.facts, o.readIn == 0
	o.facts, o.stale, o.readIn = f, false, pass
	o.top().built = nil
	relisted := !slices.Equal(old.children, f.children)
	if relisted {
		o.adopt(f.children)
	}
	if first {
		return
	}
	moved := old.box != f.box || old.complete != f.complete || old.unmapped != f.unmapped
	// Descendants inherit these states, and few toolkits say so for each of them.
	const inherited = stateEnabled | stateSensitive | stateShowing
	if moved || (old.state ^ f.state).has(inherited) || f.can.has(hasTable) && relisted {
		o.doubtSubtree(pass)
	}
	for _, kid := range o.kids {
		// A child that is hidden, or has no box, has no pixels that would point at it.
		if relisted || !kid.complete || kid.unmapped || kid.box.Empty() || f.role == roleMenu {
			kid.doubt(pass)
		}
	}
	if o.parent == nil {
		return
	}
	if moved && o.parent.layout.webScale != 0 {
		o.watch() // the pixels may be another move ahead
	}
	if moved {
		o.doubtAncestors(pass)
		for _, sibling := range o.parent.kids {
			sibling.doubt(pass)
		}
	}
	if f.role == roleScrollBar && old.number != f.number {
		o.scrolledArea().doubtSubtree(pass)
	}
}

// scrolledArea returns what a scroll bar moves. Qt wraps the bar in a container of its own.
func (o *object) scrolledArea() *object {
	if area := o.parent; len(area.kids) > 1 || area.parent == nil {
		return area
	}
	return o.parent.parent
}

// adopt makes the slots o's children, keeping the objects that it has for them.
func (o *object) adopt(slots []slot) {
	known := make(map[slot]*object, len(o.kids))
	for _, kid := range o.kids {
		known[kid.slot] = kid
	}
	// A faulty toolkit may list a child twice, or an ancestor as a child.
	taken := make(map[slot]bool, len(slots))
	for above := o; above != nil; above = above.parent {
		taken[above.slot] = true
	}
	o.kids = make([]*object, 0, len(slots))
	for _, s := range slots {
		if taken[s] {
			continue
		}
		taken[s] = true
		kid := known[s]
		if kid == nil {
			kid = &object{slot: s, parent: o, stale: true}
		}
		o.kids = append(o.kids, kid)
	}
}
