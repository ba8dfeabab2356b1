package saccade

import (
	"context"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// Window returns the one window that a title or an id names, as ChangeWindow would find it.
func (c *Client) Window(ctx context.Context, name string) (observe.Window, error) {
	return call(ctx, c.engine, func(ctx context.Context) (observe.Window, error) {
		target, err := locate.Parse(name)
		if err != nil {
			return observe.Window{}, err
		}
		found, err := c.engine.runner.Ladder.One(ctx, c.scene(), locate.Query{Target: target.AsWindow(), Offscreen: true})
		if err != nil {
			return observe.Window{}, err
		}
		if m := found.Matches[0]; m.Element.ID == "" && m.Rung != locate.Coordinate {
			return m.Window, nil
		}
		return observe.Window{}, fault.New(InvalidArgument, "give a title or an id from windows, such as w3", "%s is not a window", target)
	})
}

// Windows lists the windows, topmost first, hidden ones included.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	return call(ctx, c.engine, func(ctx context.Context) ([]observe.Window, error) {
		// Only their trees tell which windows are dialogs, and which menus are open.
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{})
		if err != nil {
			return nil, err
		}
		for _, d := range snap.Degraded {
			if d.Source == "windows" {
				return nil, fault.New(Unavailable, "call status for the remedy", "windows cannot be listed: %s", d.Reason)
			}
		}
		return snap.Windows, nil
	})
}
