package saccade

import (
	"context"
	"fmt"
	"image"

	"saccade/internal/fault"
	"saccade/observe"
)

// A Color is one pixel of the screen.
type Color struct {
	// Hex is as in "#ff8000".
	Hex   string        `json:"hex"`
	RGB   [3]uint8      `json:"rgb"`
	Point observe.Point `json:"point"`
}

// ColorAt returns the colour at a point, or where a click on the target would land.
func (c *Client) ColorAt(ctx context.Context, target string) (Color, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Color, error) {
		m, err := c.locateShown(ctx, c.view(), target)
		if err != nil {
			return Color{}, err
		}
		found := Color{Point: m.Point}
		c.engine.runner.Observer.View(func(frames []observe.Frame) {
			for _, f := range frames {
				if pixels := f.ToPixels(observe.RectAt(m.Point.X, m.Point.Y, 1, 1)); !pixels.Empty() {
					middle := pixels.Min.Add(pixels.Size().Div(2))
					found.RGB = [3]uint8(f.Pixels.RGBA(image.Rectangle{Min: middle, Max: pixels.Max}).Pix)
					found.Hex = fmt.Sprintf("#%x", found.RGB)
				}
			}
		})
		if found.Hex == "" {
			return Color{}, fault.New(Unavailable, "wake the monitor, or pick another point", "no monitor shows %s now", m.Point)
		}
		return found, nil
	})
}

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
