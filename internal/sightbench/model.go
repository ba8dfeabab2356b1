package sightbench

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// A pictured is a frozen scene with the pixels that a model is shown.
type pictured struct {
	frozen
	frame observe.Frame
}

func (p pictured) Frames() []observe.Frame { return []observe.Frame{p.frame} }

func (p pictured) Adopt(e observe.Element) observe.Element {
	e.Spot = e.Bounds.Center()
	w, _ := p.snapshot.WindowAt(e.Spot)
	e.ID, e.Window = "e0", w.ID
	return e
}

// A witness keeps a model's last answer.
type witness struct {
	locate.Model
	answer locate.Answer
	err    error
}

func (w *witness) Locate(ctx context.Context, q locate.Question) (locate.Answer, error) {
	w.answer, w.err = w.Model.Locate(ctx, q)
	return w.answer, w.err
}

// Ask puts to a model the shot's targets that the other rungs do not find in snapshot.
// It scores the answers as they come, and as the ladder leaves them.
func (s *Shot) Ask(ctx context.Context, snapshot *observe.Snapshot, respondent Respondent) (raw, checked Score, err error) {
	desktop, err := s.still()
	if err != nil {
		return raw, checked, err
	}
	locally := finderIn(ctx, snapshot)
	left := slices.DeleteFunc(s.targets(), func(t target) bool {
		_, _, err := locally(t.query)
		return !fault.Is(err, fault.NotFound)
	})

	asked := new(witness)
	find := finderOn(ctx, &locate.Ladder{Model: asked}, pictured{frozen{snapshot: snapshot}, desktop.frame}, snapshot)
	answers := map[string]witness{}
	checked, err = s.score(left, snapshot, func(query string) (locate.Match, *observe.Snapshot, error) {
		meant := left[slices.IndexFunc(left, func(t target) bool { return t.query == query })].fact
		*asked = witness{Model: respondent(s, meant), err: fault.New(fault.NotFound, "", "the model was not asked")}
		defer func() { answers[query] = *asked }()
		return find(query)
	})
	if err != nil {
		return raw, checked, err
	}
	raw, err = s.score(left, snapshot, func(query string) (locate.Match, *observe.Snapshot, error) {
		said := answers[query]
		e, _ := snapshot.Element(said.answer.ID)
		return locate.Match{Element: e, Bounds: said.answer.Bounds, Point: said.answer.Bounds.Center()}, snapshot, said.err
	})
	return raw, checked, err
}
