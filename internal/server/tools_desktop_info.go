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
	layout, err := client.Layout(ctx)
	if err != nil {
		return reply{}, d.explain(engine, err)
	}
	l := newLister(nil, true)
	l.linef("desktop %s %dx%d", d.name, seen.Screen.Width, seen.Screen.Height)
	for _, m := range seen.Screen.Monitors {
		l.linef("monitor %s %s scale %g", quote(m.Name, maxName), m.Bounds, m.Scale)
	}
	l.layout(layout)
	return reply{text: l.String(), data: struct {
		Name   string         `json:"name"`
		Screen observe.Screen `json:"screen"`
		observe.Layout
	}{d.name, seen.Screen, layout}}, nil
}

func (l *lister) layout(layout observe.Layout) {
	for _, w := range layout.Workspaces {
		line := "workspace " + quote(w.Name, maxName)
		if w.Monitor != "" {
			line += " on " + quote(w.Monitor, maxName)
		}
		if w.Visible {
			line += " visible"
		}
		l.linef("%s", line)
	}
	for _, layer := range layout.Layers {
		l.linef("layer %s on %s %s %s", quote(layer.Name, maxName), quote(layer.Monitor, maxName), layer.Level, layer.Bounds)
	}
	if layout.Keyboard != "" {
		l.linef("keyboard %s", quote(layout.Keyboard, maxName))
	}
	if layout.Submap != "" {
		l.linef("submap %s", quote(layout.Submap, maxName))
	}
}
