package assemble

import (
	"context"
	"time"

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
// that was lost is back. Until then the desktop works from pixels.
func (d *Desktop) awaitAccessibility(s session.Session) {
	const retryEvery = 250 * time.Millisecond
	bus, ok := d.Devices.Invoker.(*atspi.Client)
	if !ok {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	back := make(chan struct{})
	d.closers, d.deaths = append(d.closers, cancelling(cancel)), append(d.deaths, diesWith(back, "the earlier accessibility bus"))
	go func() {
		for <-bus.Done(); ctx.Err() == nil; time.Sleep(retryEvery) {
			if client, err := atspi.Connect(ctx, s); err == nil {
				_ = client.Close() // it has shown what it was for
				close(back)
				return
			}
		}
	}()
}
