package observe

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

const (
	// minOverlap is the least width and height, in logical pixels, in which one pane can hide a part of another.
	minOverlap = 16
	// maxWitnesses is how many of a pane's texts are sought on screen.
	maxWitnesses = 6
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
		if len(n.Children) > maxPanes || !n.Role.Container() {
			continue
		}
		for _, earlier := range n.Children[:i] {
			zone := child.Bounds.Intersect(earlier.Bounds).Intersect(clip)
			if min(zone.Width(), zone.Height()) >= minOverlap && !(child.States | earlier.States).Has(Offscreen) {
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

// A witness is a text that is drawn somewhere in box if its pane shows there. An icon has no text.
type witness struct {
	text string
	box  Rect
	of   *part
}

// witnessesOf picks texts of a pane's parts that lie in zone, clear of where it may be hidden already.
func witnessesOf(parts []*part, zone Rect, hidden []Rect) (all []witness) {
	for _, p := range parts {
		add := func(text string, box Rect) {
			if box.Empty() || box.Share(zone) < 0.9 || slices.ContainsFunc(hidden, box.Overlaps) {
				return
			}
			if text, _, _ = strings.Cut(strings.TrimSpace(text), "\n"); len(gist(text)) > 1 {
				all = append(all, witness{text, box, p})
			}
		}
		switch {
		case len(all) >= maxWitnesses:
			return all[:maxWitnesses]
		case !p.inView() || p.Role.Container() || p.picture() || p.whole != p.Bounds:
		case p.Role.Field():
			add(p.Name, p.Label)
			if !p.States.Has(Multiline) && p.Role != RoleSlider { // a long text may have scrolled
				add(p.Value, p.Bounds)
			}
		case !p.Label.Empty():
			add(p.Name, p.Label)
		case p.Role == RoleText || !p.iconic() && 2*p.Bounds.Width() > 3*p.Bounds.Height():
			add(p.given, p.Bounds)
		}
	}
	return all
}

// iconsOf is like witnessesOf, for the buttons that bear no words.
func iconsOf(parts []*part, zone Rect, hidden []Rect) (all []witness) {
	for _, p := range parts {
		if len(all) < maxWitnesses && p.Role == RoleButton && p.iconic() && p.inView() && zone.Contains(p.whole) &&
			!slices.ContainsFunc(hidden, p.whole.Overlaps) {
			all = append(all, witness{box: p.whole, of: p})
		}
	}
	return all
}

// blankIn reports whether box has nothing in its middle, nor an edge on both sides as a swatch has.
func blankIn(f Frame, box Rect) bool {
	const tolerance = 4
	level := func(r Rect) bool { // row by row, since themes shade buttons from top to bottom
		area := f.ToPixels(r).Intersect(f.Pixels.Bounds())
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := f.Pixels.Row(y, area.Min.X, area.Max.X)
			for i, v := range row {
				if i%4 != 3 && abs(int(v)-int(row[i%4])) > tolerance {
					return false
				}
			}
		}
		return true
	}
	middle := box.Grow(-min(box.Width(), box.Height()) / 4)
	return f.Pixels != nil && (level(Rect{box.Left - minShowing, middle.Top, middle.Right, middle.Bottom}) ||
		level(Rect{middle.Left, middle.Top, box.Right + minShowing, middle.Bottom}))
}

// testify seeks witnesses among the lines drawn in l. Those that cannot be read now count for nothing.
func (o *Observer) testify(ctx context.Context, l *layer, witnesses []witness) (t testimony) {
	for _, w := range witnesses {
		f := o.screen.frameOf(w.box)
		if !f.Monitor.Bounds.Contains(w.box) {
			continue
		}
		elsewhere := func(p Patch) bool { return p.Role != RoleText || !f.ToDesktop(p.Box).Overlaps(w.box) }
		texts := slices.DeleteFunc(slices.Clone(l.patches[f.Monitor]), elsewhere)
		seen, err := o.reader.read(ctx, f, texts)
		lines := linesOf(f, seen)
		// A line that the tree does not know may be the witness, misread or worded otherwise.
		unknown := func(line Element) bool { return line.Bounds.Share(w.box) >= inside && !l.says(line) }
		switch {
		case err != nil:
			l.unread = true
		case slices.ContainsFunc(lines, w.isIn):
			t.seen++
		case w.of.States.Has(Disabled): // it may be too faint to find
		case w.text == "":
			across := func(line Element) bool {
				return w.box.Center().In(line.Bounds) && line.Bounds.Share(w.box) < inside && l.says(line)
			}
			if blankIn(f, w.box) || slices.ContainsFunc(lines, across) {
				t.missing++
			} else {
				t.icons++
			}
		case len(lines) >= len(texts) && !slices.ContainsFunc(lines, unknown):
			t.missing++
		}
	}
	return t
}

// says reports whether the tree has the line's words in the line's place.
func (l *layer) says(line Element) bool {
	return slices.ContainsFunc(l.treeParts(), func(p *part) bool {
		box := p.Bounds.Union(p.Label)
		return box.Overlaps(line.Bounds) && (witness{text: p.Name, box: box}.isIn(line) || witness{text: p.Value, box: box}.isIn(line))
	})
}

// isIn reports whether line has the witness in it, or is a fair piece of one that wraps or is cut short.
func (w witness) isIn(line Element) bool {
	const fairPiece = 4
	text, read := gist(w.text), gist(line.Name)
	return text != "" && line.Bounds.Overlaps(w.box) && (strings.Contains(read, text) || len(read) >= fairPiece && strings.Contains(text, read))
}
