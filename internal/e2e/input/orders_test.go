//go:build linux

package input_test

import (
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func runTk(t *testing.T, d *desktest.Desktop, file string) *desktest.App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	script, err := filepath.Abs(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	return &desktest.App{Log: desktest.Log(log), Process: d.Run(t, "wish", script, log)}
}

func TestACaretThatDoesNotBlinkIsFound(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runTk(t, d, "steady.tcl")
		a.Await(`appears textbox "Street"`)
		a.Want("type", args{"target": "Street", "text": "side"}, "confirmed", "changed")
		app.WaitForValue(t, "value", "Street", "Quayside")
		a.Want("press", args{"keys": "Home"}, agent.Sent...)
		a.Want("type", args{"text": "Mill", "replace": true}, "changed")
		app.WaitForValue(t, "value", "Street", "Mill")
		wantNone(t, app, "value", "Customer")
	})
}

func TestAToolkitWithoutATreeIsWorked(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runTk(t, d, "orders.tcl")
		a.Await(`appears "Parcels cannot be called back once they are sent"`)

		// In Tk, ctrl+a goes to the start of the line.
		part(t, a, "replace", func(t *testing.T, a *agent.Agent) {
			for _, field := range [][2]string{{"Customer", "Grace"}, {"Street", "Mill Lane"}, {"Boxes", "4"}, {"Notes", "Back door"}, {"Customer", "Edith"}} {
				a.Want("type", args{"target": field[0], "text": field[1], "replace": true}, "confirmed", "changed")
				app.WaitForValue(t, "value", field[0], field[1])
			}
			submitted := a.Want("type", args{"text": "Hedy", "replace": true, "submit": true}, "changed")
			app.WaitForValue(t, "value", "Customer", "Hedy")
			agent.WantIn(t, submitted.Text, "Known customer")
		})
		part(t, a, "replace with the caret at the start", func(t *testing.T, a *agent.Agent) {
			for _, field := range [][2]string{{"Notes", "Front door"}, {"Street", "Quay"}} {
				a.Want("press", args{"target": `textbox "` + field[0] + `"`, "keys": "Home"}, agent.Sent...)
				a.Want("type", args{"text": field[1], "replace": true}, "changed")
				app.WaitForValue(t, "value", field[0], field[1])
			}
		})
		part(t, a, "toggles", func(t *testing.T, a *agent.Agent) {
			a.Await(`unchecked checkbox "Gift wrap"`)
			a.Want("click", args{"target": `checkbox "Gift wrap"`, "expect": `checked checkbox "Gift wrap"`}, "confirmed")
			app.WaitForValue(t, "value", "Gift wrap", "1")
			a.Want("invoke", args{"target": "Insured", "value": "false"}, "confirmed")
			app.WaitForValue(t, "value", "Insured", "0")
			a.Want("click", args{"target": `radio "Express"`, "expect": `unchecked radio "Standard"`}, "confirmed")
			app.WaitForValue(t, "value", "Speed", "Express")
		})
		part(t, a, "menus", func(t *testing.T, a *agent.Agent) {
			a.Want("type", args{"target": "Carrier", "text": "Courier"}, "confirmed", "changed")
			app.WaitForValue(t, "value", "Carrier", "Courier")
			a.Want("invoke", args{"target": "Carrier", "value": "Freight"}, "confirmed")
			app.WaitForValue(t, "value", "Carrier", "Freight")
			a.Want("invoke", args{"target": "Carrier", "value": "Pigeon", "timeout_ms": 1000}, "not_found")
			a.Want("type", args{"target": "Depot", "text": "2"}, "confirmed", "changed")
			app.WaitForValue(t, "value", "Depot", "Newcastle upon Tyne2")
			a.Refused(t, "invoke", args{"target": "Depot", "value": "Bath", "timeout_ms": 1000}, "not_found", "type with replace")
			a.Want("type", args{"target": "Depot", "text": "Bath", "replace": true}, "confirmed", "changed")
			app.WaitForValue(t, "value", "Depot", "Bath")
			wantEqual(t, "changes of the carrier", len(app.Find("value", "Carrier")), 2)
			a.Want("invoke", args{"target": "Options > Configure"}, "changed", "no_change", "unknown")
			app.WaitFor(t, "menu", "Configure")
			a.Want("click", args{"target": "Send"}, "changed", "no_change", "unknown")
			app.WaitFor(t, "click", "Send")
		})
	})
}
