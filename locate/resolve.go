package locate

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

// A demand says how a selector is being used.
type demand struct {
	via    rungFilter
	loose  bool
	unseen bool // covered and scrolled-out elements count too
	main   bool // it is the target itself, not an anchor
	scope  bool // it follows "in"
	// within holds the scopes of the selector that this one is an anchor of.
	within []anchor
}

// resolve returns the ranked hits of sel in the latest look. Without any, it
// returns an error.
func (s *search) resolve(ctx context.Context, sel *selector, d demand) ([]hit, error) {
	anchors, err := s.anchors(ctx, sel, d)
	if err != nil {
		return nil, err
	}
	w := newWanted(sel)
	keep := func(hits []hit) []hit {
		if sel.directed() {
			s.placeWords(ctx, hits)
		}
		hits = s.view.related(hits, sel, slices.Concat(anchors, d.within))
		if !d.loose && sel.id == "" && sel.role != string(observe.RoleTooltip) {
			hits = slices.DeleteFunc(hits, func(h hit) bool { return h.tier == tooltipTier })
		}
		return hits
	}

	var hits []hit
	if sel.id != "" {
		hits, err = s.byID(sel.id, d)
		hits = keep(hits)
	} else {
		hits, err = s.byName(ctx, w, d, anchors, keep)
	}
	if err != nil {
		return nil, err
	}
	if len(hits) == 0 {
		return nil, s.view.notFound(w)
	}
	if ranked := s.view.rank(slices.Clone(hits), sel); len(ranked) > 0 {
		return ranked, nil
	}
	return nil, s.view.tooFew(sel, hits)
}

func (s *search) byID(id string, d demand) ([]hit, error) {
	if w, found := s.view.Window(id); found {
		return []hit{windowHit(w, d.via)}, nil
	}
	if e := s.view.byID[id]; e != nil {
		rung, known := d.via.knowing(e)
		if !known {
			return nil, fault.New(fault.NotFound, "leave out via", "%s is not known to the rungs allowed", id)
		}
		return []hit{s.view.hit(e, rung)}, nil
	}
	const hint = "observe again, or name the target"
	switch was, issued := s.scene.Retired(id); {
	case !issued:
		return nil, fault.New(fault.NotFound, hint, "nothing on this desktop has had the id %s", id)
	case was == "":
		return nil, fault.New(fault.Stale, hint, "%s is no longer on screen", id)
	default:
		return nil, fault.New(fault.Stale, hint, "%s is no longer on screen; it was %s", id, strings.TrimPrefix(was, id+" "))
	}
}

// byName tries whole labels down the local rungs, then partial ones.
func (s *search) byName(ctx context.Context, w wanted, d demand, anchors []anchor, keep func([]hit) []hit) ([]hit, error) {
	if w.role == wordTemplate {
		hits, err := s.templateHits(ctx, w.selector, d)
		return keep(hits), err
	}
	if d.main {
		s.try(A11y)
		s.try(OCR)
		s.try(Template)
	}
	v, pool := s.view, s.view.pool(w.selector, d)
	if w.role == wordCell {
		if hits, err := s.cellHits(ctx, w.name, pool, anchors, d.via); err != nil || len(hits) > 0 {
			return keep(hits), err
		}
	}

	matching := func(match matcher, partial bool) []hit {
		hits := keep(v.elementHits(pool, w, d.via, match))
		if w.role == wordRow && w.name != "" && len(hits) == 0 {
			hits = keep(v.rowHits(pool, w, d.via, match))
		}
		if d.scope && w.role == "" {
			hits = preferHolders(hits)
		}
		byTitle := w.role == "" && (d.scope || d.loose) && (len(hits) == 0 || d.scope && !holder(hits[0]))
		if byTitle || len(windowKinds[w.role]) > 0 {
			if windows := keep(v.windowHits(w, d, partial)); len(windows) > 0 {
				return windows
			}
		}
		return hits
	}
	hits := matching(v.whole(w), false)
	if w.name == "" {
		return hits, nil
	}
	if !slices.ContainsFunc(hits, func(h hit) bool { return !h.icon }) {
		saved, err := s.templateHits(ctx, w.selector, d)
		if err != nil {
			return nil, err
		}
		hits = append(hits, keep(saved)...)
	}
	if len(hits) == 0 && w.role == string(observe.RoleLink) {
		hits = matching(v.inlineLinks(w), false)
	}
	if len(hits) == 0 {
		hits = matching(v.wrapped(w), false)
	}
	words := d.loose || w.role == wordText
	if len(hits) == 0 && (words || w.wildcard != nil) {
		hits = matching(v.partial(w, words), true)
	}
	if len(hits) == 0 && words {
		hits = matching(v.acrossLines(w), true)
	}
	if d.main && (w.role == "" || w.role == wordText) {
		aimAtLabels(hits)
	}
	return hits, nil
}

// pool lists the elements that sel may match. A covered element still has its
// place in a count or a row, or a popup would shift the target to its neighbour.
func (v *view) pool(sel *selector, d demand) []*observe.Element {
	switch {
	case d.unseen && sel.index == 0:
		return v.all
	case sel.index == 0 && !sel.directed():
		return v.visible()
	}
	return slices.DeleteFunc(slices.Clone(v.all), func(e *observe.Element) bool { return e.States.Has(observe.Offscreen) })
}

func holder(h hit) bool { return h.element.Role.Container() || h.element.Role.Item() }

// preferHolders reads `in "Options"` as the group, not the button that opened it.
func preferHolders(hits []hit) []hit {
	if !slices.ContainsFunc(hits, holder) {
		return hits
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return !holder(h) })
}

// rowHits finds rows by the name of something in them.
func (v *view) rowHits(pool []*observe.Element, w wanted, via rungFilter, match matcher) []hit {
	w.selector = &selector{name: w.name}
	var rows []hit
	for _, h := range v.elementHits(pool, w, via, match) {
		row := v.itemOf(h.element)
		if row != nil && !slices.ContainsFunc(rows, func(r hit) bool { return r.element == row }) {
			found := v.hit(row, h.rung)
			found.grade = h.grade
			rows = append(rows, found)
		}
	}
	return rows
}

var addressPattern = regexp.MustCompile(`^[A-Z]{1,3}[1-9][0-9]{0,6}$`)

// cellHits finds the cell at an address in every grid within the scopes.
func (s *search) cellHits(ctx context.Context, name string, pool []*observe.Element, anchors []anchor, via rungFilter) ([]hit, error) {
	address := strings.ToUpper(name)
	if !addressPattern.MatchString(address) {
		return nil, nil
	}
	v := s.view
	var hits []hit
	for _, grid := range pool {
		outside := func(a anchor) bool {
			return a.kind == inside && a.element != grid && !v.inScope(v.hit(grid, A11y), a.hit)
		}
		rung, allowed := via.knowing(grid)
		if grid.Role != observe.RoleGrid || !allowed || slices.ContainsFunc(anchors, outside) {
			continue
		}
		if i := slices.IndexFunc(v.all, func(e *observe.Element) bool { return e.Cell == address && v.holds(grid, e) }); i >= 0 {
			hits = append(hits, v.hit(v.all[i], rung))
			continue
		}
		cell, err := s.scene.Cell(ctx, *grid, address)
		if fault.Is(err, fault.NotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		cell.Parent, cell.Window = grid.ID, grid.Window
		hits = append(hits, v.hit(&cell, rung))
	}
	return hits, nil
}
