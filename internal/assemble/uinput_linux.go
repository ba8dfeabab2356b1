package assemble

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"saccade/act"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/session"
	"saccade/internal/platform/uinput"
	"saccade/internal/platform/x11"
	"saccade/observe"
)

// A displayServer is a compositor or an X server.
type displayServer interface {
	Socket() string
	Sync(context.Context) error
}

// pidOf returns 0 for a server whose process cannot be seen from here.
func pidOf(ctx context.Context, server displayServer) int {
	pid, _ := ipc.Socket{Path: server.Socket()}.PID(ctx)
	return pid
}

// kernelSeat returns a function that opens uinput on its first call, for the host desktop only.
func (d *Desktop) kernelSeat(ctx context.Context, s session.Session, wl waylandConnection, x func() (*x11.Client, error)) func() (*uinput.Seat, error) {
	return sync.OnceValues(func() (*uinput.Seat, error) {
		var server displayServer
		if client, err := wl(); err == nil {
			server = client
		} else if client, err := x(); err == nil {
			server = client
		}
		if server == nil || d.Kind != "host" || s.Getenv(session.PrivateVar) != "" {
			return nil, errElsewhere
		}
		seat, err := uinput.Open(uinput.Server{PID: pidOf(ctx, server), Sync: server.Sync, Around: d.keepingFocus})
		if err == nil {
			d.closers = append(d.closers, seat)
		}
		return seat, err
	})
}

// keepingFocus runs plug, and then gives the focus back to the window that had it.
func (d *Desktop) keepingFocus(ctx context.Context, plug func() error) error {
	if d.Devices.Manager == nil {
		return plug()
	}
	focused := func() observe.Window {
		windows, _ := d.Sources.Windows.Windows(ctx) // typing checks the focus for itself
		if i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.Focused }); i >= 0 {
			return windows[i]
		}
		return observe.Window{}
	}
	before := focused()
	if err := plug(); err != nil || before.Handle == "" || focused().Handle == before.Handle {
		return err
	}
	return d.Devices.Manager.Change(ctx, before, act.WindowChange{Action: act.FocusWindow})
}

// uinputInput needs Wayland, for the keymap. X11 always has XTEST.
func (d *Desktop) uinputInput(wl waylandConnection, open func() (*uinput.Seat, error)) candidate {
	return candidate{"uinput", func() error {
		client, err := wl()
		if err != nil {
			return err
		}
		kernel, err := open()
		if err != nil {
			return err
		}
		seat, err := client.Seat()
		if err != nil {
			return err
		}
		input := &uinput.Input{Seat: kernel, Monitors: seat.Monitors}
		devices := func(context.Context) (remote.Devices, error) { return input, nil }
		pointer := &remote.Pointer{Seat: seat, Devices: devices, Actual: d.Sources.Cursor}
		d.Devices.Pointer, d.Sources.Cursor = pointer, cmp.Or[observe.CursorSource](d.Sources.Cursor, pointer)
		d.Devices.Keyboard = &remote.Keyboard{
			Seat: seat, Devices: devices, State: input.KeyState, Clipboard: d.Devices.Clipboard, Windows: d.Sources.Windows, Pinger: d.Pinger,
		}
		return nil
	}}
}

// probeTouchpad adds the capability "gesture" where uinput may be used at all.
func (d *Desktop) probeTouchpad(order []string, open func() (*uinput.Seat, error)) {
	if len(order) > 0 && !slices.Contains(order, "uinput") {
		return
	}
	pad, err := open()
	if err == nil {
		d.Devices.Touchpad = pad
	}
	if !errors.Is(err, errElsewhere) {
		d.probed = append(d.probed, capability("gesture", "uinput", err))
	}
}
