//go:build linux

package atspi

import (
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/platform/sway"
	"saccade/internal/platform/wayland"
	"saccade/internal/platform/x11"
	"saccade/observe"
)

// devices are the back ends that the tests judge trees by.
type devices struct {
	windows  observe.WindowSource
	manager  act.WindowManager
	capturer observe.Capturer
	pointer  act.Pointer
}

func devicesOf(t testing.TB, d *desktest.Desktop) devices {
	t.Helper()
	if d.Display() == desktest.X11 {
		server, err := x11.Connect(t.Context(), d.Session())
		must(t, err)
		t.Cleanup(func() { server.Close() })
		windows := opened(t, server.Windows)
		return devices{windows, windows, opened(t, server.Capturer), opened(t, server.Pointer)}
	}
	compositor, err := wayland.Connect(t.Context(), d.Session())
	must(t, err)
	t.Cleanup(func() { compositor.Close() })
	ipc, err := sway.Connect(t.Context(), d.Session())
	must(t, err)
	t.Cleanup(func() { ipc.Close() })
	opened(t, compositor.Keyboard) // without one, no window is given the focus
	return devices{ipc, ipc, opened(t, compositor.Capturer), opened(t, compositor.Pointer)}
}

func opened[T any](t testing.TB, open func() (T, error)) T {
	t.Helper()
	device, err := open()
	must(t, err)
	return device
}
