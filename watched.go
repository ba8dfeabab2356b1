package saccade

import (
	"context"

	"saccade/internal/step"
)

// Watched is an Action with someone looking on, also as one of several steps.
// The functions run while no other action can, so they may look but not act.
type Watched struct {
	Action
	// Before, if set, runs first. After an error from it nothing else does.
	Before func(ctx context.Context) error
	// After, if set, learns the outcome. The result has no Observation yet.
	After func(ctx context.Context, result Result, err error)
}

func (w Watched) plan(s Settings) (step.Step, error) {
	planned, err := w.Action.plan(s)
	inner := planned.Around
	planned.Around = func(ctx context.Context, run func() (Result, error)) (result Result, err error) {
		if w.Before != nil {
			if err := w.Before(ctx); err != nil {
				return result, err
			}
		}
		if inner == nil {
			result, err = run()
		} else {
			result, err = inner(ctx, run)
		}
		if w.After != nil {
			w.After(ctx, result, halted(ctx, err))
		}
		return result, err
	}
	return planned, err
}

// Check returns the error that Do would for the action's fields alone.
func Check(action Action, s Settings) error {
	_, err := action.plan(s)
	return err
}
