package x11

import (
	"bytes"
	"context"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// The buttons as applications number them.
const wheelUp, wheelDown, wheelLeft, wheelRight = 4, 5, 6, 7

var buttonNumbers = map[act.Button]byte{act.Left: 1, act.Middle: 2, act.Right: 3, act.Back: 8, act.Forward: 9}

// Pointer returns a mouse. It scrolls by whole notches.
func (c *Client) Pointer() (act.Pointer, error) {
	if !c.extensions.xtest {
		return nil, c.lacks("XTEST", "pointer input")
	}
	p := &pointer{client: c, down: map[act.Button]byte{}}
	// The server leaves a button down when the client that pressed it goes.
	c.onClose(func(ctx context.Context) error {
		return c.do(ctx, func(context.Context) error {
			for b := range p.down {
				p.release(b)
			}
			return c.sync()
		})
	})
	return p, nil
}

type pointer struct {
	client *Client
	down   map[act.Button]byte // the physical button of each that is held
}

func (c *Client) fake(event, detail byte) {
	xtest.FakeInput(c.conn, event, detail, xproto.TimeCurrentTime, xproto.WindowNone, 0, 0, 0)
}

func (p *pointer) MoveTo(ctx context.Context, to observe.Point) error {
	c := p.client
	return c.do(ctx, func(ctx context.Context) error {
		monitors, err := c.monitors()
		if err != nil {
			return err
		}
		// The server would move to the nearest edge instead.
		if !slices.ContainsFunc(monitors, func(m observe.Monitor) bool { return to.In(m.Bounds) }) {
			return fault.New(fault.InvalidArgument, "observe to see where the monitors are", "%v is on no monitor", to)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return xtest.FakeInputChecked(c.conn, xproto.MotionNotify, 0, xproto.TimeCurrentTime, c.root, int16(to.X), int16(to.Y), 0).Check()
	})
}

func (p *pointer) Button(ctx context.Context, b act.Button, down bool) error {
	number, ok := buttonNumbers[b]
	if !ok {
		return fault.New(fault.InvalidArgument, "use left, right, middle, back or forward", "%s is not a pointer button", observe.Quote(string(b)))
	}
	c := p.client
	return c.do(ctx, func(ctx context.Context) error {
		if !down {
			p.release(b)
			return c.sync()
		}
		physical, err := p.physical(ctx, number)
		if err != nil {
			return err
		}
		p.down[b] = physical
		c.fake(xproto.ButtonPress, physical)
		err = c.sync()
		if ctx.Err() != nil {
			p.release(b) // the caller has given up, and its release may have too
		}
		return err
	})
}

func (p *pointer) release(b act.Button) {
	if physical, ok := p.down[b]; ok {
		p.client.fake(xproto.ButtonRelease, physical)
		delete(p.down, b)
	}
}

// physical undoes the user's button mapping, such as a left-handed one.
func (p *pointer) physical(ctx context.Context, number byte) (byte, error) {
	mapping, err := xproto.GetPointerMapping(p.client.conn).Reply()
	if err != nil {
		return 0, err
	}
	i := bytes.IndexByte(mapping.Map, number)
	if i < 0 {
		return 0, fault.New(fault.Unavailable, `reset the mapping with xmodmap -e "pointer = default"`, "the pointer has no button %d", number)
	}
	return byte(i + 1), ctx.Err()
}

func (p *pointer) Scroll(ctx context.Context, dx, dy int) error {
	return p.client.do(ctx, func(ctx context.Context) error {
		if err := p.turn(ctx, dy, wheelUp, wheelDown); err != nil {
			return err
		}
		if err := p.turn(ctx, dx, wheelLeft, wheelRight); err != nil {
			return err
		}
		return p.client.sync()
	})
}

func (p *pointer) turn(ctx context.Context, amount int, backward, forward byte) error {
	if amount == 0 {
		return nil
	}
	if amount < 0 {
		amount, forward = -amount, backward
	}
	physical, err := p.physical(ctx, forward)
	if err != nil {
		return err
	}
	for range max(1, (amount+act.Notch/2)/act.Notch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.client.fake(xproto.ButtonPress, physical)
		p.client.fake(xproto.ButtonRelease, physical)
	}
	return nil
}
