package locate

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// templateHits finds every copy of the saved template that sel names. A bare
// name, or one given for something pressed or pictured, may be a template's.
func (s *search) templateHits(ctx context.Context, sel *selector, d demand) ([]hit, error) {
	store, asked := s.ladder.Templates, sel.role == wordTemplate
	plays, _ := playsRole(&observe.Element{Role: observe.RoleIcon}, sel)
	switch {
	case !d.via.allows(Template), !asked && (!plays || sel.role == wordText || store == nil || !store.Has(sel.name)):
		return nil, nil
	case store == nil:
		return nil, fault.New(fault.Unavailable, "call status to see what is missing", "templates are not set up")
	case !store.Has(sel.name):
		return nil, fault.New(fault.NotFound, "save it with the template tool", "there is no template %s", excerpt(sel.name))
	}
	s.try(Template)

	found, searched := s.templates[sel.name]
	if !searched {
		var err error
		if found, err = sight(ctx, store, s.scene.Frames(), nil, sel.name, observe.SourceTemplate); err != nil {
			return nil, err
		}
		for i := range found {
			found[i] = s.adopt(found[i])
		}
		if s.templates == nil {
			s.templates = map[string][]observe.Element{}
		}
		s.templates[sel.name] = found
	}
	hits := make([]hit, len(found))
	for i := range found {
		hits[i] = s.view.hit(&found[i], Template)
	}
	return hits, nil
}

// sight runs a finder over the frames, or over their part within area.
func sight(ctx context.Context, finder Finder, frames []observe.Frame, area *observe.Rect, name string, source observe.Source) ([]observe.Element, error) {
	var found []observe.Element
	for _, f := range frames {
		pixels := f.ToPixels(f.Monitor.Bounds)
		if area != nil {
			pixels = f.ToPixels(*area)
		}
		if pixels.Empty() {
			continue
		}
		sightings, err := finder.Find(ctx, f, pixels, name)
		if err != nil {
			return nil, err
		}
		for _, seen := range sightings {
			found = append(found, observe.Element{
				Role: observe.RoleImage, Name: name, Bounds: f.ToDesktop(seen.Box),
				Sources: []observe.Source{source}, Confidence: seen.Confidence,
			})
		}
	}
	return found, nil
}

// adopt gives a finding an id. A picture on a disabled control is disabled too.
func (s *search) adopt(e observe.Element) observe.Element {
	e = s.scene.Adopt(e)
	for _, under := range s.view.at(e.Bounds.Center()) {
		if under.Role.Control() {
			e.States |= under.States & observe.Disabled
		}
	}
	return e
}

// at lists the visible elements at p, smallest first.
func (v *view) at(p observe.Point) []*observe.Element {
	front, known := v.WindowAt(p)
	var found []*observe.Element
	for _, e := range v.visible() {
		if p.In(e.Bounds) && (!known || e.Window == "" || e.Window == front.ID) {
			found = append(found, e)
		}
	}
	slices.SortStableFunc(found, func(a, b *observe.Element) int { return a.Bounds.Area() - b.Bounds.Area() })
	return found
}
