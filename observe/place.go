package observe

import (
	"context"
	"slices"
)

const (
	absentUnplaced = "the desktop does not say where this window is, and its labels were not found on screen, so it is known from pixels alone"
	// maxPlay is the widest range of sideways positions that counts as a place.
	maxPlay = 80
)

// unplaced reports whether w has a tree whose place on the screen is unknown.
func unplaced(w Window, tree Tree) bool { return w.Bounds.Empty() && !w.Hidden && tree.Root != nil }

// placeWindows gives bounds to the windows that the desktop gives none, by
// finding their labels on screen. It reads again the trees that had to move.
// It returns the trees to go by, which lack those that have no sure place.
func (o *Observer) placeWindows(ctx context.Context, snap *Snapshot, trees []Tree, canSee bool, reread func() []Tree) []Tree {
	shifts := map[string]Point{}
	var lost []int
	var seen []Element
	var front []Rect
	blind, moved := !canSee, false
	for i, w := range snap.Windows {
		if shift, known := o.shifts[w.Handle]; known {
			shifts[w.Handle] = shift
		}
		if !unplaced(w, trees[i]) {
			// Nothing behind a window of unknown extent is known to be in view.
			blind = blind || w.blocks() && w.Bounds.Empty()
			if w.blocks() {
				front = append(front, w.extent())
			}
			continue
		}
		var shift Point
		placed := false
		if !blind {
			if seen == nil {
				seen = o.allText(ctx)
			}
			shift, placed = fitWindow(trees[i].Root, seen, front)
		}
		if !placed {
			lost, blind = append(lost, i), true
			continue
		}
		shifts[w.Handle], moved = shifts[w.Handle].Add(shift), moved || shift != Point{}
		front = append(front, contentBox(trees[i].Root).Add(shift))
	}
	if o.shifts = shifts; moved {
		copy(trees, reread())
	}
	usable := slices.Clone(trees)
	for i, w := range snap.Windows {
		if _, fitted := shifts[w.Handle]; unplaced(w, trees[i]) && fitted && !slices.Contains(lost, i) {
			snap.Windows[i].Bounds, snap.Windows[i].Inferred = contentBox(trees[i].Root), true
		} else if unplaced(w, trees[i]) {
			usable[i] = Tree{Absent: absentUnplaced}
		}
	}
	return usable
}

// allText returns every line on screen. The main reading reports a failure.
func (o *Observer) allText(ctx context.Context) []Element {
	lines := []Element{}
	for _, f := range o.screen.frames {
		patches := slices.DeleteFunc(slices.Clone(o.reader.patches[f.Monitor]), func(p Patch) bool { return p.Role != RoleText })
		seen, _ := o.reader.read(ctx, f, patches)
		lines = append(lines, linesOf(f, seen)...)
	}
	return lines
}

// contentBox is a window less its shadows.
func contentBox(root *Node) (box Rect) {
	for _, child := range root.Children {
		box = box.Union(child.Bounds)
	}
	if box = box.Intersect(root.Bounds); box.Empty() {
		return root.Bounds
	}
	return box
}

// fitWindow finds how far a window is from where its tree puts it. front holds
// the windows that may cover it.
func fitWindow(root *Node, seen []Element, front []Rect) (shift Point, found bool) {
	covered := func(box Rect) bool { return slices.ContainsFunc(front, box.Overlaps) }
	var labels []*part
	for _, p := range flatten(root, root.Bounds, Point{}) {
		if p.inView() && !p.Role.Container() && gist(p.Name) != "" {
			if !p.Label.Empty() {
				p.Bounds = p.Label
			}
			labels = append(labels, p)
		}
	}
	votes := votesFor(labels, slices.DeleteFunc(slices.Clone(seen), func(e Element) bool { return covered(e.Bounds) }))
	best, count := tally(votes)
	_, rivals := tally(slices.DeleteFunc(slices.Clone(votes), best.agrees))
	shift = Point{X: (best.minDX + best.maxDX) / 2, Y: best.dy}
	if (vote{}).agrees(best) {
		shift = Point{} // ids and diffs need a place that does not jitter
	}
	uncovered := len(slices.DeleteFunc(labels, func(p *part) bool { return covered(p.Bounds.Add(shift)) }))
	// The order of the windows behind the first is a guess, which their labels must bear out.
	enough := count >= 2 && 2*count > uncovered || count >= 3 && len(front) == 0
	// Nearly as many votes for another place may be a twin's.
	return shift, enough && 3*rivals < 2*count && best.maxDX-best.minDX <= maxPlay
}

// agrees reports whether one shift satisfies both votes.
func (v vote) agrees(other vote) bool {
	return abs(v.dy-other.dy) <= voteTolerance && v.minDX <= other.maxDX && other.minDX <= v.maxDX
}
