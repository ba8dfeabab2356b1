package assemble

import (
	"context"
	"strings"

	"saccade/act"
	"saccade/internal/platform/grim"
	"saccade/internal/platform/hyprland"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/session"
	"saccade/internal/platform/sway"
	"saccade/internal/platform/wayfire"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// A waylandConnection connects on its first call.
type waylandConnection = func() (*wayland.Client, error)

// A controlled compositor is one with a control socket.
type controlled interface {
	observe.WindowSource
	observe.LayoutSource
	act.WindowManager
	act.Compositor
}

// control returns the candidate for windows that talks to a control socket.
func control[C controlled](ctx context.Context, d *Desktop, s session.Session, wl waylandConnection, socket ipc.Socket,
	connect func(context.Context, session.Session) (C, error),
) candidate {
	return candidate{strings.ToLower(socket.Compositor), func() error {
		display, err := wl()
		if err != nil || socket.Path == "" {
			return errElsewhere
		}
		listener, err := socket.PID(ctx)
		if err != nil {
			return err
		}
		// A nested compositor inherits the outer one's variables.
		if pidOf(ctx, display) != listener {
			return errElsewhere
		}
		c, err := connect(ctx, s)
		if err != nil {
			return err
		}
		d.Sources.Windows, d.Sources.Layout, d.Devices.Manager, d.Devices.Compositor = c, c, c, c
		d.Sources.Cursor, _ = any(c).(observe.CursorSource)
		return nil
	}}
}

// compositorWindows lists the ways to the windows of sway, Hyprland and Wayfire.
func (d *Desktop) compositorWindows(ctx context.Context, s session.Session, wl waylandConnection) []candidate {
	return []candidate{
		control(ctx, d, s, wl, sway.Socket(s), func(ctx context.Context, s session.Session) (*sway.Client, error) {
			return connection(ctx, d, s, true, sway.Connect)()
		}),
		control(ctx, d, s, wl, hyprland.Socket(s), hyprland.Connect),
		control(ctx, d, s, wl, wayfire.Socket(s), wayfire.Connect),
	}
}

// toplevelWindows lists the ways to the windows of any compositor. They give no bounds.
func (d *Desktop) toplevelWindows(wl waylandConnection) []candidate {
	keep := func(manages bool) func(*wayland.Toplevels) {
		return func(t *wayland.Toplevels) {
			if d.Sources.Windows = t; manages {
				d.Devices.Manager = t
			}
			if described, ok := d.Sources.Tree.(observe.WindowSource); ok {
				d.Sources.Windows = &identified{listed: t, described: described, noFocus: !manages}
			}
		}
	}
	return []candidate{
		from("toplevel", wl, (*wayland.Client).Toplevels, keep(true)),
		from("ext", wl, (*wayland.Client).ExtToplevels, keep(false)),
	}
}

// controlRemedies holds, by XDG_CURRENT_DESKTOP, how to reach a control socket that was not found.
var controlRemedies = map[string]string{
	"sway":     "start saccade with SWAYSOCK set as it is in a terminal on that desktop",
	"hyprland": "use Hyprland 0.42 or later, and start saccade with HYPRLAND_INSTANCE_SIGNATURE set as it is in a terminal on that desktop",
	"wayfire":  wayfire.Remedy,
}

// adviseOnWindows says, of the capability just chosen, how to get more than a list of toplevels.
func (d *Desktop) adviseOnWindows(s session.Session) {
	chosen := &d.probed[len(d.probed)-1]
	for name := range strings.SplitSeq(strings.ToLower(s.Getenv("XDG_CURRENT_DESKTOP")), ":") {
		if remedy := controlRemedies[name]; remedy != "" && (chosen.Backend == "toplevel" || chosen.Backend == "ext") {
			chosen.Problem, chosen.Remedy = "without the compositor's control socket, windows cannot be moved and are found by their labels", remedy
		}
	}
}

func (d *Desktop) grimCapture(ctx context.Context, s session.Session, wl waylandConnection) candidate {
	return from("grim", wl, func(c *wayland.Client) (*grim.Capturer, error) {
		seat, err := c.Seat()
		if err != nil {
			return nil, err
		}
		return grim.Open(ctx, s, seat.Monitors)
	}, func(c *grim.Capturer) { d.Sources.Capture = c })
}
