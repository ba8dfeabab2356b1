//go:build linux

package uinput

import (
	"context"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/platform/remote"
	"saccade/observe"
)

// From linux/input-event-codes.h.
const (
	lastKey      = 247
	leftButton   = 0x110
	axisX, axisY = 0, 1
	sideWheel    = 6
	wheel        = 8
	numLockLight = 0
	capsLight    = 1
)

const (
	// span is the range of the pointer's axes: hundreds of units to a pixel.
	span = 1 << 22
	// bounceTime is longer than libinput takes for a switch's bounce, which it drops.
	bounceTime = 35 * time.Millisecond
)

func codesFrom(first, last uint16) (codes []uint16) {
	for code := first; code <= last; code++ {
		codes = append(codes, code)
	}
	return codes
}

var (
	keyboard = blueprint{name: "keyboard", codes: map[uint16][]uint16{unix.EV_KEY: codesFrom(1, lastKey), unix.EV_LED: {numLockLight, capsLight}}}
	pointer  = blueprint{
		name:  "pointer",
		codes: map[uint16][]uint16{unix.EV_KEY: codesFrom(leftButton, leftButton+4), unix.EV_REL: {sideWheel, wheel}},
		axes:  []axis{{Code: axisX, Max: span - 1}, {Code: axisY, Max: span - 1}},
	}
)

// Input implements remote.Devices. Calls are never concurrent.
type Input struct {
	Seat     *Seat
	Monitors func(context.Context) ([]observe.Monitor, error)

	moves    int
	clicked  time.Time
	keyState remote.KeyState
}

// Move implements remote.Devices. The axes span all monitors.
func (in *Input) Move(ctx context.Context, _ observe.Monitor, to observe.Point) error {
	monitors, err := in.Monitors(ctx)
	if err != nil {
		return err
	}
	desktop := observe.RectAt(to.X, to.Y, 1, 1)
	for _, m := range monitors {
		desktop = desktop.Union(m.Bounds)
	}
	// The kernel drops a repeated value, though a mouse may have moved the pointer since.
	in.moves++
	scaled := func(offset, size int) int { return int(int64(offset)*span/int64(size)) + 1 + in.moves%2 }
	return in.Seat.press(ctx, pointer,
		axisEvent(axisX, scaled(to.X-desktop.Left, desktop.Width())), axisEvent(axisY, scaled(to.Y-desktop.Top, desktop.Height())))
}

// Button implements remote.Devices.
func (in *Input) Button(ctx context.Context, code uint32, down bool) error {
	time.Sleep(bounceTime - time.Since(in.clicked))
	defer func() { in.clicked = time.Now() }()
	return in.set(ctx, pointer, code, down)
}

// Notch implements remote.Devices.
func (in *Input) Notch(ctx context.Context, axis uint32, sign int32) error {
	turn := event{Type: unix.EV_REL, Code: sideWheel, Value: sign}
	if axis == 0 {
		turn.Code, turn.Value = wheel, -sign
	}
	return in.Seat.press(ctx, pointer, turn)
}

// Key implements remote.Devices.
func (in *Input) Key(ctx context.Context, code uint32, down bool) error {
	return in.set(ctx, keyboard, code, down)
}

func (in *Input) set(ctx context.Context, b blueprint, code uint32, down bool) error {
	if down {
		return in.Seat.press(ctx, b, keyEvent(uint16(code), true))
	}
	return in.Seat.release(ctx, b, keyEvent(uint16(code), false))
}

// KeyState reads the lock keys off the keyboard's lights.
func (in *Input) KeyState(ctx context.Context) remote.KeyState {
	in.Seat.mu.Lock()
	defer in.Seat.mu.Unlock()
	// The first key reports a failure.
	if d, err := in.Seat.device(ctx, keyboard); err == nil {
		for _, e := range d.received() {
			if e.Type == unix.EV_LED && e.Code == capsLight {
				in.keyState.CapsLock = e.Value != 0
			} else if e.Type == unix.EV_LED && e.Code == numLockLight {
				in.keyState.NumLock = e.Value != 0
			}
		}
	}
	in.keyState.Layout = remote.UnknownLayout
	return in.keyState
}
