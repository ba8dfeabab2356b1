//go:build linux

package wayland

import (
	"context"

	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// FakeInput sends raw events to KWin. Codes are evdev's.
type FakeInput struct {
	client *Client
	input  wire.OrgKdeKwinFakeInput
}

// FakeInput adds a device to the seat. KWin offers that only to programs that it trusts.
func (c *Client) FakeInput(remedy string) (*FakeInput, error) {
	f := &FakeInput{client: c}
	if err := c.require("input", remedy, &f.input); err != nil {
		return nil, err
	}
	return f, c.conn.Call(context.Background(), func() {
		c.bind(&f.input, 4)
		f.input.Authenticate("saccade", "input for an AI agent")
	})
}

// Move puts the pointer at a desktop point.
func (f *FakeInput) Move(ctx context.Context, _ observe.Monitor, to observe.Point) error {
	return f.client.conn.Call(ctx, func() { f.input.PointerMotionAbsolute(float64(to.X), float64(to.Y)) })
}

// Button presses or releases a button.
func (f *FakeInput) Button(ctx context.Context, code uint32, down bool) error {
	return f.press(ctx, f.input.Button, code, down)
}

// Key presses or releases a key.
func (f *FakeInput) Key(ctx context.Context, code uint32, down bool) error {
	return f.press(ctx, f.input.KeyboardKey, code, down)
}

func (f *FakeInput) press(ctx context.Context, send func(code, state uint32), code uint32, down bool) error {
	if down {
		return f.client.conn.Call(ctx, func() { send(code, pressed) })
	}
	return (&device{client: f.client}).sendRelease(ctx, func() { send(code, released) })
}

// Notch scrolls as far as one click of a wheel does.
func (f *FakeInput) Notch(ctx context.Context, axis uint32, sign int32) error {
	const degrees = 15
	return f.client.conn.Call(ctx, func() { f.input.Axis(axis, float64(sign*degrees)) })
}

// LockKeys returns a function that tells which lock keys KWin has on: none, if it does not say.
func (c *Client) LockKeys() func(context.Context) (capsLock, numLock bool) {
	var states wire.OrgKdeKwinKeystate
	locked := map[uint32]bool{}
	states.OnStateChanged = func(key, state uint32) { locked[key] = state == wire.OrgKdeKwinKeystateStateLocked }
	_ = c.conn.Do(func() { c.bind(&states, 1) })
	return func(ctx context.Context) (capsLock, numLock bool) {
		if states.Version > 0 && c.conn.Call(ctx, states.FetchStates) == nil {
			_ = c.conn.Do(func() {
				capsLock, numLock = locked[wire.OrgKdeKwinKeystateKeyCapslock], locked[wire.OrgKdeKwinKeystateKeyNumlock]
			})
		}
		return capsLock, numLock
	}
}
