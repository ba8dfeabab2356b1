package locate

import (
	"context"
	"math"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// nearPixels is the reach of "near", except along the anchor's own row.
const nearPixels = 200

// An anchor is the one thing that a relation refers to.
type anchor struct {
	hit
	kind relationKind
	// atLabel means that bounds is the element's label, so the element itself
	// may be what lies beside it.
	atLabel bool
}

// anchors resolves the relations of sel. Scopes come first, outermost first,
// so that each narrows the search for the other anchors.
func (s *search) anchors(ctx context.Context, sel *selector, d demand) ([]anchor, error) {
	relations := slices.Clone(sel.relations)
	slices.Reverse(relations)
	slices.SortStableFunc(relations, func(a, b relation) int { return falseFirst(a.kind != inside, b.kind != inside) })
	var anchors, scopes []anchor
	for _, r := range relations {
		need := demand{unseen: d.unseen, scope: r.kind == inside, within: scopes}
		h, err := s.unique(ctx, r.anchor, need)
		if need.within = nil; len(scopes) > 0 && fault.Is(err, fault.NotFound) {
			h, err = s.unique(ctx, r.anchor, need)
		}
		if err != nil {
			return nil, err
		}
		a := anchor{hit: h, kind: r.kind}
		switch e := h.element; {
		case r.kind == inside:
			scopes = append(scopes, a)
		case e == nil:
		case h.span != span{}:
			m, err := s.match(ctx, h, true)
			if err != nil {
				return nil, err
			}
			a.bounds = m.Bounds
		case r.anchor.id != "" || r.anchor.role != "" && r.anchor.role != wordText:
		case !e.Label.Empty():
			a.bounds, a.atLabel = e.Label, true
		}
		anchors = append(anchors, a)
	}
	return anchors, nil
}

func (s *search) unique(ctx context.Context, sel *selector, d demand) (hit, error) {
	if d.unseen && sel.id == "" {
		// Even now a visible anchor beats its unseen namesakes.
		seen := d
		seen.unseen = false
		if h, err := s.unique(ctx, sel, seen); !fault.Is(err, fault.NotFound) {
			return h, err
		}
	}
	hits, err := s.resolve(ctx, sel, d)
	if err != nil {
		return hit{}, err
	}
	if best := leaders(hits); len(best) > 1 {
		return hit{}, s.view.ambiguous("the anchor "+sel.String(), best)
	}
	return hits[0], nil
}

// related keeps the hits that stand in every relation, and notes how far away.
func (v *view) related(hits []hit, sel *selector, anchors []anchor) []hit {
	for _, a := range anchors {
		kept := v.relatedTo(a, hits, sel)
		if len(kept) == 0 && a.atLabel { // the name stands for the field too, which is larger
			a.bounds, a.atLabel = a.element.Bounds, false
			kept = v.relatedTo(a, hits, sel)
		}
		hits = kept
	}
	return hits
}

func (v *view) relatedTo(a anchor, hits []hit, sel *selector) (kept []hit) {
	peers := v.peers(a)
	for _, h := range hits {
		if a.kind == inside {
			itself := sel.role == wordText && h.element != nil && h.element == a.element
			if itself || v.inScope(h, a.hit) {
				kept = append(kept, h)
			}
		} else if distance, beside := v.beside(h, a); beside && (sel.id != "" || !v.belongsElsewhere(h, a, peers, sel)) {
			h.distance += distance
			kept = append(kept, h)
		}
	}
	if len(kept) > 0 && sel.id == "" && sel.index == 0 && v.onNextCard(slices.MinFunc(kept, func(a, b hit) int { return a.distance - b.distance }), a, hits) {
		return nil
	}
	return kept
}

// onNextCard reports whether h stands under a title beside the anchor, and not
// under the anchor. Such titles are a whole number of steps apart, as h and its twins are.
func (v *view) onNextCard(h hit, a anchor, hits []hit) bool {
	if a.kind != near || a.element == nil || h.element == nil || h.bounds.Top < a.bounds.Bottom || sameColumn(a.bounds, h.bounds) {
		return false
	}
	stepsToTwin := func(step int) bool {
		return step > h.bounds.Width() && slices.ContainsFunc(hits, func(twin hit) bool {
			away := apart(twin.bounds.Left, h.bounds.Left)
			return twin.element != nil && twin.element.Name == h.element.Name && sameRow(twin.bounds, h.bounds) && away > tiePixels && (away+tiePixels)%step <= 2*tiePixels
		})
	}
	return slices.ContainsFunc(v.visible(), func(title *observe.Element) bool {
		box := title.Bounds
		return title.Window == a.element.Window && title.Role == a.element.Role && apart(box.Top, a.bounds.Top) <= tiePixels && sameColumn(box, h.bounds) &&
			(stepsToTwin(apart(box.Left, a.bounds.Left)) || stepsToTwin(apart(box.Center().X, a.bounds.Center().X)))
	})
}

func (v *view) inScope(h, scope hit) bool {
	switch {
	case scope.element != nil:
		return h.element != nil && v.holds(scope.element, h.element)
	case h.element == nil:
		return owns(v.Snapshot, scope.window.ID, h.window, anyWindow)
	}
	return h.window.ID == scope.window.ID || owns(v.Snapshot, scope.window.ID, h.window, isPopup)
}

// beside reports whether h lies in a's direction, and the gap between them.
func (v *view) beside(h hit, a anchor) (distance int, ok bool) {
	from, to := a.bounds, h.bounds
	switch {
	case from.Empty() || to.Empty():
		return 0, false
	case a.element == nil:
		if h.window.ID == a.window.ID {
			return 0, false
		}
	case h.element == nil, h.window.ID != a.window.ID:
		return 0, false
	case h.element.ID == a.element.ID:
		if !a.atLabel && (h.span == span{} || h.span == a.span) {
			return 0, false
		}
	case v.holds(h.element, a.element):
		return 0, false
	case a.element.Role.Item() && !a.atLabel && v.holds(a.element, h.element):
		from = titleBox(a.element)
	}
	// Boxes read from pixels, and padded ones, overlap a little.
	slackX, slackY := min(from.Width(), to.Width())/2, min(from.Height(), to.Height())/2
	switch a.kind {
	case rightOf:
		return max(0, to.Left-from.Right), sameRow(from, to) && to.Left >= from.Right-slackX
	case leftOf:
		return max(0, from.Left-to.Right), sameRow(from, to) && to.Right <= from.Left+slackX
	case below:
		return max(0, to.Top-from.Bottom), sameColumn(from, to) && to.Top >= from.Bottom-slackY
	case above:
		return max(0, from.Top-to.Bottom), sameColumn(from, to) && to.Bottom <= from.Top+slackY
	}
	return gap(from, to), sameRow(from, to) || gap(from, to) <= nearPixels
}

// titleBox is where the name of a row stands within it. Unless it was read
// from pixels, that is taken to be after one square for a check box or icon.
func titleBox(row *observe.Element) observe.Rect {
	if len(row.Words) > 0 {
		return wordBounds(row.Words, span{0, math.MaxInt32})
	}
	box := row.Bounds
	box.Left += min(firstLine(box).Height()*3/2, box.Width()/4)
	box.Right = box.Left + 1
	return box
}

func sameRow(a, b observe.Rect) bool {
	return 2*(min(a.Bottom, b.Bottom)-max(a.Top, b.Top)) > min(a.Height(), b.Height())
}

func sameColumn(a, b observe.Rect) bool {
	return 3*(min(a.Right, b.Right)-max(a.Left, b.Left)) > min(a.Width(), b.Width())
}

func apart(a, b int) int { return max(a-b, b-a) }

func gap(a, b observe.Rect) int {
	dx, dy := max(0, a.Left-b.Right, b.Left-a.Right), max(0, a.Top-b.Bottom, b.Top-a.Bottom)
	return int(math.Hypot(float64(dx), float64(dy)))
}

// peers lists what looks like the title of another entry in the anchor's list.
func (v *view) peers(a anchor) []*observe.Element {
	if a.element == nil || a.kind == inside {
		return nil
	}
	var peers []*observe.Element
	for _, e := range v.visible() {
		if e.ID == a.element.ID || e.Window != a.element.Window || e.Role != a.element.Role {
			continue
		}
		aligned := a.kind == near && min(apart(e.Bounds.Left, a.bounds.Left), apart(e.Bounds.Right, a.bounds.Right)) <= tiePixels
		if aligned || otherNumber(e.Name, a.element.Name) {
			peers = append(peers, e)
		}
	}
	return peers
}

// belongsElsewhere reports whether h is part of another entry than the anchor.
// An entry that lacks a button must not borrow its neighbour's.
func (v *view) belongsElsewhere(h hit, a anchor, peers []*observe.Element, sel *selector) bool {
	if h.element == nil || a.element == nil || h.element.ID == a.element.ID || sel.index > 0 ||
		h.element.Role.Item() || a.element.Role == observe.RoleColumnHeader || otherNumber(h.element.Name, a.element.Name) {
		return false
	}
	if mine, theirs := v.itemOf(a.element), v.itemOf(h.element); mine != nil && theirs != nil {
		return mine.ID != theirs.ID && !v.holds(mine, theirs)
	}
	distance, _ := v.beside(h, a)
	return slices.ContainsFunc(peers, func(peer *observe.Element) bool {
		if peer == h.element {
			return false
		}
		if a.kind == near {
			closer := gap(peer.Bounds, h.bounds) < distance
			switch theirRow, ownRow := sameRow(peer.Bounds, h.bounds), sameRow(a.bounds, h.bounds); {
			case theirRow != ownRow:
				return theirRow
			case ownRow:
				return closer
			}
			return closer && otherNumber(peer.Name, a.element.Name)
		}
		nearer, beside := v.beside(h, anchor{hit: v.hit(peer, a.rung), kind: a.kind})
		return beside && nearer < distance
	})
}

// itemOf returns the row or list entry that e is or lies in, or nil.
func (v *view) itemOf(e *observe.Element) *observe.Element {
	for _, outer := range append([]*observe.Element{e}, v.ancestors(e)...) {
		if outer.Role.Item() && outer.Role != observe.RoleCell {
			return outer
		}
	}
	return nil
}
