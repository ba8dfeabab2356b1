//go:build linux

package wayfire

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/observe"
)

// arguments holds what any method that changes a view may take.
type arguments struct {
	ID       int64 `json:"id"`
	View     int64 `json:"view_id"`
	Output   int64 `json:"output_id"`
	Geometry *box  `json:"geometry,omitempty"`
	State    *bool `json:"state,omitempty"`
}

// A target is a window being changed. After an error its methods do nothing.
type target struct {
	client *Client
	view
	err error
}

// Change implements act.WindowManager.
func (c *Client) Change(ctx context.Context, w observe.Window, change act.WindowChange) error {
	if err := ipc.CheckChange(change); err != nil {
		return err
	}
	s, err := c.scene(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(s.views, func(v view) bool { return v.handle() == w.Handle })
	if i < 0 {
		return fault.New(fault.Stale, "list the windows again", "the window has closed")
	}
	t := &target{client: c, view: s.views[i]}
	outer, bounds := t.outer(), t.bounds()
	switch change.Action {
	case act.FocusWindow:
		t.unminimize(ctx)
		t.run(ctx, "window-rules/focus-view", arguments{})
	case act.Minimize:
		t.set(ctx, "minimized", true)
	case act.Maximize:
		t.restore(ctx)
		t.run(ctx, "grid/slot_c", arguments{})
	case act.Fullscreen:
		t.unminimize(ctx)
		t.set(ctx, "fullscreen", true)
	case act.Restore:
		t.restore(ctx)
	case act.Close:
		t.run(ctx, "window-rules/close-view", arguments{})
	case act.Kill:
		return c.socket.Kill(ctx, t.PID)
	case act.Move:
		// A view shows on its own output only.
		if i := slices.IndexFunc(s.outputs, func(o output) bool { return change.To.In(o.Geometry.rect()) }); i >= 0 {
			t.on = s.outputs[i]
		}
		t.place(ctx, outer.Add(change.To.Sub(bounds.Origin())))
	case act.Resize:
		outer.Right += change.Width - bounds.Width()
		outer.Bottom += change.Height - bounds.Height()
		t.place(ctx, outer)
	case act.Center:
		t.place(ctx, outer.Add(t.on.Workarea.rect().Add(t.on.Geometry.rect().Origin()).Center().Sub(outer.Center())))
	case act.Float, act.Tile:
		return fault.New(fault.Unavailable, "use move, resize or maximize", "Wayfire has no request to %s a window", change.Action)
	case act.Pin, act.Unpin:
		t.set(ctx, "sticky", change.Action == act.Pin)
	case act.ToWorkspace:
		t.toWorkspace(ctx, change.Workspace)
	default:
		return ipc.UnknownAction(change.Action)
	}
	return t.err
}

func (t *target) run(ctx context.Context, method string, with arguments) {
	with.ID, with.View, with.Output = t.ID, t.ID, int64(t.on.ID)
	if t.err == nil {
		_, t.err = t.client.call(ctx, method, with)
	}
}

func (t *target) set(ctx context.Context, state string, on bool) {
	t.run(ctx, "wm-actions/set-"+state, arguments{State: &on})
}

func (t *target) unminimize(ctx context.Context) {
	if t.Minimized {
		t.set(ctx, "minimized", false)
	}
}

func (t *target) restore(ctx context.Context) {
	t.unminimize(ctx)
	if t.Fullscreen {
		t.set(ctx, "fullscreen", false)
	}
	if t.Edges != 0 {
		t.run(ctx, "grid/restore", arguments{})
	}
}

func (t *target) place(ctx context.Context, outer observe.Rect) {
	corner := outer.Origin().Sub(t.on.Geometry.rect().Origin())
	t.run(ctx, "window-rules/configure-view", arguments{Geometry: &box{corner.X, corner.Y, outer.Width(), outer.Height()}})
}

// toWorkspace moves the window by whole screens: the workspaces lie side by side.
func (t *target) toWorkspace(ctx context.Context, name string) {
	grid, screen := t.on.Workspace, t.on.Geometry
	number, err := strconv.Atoi(name)
	if err != nil || number < 1 || number > grid.Columns*grid.Rows {
		t.err = fault.New(fault.InvalidArgument, fmt.Sprintf("use a number from 1 to %d", grid.Columns*grid.Rows), "there is no workspace %.60q", name)
		return
	}
	shift := func(middle, side, screens int) int { return (middle%side+side)%side - middle + screens*side }
	middle := t.Geometry.rect().Center()
	t.place(ctx, t.outer().Add(observe.Point{
		X: shift(middle.X, screen.Width, (number-1)%grid.Columns-grid.X), Y: shift(middle.Y, screen.Height, (number-1)/grid.Columns-grid.Y),
	}))
}
