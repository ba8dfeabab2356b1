package contract

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// windows has a case for each window action. Each leaves the form in view.
func (f form) windows(t *testing.T) {
	f.run(t, "list", func(t *testing.T, a *agent.Agent) {
		f.app.Do(t, "title", "Renamed 東")
		awaitWindow(t, a, "Renamed 東", func(w observe.Window) bool { return w.Focused && !w.Hidden })
		f.app.Do(t, "title", "Form")
		awaitWindow(t, a, "Form", func(w observe.Window) bool { return w.Focused })
	})
	f.action(t, "float", args{}, func(*testing.T, *agent.Agent) {})
	f.action(t, "resize", args{"width": 760, "height": 600}, func(t *testing.T, a *agent.Agent) {
		awaitWindow(t, a, "Form", func(w observe.Window) bool { return w.Bounds.Width() == 760 && w.Bounds.Height() == 600 })
	})
	f.action(t, "center", args{}, func(t *testing.T, a *agent.Agent) {
		screen := a.Do("observe", args{"level": "minimal"}).Screen.Monitors[0].Bounds
		awaitWindow(t, a, "Form", func(w observe.Window) bool {
			return screen.Center().In(w.Bounds) && max(w.Bounds.Center().X-screen.Center().X, screen.Center().X-w.Bounds.Center().X) <= 4
		})
	})
	// There it leaves in view the red square of a window that is tiled behind it.
	f.action(t, "move", args{"x": 170, "y": 90}, func(t *testing.T, a *agent.Agent) {
		awaitWindow(t, a, "Form", func(w observe.Window) bool { return w.Bounds.Origin() == observe.Point{X: 170, Y: 90} })
		clickVia(t, a, f.app, "Increment", "a11y")
	})
	for _, action := range []string{"maximize", "fullscreen"} {
		// Wayfire may add its decoration once more when it restores a window.
		small := f.app.Box(t, "Items").Max.X + 20
		f.action(t, action, args{}, func(t *testing.T, a *agent.Agent) {
			desktest.Eventually(t, "it to grow", func() bool { return f.app.Box(t, "Items").Max.X > small })
			a.Want("window", args{"action": "restore", "window": "Form"}, agent.Sent...)
			desktest.Eventually(t, "it to shrink", func() bool { return f.app.Box(t, "Items").Max.X <= small })
		})
	}
	f.action(t, "minimize", args{}, f.comeBack)
	f.action(t, "workspace", args{"workspace": "2"}, f.comeBack)
	f.action(t, "pin", args{}, func(t *testing.T, a *agent.Agent) {
		a.Want("window", args{"action": "unpin", "window": "Form"}, agent.Sent...)
	})
	other := f.Desktop.Fixture(t, desktest.GTK3, desktest.Title("Other"), desktest.Scene("probe"))
	FindProbe(t, f.server.With(t))
	f.action(t, "focus", args{}, func(t *testing.T, a *agent.Agent) {
		a.Want("type", args{"target": `textbox "Email"`, "text": "here", "replace": true}, "confirmed")
		f.app.WaitForValue(t, "text", "Email", "here")
	})
	f.action(t, "close", args{}, func(t *testing.T, _ *agent.Agent) { awaitEnd(t, f.app) })
	f.action(t, "kill", args{"window": "Other"}, func(t *testing.T, _ *agent.Agent) { awaitEnd(t, other) })
}

// action runs a window action on the form, and then its check.
func (f form) action(t *testing.T, action string, with args, check func(*testing.T, *agent.Agent)) {
	t.Run(action, func(t *testing.T) {
		a := f.server.With(t)
		if with["action"] = action; with["window"] == nil {
			with["window"] = "Form"
		}
		if reason, lacks := f.Lacks[action]; lacks {
			a.Want("window", with, "unavailable")
			t.Skip(reason)
		}
		a.Want("window", with, agent.Sent...)
		check(t, a)
	})
}

// comeBack checks that the form has left the screen, and that focus shows it again.
func (f form) comeBack(t *testing.T, a *agent.Agent) {
	awaitWindow(t, a, "Form", func(w observe.Window) bool { return w.Hidden })
	desktest.Eventually(t, "it to leave the screen", func() bool {
		return len(a.Try("find", args{"target": "Increment"}).Matches) == 0
	})
	a.Want("window", args{"action": "focus", "window": "Form"}, "confirmed")
	clickVia(t, a, f.app, "Increment", "a11y")
}

func awaitWindow(t *testing.T, a *agent.Agent, title string, holds func(observe.Window) bool) {
	t.Helper()
	desktest.Eventually(t, "the window "+title, func() bool { return holds(window(a, title)) })
}

func awaitEnd(t *testing.T, app *desktest.App) {
	t.Helper()
	desktest.Eventually(t, "the fixture to end", func() bool {
		select {
		case <-app.Process.Done():
			return true
		default:
			return false
		}
	})
}
