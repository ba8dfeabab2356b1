package server

import (
	"context"

	"saccade"
	"saccade/observe"
)

// describeDesktop reports how d is arranged, and starts it if need be.
func (c *call) describeDesktop(ctx context.Context, d *desktop) (reply, error) {
	engine, err := d.engine(ctx)
	if err != nil {
		return reply{}, err
	}
	client := engine.NewClient()
	seen, err := client.Observe(ctx, saccade.Observe{Level: observe.Minimal})
	if err != nil {
		return reply{}, d.explain(engine, err)
	}
	l := newLister(nil, true)
	l.linef("desktop %s %dx%d", d.name, seen.Screen.Width, seen.Screen.Height)
	for _, m := range seen.Screen.Monitors {
		l.linef("monitor %s %s scale %g", quote(m.Name, maxName), m.Bounds, m.Scale)
	}
	return reply{text: l.String(), data: struct {
		Name   string         `json:"name"`
		Screen observe.Screen `json:"screen"`
	}{d.name, seen.Screen}}, nil
}
