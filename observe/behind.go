package observe

import "slices"

// recallHidden keeps, as Covered, what a window without a tree showed where others now lie. It is not known to be gone.
func (f *fusion) recallHidden(layers []*layer) {
	front := make([]Window, 0, len(layers))
	for _, l := range layers {
		was := f.windows[l.window.ID]
		if was != nil && l.fused == nil && l.window.ID != "" && !l.masked && !l.window.Hidden && was.window.Bounds == l.window.Bounds &&
			!slices.ContainsFunc(l.treeParts(), func(p *part) bool { return p.fromTree() && !p.Role.Container() }) {
			l.recall(was.elements, coversOf(l.window.Bounds, front))
		}
		front = append(front, l.window)
	}
}

func (l *layer) recall(before []Element, covers []cover) {
	var hidden []*part
	for _, e := range before {
		// A text at the edge of a window in front is not read either.
		reach := e.Bounds
		reach.Left, reach.Right = reach.Left-reach.Height()*2/3, reach.Right+reach.Height()*2/3
		at := slices.IndexFunc(covers, func(c cover) bool { return c.extent.Overlaps(reach) })
		if e.Key != "" || at < 0 || slices.ContainsFunc(l.parts, func(p *part) bool { return !p.fromTree() && (p.succeeds(e) || p.isMoved(e, before)) }) {
			continue
		}
		e.ID, e.Parent, e.States, e.CoveredBy = "", "", e.States|Covered, covers[at].id
		hidden = append(hidden, &part{Element: e, whole: e.Bounds})
	}
	l.parts = append(l.parts, hidden...)
}

// succeeds reports whether p is what now shows of e, or in its place.
func (p *part) succeeds(e Element) bool {
	return p.Role == RoleGrid && e.Role == RoleGrid || p.Role != RoleGrid && p.Bounds.Overlaps(e.Bounds) && (alike(p.Name, e.Name) || e.Bounds.Share(p.Bounds) >= inside)
}

// isMoved reports whether p is a namesake of e in a place where there was none.
func (p *part) isMoved(e Element, before []Element) bool {
	return e.Name != "" && p.Role == e.Role && p.Name == e.Name &&
		!slices.ContainsFunc(before, func(old Element) bool { return old.Name == p.Name && old.Bounds.Overlaps(p.Bounds) })
}
