package locate

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

// A Model points at what a description means. Its answers are not trusted: the
// Ladder checks each against the screen.
type Model interface {
	// Locate asks once. It returns a not_found error if the model sees no such thing.
	Locate(ctx context.Context, q Question) (Answer, error)
}

// A Question is what a Model is asked.
type Question struct {
	Description string
	// Frames are copies, which stay as they are however long the answer takes.
	Frames []observe.Frame
	// Area is the part of the desktop to search.
	Area observe.Rect
	// Candidates lists the known elements there, the likeliest first.
	Candidates []observe.Element
}

// An Answer is a Model's guess.
type Answer struct {
	// ID is that of the chosen candidate. If it is empty, Bounds is the guess.
	ID     string
	Bounds observe.Rect
}

// modelConfidence is given to what only a model vouches for.
const modelConfidence = 0.5

// An inquiry is one description put to the slow finders.
type inquiry struct {
	Question
	sel     *selector
	anchors []anchor
}

// askModels puts the first alternative that describes something to the
// detectors, then to the model. It returns nothing if none was asked.
func (s *search) askModels(ctx context.Context, alternatives []alternative) ([]hit, error) {
	detect, ask := len(s.ladder.Describers) > 0 && s.via.allows(Template), s.ladder.Model != nil && s.via.allows(VLM)
	i := slices.IndexFunc(alternatives, func(a alternative) bool { return describes(a.selector) })
	if i < 0 || !detect && !ask {
		return nil, nil
	}
	q, err := s.inquire(ctx, alternatives[i].selector)
	if fault.Is(err, fault.NotFound) {
		return nil, nil // the anchor is missing, as the local rungs have said
	} else if err != nil {
		return nil, err
	}
	if detect {
		s.try(Template)
		if hits, err := s.detect(ctx, q); len(hits) > 0 || err != nil && (!ask || !fault.Is(err, fault.NotFound)) {
			return hits, err
		}
	}
	if !ask {
		return nil, nil
	}
	s.try(VLM)
	answer, err := s.ladder.Model.Locate(ctx, q.Question)
	if err != nil {
		return nil, err
	}
	guess := observe.Element{
		Role: observe.RoleImage, Name: q.sel.name, Bounds: answer.Bounds,
		Sources: []observe.Source{observe.SourceVLM}, Confidence: modelConfidence,
	}
	if answer.ID != "" {
		chosen := slices.IndexFunc(q.Candidates, func(e observe.Element) bool { return e.ID == answer.ID })
		if chosen < 0 {
			return nil, rejected("it is none of the candidates")
		}
		guess = q.Candidates[chosen]
	}
	return s.confirm(ctx, q, []observe.Element{guess}, VLM)
}

// describes reports whether sel is something that a model could point at.
func describes(sel *selector) bool {
	exact := sel.role == wordTemplate || sel.role == wordCell || len(windowKinds[sel.role]) > 0
	return sel.name != "" && sel.index == 0 && !exact && newWildcard(newLabel(sel.name)) == nil
}

func (s *search) inquire(ctx context.Context, sel *selector) (inquiry, error) {
	// Text that was read can refute an answer, so read it all. The pixels must
	// be this look's, so it is one that has not been asked for yet.
	var desktop observe.Rect
	for _, monitor := range s.view.Screen.Monitors {
		desktop = desktop.Union(monitor.Bounds)
	}
	if err := s.look(ctx, observe.Options{Level: observe.Full, Recheck: observe.RectAt(desktop.Left, desktop.Top, 1, 1)}); err != nil {
		return inquiry{}, err
	}
	q := inquiry{Question: Question{Description: sel.name, Area: desktop}, sel: sel}
	for _, f := range s.scene.Frames() {
		if f.Pixels != nil {
			pixels := *f.Pixels
			pixels.Pix = bytes.Clone(pixels.Pix)
			f.Pixels = &pixels
			q.Frames = append(q.Frames, f)
		}
	}
	var err error
	if q.anchors, err = s.anchors(ctx, sel, demand{}); err != nil {
		return inquiry{}, err
	}
	if sel.role != "" {
		q.Description += " " + sel.role
	}
	for _, r := range sel.relations {
		if r.kind != inside && r.anchor.name != "" {
			q.Description += " " + strings.ReplaceAll(string(r.kind), "_", " ") + " " + observe.Quote(r.anchor.name)
		}
	}
	for _, a := range q.anchors {
		if a.kind == inside && !a.bounds.Empty() {
			q.Area = q.Area.Intersect(a.bounds)
		}
	}

	var offered []hit
	for _, e := range s.view.visible() {
		if h := s.view.hit(e, VLM); !e.Role.Container() && h.tier != tooltipTier && e.Bounds.Overlaps(q.Area) {
			h.yields = e.Role == observe.RoleText
			offered = append(offered, h)
		}
	}
	offered = s.view.related(offered, sel, q.anchors)
	slices.SortStableFunc(offered, compareHits)
	for _, h := range offered {
		q.Candidates = append(q.Candidates, *h.element)
	}
	return q, nil
}

func (s *search) detect(ctx context.Context, q inquiry) ([]hit, error) {
	for _, finder := range s.ladder.Describers {
		found, err := sight(ctx, finder, q.Frames, &q.Area, q.sel.name, observe.SourceIcon)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			return s.confirm(ctx, q, found, Template)
		}
	}
	return nil, nil
}
