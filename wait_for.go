package saccade

import (
	"context"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/verify"
)

// WaitFor says what Client.WaitFor should wait for.
type WaitFor struct {
	Expect    string `json:"expect" jsonschema:"appears|gone|focused|checked|unchecked TARGET; value TARGET = \"text\"; value TARGET contains \"text\"; change; still; sleep MS"`
	TimeoutMS *int   `json:"timeout_ms,omitempty"`
}

// WaitFor waits until an expectation holds, and returns what changed
// meanwhile. If time runs out the error is Timeout.
func (c *Client) WaitFor(ctx context.Context, w WaitFor) (Result, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Result, error) {
		expect, err := w.expectation()
		if err != nil {
			return Result{}, err
		}
		timeout, err := timeoutOf(w.TimeoutMS)
		if err != nil {
			return Result{}, err
		}
		return c.finish(c.engine.runner.Wait(ctx, c.view(), expect, timeout))
	})
}

// plan makes a WaitFor an Action, so that it can be one of several steps.
func (w WaitFor) plan(Settings) (step.Step, error) {
	expect, err := w.expectation()
	if err != nil {
		return step.Step{}, err
	}
	return common{timeoutMS: w.TimeoutMS}.step(step.Step{Did: "waited for " + expect.String(), Passive: true, Send: step.Await(expect)})
}

func (w WaitFor) expectation() (verify.Expectation, error) {
	expect, err := verify.ParseExpectation(w.Expect)
	if err == nil && expect.IsZero() {
		err = fault.New(InvalidArgument, `give one, such as: appears button "OK"`, "expect is empty")
	}
	return expect, err
}
