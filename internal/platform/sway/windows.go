//go:build linux

package sway

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"saccade/observe"
)

const scratchpadName = "__i3_scratch"

type box struct{ X, Y, Width, Height int }

func (b box) rect() observe.Rect { return observe.RectAt(b.X, b.Y, b.Width, b.Height) }

// A node is an output, workspace, container or window in sway's tree.
type node struct {
	ID         int64    `json:"id"`
	Type       string   `json:"type"`
	Name       string   `json:"name"`
	Layout     string   `json:"layout"`
	Border     string   `json:"border"`
	Rect       box      `json:"rect"` // less the title bar
	Content    box      `json:"window_rect"`
	TitleBar   box      `json:"deco_rect"`
	Focused    bool     `json:"focused"`
	Visible    bool     `json:"visible"`
	Fullscreen int      `json:"fullscreen_mode"`
	Marks      []string `json:"marks"`
	Shell      string   `json:"shell"` // set for windows only
	PID        int      `json:"pid"`
	AppID      string   `json:"app_id"`
	XWindow    uint32   `json:"window"`
	X11        struct {
		Class        string `json:"class"`
		TransientFor uint32 `json:"transient_for"`
		Type         string `json:"window_type"`
	} `json:"window_properties"`
	Tiled    []*node `json:"nodes"`
	Floating []*node `json:"floating_nodes"`
}

// A view is a window with what it inherits from the nodes above it.
type view struct {
	*node
	parent, workspace    *node
	floating, fullscreen bool
}

// views returns the windows, with each workspace's floating ones topmost first.
func (c *Client) views(ctx context.Context) ([]view, error) {
	reply, err := c.exchange(ctx, getTree, "")
	if err != nil {
		return nil, err
	}
	var root node
	if err := json.Unmarshal(reply, &root); err != nil {
		return nil, unreachable(err)
	}
	return collect(nil, view{node: &root, parent: &root, workspace: &root}), nil
}

func collect(views []view, v view) []view {
	if v.node == nil {
		return views
	}
	switch v.Type {
	case "workspace":
		v.workspace = v.node
	case "con", "floating_con":
		v.fullscreen = v.fullscreen || v.Fullscreen != 0
	}
	if v.Shell != "" {
		return append(views, v)
	}
	for _, child := range slices.Backward(v.Floating) {
		views = collect(views, view{child, v.node, v.workspace, true, v.fullscreen})
	}
	for _, child := range v.Tiled {
		views = collect(views, view{child, v.node, v.workspace, v.floating, v.fullscreen})
	}
	return views
}

// Windows implements observe.WindowSource. Sway reveals no popups, and says
// which window is a dialog, and whose, only for X11 applications.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	views, err := c.views(ctx)
	if err != nil {
		return nil, err
	}
	filled := map[*node]bool{} // workspaces with a fullscreen window
	byXWindow := map[uint32]string{}
	for _, v := range views {
		filled[v.workspace] = filled[v.workspace] || v.fullscreen
		if v.XWindow != 0 {
			byXWindow[v.XWindow] = v.handle()
		}
	}
	depth := func(v view) int {
		switch {
		case !v.Visible:
			return 4
		case v.fullscreen:
			return 1
		case filled[v.workspace]: // only its dialogs show on top of a fullscreen window
			return 0
		case v.floating:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(views, func(a, b view) int { return depth(a) - depth(b) })
	windows := make([]observe.Window, len(views))
	for i, v := range views {
		windows[i] = observe.Window{
			Title: v.Name, Kind: v.kind(), App: cmp.Or(v.AppID, v.X11.Class), PID: v.PID, Bounds: v.bounds(),
			Focused: v.Focused, Hidden: !v.Visible, Handle: v.handle(),
			OwnerHandle: byXWindow[v.X11.TransientFor], OwnerKnown: v.XWindow != 0,
		}
		if outer := v.outer(); outer != windows[i].Bounds {
			windows[i].Outer = outer
		}
	}
	return windows, nil
}

func (v view) handle() string { return strconv.FormatInt(v.ID, 10) }

func (v view) kind() observe.WindowKind {
	switch v.X11.Type {
	case "menu", "dropdown_menu", "popup_menu":
		return observe.KindPopup
	case "tooltip":
		return observe.KindTooltip
	case "notification":
		return observe.KindPanel
	}
	if v.X11.Type == "dialog" || v.X11.TransientFor != 0 {
		return observe.KindDialog
	}
	return observe.KindWindow
}

func (v view) inTabs() bool { return v.parent.Layout == "tabbed" || v.parent.Layout == "stacked" }

func (v view) bounds() observe.Rect {
	content := v.Content
	// Sway reports a top border even where it draws none.
	if spare := v.Rect.Height - content.Height; spare < 2*content.Y {
		if spare < content.Y || v.inTabs() || v.Rect.Y == v.workspace.Rect.Y {
			content.Y = 0
		}
	}
	return content.rect().Add(v.Rect.rect().Origin())
}

func (v view) outer() observe.Rect {
	outer := v.Rect.rect()
	if !v.fullscreen {
		outer.Top -= v.TitleBar.Height
	}
	return outer
}

func (v view) minimized() bool { return v.workspace.Name == scratchpadName }
