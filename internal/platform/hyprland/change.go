//go:build linux

package hyprland

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/observe"
)

// shelf is the workspace that stands in for minimizing, which Hyprland lacks.
const shelf = "special:minimized"

// A dispatcher is one command in both dialects. In each, @ stands for the window.
type dispatcher struct{ classic, lua string }

var (
	focus       = dispatcher{"focuswindow @", "focus({window = @})"}
	raise       = dispatcher{"alterzorder top,@", `window.alter_zorder({mode = "top", window = @})`}
	closeWindow = dispatcher{"closewindow @", "window.close({window = @})"}
	toggleFloat = dispatcher{"togglefloating @", "window.float({window = @})"}
	togglePin   = dispatcher{"pin @", "window.pin({window = @})"}
	moveTo      = dispatcher{"movewindowpixel exact %d %d,@", "window.move({x = %d, y = %d, window = @})"}
	resizeTo    = dispatcher{"resizewindowpixel exact %d %d,@", "window.resize({x = %d, y = %d, window = @})"}
	sendTo      = dispatcher{"movetoworkspacesilent %s,@", `window.move({workspace = "%s", follow = false, window = @})`}
	// The classic forms of these act on the window that has the focus.
	center   = dispatcher{"centerwindow", "window.center({window = @})"}
	setState = dispatcher{"fullscreenstate %[1]d %[1]d", "window.fullscreen_state({internal = %[1]d, client = %[1]d, window = @})"}
)

// A target is a window being changed. After an error its methods do nothing.
type target struct {
	client *Client
	window
	// home is the workspace in view.
	home workspace
	err  error
}

// Change implements act.WindowManager. Move, Resize, Center and Pin make a tiled window float.
func (c *Client) Change(ctx context.Context, w observe.Window, change act.WindowChange) error {
	if err := ipc.CheckChange(change); err != nil {
		return err
	}
	t, err := c.find(ctx, w.Handle)
	if err != nil {
		return err
	}
	switch change.Action {
	case act.FocusWindow:
		t.unminimize(ctx)
		t.run(ctx, focus)
		t.runIf(ctx, t.Floating, raise)
	case act.Minimize:
		t.runIf(ctx, t.Pinned, togglePin)
		t.run(ctx, sendTo, shelf)
	case act.Maximize:
		t.setState(ctx, maximized)
	case act.Fullscreen:
		t.setState(ctx, fullscreen)
	case act.Restore:
		t.setState(ctx, ordinary)
	case act.Close:
		t.run(ctx, closeWindow)
	case act.Kill:
		return c.socket.Kill(ctx, t.PID)
	case act.Move:
		t.float(ctx, true)
		t.run(ctx, moveTo, change.To.X, change.To.Y)
	case act.Resize:
		t.float(ctx, true)
		t.run(ctx, resizeTo, change.Width, change.Height)
	case act.Center:
		t.float(ctx, true)
		t.run(ctx, focus)
		t.run(ctx, center)
	case act.Float, act.Tile:
		t.float(ctx, change.Action == act.Float)
	case act.Pin:
		t.float(ctx, true)
		t.runIf(ctx, !t.Pinned, togglePin)
	case act.Unpin:
		t.runIf(ctx, t.Pinned, togglePin)
	case act.ToWorkspace:
		name, err := workspaceArgument(change.Workspace)
		if err != nil {
			return err
		}
		t.runIf(ctx, t.Pinned, togglePin)
		t.run(ctx, sendTo, name)
	default:
		return ipc.UnknownAction(change.Action)
	}
	return t.err
}

func (c *Client) find(ctx context.Context, handle string) (*target, error) {
	s, err := c.scene(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.windows, func(w window) bool { return w.Address == handle })
	if i < 0 {
		return nil, fault.New(fault.Stale, "list the windows again", "the window has closed")
	}
	t := &target{client: c, window: s.windows[i]}
	for _, m := range s.monitors {
		if m.Focused {
			t.home = m.ActiveWorkspace
		}
	}
	return t, nil
}

func (t *target) run(ctx context.Context, d dispatcher, args ...any) {
	format, selector := d.classic, "address:"+t.Address
	if t.client.lua {
		format, selector = "hl.dsp."+d.lua, strconv.Quote(selector)
	}
	if t.err == nil {
		_, t.err = t.client.Request(ctx, act.Dispatch, fmt.Sprintf(strings.ReplaceAll(format, "@", selector), args...))
	}
}

func (t *target) runIf(ctx context.Context, needed bool, d dispatcher) {
	if needed {
		t.run(ctx, d)
	}
}

func (t *target) unminimize(ctx context.Context) {
	if t.Workspace.Name == shelf {
		// A named workspace has a negative id, which would be read as a relative one.
		name := strconv.Itoa(t.home.ID)
		if t.home.ID < 0 {
			name, t.err = workspaceArgument(t.home.Name)
		}
		t.run(ctx, sendTo, name)
	}
}

func (t *target) setState(ctx context.Context, state int) {
	t.unminimize(ctx)
	if t.Fullscreen != state {
		t.run(ctx, focus)
		t.run(ctx, setState, state)
	}
}

func (t *target) float(ctx context.Context, floating bool) {
	t.setState(ctx, ordinary)
	t.runIf(ctx, t.Floating != floating, toggleFloat)
}

// plainName holds nothing that means something to either dialect.
var plainName = regexp.MustCompile(`^(special:)?[\pL\pN_][\pL\pN _.-]{0,99}$`)

func workspaceArgument(name string) (string, error) {
	number, err := strconv.ParseInt(name, 10, 32)
	switch {
	case !plainName.MatchString(name) || err == nil && number < 1:
		return "", fault.New(fault.InvalidArgument, "use a number from 1, or a name of letters, digits, spaces, dots and dashes",
			"there can be no workspace %.60q", name)
	case err == nil || strings.HasPrefix(name, "special:"):
		return name, nil
	}
	return "name:" + name, nil
}
