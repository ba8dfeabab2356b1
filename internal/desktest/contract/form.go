package contract

import (
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// A form is the fixture with controls. It draws its own title bar and shadows.
type form struct {
	suite
	app *desktest.App
}

func (s suite) form(t *testing.T) {
	f := form{s, s.Desktop.Fixture(t, desktest.GTK3, desktest.Title("Form"), desktest.Shadows())}
	s.server.With(t).Await(`appears "Increment"`)
	s.run(t, "tree", func(t *testing.T, a *agent.Agent) { clickVia(t, a, f.app, "Increment", "a11y") })
	s.run(t, "ocr", func(t *testing.T, a *agent.Agent) { clickVia(t, a, f.app, "Increment", "ocr") })
	s.run(t, "field", f.field)
	s.run(t, "dialog", f.dialog)
	s.run(t, "menu", f.menu)
	f.windows(t)
}

func clickVia(t *testing.T, a *agent.Agent, app *desktest.App, name, rung string) {
	t.Helper()
	next(t, app, "click", name, 1, func() {
		if got := a.Want("click", args{"target": name, "via": []string{rung}}, agent.Sent...).Rung; string(got) != rung {
			t.Errorf("%s was found by %s, want %s", name, got, rung)
		}
	})
}

func (f form) field(t *testing.T, a *agent.Agent) {
	const address = "zoë@example.org"
	a.Want("type", args{"target": `textbox "Email"`, "text": address}, "confirmed")
	f.app.WaitForValue(t, "text", "Email", address)
}

func (f form) dialog(t *testing.T, a *agent.Agent) {
	a.Want("click", args{"target": "Open dialog", "expect": `appears "Cancel"`}, "confirmed")
	a.Want("click", args{"target": "Cancel", "expect": `gone "Cancel"`}, "confirmed")
	f.app.WaitFor(t, "click", "Cancel")
}

func (f form) menu(t *testing.T, a *agent.Agent) {
	a.Want("click", args{"target": "File", "expect": `appears "New"`}, "confirmed")
	a.Want("click", args{"target": "New"}, agent.Sent...)
	f.app.WaitFor(t, "menu", "New")
}

// window returns the zero Window if none has that title.
func window(a *agent.Agent, title string) observe.Window {
	windows := a.Do("windows", args{}).Windows
	if i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.Title == title }); i >= 0 {
		return windows[i]
	}
	return observe.Window{}
}

// mixed clicks in a native window and an X11 one, each brought to the front in turn.
func (s suite) mixed(t *testing.T) {
	a := s.server.With(t)
	native := s.Desktop.Fixture(t, desktest.GTK3, desktest.Title("Native"), desktest.Scene("names"))
	legacy := s.Desktop.Fixture(t, desktest.GTK3, desktest.Title("Legacy"), desktest.Xwayland())
	a.Await(`appears "Increment"`)
	clickVia(t, a, legacy, "Increment", "a11y")
	clickVia(t, a, legacy, "Increment", "ocr")
	const text = "Ärger 東京 ok"
	a.Want("type", args{"target": `textbox "Email"`, "text": text}, "confirmed")
	legacy.WaitForValue(t, "text", "Email", text)
	if _, lacks := s.Lacks["focus"]; !lacks {
		a.Want("window", args{"action": "focus", "window": "Native"}, "confirmed")
		clickVia(t, a, native, "Remove everything", "a11y")
	}
}
