package saccade

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/step"
	"saccade/observe"
)

// brakes are what can halt an Engine from outside it.
type brakes struct {
	stop guard.Stop
	// questions is set on the host desktop, where an agent could answer one itself.
	questions *guard.Tickets
	failsafe  bool
	// handsOff, if set, is the desktop's own reason to take no input.
	handsOff func() error
}

func brakesOf(s Settings) *brakes {
	b := &brakes{stop: guard.StopIn(s.State.Path())}
	if s.Desktop.OnHost() {
		b.questions, b.failsafe = new(guard.Questions(s.State.Path())), !s.Policy.NoFailsafe
	}
	return b
}

func (b *brakes) err() error {
	err := b.stop.Err()
	if err == nil && b.handsOff != nil {
		err = b.handsOff()
	}
	if err != nil || b.questions == nil {
		return err
	}
	return b.questions.Err()
}

// before returns a gate that asks the brakes, and then next if there is one.
func (b *brakes) before(next act.Gate) act.Gate {
	return func(ctx context.Context) error {
		if err := b.err(); err != nil || next == nil {
			return err
		}
		return next(ctx)
	}
}

// heed returns the context of an action, which a stop ends. The gate refuses
// the next event; this also ends waits, and lets go of what is held, for as
// long as anything is.
func (e *Engine) heed(ctx context.Context) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if e.brakes != nil {
		action := e.actions.Add(1)
		e.checkCorner(ctx)
		e.calls.Go(func() {
			ticker := time.NewTicker(guard.Heed)
			defer ticker.Stop()
			for range ticker.C {
				holding := len(e.runner.Hands.Held()) > 0
				if e.life.Err() != nil || ctx.Err() != nil && (!holding || e.actions.Load() != action) {
					return
				}
				e.checkCorner(e.life)
				err := e.brakes.err()
				if fault.Is(err, Stopped) {
					cancel(err)
				}
				// A held key repeats, and could answer a question.
				if err != nil && holding {
					_ = e.runner.Hands.ReleaseAll(e.life) // tried again at the next tick
				}
			}
		})
	}
	return ctx, func() { cancel(nil) }
}

// checkCorner stops everything if a person has put the pointer in the top left corner.
func (e *Engine) checkCorner(ctx context.Context) {
	leash, ok := e.runner.Pointer.(*step.Leash)
	if !ok || !e.brakes.failsafe {
		return
	}
	at, taken := leash.Taken(ctx)
	if !taken {
		return
	}
	var monitors []observe.Monitor
	e.runner.Observer.View(func(frames []observe.Frame) {
		for _, f := range frames {
			monitors = append(monitors, f.Monitor)
		}
	})
	if monitors == nil {
		if snap, err := e.runner.Verifier.Look(ctx, observe.Options{Level: observe.Minimal}); err == nil {
			monitors = snap.Screen.Monitors
		}
	}
	if inCorner(at, monitors) {
		_ = e.brakes.stop.Engage("the fail-safe", "the pointer was in the top left corner") // binds this process even if it fails
	}
}

// inCorner reports whether the pointer can go neither up nor left.
func inCorner(at observe.Point, monitors []observe.Monitor) bool {
	onScreen := func(dx, dy int) bool {
		return slices.ContainsFunc(monitors, func(m observe.Monitor) bool { return observe.Point{X: at.X + dx, Y: at.Y + dy}.In(m.Bounds) })
	}
	return onScreen(0, 0) && !onScreen(-1, 0) && !onScreen(0, -1)
}

// halted returns err, or the stop that ended ctx and so caused it.
func halted(ctx context.Context, err error) error {
	cause := context.Cause(ctx)
	if err == nil || !fault.Is(cause, Stopped) {
		return err
	}
	failure := fault.From(err)
	if failure.Code == Stopped {
		failure.Hint = fault.From(cause).Hint
		return failure
	}
	stopped := fault.From(cause)
	stopped.InputSent = failure.InputSent
	return stopped
}
