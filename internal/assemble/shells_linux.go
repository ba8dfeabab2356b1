package assemble

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/gnome"
	"saccade/internal/platform/kwin"
	"saccade/internal/platform/lock"
	"saccade/internal/platform/portal"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/session"
	"saccade/internal/platform/wayland"
	"saccade/internal/settings"
	"saccade/observe"
)

// shells makes the candidates for GNOME and KDE Plasma, and the portals' for any host on Wayland.
type shells struct {
	d     *Desktop
	state string
	// elsewhere is why none of them applies.
	elsewhere error
	wayland   *wayland.Client
	seat      *wayland.Seat
	gnome     *gnome.Shell // nil on another desktop, as is kwin
	kwin      *kwin.KWin
	portals   portal.Client

	mutter, portal func() (*remote.Session, error)
	extension      func() (gnome.Extension, error)
}

func (d *Desktop) findShells(ctx context.Context, s session.Session, state settings.State, connect func() (*wayland.Client, error)) *shells {
	h := &shells{d: d, state: state.Path(), elsewhere: errElsewhere}
	client, err := connect()
	if err != nil || s.Private {
		return h
	}
	seat, err := client.Seat()
	if err != nil {
		return h
	}
	bus, err := remote.Connect(ctx, s)
	if err != nil {
		return h
	}
	d.closers = append(d.closers, bus)
	h.elsewhere, h.wayland, h.seat = nil, client, seat
	h.portals = portal.Client{Bus: bus, Package: "your desktop's back end for it"}
	// A compositor that runs in a window of GNOME or KDE shares its bus.
	if compositor := seat.Compositor(ctx); bus.ServedBy(ctx, gnome.BusName, compositor) {
		h.gnome, h.portals.Package, h.portals.InPixels = gnome.New(bus, s), "xdg-desktop-portal-gnome", true
	} else if bus.ServedBy(ctx, kwin.BusName, compositor) {
		h.kwin, h.portals.Package = kwin.New(bus, s), "xdg-desktop-portal-kde"
	}
	h.extension = sync.OnceValues(func() (gnome.Extension, error) { return h.gnome.Extension(ctx) })
	h.mutter = h.sessionOf(s, func() (remote.Starter, error) { return h.gnome.Starter(ctx) })
	h.portal = h.sessionOf(s, func() (remote.Starter, error) {
		_, err := remote.FindPipeWire(s)
		if err == nil {
			err = h.portals.Has(ctx, portal.ScreenCast)
		}
		kind := h.portalKind(ctx)
		return h.portals.Starter(kind, h.tokens(kind)), err
	})
	return h
}

// sessionOf returns a function that makes a session on its first call, without starting it.
func (h *shells) sessionOf(s session.Session, starter func() (remote.Starter, error)) func() (*remote.Session, error) {
	return sync.OnceValues(func() (*remote.Session, error) {
		start, err := starter()
		if err != nil {
			return nil, err
		}
		screen := lock.Watch(s)
		made := remote.NewSession(h.seat, start, func(context.Context) bool { return fault.Is(screen.Now(), fault.Denied) })
		h.d.closers = append(h.d.closers, screen, made)
		return made, nil
	})
}

func (h *shells) portalKind(ctx context.Context) string {
	if h.d.ReadOnly || h.portals.Has(ctx, portal.RemoteDesktop) != nil {
		return portal.ScreenCast
	}
	return portal.RemoteDesktop
}

func (h *shells) tokens(kind string) portal.TokenFile {
	return portal.TokenFile(filepath.Join(h.state, "portal", kind+".json"))
}

// candidate returns one that is tried only where it applies.
func (h *shells) candidate(name string, use func() error) candidate {
	return candidate{name, func() error {
		if h.elsewhere != nil || name == "gnome" && h.gnome == nil || name == "kwin" && h.kwin == nil {
			return errElsewhere
		}
		err := use()
		if err == nil {
			h.d.deaths = append(h.d.deaths, diesWith(h.portals.Bus.Context().Done(), "the session bus"))
		} else if h.gnome != nil || h.kwin != nil {
			return telling{err}
		}
		return err
	}}
}

// around puts the shells' own candidates before the others, and the portals after them.
func around(own, others []candidate, portals ...candidate) []candidate {
	return slices.Concat(own, others, portals)
}

func (h *shells) capture(ctx context.Context, others ...candidate) []candidate {
	d := h.d
	return around([]candidate{
		h.candidate("gnome", func() (err error) {
			d.Sources.Capture, err = h.mutter()
			return err
		}),
		h.candidate("kwin", func() (err error) {
			d.Sources.Capture, err = h.kwin.Capturer(ctx, h.seat)
			return err
		}),
	}, others,
		h.candidate("portal", func() error {
			held, err := h.portal()
			if err == nil {
				d.Sources.Capture, d.Monitors = held, h.seat.Monitors
				h.remarkOnPrompts(ctx, "capture", held)
			}
			return err
		}),
		h.candidate("screenshot", func() error {
			err := h.portals.Has(ctx, portal.Screenshot)
			if err == nil {
				camera := h.portals.Camera(h.seat)
				d.Sources.Capture, d.Monitors, d.closers = camera, h.seat.Monitors, append(d.closers, camera)
				d.remark("capture", func() error {
					return fault.New(fault.Unavailable, remote.StartPipeWire, "each look takes a screenshot, which is slow")
				})
			}
			return err
		}))
}

// remarkOnPrompts has status say whether the user will be asked, or has refused.
func (h *shells) remarkOnPrompts(ctx context.Context, need string, held *remote.Session) {
	kind := h.portalKind(ctx)
	remembers := h.portals.Remembers(ctx, kind)
	h.d.remark(need, func() error {
		started, refusal := held.State()
		problem, remedy := "the desktop will ask the user at first use", "allow it in the dialog, and have it remembered"
		switch {
		case refusal != nil || started || h.tokens(kind).Load() != "":
			return refusal
		case !remembers:
			problem, remedy = "the desktop asks the user each time saccade starts", "allow it in the dialog"
		}
		if h.kwin != nil {
			remedy += "; or " + kwin.Trust
		}
		return fault.New(fault.Unavailable, remedy, "%s", problem)
	})
}

// A windowScript is what the GNOME Shell extension and the KWin script have in common.
type windowScript interface {
	observe.WindowSource
	observe.CursorSource
	observe.LayoutSource
	act.WindowManager
}

func (h *shells) windows(ctx context.Context, others ...candidate) []candidate {
	keep := func(script windowScript, err error) error {
		if err == nil {
			h.d.Sources.Windows, h.d.Sources.Cursor, h.d.Sources.Layout, h.d.Devices.Manager = script, script, script, script
			if closer, ok := script.(io.Closer); ok {
				h.d.closers = append(h.d.closers, closer)
			}
		}
		return err
	}
	return around([]candidate{
		h.candidate("gnome", func() error {
			err := keep(h.extension())
			if described, ok := h.d.Sources.Tree.(observe.WindowSource); ok && err == nil {
				h.d.Sources.Windows = &identified{listed: h.d.Sources.Windows, described: described}
			} else if ok {
				h.d.Sources.Windows = activeWindow{described} // and the capability stays missing
			}
			return err
		}),
		h.candidate("kwin", func() error { return keep(h.kwin.Windows(ctx)) }),
	}, others)
}

// activeWindow lists only the window that its application calls active, which is
// then placed by its labels. Any other may lie under a window that nobody tells of.
type activeWindow struct{ described observe.WindowSource }

func (a activeWindow) Windows(ctx context.Context) ([]observe.Window, error) {
	windows, _ := a.described.Windows(ctx) // the screen is known from pixels without it
	if len(windows) > 0 && windows[0].Focused && (len(windows) == 1 || !windows[1].Focused) {
		return windows[:1], nil
	}
	return []observe.Window{{Handle: "unknown", App: "unknown", Kind: observe.KindWindow, Focused: true}}, ctx.Err()
}

func (h *shells) overlay(others ...candidate) []candidate {
	return around([]candidate{h.candidate("gnome", func() error {
		extension, err := h.extension()
		if err == nil {
			h.d.Devices.Overlay = extension
		}
		return err
	})}, others)
}

func (h *shells) clipboard(ctx context.Context, others ...candidate) []candidate {
	keep := func(held *remote.Session, err error) error {
		if err == nil {
			// Mutter keeps a copy of whatever is copied.
			h.d.Devices.Clipboard = remote.Managed{Clipboard: held.Clipboard(), Running: func(context.Context) bool { return h.gnome != nil }}
		}
		return err
	}
	for i, other := range others {
		others[i].use = func() error {
			err := other.use()
			if err == nil && h.kwin != nil {
				h.d.Devices.Clipboard = remote.Managed{Clipboard: h.d.Devices.Clipboard, Running: h.kwin.HasKlipper}
			}
			return err
		}
	}
	return around([]candidate{h.candidate("gnome", func() error { return keep(h.mutter()) })}, others,
		h.candidate("portal", func() error {
			if h.d.ReadOnly {
				return fault.New(fault.Unavailable, "pass --allow-host-input", "the portal shares the clipboard only along with input")
			}
			if err := errors.Join(h.portals.Has(ctx, portal.Clipboard), h.portals.Has(ctx, portal.RemoteDesktop)); err != nil {
				return err
			}
			return keep(h.portal())
		}))
}

func (h *shells) input(ctx context.Context, others ...candidate) []candidate {
	ofSession := func(held *remote.Session, err error) error {
		if err == nil {
			h.useDevices(held.Devices)
		}
		return err
	}
	return around([]candidate{
		h.candidate("gnome", func() error { return ofSession(h.mutter()) }),
		h.candidate("kwin", func() error {
			fake, err := h.wayland.FakeInput(kwin.Trust)
			if err == nil {
				h.useDevices(func(context.Context) (remote.Devices, error) { return fake, nil })
			}
			return err
		}),
	}, others, h.candidate("portal", func() error {
		if err := h.portals.Has(ctx, portal.RemoteDesktop); err != nil {
			return err
		}
		held, err := h.portal()
		if err == nil {
			h.remarkOnPrompts(ctx, "input", held)
		}
		return ofSession(held, err)
	}))
}

func (h *shells) useDevices(devices remote.DeviceSource) {
	d, lockKeys := h.d, h.wayland.LockKeys()
	pointer := &remote.Pointer{Seat: h.seat, Devices: devices, Actual: d.Sources.Cursor}
	if d.Devices.Pointer = pointer; d.Sources.Cursor == nil {
		d.Sources.Cursor = pointer
	}
	d.Devices.Keyboard = &remote.Keyboard{
		Seat: h.seat, Devices: devices, Clipboard: d.Devices.Clipboard, Windows: d.Sources.Windows, Pinger: d.Pinger,
		State: func(ctx context.Context) remote.KeyState {
			state := remote.KeyState{Layout: remote.UnknownLayout}
			if h.gnome != nil {
				held, _ := devices(ctx) // the keyboard has just had them
				return h.gnome.KeyState(ctx, held)
			}
			if h.kwin != nil {
				state.Layout = h.kwin.Layout(ctx)
			}
			state.CapsLock, state.NumLock = lockKeys(ctx)
			return state
		},
	}
}
