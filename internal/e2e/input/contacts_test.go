//go:build linux

package input_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestProbesDoNoHarmWithoutATree(t *testing.T) {
	d := desktest.Start(t, desktest.X11)
	a := agent.On(t, d)
	app := runWithoutTree(t, d, "contacts.py")
	a.Await(`appears textbox "Tags"`)

	part(t, a, "a disabled field beside selected text", func(t *testing.T, a *agent.Agent) {
		a.Refused(t, "type", args{"target": "Company", "text": "Acme", "replace": true}, "disabled")
		wantNone(t, app, "value", "Name")
	})
	part(t, a, "an empty field that shows no focus", func(t *testing.T, a *agent.Agent) {
		a.Want("type", args{"target": "Tags", "text": "work"}, "confirmed")
		app.WaitForValue(t, "value", "Tags", "work")
		wantNone(t, app, "crash", "")
	})
	part(t, a, "a placeholder", func(t *testing.T, a *agent.Agent) {
		if typed := a.Want("type", args{"target": "Town", "text": "Leeds"}, "confirmed"); !strings.Contains(typed.Text, "is gone from the field") {
			t.Errorf("the result does not say that the field has lost what it showed")
		}
		app.WaitForValue(t, "value", "Town", "Leeds")
	})
	part(t, a, "a split button", func(t *testing.T, a *agent.Agent) {
		a.Refused(t, "type", args{"target": "Greeting", "text": "Hello"}, "invalid_argument", "split button")
		a.Want("click", args{"target": "Greeting"}, "changed")
		app.WaitFor(t, "open", "Send a card")
		a.Want("press", args{"keys": "Escape"}, agent.Sent...)
		wantNone(t, app, "click", "")
		a.Want("click", args{"target": "Send a card"}, agent.Sent...)
		app.WaitFor(t, "click", "Send a card")
	})
	part(t, a, "the menu of a tab", func(t *testing.T, a *agent.Agent) {
		a.Want("invoke", args{"target": `button "Family"`, "action": "menu", "value": "Detach", "timeout_ms": 1000}, agent.Sent...)
		app.WaitFor(t, "menu", "Detach")
		a.Want("invoke", args{"target": `button "Share"`, "action": "menu", "value": "By post", "timeout_ms": 1000}, agent.Sent...)
		app.WaitFor(t, "menu", "By post")
	})
	part(t, a, "a button that opens no menu", func(t *testing.T, a *agent.Agent) {
		a.Refused(t, "invoke", args{"target": "Archive", "action": "menu", "value": "Undo", "timeout_ms": 300}, "not_found", "no menu")
		wantNone(t, app, "click", "Undo")
	})
	part(t, a, "a year of two digits", func(t *testing.T, a *agent.Agent) {
		a.Refused(t, "invoke", args{"target": "Born", "value": "2001-02-03"}, "invalid_argument", "the day or the month")
		wantNone(t, app, "value", "Born")
	})
	part(t, a, "suggestions that stay", func(t *testing.T, a *agent.Agent) {
		a.Want("type", args{"target": "Street", "text": "Mill"}, "confirmed")
		a.Refused(t, "type", args{"target": "Flat", "text": "12"}, "covered", "suggestions")
		wantEqual(t, "changes of the street", len(app.Find("value", "Street")), len("Mill"))
	})
}
