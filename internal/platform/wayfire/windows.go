//go:build linux

package wayfire

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"saccade/observe"
)

type box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (b box) rect() observe.Rect { return observe.RectAt(b.X, b.Y, b.Width, b.Height) }

// An output shows one workspace of a grid of them.
type output struct {
	ID                 int
	Name               string
	Geometry, Workarea box
	Set                int64 `json:"wset-index"`
	Workspace          struct {
		X, Y    int
		Columns int `json:"grid_width"`
		Rows    int `json:"grid_height"`
	}
}

// A view is a window, popup or layer. Its boxes count from the corner of its output.
type view struct {
	ID, Parent         int64
	PID                int
	Title, Role, Layer string
	App                string `json:"app-id"`
	// Geometry has the decoration and no shadows, and Surface the reverse.
	Geometry  box
	Surface   box         `json:"base-geometry"`
	Output    int64       `json:"output-id"`
	Set       json.Number `json:"wset-index"`
	FocusedAt int64       `json:"last-focus-timestamp"`
	Edges     int         `json:"tiled-edges"`

	Mapped, Minimized, Activated, Fullscreen bool

	on output
}

type scene struct {
	views   []view
	outputs []output
}

func (c *Client) scene(ctx context.Context) (s scene, err error) {
	if err = c.ask(ctx, "window-rules/list-outputs", &s.outputs); err == nil {
		err = c.ask(ctx, "window-rules/list-views", &s.views)
	}
	s.views = slices.DeleteFunc(s.views, func(v view) bool { return !v.Mapped })
	for i, v := range s.views {
		if at := slices.IndexFunc(s.outputs, func(o output) bool { return int64(o.ID) == v.Output }); at >= 0 {
			s.views[i].on = s.outputs[at]
		}
	}
	return s, err
}

func (v view) handle() string { return strconv.FormatInt(v.ID, 10) }

func (v view) outer() observe.Rect { return v.Geometry.rect().Add(v.on.Geometry.rect().Origin()) }

func (v view) bounds() observe.Rect {
	// The surface lags behind a change of place.
	return cmp.Or(v.outer().Intersect(v.Surface.rect().Add(v.on.Geometry.rect().Origin())), v.outer())
}

func (v view) hidden() bool {
	return v.Minimized || v.Set.String() != strconv.FormatInt(v.on.Set, 10) || !v.outer().Overlaps(v.on.Geometry.rect())
}

// Windows implements observe.WindowSource. Wayfire raises what it focuses, so
// the stacking is taken from the times of focus.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	s, err := c.scene(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.views, func(a, b view) int { return cmp.Compare(b.FocusedAt, a.FocusedAt) })
	var windows []observe.Window
	for _, v := range s.views {
		if v.Role != "toplevel" {
			continue
		}
		w := observe.Window{
			Title: v.Title, Kind: observe.KindWindow, App: v.App, PID: max(v.PID, 0), Bounds: v.bounds(),
			Focused: v.Activated, Hidden: v.hidden(), Handle: v.handle(), OwnerKnown: true,
		}
		if v.outer() != w.Bounds {
			w.Outer = v.outer()
		}
		at := len(windows)
		if v.Parent >= 0 {
			w.Kind, w.OwnerHandle = observe.KindDialog, strconv.FormatInt(v.Parent, 10)
			// A dialog stays above its owner, and is on its owner's workspace.
			if i := slices.IndexFunc(windows, func(owner observe.Window) bool { return owner.Handle == w.OwnerHandle }); i >= 0 {
				at = i
			}
			w.Hidden = slices.ContainsFunc(s.views, func(owner view) bool { return owner.ID == v.Parent && owner.Parent < 0 && owner.hidden() })
		}
		windows = slices.Insert(windows, at, w)
	}
	return windows, nil
}

// Layout implements observe.LayoutSource. Workspaces are numbered row by row.
func (c *Client) Layout(ctx context.Context) (layout observe.Layout, err error) {
	s, err := c.scene(ctx)
	for _, o := range s.outputs {
		for i, grid := 0, o.Workspace; i < grid.Columns*grid.Rows; i++ {
			layout.Workspaces = append(layout.Workspaces, observe.Workspace{Name: strconv.Itoa(i + 1), Monitor: o.Name, Visible: i == grid.Y*grid.Columns+grid.X})
		}
	}
	for _, v := range s.views {
		if v.Role == "desktop-environment" {
			layout.Layers = append(layout.Layers, observe.Layer{Name: v.App, Monitor: v.on.Name, Level: v.Layer, Bounds: v.outer()})
		}
	}
	return layout, err
}
