//go:build linux

package wayland

import (
	"context"
	"time"

	"golang.org/x/sys/unix"
)

// bindingTime is what applications get to notice the seat's first pointer or
// keyboard. Whatever is sent before they ask for its events is lost.
const bindingTime = 250 * time.Millisecond

// A device is what the virtual pointer and keyboard have in common.
type device struct {
	client  *Client
	readyAt time.Time
}

// plug runs create, which adds a device with the given seat capability.
func (d *device) plug(capability uint32, create func()) error {
	var first bool
	err := d.client.conn.Call(context.Background(), func() {
		first = d.client.capabilities&capability == 0
		create()
	})
	if first {
		d.readyAt = time.Now().Add(bindingTime)
	}
	return err
}

// send makes f's requests, and returns once the compositor has taken them.
func (d *device) send(ctx context.Context, f func()) error {
	if err := sleepUntil(ctx, d.readyAt); err != nil {
		return err
	}
	return d.client.conn.Call(ctx, f)
}

// sendRelease is send for requests that must go out even if ctx has ended or the compositor is frozen.
func (d *device) sendRelease(ctx context.Context, f func()) error {
	if err := d.client.conn.Do(f); err != nil {
		return err
	}
	return d.client.conn.Sync(ctx)
}

// eventTime is in milliseconds on the clock that real devices use.
func eventTime() uint32 { return uint32(monotonic().Milliseconds()) }

func monotonic() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return time.Duration(now.Nano())
}

const (
	released = 0
	pressed  = 1
)
