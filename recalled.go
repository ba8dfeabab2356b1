package saccade

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/verify"
)

// Recalled is an Action whose targets were stored, as a step of a macro is.
// No model is asked for a target that is missing, unless Via names vlm: it
// would offer the next best thing.
type Recalled struct {
	Action
	// Templates, if set, adds pictures that only this action knows to the saved ones, which may be nil.
	Templates func(saved locate.Templates) locate.Templates
	// Bare refuses a point that now lies on a control, since it once lay on none.
	Bare bool
}

func (r Recalled) plan(s Settings) (step.Step, error) {
	planned, err := r.Action.plan(s)
	mayGuess := slices.Contains(planned.Via, locate.VLM)
	planned.Refit = func(ladder *locate.Ladder) {
		if !mayGuess {
			ladder.Model, ladder.Describers = nil, nil
		}
		if r.Templates != nil {
			ladder.Templates = r.Templates(ladder.Templates)
		}
	}
	if send := planned.Send; r.Bare {
		planned.Send = func(ctx context.Context, s *step.Stage) (verify.ReadBack, error) {
			for _, e := range s.Before.Elements {
				if e.Window == s.Match.Window.ID && e.ID != s.Match.Element.ID && s.Match.Point.In(e.Bounds) && e.Role.Control() {
					return nil, fault.New(Stale, "give the window its recorded size, or record the step again", "the recorded point lay on no control, and now lies on %s", e)
				}
			}
			return send(ctx, s)
		}
	}
	return planned, err
}
