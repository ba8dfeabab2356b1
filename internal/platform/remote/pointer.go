//go:build linux

package remote

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// Devices takes raw input events. Codes are evdev's.
type Devices interface {
	// Move puts the pointer at a desktop point that lies on the monitor.
	Move(ctx context.Context, monitor observe.Monitor, to observe.Point) error
	Button(ctx context.Context, code uint32, down bool) error
	// Notch turns a wheel one click: axis 0 is vertical, and sign 1 is down or right.
	Notch(ctx context.Context, axis uint32, sign int32) error
	Key(ctx context.Context, code uint32, down bool) error
}

// Inset is added to a coordinate that a desktop will scale, lest it be rounded into the pixel before.
const Inset = 0.25

// A DeviceSource returns the devices, once the user has allowed their use.
type DeviceSource func(context.Context) (Devices, error)

// A Pointer implements act.Pointer and observe.CursorSource.
type Pointer struct {
	Seat    *wayland.Seat
	Devices DeviceSource
	// Actual, if set, tells where the pointer is. MoveTo then waits for it to arrive.
	Actual observe.CursorSource

	at atomic.Pointer[observe.Point]
	// pressed holds the devices of the last press, so that a release never starts a session.
	pressed Devices
}

// MoveTo implements act.Pointer. A point on no monitor is an error.
func (p *Pointer) MoveTo(ctx context.Context, to observe.Point) error {
	devices, err := p.Devices(ctx)
	if err != nil {
		return err
	}
	monitors, err := p.Seat.Monitors(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(monitors, func(m observe.Monitor) bool { return to.In(m.Bounds) })
	if i < 0 {
		return fault.New(fault.InvalidArgument, "observe to see the monitors' bounds", "%v is on no monitor", to)
	}
	move := func() error { return devices.Move(ctx, monitors[i], to) }
	// On a seat without a keyboard, a click gives nothing the focus.
	if err = errors.Join(ensureKeyboard(ctx, p.Seat, devices), p.Seat.Ensure(ctx, wayland.PointerDevice, move)); err == nil {
		err = move()
	}
	if err == nil {
		p.at.Store(&to)
		err = p.awaitArrival(ctx, to)
	}
	return err
}

// awaitArrival keeps a move that the desktop has only queued from passing for
// the user's own, and a click from following one that went elsewhere.
func (p *Pointer) awaitArrival(ctx context.Context, to observe.Point) error {
	const patience = 2 * time.Second
	for began := time.Now(); p.Actual != nil; time.Sleep(time.Millisecond) {
		late := time.Since(began) > patience
		at, known, _ := p.Actual.Cursor(ctx)
		if !known || at.In(observe.RectAt(to.X, to.Y, 1, 1).Grow(1)) {
			break
		}
		if late {
			return fault.New(fault.Unavailable, "check that nobody is moving the mouse, and that no application has locked it",
				"the pointer was sent to %v, and is at %v", to, at)
		}
	}
	return nil
}

// Cursor returns where MoveTo last put the pointer.
func (p *Pointer) Cursor(context.Context) (at observe.Point, known bool, err error) {
	if last := p.at.Load(); last != nil {
		return *last, true, nil
	}
	return observe.Point{}, false, nil
}

// Button implements act.Pointer.
func (p *Pointer) Button(ctx context.Context, b act.Button, down bool) error {
	const firstButton = 0x110
	i := slices.Index([]act.Button{act.Left, act.Right, act.Middle, act.Back, act.Forward}, b)
	if i < 0 {
		return fault.New(fault.InvalidArgument, "use left, right, middle, back or forward", "there is no button %q", b)
	}
	if down {
		devices, err := p.Devices(ctx)
		if err != nil {
			return err
		}
		p.pressed = devices
	}
	if p.pressed == nil {
		return nil
	}
	return p.pressed.Button(ctx, uint32(firstButton+i), down)
}

// Scroll implements act.Pointer, with an event for each whole notch.
func (p *Pointer) Scroll(ctx context.Context, dx, dy int) error {
	const maxNotches = 1000
	if max(dx, dy, -dx, -dy) > maxNotches*act.Notch {
		return fault.New(fault.InvalidArgument, "scroll in several calls", "cannot scroll more than %d notches at once", maxNotches)
	}
	devices, err := p.Devices(ctx)
	pace := p.Seat.Pace()
	for axis, amount := range []int{dy, dx} {
		sign := min(max(amount, -1), 1)
		for left := max(sign*sign, (sign*amount+act.Notch/2)/act.Notch); left > 0 && err == nil; left-- {
			if err = pace(ctx); err == nil {
				err = devices.Notch(ctx, uint32(axis), int32(sign))
			}
		}
	}
	return err
}
