package saccade

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
)

// launchTimeoutMS is the default wait for a program's window.
const launchTimeoutMS = 30000

// Launch starts a program with accessibility switched on, and waits for its window.
type Launch struct {
	Command   []string `json:"command,omitempty" jsonschema:"Program and arguments, run without a shell"`
	App       string   `json:"app,omitempty" jsonschema:"Or an installed application's name or id"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty" jsonschema:"Wait for the window. Default 30000"`
}

func (l Launch) plan(Settings) (step.Step, error) {
	if (len(l.Command) == 0) == (l.App == "") || len(l.Command) > 0 && l.Command[0] == "" {
		return step.Step{}, fault.New(InvalidArgument, `give command, such as ["mousepad", "notes.txt"], or app`, "launch needs exactly one of command and app")
	}
	return common{expect: l.Expect, timeoutMS: cmp.Or(l.TimeoutMS, new(launchTimeoutMS))}.step(step.Step{
		Did: "launched", Send: step.Launch(l.Command, l.App),
	})
}

// Apps lists the installed applications whose name or id holds filter, in any case.
func (c *Client) Apps(ctx context.Context, filter string) ([]act.App, error) {
	return call(ctx, c.engine, func(ctx context.Context) ([]act.App, error) {
		launcher := c.engine.backends.Devices.Launcher
		if launcher == nil {
			return nil, fault.New(Unavailable, "call status for the remedy", "this desktop has no launcher")
		}
		apps, err := launcher.Apps(ctx)
		return slices.DeleteFunc(append([]act.App{}, apps...), func(app act.App) bool {
			return !strings.Contains(strings.ToLower(app.Name+" "+app.ID), strings.ToLower(filter))
		}), err
	})
}
