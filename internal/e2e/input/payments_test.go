//go:build linux

package input_test

import (
	"path/filepath"
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// runWithoutTree starts a Python program of testdata.
func runWithoutTree(t *testing.T, d *desktest.Desktop, file string, arguments ...string) *desktest.App {
	t.Helper()
	return runPython(t, d, append([]string{"NO_AT_BRIDGE=1"}, withoutTree...), file, arguments...)
}

// runPython starts a program of testdata, which gets env added to its own.
func runPython(t *testing.T, d *desktest.Desktop, env []string, file string, arguments ...string) *desktest.App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	script, err := filepath.Abs(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	argv := slices.Concat([]string{"env"}, env, []string{"/usr/bin/python3", "-B", script, log}, arguments)
	return &desktest.App{Log: desktest.Log(log), Process: d.Run(t, argv...)}
}

func TestInputDoesNotGoAstrayWithoutATree(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "payments.py")
		a.Await(`appears textbox "Memo"`)

		part(t, a, "a disabled field beside an empty one", func(t *testing.T, a *agent.Agent) {
			a.Refused(t, "type", args{"target": "Cheque", "text": "4711"}, "disabled", "Payee")
			wantEqual(t, "payee", app.WaitForCount(t, "value", "Payee", 2)[1].Value, "")
		})
		part(t, a, "a click that closes a list", func(t *testing.T, a *agent.Agent) {
			a.Want("press", args{"target": `textbox "Payee"`, "keys": "g", "expect": `appears "Garage"`}, "confirmed")
			a.Want("type", args{"target": "Memo", "text": "Tyres"}, "confirmed")
			app.WaitForValue(t, "value", "Memo", "Tyres")
			wantEqual(t, "changes of the payee", len(app.Find("value", "Payee")), 3)
		})
		part(t, a, "suggestions over the next field", func(t *testing.T, a *agent.Agent) {
			a.Want("type", args{"target": "Payee", "text": "B", "replace": true, "expect": `appears "Butcher"`}, "confirmed")
			a.Want("type", args{"target": "Category", "text": "Food"}, "confirmed", "changed")
			app.WaitForValue(t, "value", "Category", "Food")
			a.Want("type", args{"target": "Payee", "text": "a", "expect": `appears "Barber"`}, "confirmed")
			a.Want("click", args{"target": "Barber"}, agent.Sent...)
			app.WaitForValue(t, "value", "Payee", "Barber")
		})
		part(t, a, "the menu of a selected name", func(t *testing.T, a *agent.Agent) {
			diff := a.Want("invoke", args{"target": "receipt.pdf", "action": "menu", "value": "Rename", "expect": `appears "Keep"`}, "confirmed").Diff
			app.WaitFor(t, "menu", "Rename")
			form := windowTitled(t, a, "Payments")
			for _, e := range slices.Concat(diff.Added, diff.Removed) {
				if e.Window == form.ID {
					t.Errorf("%v is only under the dialog, but is said to have come or gone", e)
				}
			}
		})
	})
}

func TestTheWheelChangesNoValue(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "delivery.py")
		a.Await(`appears "Along the coast"`)

		a.Refused(t, "invoke", args{"target": "Day", "value": "2027-03-04"}, "invalid_argument", "calendar")
		a.Refused(t, "invoke", args{"target": "Outward", "value": "Pigeon", "timeout_ms": 300}, "not_found")
		a.Want("scroll", args{"target": "Along the coast", "direction": "down", "until": "Signed by the driver"}, "confirmed")
		wantNone(t, app, "value", "")
	})
}
