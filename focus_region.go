package saccade

import (
	"context"

	"saccade/observe"
)

// FocusRegion limits the client's later observations, searches, actions and
// pictures to the box where the area is now, and returns it. The zero Area
// lifts the limit.
func (c *Client) FocusRegion(ctx context.Context, a Area) (observe.Rect, error) {
	return call(ctx, c.engine, func(ctx context.Context) (_ observe.Rect, err error) {
		var p place
		if !a.isZero() {
			if p, err = c.placeFrom(ctx, unfocused{c.view()}, a, observe.Minimal); err != nil {
				return observe.Rect{}, err
			}
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.region = p.bounds
		return p.bounds, nil
	})
}

// unfocused is a viewpoint that sees past the focus region.
type unfocused struct{ viewpoint }

func (unfocused) Region() observe.Rect { return observe.Rect{} }
