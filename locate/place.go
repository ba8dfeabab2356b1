package locate

import (
	"context"

	"saccade/internal/fault"
	"saccade/observe"
)

// maxPlaced bounds how many matches have their words placed by the tree, which
// costs a round trip each. The others get their element's box.
const maxPlaced = 20

// match works out where a hit is.
func (s *search) match(ctx context.Context, h hit, askTree bool) (Match, error) {
	m := Match{Window: h.window, Bounds: h.bounds, Rung: h.rung, Point: h.bounds.Center()}
	if h.element != nil {
		m.Element = *h.element
	}
	switch e := h.element; {
	case h.point != nil:
		m.Point = *h.point
	case e == nil:
		m.Point = s.view.clearPoint(h.window)
	case h.bounds == e.Bounds && e.Spot.In(e.Bounds):
		m.Point = e.Spot
	}
	if !h.unplaced || !askTree || !m.Visible() {
		return m, nil
	}

	box, err := s.scene.TextBounds(ctx, m.Element, h.span.start, h.span.end)
	switch shown := box.Intersect(m.Element.Bounds); {
	case err == nil && !shown.Empty():
		m.Bounds, m.Point = shown, shown.Center()
	case err == nil && !box.Empty():
		m.Element.States |= observe.Offscreen
		m.Element.View = m.Element.Bounds
		m.Bounds, m.Point = box, box.Center()
	case ctx.Err() != nil:
		return Match{}, fault.From(ctx.Err())
	case !s.query.Loose && (m.Element.Role.Field() || !m.Element.Role.Control()):
		// Anywhere on a button will do, but the middle of a text is another word.
		return Match{}, fault.New(fault.NotFound, `try again with via ["ocr"]`,
			"%s holds %s but does not say where", m.Element.ID, excerpt(h.wanted))
	}
	return m, nil
}

// aimAtLabels moves hits from check boxes and radio buttons that only pixels show to the texts after
// them. A click there ticks the box if the text is its label, and leaves it alone if that is a row of a list.
func aimAtLabels(hits []hit) {
	for i, h := range hits {
		e := h.element
		if e == nil || e.From(observe.SourceA11y) || !precedesLabel(e) {
			continue
		}
		// The end of a label may be a link, as in "I accept the terms".
		start := observe.Point{X: e.Label.Left + min(e.Label.Width(), e.Label.Height())/2, Y: e.Label.Center().Y}
		hits[i].bounds, hits[i].point = e.Label, &start
	}
}

func precedesLabel(e *observe.Element) bool {
	return (e.Role == observe.RoleCheckbox || e.Role == observe.RoleRadio) && !e.Label.Empty() && e.Label.Left >= e.Bounds.Right
}

// placeWords narrows hits to their words, where the tree can place them, so
// that relations can tell them apart.
func (s *search) placeWords(ctx context.Context, hits []hit) {
	for i, h := range hits[:min(len(hits), maxPlaced)] {
		if m, err := s.match(ctx, h, true); h.unplaced && err == nil {
			hits[i].bounds = m.Bounds
		}
	}
}

// point resolves an alternative that starts with "@".
func (s *search) point(ctx context.Context, alt alternative) ([]hit, error) {
	if err := s.look(ctx, observe.Options{Level: observe.Normal}); err != nil {
		return nil, err
	}
	if !s.try(Coordinate) {
		return nil, fault.New(fault.NotFound, `add "coordinate" to via`, "%s needs the coordinate rung", alt)
	}
	if alt.selector != nil {
		return s.pointWithin(ctx, alt)
	}
	at := observe.Point{X: int(alt.point.x.value), Y: int(alt.point.y.value)}
	if alt.point.frame != "" {
		var err error
		if at, err = s.scene.PicturePoint(alt.point.frame, at.X, at.Y); err != nil {
			return nil, err
		}
	}
	window, _ := s.view.WindowAt(at)
	return []hit{{window: window, bounds: observe.RectAt(at.X, at.Y, 1, 1), point: &at, rung: Coordinate}}, nil
}

func (s *search) pointWithin(ctx context.Context, alt alternative) ([]hit, error) {
	hits, err := s.climb(ctx, alt.selector, demand{})
	if err != nil {
		return nil, err
	}
	if best := leaders(hits); len(best) > 1 {
		return nil, s.view.ambiguous(alt.selector.String(), best)
	}
	m, err := s.match(ctx, hits[0], true)
	if err != nil {
		return nil, err
	}
	h, box := hits[0], m.Bounds
	at := box.Origin().Add(observe.Point{X: alt.point.x.offset(box.Width()), Y: alt.point.y.offset(box.Height())})
	if !at.In(box) && m.Visible() {
		return nil, fault.New(fault.InvalidArgument, "give percentages, as in @90%,50%",
			"%s lies outside its box of %dx%d", alt, box.Width(), box.Height())
	}
	if h.element != nil {
		h.element = &m.Element
	}
	h.bounds, h.point, h.rung, h.unplaced = box, &at, Coordinate, false
	return []hit{h}, nil
}

// offset returns c in pixels along a side of the given size. 100% is its last pixel.
func (c coordinate) offset(size int) int {
	if c.percent {
		return min(int(c.value*float64(size)/100), size-1)
	}
	return int(c.value)
}
