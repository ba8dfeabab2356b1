//go:build linux

package remote

import (
	"context"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

// A Notifier calls a method of a session. Mutter and the portal have the same
// ones for input events, but for their first arguments and the types of a few.
type Notifier func(ctx context.Context, method string, args ...any) *dbus.Call

// Send delivers one event.
func (n Notifier) Send(ctx context.Context, method string, args ...any) error {
	err := n(ctx, method, args...).Err
	if err == nil || ctx.Err() != nil {
		return err
	}
	return fault.New(fault.Unavailable, "observe, then try again", "the desktop did not take the input: %w", err)
}

// Notch implements part of Devices.
func (n Notifier) Notch(ctx context.Context, axis uint32, sign int32) error {
	return n.Send(ctx, "NotifyPointerAxisDiscrete", axis, sign)
}
