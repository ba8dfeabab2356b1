package saccade

import (
	"context"
	"time"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// defaultTimeout bounds locating, and again verifying, where TimeoutMS is nil.
const defaultTimeout = 5 * time.Second

// A Result is what an action did: a Verdict, and a Diff of the screen.
type Result = verify.Result

// An Action is something for Client.Do to do, such as a Click.
//
// Actions share some fields. Target says what to act on, and Via which rungs
// may find it. Expect is a condition that should follow. TimeoutMS bounds the
// wait for other actions to end, then for the target, and again for the effect.
type Action interface {
	// plan checks the action's fields and returns its step.
	plan(Settings) (step.Step, error)
}

// Do waits until the action's target is unique, visible, still, enabled and
// not covered, sends the input once, and reports what followed. After an
// error, Error.InputSent says whether repeating the call is safe.
func (c *Client) Do(ctx context.Context, action Action) (Result, error) {
	planned, err := action.plan(c.engine.settings)
	if err != nil {
		return Result{}, fault.From(err)
	}
	return acting(ctx, c.engine, planned.Timeout, func(ctx context.Context) (Result, error) {
		return c.finish(c.engine.runner.Run(ctx, c.view(), planned))
	})
}

// finish publishes the look that a result rests on.
func (c *Client) finish(result Result, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	if result.Diff.Empty() {
		result.Diff = observe.Compare(&observe.Snapshot{}, &observe.Snapshot{}) // lists, not nulls
	}
	c.tellDiff(result.Diff)
	// The action is done, so it is reported even if its look can get no id.
	if published, err := c.publish(result.Snapshot); err == nil {
		result.Snapshot, result.Observation = published, published.ID
	}
	return result, nil
}

// common holds the fields that actions share.
type common struct {
	target    string
	via       []string
	expect    string
	timeoutMS *int
}

// step checks the fields and fills them into s.
func (c common) step(s step.Step) (_ step.Step, err error) {
	if c.target != "" {
		if s.Target, err = locate.Parse(c.target); err != nil {
			return s, err
		}
	}
	if s.Via, err = locate.ParseRungs(c.via); err != nil {
		return s, err
	}
	if s.Expect, err = verify.ParseExpectation(c.expect); err != nil {
		return s, err
	}
	s.Timeout, err = timeoutOf(c.timeoutMS)
	return s, err
}

func timeoutOf(ms *int) (time.Duration, error) {
	if ms == nil {
		return defaultTimeout, nil
	}
	if *ms < 0 || int64(*ms) > verify.MaxWait.Milliseconds() {
		return 0, fault.New(InvalidArgument, "give milliseconds, or leave it out", "timeout_ms must be from 0 to %d", verify.MaxWait.Milliseconds())
	}
	return milliseconds(*ms), nil
}
