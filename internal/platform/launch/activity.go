//go:build linux

package launch

import (
	"context"
	"errors"
	"time"

	"saccade/internal/platform/launch/procfs"
	"saccade/observe"
)

// activityPoll is the time between two looks at a busy process.
const activityPoll = 2 * time.Millisecond

// Activity implements observe.Pinger for applications that have no tree to ask.
// It is weaker than a round trip: an application that blocks its main loop in a
// sleep or on a lock passes for idle.
type Activity struct{}

var _ observe.Pinger = Activity{}

// Ping returns once the main thread of w's process has been seen sleeping, so
// neither stopped, running nor waiting for the disk. A process that is unknown
// or has ended gives errors.ErrUnsupported.
func (Activity) Ping(ctx context.Context, w observe.Window) error {
	for {
		stat, err := procfs.ReadStat(w.PID)
		switch {
		case err != nil || stat.State == 'Z':
			return errors.ErrUnsupported
		case stat.State == 'S':
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(activityPoll):
		}
	}
}

// Rest is an observe.Pinger that answers when an application has nothing left to do.
type Rest struct {
	// Flush, if set, waits for a service that applications call in the middle of their work.
	Flush func(context.Context)
}

// Ping returns once the main thread of w's process has slept through a Flush.
func (r Rest) Ping(ctx context.Context, w observe.Window) error {
	for {
		if err := (Activity{}).Ping(ctx, w); err != nil || r.Flush == nil {
			return err
		}
		nap := procfs.Nap(w.PID)
		if r.Flush(ctx); ctx.Err() != nil || nap != "" && nap == procfs.Nap(w.PID) {
			return ctx.Err()
		}
	}
}
