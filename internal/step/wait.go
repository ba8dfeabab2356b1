package step

import (
	"context"
	"time"

	"saccade/observe"
	"saccade/verify"
)

// Wait waits for an expectation without sending anything.
func (r *Runner) Wait(ctx context.Context, view Viewpoint, expect verify.Expectation, timeout time.Duration) (verify.Result, error) {
	defer (&Stage{Runner: r, View: view}).showEnd(ctx)
	return r.wait(ctx, view, expect, timeout)
}

func (r *Runner) wait(ctx context.Context, view Viewpoint, expect verify.Expectation, timeout time.Duration) (verify.Result, error) {
	base, err := r.Verifier.Look(ctx, observe.Options{})
	if err != nil {
		return verify.Result{}, err
	}
	watch := r.Verifier.Watch(base, verify.Subject{})
	defer watch.Close()
	result, err := watch.Await(ctx, time.Now().Add(timeout), expect, r.Search(view))
	result.Did = "waited for " + expect.String()
	return result, err
}
