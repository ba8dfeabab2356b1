package observe

import (
	"context"
	"slices"
	"time"
)

// A treeState is what the Observer remembers of its last request for a window's tree.
type treeState struct {
	// read is the capture that the tree is as new as.
	read time.Time
	// hidden lists the earlier changes over the window that were in windows in front.
	hidden    []Rect
	hasPopups bool
}

// readTrees returns a tree for each window, empty for those not asked about.
func (o *Observer) readTrees(ctx context.Context, windows []Window, masked map[string]bool, opts Options) []Tree {
	trees := make([]Tree, len(windows))
	if o.src.Tree == nil {
		return trees
	}
	var requests []TreeRequest
	var asked []int
	states := make(map[string]treeState, len(windows))
	for i, w := range windows {
		if w.Hidden || masked[w.Handle] || w.Kind == KindPopup || w.Kind == KindTooltip {
			continue
		}
		was, now := o.treeStates[w.Handle], treeState{read: o.screen.captured}
		dirty := append(o.screen.dirty(was.read), was.hidden...)
		// The popups of a window in use can be anywhere.
		if !w.Focused && !was.hasPopups && w.Kind != KindPanel && !w.Bounds.Empty() {
			dirty, now.hidden = ownChanges(dirty, windows, i)
		}
		if !opts.Recheck.Empty() {
			dirty = append(dirty, opts.Recheck)
		}
		if corner := o.shifts[w.Handle]; w.Bounds.Empty() {
			w.Bounds = RectAt(corner.X, corner.Y, 0, 0)
		}
		scale := o.screen.frameOf(w.Bounds).Monitor.Scale
		requests = append(requests, TreeRequest{Window: w, Scale: scale, Dirty: dirty, Covered: coveredBy(windows[:i], w), Offscreen: opts.Offscreen})
		asked, states[w.Handle] = append(asked, i), now
	}
	for n, tree := range o.src.Tree.Trees(ctx, requests) {
		trees[asked[n]] = tree
		handle := requests[n].Window.Handle
		state := states[handle]
		if state.hasPopups = len(tree.Popups) > 0; tree.Err != nil {
			state = o.treeStates[handle]
		}
		states[handle] = state
	}
	o.treeStates = states
	return trees
}

func coveredBy(front []Window, w Window) (covered []Rect) {
	for _, other := range front {
		if over := other.extent().Intersect(w.Bounds); !other.Hidden && !over.Empty() {
			covered = append(covered, over)
		}
	}
	return covered
}

// ownChanges drops the changes that lie within other windows than the one at
// index. Those that lie over it come back as hidden: the stacking may be wrong.
func ownChanges(dirty []Rect, windows []Window, index int) (own, hidden []Rect) {
	for _, box := range dirty {
		holds := func(w Window) bool { return w.blocks() && w.Kind != KindPopup && w.extent().Contains(box) }
		over := box.Overlaps(windows[index].extent())
		switch {
		case over && len(hidden) < maxRegions && slices.ContainsFunc(windows[:index], holds):
			if !slices.ContainsFunc(hidden, func(r Rect) bool { return r.Contains(box) }) {
				hidden = append(hidden, box)
			}
		case over || !slices.ContainsFunc(windows, holds):
			own = append(own, box)
		}
	}
	return own, hidden
}
