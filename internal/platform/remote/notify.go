//go:build linux

package remote

import (
	"context"
	"errors"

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

// Press sends a press or a release. The desktop refuses a release when the
// session has ended, and has then let go by itself.
func (n Notifier) Press(ctx context.Context, method string, down bool, args ...any) error {
	err := n.Send(ctx, method, args...)
	if _, refused := errors.AsType[dbus.Error](err); refused && !down {
		return nil
	}
	return err
}

// Notch implements part of Devices.
func (n Notifier) Notch(ctx context.Context, axis uint32, sign int32) error {
	return n.Send(ctx, "NotifyPointerAxisDiscrete", axis, sign)
}
