package saccade

import (
	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/observe"
)

// ChangeWindow focuses, places or closes a window, which may be hidden.
type ChangeWindow struct {
	Action    act.WindowAction `json:"action" enum:"focus,minimize,maximize,fullscreen,restore,close,kill,move,resize,center,float,tile,pin,unpin,workspace"`
	Window    string           `json:"window,omitempty" jsonschema:"Title or id. Default, except to close or kill: the focused one"`
	X         *int             `json:"x,omitempty" jsonschema:"For move, with y: the top left"`
	Y         *int             `json:"y,omitempty"`
	Width     int              `json:"width,omitempty" jsonschema:"For resize, with height"`
	Height    int              `json:"height,omitempty"`
	Workspace string           `json:"workspace,omitempty" jsonschema:"Name or number"`
	Expect    string           `json:"expect,omitempty"`
	TimeoutMS *int             `json:"timeout_ms,omitempty"`
}

// windowDeeds names each action in its result.
var windowDeeds = map[act.WindowAction]string{
	act.FocusWindow: "focused", act.Minimize: "minimized", act.Maximize: "maximized", act.Fullscreen: "made fullscreen",
	act.Restore: "restored", act.Close: "asked to close", act.Kill: "killed", act.Move: "moved", act.Resize: "resized",
	act.Center: "centered", act.Float: "floated", act.Tile: "tiled", act.Pin: "pinned", act.Unpin: "unpinned",
	act.ToWorkspace: "changed the workspace of",
}

func (w ChangeWindow) plan(Settings) (step.Step, error) {
	invalid := func(hint, format string, args ...any) (step.Step, error) {
		return step.Step{}, fault.New(InvalidArgument, hint, format, args...)
	}
	did, known := windowDeeds[w.Action]
	moves, resizes := w.Action == act.Move, w.Action == act.Resize
	switch {
	case !known:
		return invalid("use an action such as focus, move or close", "unknown window action %s", observe.Quote(string(w.Action)))
	case w.Window == "" && (w.Action == act.Close || w.Action == act.Kill):
		return invalid("give its title or id", "%s needs a window", w.Action)
	case moves != (w.X != nil) || moves != (w.Y != nil):
		return invalid("give both with move, and neither otherwise", "x and y go with move")
	case resizes != (w.Width > 0) || resizes != (w.Height > 0):
		return invalid("give both, above 0, with resize, and neither otherwise", "width and height go with resize")
	case (w.Action == act.ToWorkspace) != (w.Workspace != ""):
		return invalid("give it with that action only", "workspace goes with the action workspace")
	}
	change := act.WindowChange{Action: w.Action, Width: w.Width, Height: w.Height, Workspace: w.Workspace}
	if moves {
		change.To = observe.Point{X: *w.X, Y: *w.Y}
	}
	planned, err := common{target: w.Window, expect: w.Expect, timeoutMS: w.TimeoutMS}.step(step.Step{
		Did: did, Approach: step.Named, Hides: true, Send: step.ChangeWindow(change),
	})
	planned.Target = planned.Target.AsWindow()
	return planned, err
}
