package saccade

import (
	"context"
	"time"

	"saccade/internal/fault"
)

// minTurnWait is what even a caller who would not wait gives a free Lock to answer.
const minTurnWait = 250 * time.Millisecond

// acting is call for whatever changes the desktop: refused if that is read-only,
// and one at a time. patience bounds the wait for the others.
func acting[T any](ctx context.Context, e *Engine, patience time.Duration, run func(context.Context) (T, error)) (T, error) {
	return call(ctx, e, func(ctx context.Context) (none T, err error) {
		if e.backends.ReadOnly {
			return none, fault.New(Denied, "ask the user to start saccade with --allow-host-input", "this desktop is read-only")
		}
		// Not a deadline, which would also end a context that Lock keeps.
		waiting, giveUp := context.WithCancel(ctx)
		defer giveUp()
		timer := time.AfterFunc(max(patience, minTurnWait), giveUp)
		leave, err := e.takeTurn(waiting)
		if late := !timer.Stop(); late && err != nil && ctx.Err() == nil && fault.From(err).Code == Timeout {
			return none, fault.New(Timeout, "try again, with a longer timeout_ms", "another action still holds the desktop after %v", patience)
		}
		if err != nil {
			return none, err
		}
		defer leave()
		ctx, done := e.heed(ctx)
		defer done()
		result, err := run(ctx)
		return result, halted(ctx, err)
	})
}

// takeTurn waits until no action of this Engine or of another process is running.
func (e *Engine) takeTurn(ctx context.Context) (leave func(), err error) {
	select {
	case e.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	unlock := func() {}
	if e.backends.Lock != nil {
		if unlock, err = e.backends.Lock(ctx); err != nil {
			<-e.turn
			return nil, err
		}
	}
	return func() { unlock(); <-e.turn }, nil
}
