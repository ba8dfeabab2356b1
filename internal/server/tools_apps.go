package server

import (
	"context"

	"saccade"
	"saccade/act"
	"saccade/observe"
)

func appTools() []*tool {
	return []*tool{
		define(spec{
			name: "windows", category: Apps, risk: Reads,
			doc: "List the windows, topmost first, or the installed applications.",
		}, runWindows),
		defineAction[saccade.ChangeWindow](spec{
			name: "window", category: Apps, risk: Acts, tokens: true,
			riskOf: map[string]Risk{string(act.Close): Destructive, string(act.Kill): Destructive},
			doc:    "Focus, place or close a window, hidden ones too.",
		}),
		defineAction[saccade.Launch](spec{
			name: "launch", category: Apps, risk: Acts, tokens: true,
			doc: "Start a program and wait for its window. Returns what the window holds, or the program's stderr if it dies.",
		}),
		clipboardTool(),
		desktopTool(),
	}
}

type windowsIn struct {
	Apps   bool   `json:"apps,omitempty" jsonschema:"List installed applications instead. Default false"`
	Filter string `json:"filter,omitempty" jsonschema:"With apps: only names that hold this"`
}

func runWindows(ctx context.Context, c *call, in windowsIn) (reply, error) {
	if in.Apps {
		return listApps(ctx, c, in.Filter)
	}
	windows, err := c.Windows(ctx)
	if err != nil {
		return reply{}, err
	}
	l := newLister(nil, true)
	for _, w := range windows {
		l.linef("%s pid %d", l.window(w), w.PID)
	}
	if len(windows) == 0 {
		l.linef("no windows")
	}
	return reply{text: l.String(), data: struct {
		Windows []observe.Window `json:"windows"`
	}{windows}}, nil
}

func listApps(ctx context.Context, c *call, filter string) (reply, error) {
	apps, err := c.Apps(ctx, filter)
	if err != nil {
		return reply{}, err
	}
	return c.fit(len(apps), c.server.limit, func(n int) reply {
		l := newLister(nil, false)
		l.linef("%d applications", len(apps))
		for _, app := range apps[:n] {
			l.linef("%s id %s", quote(app.Name, maxName), quote(app.ID, maxName))
		}
		if n < len(apps) {
			l.linef("truncated: give a filter for the rest")
		}
		return reply{text: l.String(), data: struct {
			Apps      []act.App `json:"apps"`
			Truncated bool      `json:"truncated,omitempty"`
		}{apps[:n], n < len(apps)}}
	}), nil
}
