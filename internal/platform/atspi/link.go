package atspi

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

// A link is one connection to one run of the accessibility bus.
type link struct {
	address          string
	conn             *dbus.Conn
	daemon, registry *peer
	// serial counts the links before it. A new bus gives out the old names again.
	serial int
}

// join makes a new link the client's own. What was known of applications is forgotten.
func (c *Client) join(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	address := c.address
	if address == "" {
		err := c.withLauncher(ctx, func(launcher dbus.BusObject) error {
			return launcher.CallWithContext(ctx, "org.a11y.Bus.GetAddress", 0).Store(&address)
		})
		if err != nil {
			return fault.New(fault.Unavailable, busHint, "cannot find the accessibility bus: %w", err)
		}
	}
	conn, err := dialBus(ctx, address, dbus.WithSignalHandler(&listener{client: c}))
	if err != nil {
		return fault.New(fault.Unavailable, busHint, "cannot join the accessibility bus: %w", err)
	}
	l := &link{address: address, conn: conn, daemon: newPeer(conn, busName, "the accessibility bus"), registry: newPeer(conn, registryName, "the accessibility registry")}
	if err := l.subscribe(ctx); err != nil {
		conn.Close()
		return fault.New(fault.Unavailable, busHint, "cannot subscribe to accessibility events: %w", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.link.Load(); old != nil {
		l.serial = old.serial + 1
	}
	clear(c.apps)
	c.link.Store(l)
	return nil
}

// stayJoined joins the bus again whenever it has ended and come back, until life ends.
func (c *Client) stayJoined(life context.Context) {
	const firstPause, longestPause = 50 * time.Millisecond, 4 * time.Second
	defer func() { c.link.Load().conn.Close() }() // Close may have missed the last one
	for {
		<-c.Done()
		for pause := firstPause; ; pause = min(2*pause, longestPause) {
			select {
			case <-life.Done():
				return
			case <-time.After(pause):
			}
			if c.join(life) == nil {
				break
			}
		}
		if life.Err() != nil {
			return
		}
	}
}
