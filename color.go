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
