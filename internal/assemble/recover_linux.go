package assemble

import (
	"context"
	"sync/atomic"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/atspi"
	"saccade/internal/platform/session"
)

// A cancelling is a context's end as a closer.
type cancelling context.CancelFunc

func (c cancelling) Close() error {
	c()
	return nil
}

// awaitAccessibility has the desktop opened afresh once an accessibility bus
// that was missing or lost is there. Until then the desktop works from pixels.
func (d *Desktop) awaitAccessibility(s session.Session) {
	const firstPause, longestPause = 250 * time.Millisecond, 4 * time.Second
	bus, connected := d.Devices.Invoker.(*atspi.Client)
	ctx, cancel := context.WithCancel(context.Background())
	var back atomic.Bool
	d.closers, d.deaths = append(d.closers, cancelling(cancel)), append(d.deaths, func() error {
		if back.Load() {
			return fault.New(fault.Unavailable, "connect again", "the accessibility bus has started anew")
		}
		return nil
	})
	go func() {
		if connected {
			<-bus.Done()
		}
		for pause := firstPause; !back.Load(); pause = min(2*pause, longestPause) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			if client, err := atspi.Connect(ctx, s); err == nil {
				_ = client.Close() // it has shown what it was for
				back.Store(true)
			}
		}
	}()
}
