//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// formToolkits names the toolkits that each display shows the form in. The slow tests add the rest.
var formToolkits = map[string][]string{desktest.Sway: {desktest.GTK3, desktest.GTK4}, desktest.X11: {desktest.GTK4, desktest.Qt}}

func TestInvoke(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		for _, toolkit := range formToolkits[d.Display()] {
			part(t, a, toolkit, func(t *testing.T, a *agent.Agent) { testForm(t, a, d.Fixture(t, toolkit)) })
		}
	})
}

func testForm(t *testing.T, a *agent.Agent, app *desktest.App) {
	confirmed := func(target, action, value string) {
		t.Helper()
		a.Want("invoke", args{"target": target, "action": action, "value": value}, "confirmed")
	}
	a.Want("invoke", args{"target": "Increment"}, "changed")
	wantEqual(t, "clicks", len(app.WaitForCount(t, "click", "Increment", 1)), 1)
	a.Want("invoke", args{"target": "Locked", "timeout_ms": 0}, "disabled")

	confirmed("Subscribe", "", "")
	confirmed("Subscribe", "toggle", "true")
	wantEqual(t, "toggles", len(app.WaitForCount(t, "toggle", "Subscribe", 1)), 1)
	confirmed("Volume", "", "55")
	app.WaitForValue(t, "value", "Volume", "55")
	a.Want("invoke", args{"target": "Volume", "value": "500"}, "invalid_argument")

	confirmed("Email", "focus", "")
	app.WaitFor(t, "focus", "Email")
	confirmed("Email", "", "é cat concatenates dog dog")
	a.Want("invoke", args{"target": "Email", "action": "select_text", "value": "dog"}, "ambiguous")
	confirmed("Email", "select_text", "cat")
	a.Do("type", args{"text": "ox"})
	a.Want("invoke", args{"target": "Email", "action": "caret_after", "value": "é"}, "unknown")
	a.Do("type", args{"text": ","})
	app.WaitForValue(t, "text", "Email", "é, ox concatenates dog dog")

	// The first action of a GTK 4 text view edits its text.
	app.Do(t, "text", "Notes", "keep")
	edits := len(app.Find("text", "Notes"))
	confirmed("Notes", "click", "")
	app.WaitFor(t, "focus", "Notes")
	wantEqual(t, "edits by a click", len(app.Find("text", "Notes")), edits)

	confirmed("Notes", "set_text", "new")
	app.WaitForValue(t, "text", "Notes", "new")

	// "Inert" is a button of the window, and not in the menu.
	missed := a.Want("invoke", args{"target": "File > Inert", "timeout_ms": 600}, "not_found")
	agent.WantIn(t, missed.Text, `"Export"`)
	a.Want("invoke", args{"target": "File > Export > PDF"}, "changed", "no_change")
	a.Want("invoke", args{"target": "Notes", "action": "menu", "value": "Clear notes"}, "changed")
	app.WaitForValue(t, "text", "Notes", "")
	chosen := app.WaitForCount(t, "menu", "", 2)
	wantEqual(t, "menu items", chosen[0].Name+", "+chosen[1].Name, "PDF, Clear notes")
	wantEqual(t, "clicks on Inert", len(app.Find("click", "Inert")), 0)

	// This comes last: on X11, GTK 4.18 ignores the next click, whoever sends it.
	confirmed("Colour", "", "Blue")
	app.WaitForValue(t, "select", "Colour", "Blue")
}

func testRarerControls(t *testing.T, a *agent.Agent, app *desktest.App) {
	for _, c := range []struct{ target, action, value, event, logged string }{
		{"Copies", "set_value", "12", "value", "12"},
		{"More", "expand", "", "toggle", "true"},
		{"More", "collapse", "", "toggle", "false"},
		{"Routes", "select", "Rail", "select", "Rail"},
		{"Depot", "select", "Depot 70", "select", "Depot 70"},
		{"Depot", "select", "Depot 2", "select", "Depot 2"},
	} {
		a.Want("invoke", args{"target": c.target, "action": c.action, "value": c.value}, "confirmed")
		app.WaitForValue(t, c.event, c.target, c.logged)
	}
	wantEqual(t, "options chosen", len(app.Find("select", "Depot")), 2)
	for _, bad := range []args{
		{"target": "Parcel", "action": "shake"}, {"target": "Parcel", "action": "click", "value": "x"},
		{"target": "Parcel", "action": "set_text", "value": "x"}, {"target": "@100,100"}, {"action": "focus"}, {"target": "File >  > New"},
	} {
		a.Want("invoke", bad, "invalid_argument")
	}
}

func TestWebPage(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := shippingPage(t, d, a)
		a.Want("drag", args{"from": "Crate", "to": "Van", "expect": "appears Van of pears"}, "confirmed")
		a.Want("invoke", args{"target": "Due", "value": "2031-02-28"}, "confirmed")
		page.WaitForValue(t, "value", "Due", "2031-02-28")
		for _, port := range []string{"Port 36", "Port 3"} {
			a.Want("invoke", args{"target": "Port", "value": port}, "confirmed")
			page.WaitForValue(t, "select", "Port", port)
		}
		wantEqual(t, "drops", len(page.Find("drop", "Van")), 1)
		wantEqual(t, "options chosen", len(page.Find("select", "Port")), 2)
	})
}
