package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// lastLookTime bounds the look that closes a batch, which a cancelled one gets too.
const lastLookTime = 5 * time.Second

// RunAll runs steps until one fails or is a mismatch, or someone moves the
// mouse. Also with an error it returns the result of each step that finished
// and, if the desktop could still be seen, a whole with a Snapshot.
func (r *Runner) RunAll(ctx context.Context, view Viewpoint, steps []Step) (whole verify.Result, each []verify.Result, err error) {
	began := time.Now()
	base, err := r.Verifier.Look(ctx, observe.Options{})
	if err != nil {
		return whole, nil, err
	}
	watch := r.Verifier.Watch(base, verify.Subject{})
	defer watch.Close()

	each, err = r.runEach(ctx, view, steps)
	verdict := overall(each)
	if err != nil || verdict == verify.Mismatch {
		_ = r.LetGo(ctx) // the step's failure is the one to report
	}
	if err != nil {
		verdict = verify.Unknown
	}

	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLookTime)
	defer cancel()
	if snap, lookErr := r.Verifier.Look(last, observe.Options{}); lookErr == nil {
		whole = watch.Report(verdict, "", snap)
	} else {
		whole = verify.Result{Verdict: verify.Unknown, Note: "the desktop could not be seen afterwards"}
	}
	whole.Did, whole.WaitedMS = fmt.Sprintf("ran %d of %d steps", len(each), len(steps)), time.Since(began).Milliseconds()
	return whole, each, err
}

func (r *Runner) runEach(ctx context.Context, view Viewpoint, steps []Step) (each []verify.Result, err error) {
	leash, leashed := r.Pointer.(*Leash)
	if leashed {
		var end func()
		ctx, end = leash.guard(ctx)
		defer end()
	}
	sent := false
	for i, step := range steps {
		var result verify.Result
		if leashed {
			err = leash.check(ctx)
		}
		if err == nil {
			result, err = r.Run(ctx, view, step)
		}
		if err != nil {
			failure := fault.From(err)
			sent = sent || failure.InputSent
			if cause := context.Cause(ctx); fault.Is(cause, fault.Stopped) {
				failure = fault.From(cause)
			}
			failure.Message, failure.InputSent = fmt.Sprintf("step %d: %s", i+1, failure.Message), sent
			return each, failure
		}
		sent, result.Aims = sent || !step.Passive, nil // they may hold whole frames
		if each = append(each, result); result.Verdict == verify.Mismatch {
			break
		}
	}
	return each, nil
}

// overall claims for a batch no more than its least certain step allows.
func overall(each []verify.Result) verify.Verdict {
	some := func(verdicts ...verify.Verdict) bool {
		return slices.ContainsFunc(each, func(r verify.Result) bool { return slices.Contains(verdicts, r.Verdict) })
	}
	switch {
	case some(verify.Mismatch):
		return verify.Mismatch
	case some(verify.Unknown):
		return verify.Unknown
	case !some(verify.Changed, verify.NoChange):
		return verify.Confirmed
	case some(verify.Changed, verify.Confirmed):
		return verify.Changed
	}
	return verify.NoChange
}

// Await returns the Sender of a step that only waits.
func Await(expect verify.Expectation) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		result, err := s.wait(ctx, s.View, expect, s.Step.Timeout)
		s.verdict = &result
		return nil, err
	}
}
