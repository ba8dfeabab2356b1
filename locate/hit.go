package locate

import (
	"cmp"
	"slices"

	"saccade/observe"
)

// A hit is an element, a window or a point that answers to a selector.
type hit struct {
	element *observe.Element // nil for a window or a bare point
	window  observe.Window
	bounds  observe.Rect
	point   *observe.Point // set where the caller or a model chose it
	rung    Rung
	byRole  bool // no name was asked for, so one rung's evidence is as good as another's

	// For words within an element:
	span       span
	wanted     string
	occurrence int  // from 1
	unplaced   bool // only the tree can say where the words are

	// What ranks it, lower being better:
	tier     tier
	distance int  // from the anchors, in logical pixels
	far      bool // clearly farther than the nearest
	icon     bool // saved templates come before named icons
	standIn  bool
	grade    grade
	yields   bool // to a control of the same name
	trimmed  bool // a mnemonic or an ending was forgiven
}

func compareHits(a, b hit) int {
	return cmp.Or(
		cmp.Compare(a.tier, b.tier), falseFirst(a.far, b.far), cmp.Compare(a.farness(), b.farness()),
		cmp.Compare(a.rung.height(), b.rung.height()), falseFirst(a.icon, b.icon), falseFirst(a.standIn, b.standIn),
		cmp.Compare(a.grade, b.grade), falseFirst(a.yields, b.yields), falseFirst(a.trimmed, b.trimmed),
	)
}

// farness ignores the differences between hits that nearly tie.
func (h hit) farness() int {
	if h.far {
		return h.distance
	}
	return 0
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// leaders returns those of the ranked hits that are as good as the first.
func leaders(hits []hit) []hit {
	n := 1
	for n < len(hits) && compareHits(hits[0], hits[n]) == 0 {
		n++
	}
	return hits[:n]
}

// rank puts the best hits first, and equals in reading order. With an index it
// returns only that hit, if the foremost windows have so many.
func (v *view) rank(hits []hit, sel *selector) []hit {
	if sel.name != "" {
		hits = v.foldNested(hits)
		v.markYielding(hits, sel)
	}
	v.sortForReading(hits)
	if sel.index > 0 {
		front := slices.MinFunc(hits, func(a, b hit) int { return cmp.Compare(a.tier, b.tier) }).tier
		hits = slices.DeleteFunc(hits, func(h hit) bool { return h.tier != front || h.yields })
		if sel.index > len(hits) {
			return nil
		}
		return hits[sel.index-1 : sel.index]
	}
	markFar(hits, sel)
	slices.SortStableFunc(hits, compareHits)
	return hits
}

// foldNested keeps one of two hits that lie one in the other: the inner one,
// unless only the outer is a control.
func (v *view) foldNested(hits []hit) []hit {
	dropped := make([]bool, len(hits))
	for i, outer := range hits {
		for j, inner := range hits {
			a, b := outer.element, inner.element
			if a == nil || b == nil || dropped[i] || dropped[j] || b.Bounds.Share(a.Bounds) < 0.8 || !v.holds(a, b) {
				continue
			}
			switch {
			case a.Role == b.Role && a.Role.Control() && a.Bounds.Share(b.Bounds) < 0.5:
				// A folder within a folder of the same name is another thing.
			case outer.span == span{} && a.Role.Control() && !b.Role.Control():
				dropped[j] = true
			case inner.rung.height() > outer.rung.height() && !a.Role.Container():
				dropped[j] = true
			default:
				dropped[i] = true
			}
		}
	}
	var kept []hit
	for i, h := range hits {
		if !dropped[i] {
			kept = append(kept, h)
		}
	}
	return kept
}

// markYielding lets a control beat a heading, label or container in its window.
// That is safe only where the tree vouches that the other does nothing: text
// known from pixels may be a button, and so may text within a control.
func (v *view) markYielding(hits []hit, sel *selector) {
	if sel.role == wordText {
		return
	}
	if sel.role == "" {
		yieldToLabels(hits)
	}
	controlled := map[string]bool{}
	for _, h := range hits {
		if h.element != nil && h.element.Role.Control() {
			controlled[h.window.ID] = true
		}
	}
	for i, h := range hits {
		if e := h.element; e != nil && controlled[h.window.ID] && e.From(observe.SourceA11y) && !e.Role.Control() {
			hits[i].yields = !slices.ContainsFunc(v.ancestors(e), func(a *observe.Element) bool { return a.Role.Control() })
		}
	}
}

// yieldToLabels lets a label that is listed beside its control have their name.
// Pixels leave it listed where it may rather be a heading, a link or a button.
func yieldToLabels(hits []hit) {
	for i, h := range hits {
		if e := h.element; e != nil && !e.From(observe.SourceA11y) && e.Role.Control() && !e.Label.Empty() {
			hits[i].yields = slices.ContainsFunc(hits, func(label hit) bool { return label.element != e && label.bounds == e.Label })
		}
	}
}

// tiePixels is how much nearer to an anchor a hit must be to win.
const tiePixels = 6

func markFar(hits []hit, sel *selector) {
	nearest := slices.MinFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.tier, b.tier), falseFirst(a.yields, b.yields), cmp.Compare(a.distance, b.distance))
	}).distance
	tie := tiePixels
	if slices.ContainsFunc(sel.relations, func(r relation) bool { return r.kind == near }) {
		tie = max(tie, nearest/4)
	}
	for i := range hits {
		hits[i].far = hits[i].distance > nearest+tie
	}
}

// sortForReading orders hits by window, then line by line from the left.
func (v *view) sortForReading(hits []hit) {
	slices.SortStableFunc(hits, func(a, b hit) int {
		if a.window.ID != b.window.ID {
			return cmp.Compare(depth(v.Snapshot, a.window.ID), depth(v.Snapshot, b.window.ID))
		}
		return cmp.Compare(a.bounds.Top, b.bounds.Top)
	})
	for len(hits) > 0 {
		n := 1
		for n < len(hits) && hits[n].window.ID == hits[0].window.ID && sameRow(firstLine(hits[0].bounds), firstLine(hits[n].bounds)) {
			n++
		}
		slices.SortStableFunc(hits[:n], func(a, b hit) int { return cmp.Compare(a.bounds.Left, b.bounds.Left) })
		hits = hits[n:]
	}
}

// firstLine keeps a tall box from joining every row beside it into one.
func firstLine(r observe.Rect) observe.Rect {
	const tallestLine = 40
	r.Bottom = min(r.Bottom, r.Top+tallestLine)
	return r
}
