//go:build linux

package input_test

import (
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAnApplicationIsWorkedFromPixels(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		log := filepath.Join(t.TempDir(), "events")
		script, err := filepath.Abs("testdata/editor.py")
		if err != nil {
			t.Fatal(err)
		}
		app := &desktest.App{Log: desktest.Log(log), Process: d.Run(t, "env", "NO_AT_BRIDGE=1", "/usr/bin/python3", "-B", script, log)}
		a.Await(`appears "invoice1.txt"`)

		part(t, a, "fields", func(t *testing.T, a *agent.Agent) {
			// The application keeps ctrl+a for itself.
			a.Want("type", args{"target": "Degrees", "text": "90", "replace": true}, "confirmed", "changed")
			app.WaitForValue(t, "value", "Degrees", "90")
			for _, replace := range []bool{false, false, true, true} {
				a.Want("type", args{"target": "Indent", "text": "7", "replace": replace, "submit": true}, "disabled")
			}
			a.Await(`value textbox "Degrees" = "90"`)
			wantNone(t, app, "submit", "")
			if typed := a.Want("type", args{"text": "1", "expect": `value textbox "Degrees" = "901"`}, "confirmed"); typed.Rung != "" {
				t.Errorf("what met the expectation passes for the target: %s", typed.Text)
			}
			a.Want("invoke", args{"target": "Match case", "value": "true"}, "confirmed")
			app.WaitForValue(t, "toggle", "Match case", "true")
			a.Want("invoke", args{"target": "Match case", "value": "true"}, "unknown")
			wantEqual(t, "toggles", len(app.Find("toggle", "Match case")), 1)
		})
		part(t, a, "menus", func(t *testing.T, a *agent.Agent) {
			a.Want("invoke", args{"target": "Direction", "value": "Upwards"}, "confirmed")
			app.WaitForValue(t, "select", "Direction", "Upwards")
			a.Want("invoke", args{"target": "File > Edit", "timeout_ms": 1000}, "not_found")
			a.Want("invoke", args{"target": "Actions > Redo"}, "disabled")
			a.Want("click", args{"target": "Actions", "expect": `appears "Select All"`}, "confirmed")
			a.Want("invoke", args{"target": "File > Save"}, "changed", "no_change", "unknown")
			app.WaitFor(t, "menu", "Save")
			wantNone(t, app, "menu", "Rename")
		})
		part(t, a, "dialog", func(t *testing.T, a *agent.Agent) {
			a.Refused(t, "click", args{"target": "Erase", "expect": `gone "invoice1.txt"`, "timeout_ms": 2000}, "expectation_failed")
			a.Await(`appears "Keep"`)
			a.Refused(t, "click", args{"target": "invoice1.txt", "timeout_ms": 200}, "covered", "Question")
			a.Want("wait_for", args{"expect": `value "invoice1.txt" = "invoice1.txt"`, "timeout_ms": 200}, "timeout")
			a.Refused(t, "invoke", args{"target": `combobox "Direction"`, "value": "Upwards", "timeout_ms": 200}, "covered")
			blocked := a.Want("click", args{"target": "Erase", "timeout_ms": 1000}, "no_change", "covered")
			agent.WantIn(t, blocked.Text, "Question")
			a.Want("window", args{"action": "focus", "window": "Question"}, "confirmed")
			a.Want("click", args{"target": "Keep"}, "changed")
			app.WaitFor(t, "click", "Keep")
		})
	})
}
