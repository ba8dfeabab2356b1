//go:build linux

package sway

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/observe"
)

const maxWorkspaceName = 200

// Change implements act.WindowManager. Minimize uses the scratchpad. Move,
// Resize, Center, Maximize and Pin make a tiled window float.
func (c *Client) Change(ctx context.Context, w observe.Window, change act.WindowChange) error {
	if err := ipc.CheckChange(change); err != nil {
		return err
	}
	v, err := c.find(ctx, w.Handle)
	if err != nil {
		return err
	}
	t := &target{client: c, view: v}
	switch change.Action {
	case act.FocusWindow:
		t.unminimize(ctx)
		t.run(ctx, "focus")
	case act.Minimize:
		if !t.minimized() {
			t.remember(ctx, beforeMinimize)
			t.run(ctx, "move scratchpad")
		}
	case act.Maximize:
		t.unminimize(ctx)
		if _, maximized := t.recall(beforeMaximize); !maximized {
			t.remember(ctx, beforeMaximize)
		}
		t.place(ctx, "", t.workspace.Rect.rect())
	case act.Fullscreen:
		t.unminimize(ctx)
		if !t.fullscreen && t.floating {
			t.remember(ctx, beforeFullscreen)
		}
		t.run(ctx, "fullscreen enable")
	case act.Restore:
		t.unminimize(ctx)
		if _, maximized := t.recall(beforeMaximize); maximized {
			t.putBack(ctx, beforeMaximize, "")
		} else if t.fullscreen && t.floating {
			t.putBack(ctx, beforeFullscreen, "")
		}
		t.forget(ctx, beforeFullscreen)
		t.run(ctx, "fullscreen disable")
	case act.Close:
		return t.send(ctx, "kill")
	case act.Kill:
		return ipc.Socket{Compositor: "sway", Path: c.socket}.Kill(ctx, v.PID)
	case act.Move:
		t.float(ctx)
		t.run(ctx, moveCommand(t.outer().Origin().Add(change.To.Sub(t.bounds().Origin()))))
	case act.Resize:
		t.resize(ctx, change.Width, change.Height)
	case act.Center:
		t.float(ctx)
		t.run(ctx, "move position center")
	case act.Float:
		t.float(ctx)
	case act.Tile:
		t.unminimize(ctx)
		t.forget(ctx, beforeMaximize)
		t.run(ctx, "fullscreen disable, floating disable")
	case act.Pin:
		t.float(ctx)
		t.run(ctx, "sticky enable")
	case act.Unpin:
		t.run(ctx, "sticky disable")
	case act.ToWorkspace:
		name, err := workspaceArgument(change.Workspace)
		if err != nil {
			return err
		}
		t.unminimize(ctx)
		t.run(ctx, "sticky disable, move --no-auto-back-and-forth container to workspace "+name)
	default:
		return ipc.UnknownAction(change.Action)
	}
	return t.err
}

func (c *Client) find(ctx context.Context, handle string) (view, error) {
	views, err := c.views(ctx)
	if err != nil {
		return view{}, err
	}
	i := slices.IndexFunc(views, func(v view) bool { return v.handle() == handle })
	if i < 0 {
		return view{}, fault.New(fault.Stale, "list the windows again", "the window has closed")
	}
	return views[i], nil
}

// float makes the window an ordinary floating one, where it is.
func (t *target) float(ctx context.Context) {
	t.unminimize(ctx)
	t.forget(ctx, beforeMaximize)
	if t.fullscreen {
		t.run(ctx, "fullscreen disable")
	}
	if !t.floating {
		t.run(ctx, "floating enable")
	}
}

func (t *target) resize(ctx context.Context, width, height int) {
	t.unminimize(ctx)
	t.forget(ctx, beforeMaximize)
	// Floating can change the decoration, which a second pass allows for.
	for range 2 {
		outer := t.outer()
		outer.Right += width - t.bounds().Width()
		outer.Bottom += height - t.bounds().Height()
		if outer != t.outer() {
			t.place(ctx, "", outer)
		}
	}
}

func moveCommand(corner observe.Point) string {
	return fmt.Sprintf("move absolute position %d px %d px", corner.X, corner.Y)
}

func (t *target) unminimize(ctx context.Context) {
	if t.minimized() {
		t.run(ctx, "scratchpad show")
	}
	t.putBack(ctx, beforeMinimize, "floating disable, ") // the only way out of the scratchpad
}

// workspaceArgument quotes name so that sway takes it as nothing but a name or number.
func workspaceArgument(name string) (string, error) {
	const hint = "use a number from 1, or a plain name"
	if number, err := strconv.ParseInt(name, 10, 32); err == nil {
		if number < 1 {
			return "", fault.New(fault.InvalidArgument, hint, "there is no workspace %d", number)
		}
		return fmt.Sprintf("number %d", number), nil
	}
	// Sway gives these words a meaning even in quotes, and has no escape for a backslash.
	reserved := []string{"next", "prev", "next_on_output", "prev_on_output", "current", "back_and_forth", "number", scratchpadName}
	if strings.TrimSpace(name) == "" || len(name) > maxWorkspaceName || !utf8.ValidString(name) ||
		slices.Contains(reserved, strings.ToLower(name)) ||
		strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return "", fault.New(fault.InvalidArgument, hint, "sway cannot have a workspace called %.60q", name)
	}
	return `"` + strings.NewReplacer(`"`, `"'"'"`, "$", "$$").Replace(name) + `"`, nil
}
