//go:build linux

package hyprland

import (
	"context"
	"encoding/json"
	"slices"

	"saccade/observe"
)

// The values of a window's Fullscreen.
const (
	ordinary = iota
	maximized
	fullscreen
)

type workspace struct {
	ID            int
	Name, Monitor string
}

type monitor struct {
	Focused                           bool
	ActiveWorkspace, SpecialWorkspace workspace
}

type window struct {
	Address, Class, Title string
	PID, Fullscreen       int
	At, Size              [2]int
	Workspace             workspace
	// Hidden means behind another window of its group.
	Hidden, Floating, Pinned, OverFullscreen bool
}

// A scene is the compositor at one moment.
type scene struct {
	windows  []window // lowest first, of those at one depth
	monitors []monitor
	active   window
	// canvas means that Phantomat draws the windows through a camera, and not where Hyprland has them.
	canvas bool
}

func (c *Client) scene(ctx context.Context) (s scene, err error) {
	rest, err := c.ask(ctx, []string{"clients", "monitors", "activewindow", "spatialoverview"}, &s.windows, &s.monitors, &s.active)
	var canvases struct{ Screens []json.RawMessage }
	s.canvas = err == nil && rest.Decode(&canvases) == nil && len(canvases.Screens) > 0
	return s, err
}

func (s scene) shows(w workspace) bool {
	return slices.ContainsFunc(s.monitors, func(m monitor) bool { return m.ActiveWorkspace.ID == w.ID || m.SpecialWorkspace.ID == w.ID })
}

// hides reports whether w is out of sight.
func (s scene) hides(w window) bool {
	eclipsed := w.Fullscreen == ordinary && !w.Pinned && (!w.Floating || !w.OverFullscreen) &&
		slices.ContainsFunc(s.windows, func(other window) bool { return other.Workspace.ID == w.Workspace.ID && other.Fullscreen != ordinary })
	return w.Hidden || !s.canvas && (eclipsed || !s.shows(w.Workspace))
}

// depth is least for the windows that Hyprland draws last.
func (s scene) depth(w window) (depth int) {
	special := slices.ContainsFunc(s.monitors, func(m monitor) bool { return m.SpecialWorkspace.ID == w.Workspace.ID })
	for _, inFront := range []bool{!s.hides(w), w.Pinned, special, w.Floating && w.Fullscreen == ordinary} {
		if depth *= 2; !inFront {
			depth++
		}
	}
	return depth
}

// Windows implements observe.WindowSource. Hyprland reveals no popups or owners.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	s, err := c.scene(ctx)
	return s.list(), err
}

func (s scene) list() []observe.Window {
	stack := slices.Clone(s.windows)
	slices.Reverse(stack)
	slices.SortStableFunc(stack, func(a, b window) int { return s.depth(a) - s.depth(b) })
	windows := make([]observe.Window, len(stack))
	for i, w := range stack {
		windows[i] = observe.Window{
			Title: w.Title, Kind: observe.KindWindow, App: w.Class, PID: max(w.PID, 0),
			Focused: w.Address == s.active.Address, Hidden: s.hides(w), Handle: w.Address,
		}
		if !s.canvas {
			windows[i].Bounds = observe.RectAt(w.At[0], w.At[1], w.Size[0], w.Size[1])
		}
	}
	return windows
}
