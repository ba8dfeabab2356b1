package assemble

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/atspi"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
	"saccade/internal/platform/wayland"
	"saccade/internal/platform/x11"
	"saccade/internal/settings"
	"saccade/internal/step"
	"saccade/observe"
)

// connection returns a function that connects on its first call, if the back
// end applies, and leaves the connection for d to close.
func connection[C io.Closer](ctx context.Context, d *Desktop, s session.Session, applies bool, connect func(context.Context, session.Session) (C, error)) func() (C, error) {
	return sync.OnceValues(func() (client C, err error) {
		if !applies {
			return client, errElsewhere
		}
		if client, err = connect(ctx, s); err == nil {
			d.closers = append(d.closers, client)
		}
		return client, err
	})
}

// from returns a candidate that connects, makes one capability and hands it to keep.
func from[C, T any](name string, connect func() (C, error), open func(C) (T, error), keep func(T)) candidate {
	return candidate{name: name, use: func() error {
		client, err := connect()
		if err != nil {
			return err
		}
		made, err := open(client)
		if err == nil {
			keep(made)
		}
		return err
	}}
}

func itself[C any](client C) (C, error) { return client, nil }

// probe picks a back end for each capability. Only capture is needed.
func (d *Desktop) probe(ctx context.Context, s session.Session, all settings.Settings) error {
	order := all.Backends
	// Xwayland shows only X11 applications and a black screen, so on Wayland
	// it is used only by those who ask for nothing else.
	onWayland := s.Getenv("WAYLAND_DISPLAY") != "" && !slices.Equal(order.Capture, []string{"x11"})
	if d.Display = "x11"; onWayland {
		d.Display = "wayland"
	}
	wl := connection(ctx, d, s, onWayland, wayland.Connect)
	x := connection(ctx, d, s, !onWayland, x11.Connect)
	bus := connection(ctx, d, s, true, atspi.Connect)
	shell := d.findShells(ctx, s, all.State, wl)
	var reach, drained []observe.Pinger
	var rest launch.Rest
	workers := &launch.Workers{}

	if err := d.choose("capture", order.Capture, append(shell.capture(ctx,
		from("wayland", wl, (*wayland.Client).Capturer, func(c *wayland.Capturer) { d.Sources.Capture = c }),
		from("ext", wl, (*wayland.Client).ExtCapturer, func(c *wayland.ExtCapturer) { d.Sources.Capture = c }),
		from("x11", x, (*x11.Client).Capturer, func(c observe.Capturer) { d.Sources.Capture = c }),
	), d.grimCapture(ctx, s, wl))...); err != nil {
		return err
	}
	if client, err := wl(); err == nil {
		d.deaths = append(d.deaths, diesWith(client.Done(), "the compositor"))
	}
	if client, err := x(); err == nil {
		d.deaths = append(d.deaths, diesWith(client.Done(), "the X server"))
		d.Sources.Layout = client
		if cursor, err := client.Cursor(); err == nil {
			d.Sources.Cursor = cursor
		}
	}

	if err := d.choose("tree", order.Tree, from("atspi", bus, itself, func(c *atspi.Client) {
		d.Sources.Tree, d.Devices.Invoker, reach = c, c, append(reach, c)
		rest.Flush, c.Drain = c.Flush, workers.Drain
	})); err != nil {
		d.lack("a11y", err)
	}
	if err := d.choose("windows", order.Windows, shell.windows(ctx, append(append(d.compositorWindows(ctx, s, wl), d.toplevelWindows(wl)...),
		from("x11", x, (*x11.Client).Windows, func(w *x11.Windows) {
			d.Sources.Windows, d.Devices.Manager, reach, drained = w, w, append(reach, w), append(drained, w)
		}),
	)...)...); err != nil {
		d.lack("windows", err)
	}
	d.adviseOnWindows(s)
	d.Pinger = pacing{pingers{append(reach, launch.Activity{}), workers}, pingers{append(drained, rest), workers}}

	// The other capabilities are optional, and status tells why one is missing.
	_ = d.choose("clipboard", order.Clipboard, shell.clipboard(ctx,
		from("wayland", wl, (*wayland.Client).Clipboard, func(c *wayland.Clipboard) { d.Devices.Clipboard = c }),
		from("ext", wl, (*wayland.Client).ExtClipboard, func(c *wayland.Clipboard) { d.Devices.Clipboard = c }),
		from("x11", x, (*x11.Client).Clipboard, func(c act.Clipboard) { d.Devices.Clipboard = c }))...)
	_ = d.choose("overlay", order.Overlay, shell.overlay(
		from("wayland", wl, (*wayland.Client).Overlay, func(o *wayland.Overlay) { d.Devices.Overlay = o }),
		from("x11", x, (*x11.Client).Overlay, func(o act.Overlay) { d.Devices.Overlay = o }))...)
	if d.ReadOnly {
		// Making the devices would add them to the user's seat.
		d.probed = append(d.probed, Capability{Name: "input", Problem: "the host desktop is read-only", Remedy: "pass --allow-host-input"})
		return nil
	}
	kernel := d.kernelSeat(ctx, s, wl, x)
	_ = d.choose("input", order.Input, append(shell.input(ctx,
		candidate{"wayland", func() error { return d.useWaylandInput(wl) }},
		candidate{"x11", func() error { return d.useX11Input(x) }}), d.uinputInput(wl, kernel))...)
	d.probeTouchpad(order.Input, kernel)
	return nil
}

func (d *Desktop) useWaylandInput(connect func() (*wayland.Client, error)) error {
	client, err := connect()
	if err != nil {
		return err
	}
	pointer, err := client.Pointer()
	if err != nil {
		return err
	}
	keyboard, err := client.Keyboard()
	if err == nil {
		keyboard.Follow(d.Sources.Windows)
		d.tendSeat(keyboard)
		d.Devices.Pointer, d.Devices.Keyboard, d.Sources.Cursor = pointer, keyboard, cmp.Or[observe.CursorSource](d.Sources.Cursor, pointer)
	}
	return err
}

func (d *Desktop) useX11Input(connect func() (*x11.Client, error)) error {
	client, err := connect()
	if err != nil {
		return err
	}
	pointer, err := client.Pointer()
	if err != nil {
		return err
	}
	keyboard, err := client.Keyboard()
	if err == nil {
		d.Devices.Pointer, d.Devices.Keyboard = pointer, keyboard
	}
	return err
}

func diesWith(done <-chan struct{}, what string) func() error {
	return func() error {
		select {
		case <-done:
			return fault.New(fault.Unavailable, "connect again", "%s has ended", what)
		default:
			return nil
		}
	}
}

// Running implements step.Pacer.
func (pacing) Running(w observe.Window) bool {
	stat, err := procfs.ReadStat(w.PID)
	return err == nil && !stat.Ending
}

var _ step.Pacer = pacing{}
