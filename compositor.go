package saccade

import (
	"context"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// maxRequest is in bytes.
const maxRequest = 16 << 10

// CompositorRequest is a request in the compositor's own language.
type CompositorRequest struct {
	Action  act.RequestKind `json:"action" enum:"query,dispatch,lua" jsonschema:"lua is for Hyprland"`
	Command string          `json:"command" jsonschema:"As for hyprctl or swaymsg; for Wayfire a method, then a JSON object"`
}

// Check refuses a request that no compositor takes.
func (r CompositorRequest) Check() error {
	switch {
	case r.Action != act.Query && r.Action != act.Dispatch && r.Action != act.Lua:
		return fault.New(InvalidArgument, "use query, dispatch or lua", "there is no action %.60q", r.Action)
	case strings.TrimSpace(r.Command) == "" || len(r.Command) > maxRequest || strings.ContainsRune(r.Command, 0):
		return fault.New(InvalidArgument, "give a query such as monitors, or a command", "a command is text of 1 to %d bytes", maxRequest)
	}
	return nil
}

// Compositor passes a request to Hyprland, sway or Wayfire and returns the
// answer. It counts as an action, and nothing verifies its effect.
func (c *Client) Compositor(ctx context.Context, r CompositorRequest) (string, error) {
	if err := r.Check(); err != nil {
		return "", err
	}
	return acting(ctx, c.engine, defaultTimeout, func(ctx context.Context) (string, error) {
		b := c.engine.backends
		switch {
		case b.Devices.Compositor == nil:
			return "", fault.New(Unavailable, "use the window tool", "only Hyprland, sway and Wayfire take requests")
		case b.Sources.Mask != nil:
			return "", fault.New(Denied, "use the window tool", "a raw request could reach a window that the policy denies")
		case b.Gate != nil:
			if err := b.Gate(ctx); err != nil {
				return "", err
			}
		}
		return b.Devices.Compositor.Request(ctx, r.Action, strings.TrimSpace(r.Command))
	})
}

// Layout returns what the desktop tells of its workspaces, layers and keyboard.
func (c *Client) Layout(ctx context.Context) (observe.Layout, error) {
	return call(ctx, c.engine, func(ctx context.Context) (observe.Layout, error) {
		if source := c.engine.backends.Sources.Layout; source != nil {
			return source.Layout(ctx)
		}
		return observe.Layout{}, nil
	})
}
