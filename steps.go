package saccade

import (
	"context"
	"fmt"

	"saccade/internal/fault"
	"saccade/internal/step"
)

// MaxSteps is the most actions in one call of RunSteps.
const MaxSteps = 100

// A Run is what RunSteps did. Its Diff spans all the steps, and its Verdict is
// confirmed only if each one's is.
type Run struct {
	Result
	// Steps holds a result for each step that finished, without an Observation.
	Steps []Result
}

// RunSteps checks all the actions, and then does them in order while no other
// action can run. It stops after a mismatch, at an error, and with the code
// Stopped when someone moves the mouse on a desktop that reveals that. Once the
// first has begun, the Run is filled in also when there is an error.
func (c *Client) RunSteps(ctx context.Context, actions ...Action) (run Run, err error) {
	if len(actions) == 0 || len(actions) > MaxSteps {
		return run, fault.New(InvalidArgument, "split a longer list into several calls", "there must be from 1 to %d steps, not %d", MaxSteps, len(actions))
	}
	planned := make([]step.Step, len(actions))
	for i, action := range actions {
		if planned[i], err = action.plan(c.engine.settings); err != nil {
			failure := fault.From(err)
			failure.Message = fmt.Sprintf("step %d: %s", i+1, failure.Message)
			return run, failure
		}
	}
	return acting(ctx, c.engine, planned[0].Timeout, func(ctx context.Context) (Run, error) {
		whole, each, err := c.engine.runner.RunAll(ctx, c.view(), planned)
		if whole.Snapshot != nil {
			whole, _ = c.finish(whole, nil) // fails only if given an error
		}
		return Run{Result: whole, Steps: each}, err
	})
}
