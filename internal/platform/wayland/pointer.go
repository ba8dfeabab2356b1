//go:build linux

package wayland

import (
	"context"
	"sync/atomic"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// buttonCodes holds evdev codes. Mice report back and forward as BTN_SIDE and BTN_EXTRA.
var buttonCodes = map[act.Button]uint32{act.Left: 0x110, act.Right: 0x111, act.Middle: 0x112, act.Back: 0x113, act.Forward: 0x114}

const (
	verticalAxis   = 0
	horizontalAxis = 1
	wheelSource    = 0
	smoothSource   = 2
	notchDistance  = 15 // what libinput reports for one notch
	maxNotches     = 1000
)

// A Pointer implements act.Pointer and observe.CursorSource with a virtual pointer.
type Pointer struct {
	device
	handle *wire.VirtualPointer
	held   map[uint32]bool // guarded by the connection
	at     atomic.Pointer[observe.Point]
}

// Pointer adds a pointer to the seat.
func (c *Client) Pointer() (*Pointer, error) {
	return once(c, &c.pointer, func() (*Pointer, error) {
		var manager wire.VirtualPointerManager
		if err := c.require("moving the pointer", useWlroots, &manager, &c.seat, &c.xdgOutputs); err != nil {
			return nil, err
		}
		p := &Pointer{device: device{client: c}, held: map[uint32]bool{}}
		return p, p.plug(wire.SeatCapabilityPointer, func() {
			c.bind(&manager, 1)
			p.handle = manager.CreateVirtualPointer(&c.seat)
		})
	})
}

// MoveTo implements act.Pointer. A point on no monitor is an error.
func (p *Pointer) MoveTo(ctx context.Context, to observe.Point) error {
	if err := sleepUntil(ctx, p.readyAt); err != nil {
		return err
	}
	outputs, err := p.client.layout(ctx, func() {})
	if err != nil {
		return err
	}
	var desktop observe.Rect
	visible := false
	for _, o := range outputs {
		desktop = desktop.Union(o.bounds())
		visible = visible || to.In(o.bounds())
	}
	if !visible {
		return fault.New(fault.InvalidArgument, "observe to see the monitors' bounds", "%v is on no monitor", to)
	}
	// The compositor divides and multiplies again. A sliver of a pixel, too
	// small for applications to see, keeps that from ending in the pixel before.
	const fine = 1024
	offset := to.Sub(desktop.Origin())
	return p.send(ctx, func() {
		p.handle.MotionAbsolute(eventTime(), uint32(offset.X*fine+1), uint32(offset.Y*fine+1),
			uint32(desktop.Width()*fine), uint32(desktop.Height()*fine))
		// Hyprland 0.55 ends a frame after a relative move only. Until one ends,
		// GTK holds the move back, and then the next scroll in its place.
		if _, hyprland := p.client.globals["hyprland_toplevel_export_manager_v1"]; hyprland {
			p.handle.Motion(eventTime(), 0, 0)
		}
		p.handle.Frame()
		p.at.Store(&to)
	})
}

// Cursor returns where MoveTo last put the pointer. Wayland does not reveal
// where anything else has moved it since.
func (p *Pointer) Cursor(context.Context) (at observe.Point, known bool, err error) {
	if last := p.at.Load(); last != nil {
		return *last, true, nil
	}
	return observe.Point{}, false, nil
}

// Button implements act.Pointer.
func (p *Pointer) Button(ctx context.Context, b act.Button, down bool) error {
	code, ok := buttonCodes[b]
	if !ok {
		return fault.New(fault.InvalidArgument, "use left, right, middle, back or forward", "there is no button %q", b)
	}
	if down {
		return p.send(ctx, func() { p.set(code, pressed) })
	}
	return p.sendRelease(ctx, func() { p.set(code, released) })
}

// set skips repeats, because wlroots counts presses and would keep its grab for ever.
func (p *Pointer) set(code, state uint32) {
	if down := state == pressed; p.held[code] != down {
		p.held[code] = down
		p.handle.Button(eventTime(), code, state)
		p.handle.Frame()
	}
}

func (p *Pointer) releaseAll() {
	_ = p.client.conn.Do(func() {
		for code := range p.held {
			p.set(code, released)
		}
	})
}

// Scroll implements act.Pointer.
func (p *Pointer) Scroll(ctx context.Context, dx, dy int) error {
	if limit := maxNotches * act.Notch; max(dx, dy) > limit || min(dx, dy) < -limit {
		return fault.New(fault.InvalidArgument, "scroll in several calls", "cannot scroll more than %d notches at once", maxNotches)
	}
	if err := p.turn(ctx, verticalAxis, dy); err != nil {
		return err
	}
	return p.turn(ctx, horizontalAxis, dx)
}

// turn sends an event for each notch, because some toolkits count events and
// ignore their size. What is less than a notch goes as smooth scrolling.
func (p *Pointer) turn(ctx context.Context, axis uint32, amount int) error {
	sign := 1
	if amount < 0 {
		sign = -1
	}
	flow := newFlow(p.client)
	for left := sign * amount; left > 0; left -= act.Notch {
		if err := flow.wait(ctx); err != nil {
			return err
		}
		err := p.send(ctx, func() {
			// wlroots applies the source to the axis named last.
			if left >= act.Notch {
				p.handle.AxisDiscrete(eventTime(), axis, float64(sign*notchDistance), int32(sign))
				p.handle.AxisSource(wheelSource)
			} else {
				p.handle.Axis(eventTime(), axis, float64(sign*left*notchDistance)/act.Notch)
				p.handle.AxisSource(smoothSource)
			}
			p.handle.Frame()
		})
		if err != nil {
			return err
		}
	}
	return nil
}
