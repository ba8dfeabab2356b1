//go:build linux

package wayland

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"saccade/internal/platform/ipc"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// A Seat is what any compositor tells about its monitors and input devices.
// It serves the back ends that capture and send input by other means.
type Seat struct {
	client *Client

	// Guarded by the connection.
	keyboard *wire.Keyboard
	keymap   string
}

// A DeviceKind is a pointer or a keyboard.
type DeviceKind uint32

// The kinds of device.
const (
	PointerDevice  DeviceKind = wire.SeatCapabilityPointer
	KeyboardDevice DeviceKind = wire.SeatCapabilityKeyboard
)

// Seat returns a view of the compositor's first seat.
func (c *Client) Seat() (*Seat, error) {
	return &Seat{client: c}, c.require("placing the monitors", useWlroots, &c.seat, &c.xdgOutputs)
}

// Compositor returns the process that listens on the display's socket, or 0 if it cannot be seen from here.
func (s *Seat) Compositor(ctx context.Context) int {
	pid, _ := ipc.Socket{Path: s.client.socket}.PID(ctx)
	return pid
}

// Monitors returns the monitors as they are now.
func (s *Seat) Monitors(ctx context.Context) ([]observe.Monitor, error) {
	outputs, err := s.client.layout(ctx, func() {})
	monitors := make([]observe.Monitor, len(outputs))
	for i, o := range outputs {
		monitors[i] = o.monitor()
	}
	return monitors, err
}

// Ensure calls wake if the seat has no device of that kind, and then gives
// applications time to hear of it. What is sent before they have is lost.
func (s *Seat) Ensure(ctx context.Context, kind DeviceKind, wake func() error) error {
	const appears, noticed = 2 * time.Second, 250 * time.Millisecond
	has := func() bool { return s.client.capabilities&uint32(kind) != 0 }
	present := false
	if err := s.client.conn.Do(func() { present = has() }); err != nil || present {
		return err
	}
	if err := wake(); err != nil {
		return err
	}
	if _, err := s.client.conn.Wait(ctx, appears, has); err != nil {
		return err
	}
	return sleepUntil(ctx, time.Now().Add(noticed))
}

// Keymap returns the user's keymap in XKB's text form, or "" if the seat has no keyboard.
func (s *Seat) Keymap(ctx context.Context) (keymap string, err error) {
	err = s.client.conn.Call(ctx, func() {
		if s.keyboard == nil && s.client.capabilities&wire.SeatCapabilityKeyboard != 0 {
			s.keyboard = s.client.seat.GetKeyboard()
			s.keyboard.OnKeymap = func(_ uint32, file *os.File, size uint32) {
				defer file.Close()
				const longest = 1 << 20
				text, _ := io.ReadAll(io.NewSectionReader(file, 0, int64(min(size, longest))))
				s.keymap = strings.TrimRight(string(text), "\x00")
			}
		}
	})
	if err == nil {
		err = s.client.conn.Do(func() { keymap = s.keymap })
	}
	return keymap, err
}

// Pace returns a function to call before each of a long run of events. It
// returns when applications have room for another.
func (s *Seat) Pace() func(context.Context) error { return newFlow(s.client).wait }
