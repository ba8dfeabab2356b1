package step

import (
	"context"
	"time"

	"saccade/observe"
)

const (
	// keyLead is how many keys typing may be ahead of the application. What is
	// queued there arrives even after a stop.
	keyLead = 8
	// catchUpPatience is how long the application gets for them.
	catchUpPatience = 2 * time.Second
)

// A Pacer knows when an application has worked through its input. A round trip
// through the tree does not tell: toolkits answer it between two queued keys.
type Pacer interface {
	CatchUp(ctx context.Context, w observe.Window)
	// Running reports whether w's process is known, and has not begun to end.
	Running(w observe.Window) bool
}

// paced returns a check for each key, which first keeps typing within reach of the application.
func (s *Stage) paced(ctx context.Context, check func() error) func() error {
	if s.Pacer == nil {
		return check
	}
	lead, ahead := keyLead, 0
	return func() error {
		if ahead == lead {
			waiting, cancel := context.WithTimeout(ctx, catchUpPatience)
			defer cancel()
			// An application that never rests must not hold up a long text for ever.
			if s.Pacer.CatchUp(waiting, s.Match.Window); waiting.Err() != nil {
				lead *= 4
			} else {
				lead = keyLead
			}
			ahead = 0
			if err := s.askGate(ctx); err != nil {
				return err
			}
		}
		ahead++
		return check()
	}
}
