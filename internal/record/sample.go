// Package record keeps pictures of the screen over time: on disk as a
// Recording, or in memory as a Stream. Both keep a frame only when it differs
// from the one before.
package record

import (
	"context"
	"errors"
	"time"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/observe"
)

// A Shot is one picture of the screen.
type Shot struct {
	picture.Encoded
	Area     observe.Rect
	Monitors []observe.Monitor
	Taken    time.Time
}

// A Camera takes a Shot, or returns nil if the screen is as in its last one.
type Camera func(ctx context.Context) (*Shot, error)

// An ending is why sampling ended, when that is no failure.
type ending string

func (e ending) Error() string { return string(e) }

const (
	stopped   ending = "stopped"
	timeIsUp  ending = "duration"
	manyShots ending = "frame_limit"
	manyBytes ending = "size_limit"
	abandoned ending = "idle"
)

// A sampler takes shots in the background.
type sampler struct {
	cancel context.CancelCauseFunc
	done   chan struct{}
}

// start calls keep with each new shot until ctx ends or something fails, and
// then finish with why.
func (s *sampler) start(ctx context.Context, camera Camera, every time.Duration, keep func(Shot) error, finish func(why string)) {
	ctx, s.cancel = context.WithCancelCause(ctx)
	s.done = make(chan struct{})
	go func() {
		defer close(s.done)
		ticker := time.NewTicker(every)
		defer ticker.Stop()
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-ticker.C:
				shot, err := camera(ctx)
				if err == nil && shot != nil {
					err = keep(*shot)
				}
				if err != nil {
					s.cancel(err)
				}
			}
		}
		finish(explain(context.Cause(ctx)))
	}()
}

func explain(cause error) string {
	if why, ok := errors.AsType[ending](cause); ok {
		return string(why)
	}
	if errors.Is(cause, context.Canceled) {
		return string(stopped)
	}
	return "failed: " + fault.From(cause).Message
}

// Stop ends the sampling, and returns once it has.
func (s *sampler) Stop() {
	s.cancel(stopped)
	<-s.done
}

// Done is closed once the sampling has ended.
func (s *sampler) Done() <-chan struct{} { return s.done }
