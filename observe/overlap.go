package observe

import (
	"cmp"
	"context"
	"slices"
)

const (
	// minOverlap is the least width and height, in logical pixels, in which one pane can hide a part of another.
	minOverlap = 16
	// maxPanes bounds the siblings that are compared. More are the pieces of a drawing.
	maxPanes = 64
)

// An overlap is where two panes of one window lie in the same place, as its
// inner windows do, or a page and the sheet over it. Trees call both showing.
type overlap struct {
	panes [2]*Node
	zone  Rect
	// stacked means that neither lets the other show through.
	stacked bool
	// spilt means that zone is where the first pane's children stick out of it, which may cut them off.
	// The second pane is then empty.
	spilt bool
	// sure means that the first pane is behind, whatever the pixels say.
	sure bool
}

// A burial lists for some panes the zones in which they do not show.
type burial map[*Node][]Rect

// overlapsIn lists those below n, which shows within clip. A browser is asked before each click instead.
func overlapsIn(n *Node, clip Rect) (found []overlap) {
	if n.Role == RoleDocument || n.Role == RoleGrid || n.Role == RoleTable || n.Role == RoleTree || n.States.Has(Offscreen) {
		return nil
	}
	if n.Scrolls && !n.Bounds.Empty() {
		clip = clip.Intersect(n.Bounds)
	}
	if n.Role == RoleTabList {
		found = underArrows(n)
	}
	var reach Rect
	for i, child := range n.Children {
		found = append(found, overlapsIn(child, clip)...)
		if !child.States.Has(Offscreen) {
			reach = reach.Union(child.Bounds)
		}
		if child.InFront {
			found = append(found, hiddenBy(child, n.Children[i+1:])...)
		}
		if len(n.Children) > maxPanes || !n.Role.Container() {
			continue
		}
		for _, earlier := range n.Children[:i] {
			zone := child.Bounds.Intersect(earlier.Bounds).Intersect(clip)
			if min(zone.Width(), zone.Height()) >= minOverlap && !earlier.InFront && !(child.States | earlier.States).Has(Offscreen) {
				found = append(found, overlap{panes: [2]*Node{earlier, child}, zone: zone, stacked: n.Stacks})
			}
		}
	}
	if reach = reach.Intersect(clip); n.Role.Container() && !n.Bounds.Empty() && !reach.Empty() && !n.Bounds.Contains(reach) {
		for _, zone := range cutOut([]Rect{reach}, n.Bounds) {
			if min(zone.Width(), zone.Height()) >= minOverlap {
				found = append(found, overlap{panes: [2]*Node{n, {}}, zone: zone, spilt: true})
			}
		}
	}
	return found
}

// hiddenBy lists where an inner window lies over the panes behind it.
func hiddenBy(front *Node, behind []*Node) (found []overlap) {
	for _, pane := range behind {
		if pane.Bounds.Overlaps(front.Bounds) {
			found = append(found, overlap{panes: [2]*Node{pane, front}, zone: front.Bounds, sure: true})
		}
	}
	return found
}

// underArrows lists where tabs have slid under the buttons that scroll their bar, or past its ends.
func underArrows(bar *Node) (found []overlap) {
	for _, arrow := range bar.Children {
		if arrow.Role != RoleButton || arrow.States.Has(Offscreen) || !bar.Bounds.Contains(arrow.Bounds) {
			continue
		}
		for _, tab := range bar.Children {
			if tab.Role != RoleTab || tab.Bounds.Empty() || arrow.Bounds.Contains(tab.Bounds) {
				continue
			}
			for _, zone := range append(cutOut([]Rect{tab.Bounds}, bar.Bounds), tab.Bounds.Intersect(arrow.Bounds)) {
				if !zone.Empty() {
					found = append(found, overlap{panes: [2]*Node{tab, arrow}, zone: zone, sure: true})
				}
			}
		}
	}
	return found
}

// buryPanes works out from the pixels which of each layer's overlapping panes are behind.
func (o *Observer) buryPanes(ctx context.Context, layers []*layer, canSee bool) {
	var front []Rect
	for _, l := range layers {
		if l.root != nil && l.fused == nil {
			if canSee {
				o.seatFrozen(ctx, l, l.root)
			}
			var open []overlap
			if l.behind, open = o.burialOf(ctx, l, slices.Concat(front, l.doubted), canSee); len(l.behind) > 0 {
				l.flattened = false
			}
			for _, v := range open {
				if !v.spilt {
					l.floating = append(l.floating, v.floating()...)
				}
			}
		}
		if l.window.blocks() || l.window.Kind == KindTooltip {
			front = append(front, l.window.extent())
		}
	}
}

// burialOf takes front, where no pixels of l can be seen. It also returns the overlaps that it leaves open.
func (o *Observer) burialOf(ctx context.Context, l *layer, front []Rect, canSee bool) (behind burial, open []overlap) {
	behind, open = burial{}, overlapsIn(l.root, cmp.Or(l.window.Bounds, everywhere))
	flat := map[*Node][]*part{} // a pane can overlap many others
	partsOf := func(pane *Node) []*part {
		if _, known := flat[pane]; !known {
			flat[pane] = flattener{behind: behind}.flatten(&Node{Children: []*Node{pane}}, everywhere)
		}
		return flat[pane]
	}
	// Plain cases go first, since what a third pane hides says nothing of the other two.
	for _, decide := range []func(overlap, [2]testimony) (hidden [2]bool){overlap.plainlyBehind, overlap.likelyBehind} {
		open = slices.DeleteFunc(open, func(v overlap) bool {
			var told [2]testimony
			for i, pane := range v.panes {
				if len(subtract([]Rect{v.zone}, behind[pane]...)) == 0 {
					return true
				}
				if canSee && !v.sure {
					hidden := slices.Concat(front, behind[v.panes[0]], behind[v.panes[1]])
					witnesses := witnessesOf(partsOf(pane), v.zone, hidden)
					if i == 0 && !v.stacked { // the later pane's icons may show only on hovering
						witnesses = append(witnesses, iconsOf(partsOf(pane), v.zone, hidden)...)
					}
					told[i] = o.testify(ctx, l, witnesses)
				}
			}
			hidden := decide(v, told)
			for i, pane := range v.panes {
				if hidden[i] {
					behind[pane] = append(behind[pane], v.zone)
				}
			}
			return hidden[0] || hidden[1]
		})
	}
	return behind, open
}

// floating lists what may lie on top where neither pane is known to: the smaller one, and the controls of both.
func (v overlap) floating() []Rect {
	boxes := []Rect{slices.MinFunc(v.panes[:], func(a, b *Node) int { return a.Bounds.Area() - b.Bounds.Area() }).Bounds}
	var collect func(*Node)
	collect = func(n *Node) {
		if n.Role.Control() && n.Bounds.Overlaps(v.zone) {
			boxes = append(boxes, n.Bounds)
		} else if n.Role == RoleGeneric || n.Role == RoleGroup || n.Role == RoleToolbar {
			for _, child := range n.Children {
				collect(child)
			}
		}
	}
	collect(v.panes[0])
	collect(v.panes[1])
	return boxes
}

// A testimony counts those texts of a pane that are on screen, those that are
// not, and the icon buttons where something is drawn.
type testimony struct{ seen, missing, icons int }

func (t testimony) absent() bool { return t.seen == 0 && t.missing > t.icons }

// credit runs from 0 to 1, and is a half for a pane without texts.
func (t testimony) credit() float64 { return float64(t.seen+1) / float64(t.seen+t.missing+2) }

func (v overlap) plainlyBehind(told [2]testimony) (hidden [2]bool) {
	if v.sure || v.spilt {
		return [2]bool{v.sure || told[0].absent(), false}
	}
	for i, t := range told {
		other := told[1-i]
		hidden[i] = t.absent() && (other.seen > 0 || v.stacked && holdsFocus(v.panes[1-i]) && !other.absent())
	}
	return hidden
}

// likelyBehind hides both of two inner windows that nothing tells apart, and leaves their zone to the pixels.
func (v overlap) likelyBehind(told [2]testimony) (hidden [2]bool) {
	for i, t := range told {
		other := told[1-i]
		switch mine, theirs := holdsFocus(v.panes[i]), holdsFocus(v.panes[1-i]); {
		case !v.stacked:
			hidden[i] = t.absent() && t.missing > 1 && other.missing == 0 // one text may be misread
		case mine != theirs && t.absent() == other.absent():
			hidden[i] = theirs
		default:
			hidden[i] = t.credit() <= other.credit()
		}
	}
	return hidden
}

func holdsFocus(n *Node) bool {
	return n.States.Has(Focused) || slices.ContainsFunc(n.Children, holdsFocus)
}
