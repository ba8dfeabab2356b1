//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAListThatIsOpenAlreadyCancelsNoDialog(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "export.py")
		a.Await(`appears "Details"`)
		for _, try := range [][2]string{{"Printer", "Lobby"}, {"Paper", "Legal"}} {
			a.Want("click", args{"target": `combobox "Paper"`, "expect": `appears "Tabloid"`}, "confirmed")
			a.Want("invoke", args{"target": `combobox "` + try[0] + `"`, "value": try[1]}, "confirmed")
			app.WaitForValue(t, "value", try[0], try[1])
		}
		wantEqual(t, "changes", len(app.Find("value", "")), 2)
		wantNone(t, app, "click", "Cancel")
	})
}

// A second would reach the dialog, if the list were only slow to close.
func TestAListThatStaysOpenGetsOneEscape(t *testing.T) {
	d := desktest.Start(t, desktest.X11)
	a, app := agent.On(t, d), runPython(t, d, nil, "export.py", "stubborn")
	a.Await(`appears "Details"`)
	a.Want("click", args{"target": `combobox "Paper"`, "expect": `appears "Tabloid"`}, "confirmed")
	a.Want("invoke", args{"target": `combobox "Printer"`, "value": "Lobby", "timeout_ms": 1000}, "confirmed", "not_found", "covered")
	wantEqual(t, "Escapes", len(app.Find("key", "Escape")), 1)
}

func TestAButtonThatOpensNoMenuCancelsNoDialog(t *testing.T) {
	for sight, env := range map[string][]string{"tree": nil, "pixels": append([]string{"NO_AT_BRIDGE=1"}, withoutTree...)} {
		t.Run(sight, func(t *testing.T) {
			onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
				app := runPython(t, d, env, "export.py")
				a.Await(`appears "Details"`)
				a.Await("still")
				missing := func(button string, parts ...string) {
					a.Refused(t, "invoke", args{"target": button, "action": "menu", "value": "Missing", "timeout_ms": 1000}, "not_found", parts...)
				}
				missing("Presets", "Poster")
				app.WaitFor(t, "closed", "Presets")
				missing("Details", "Collate", "still shows")
				a.Want("invoke", args{"target": "Paper", "value": "Legal"}, "confirmed")
				app.WaitFor(t, "value", "Paper") // events come in order
				wantNone(t, app, "click", "Cancel")
			})
		})
	}
}

func TestTheLastOptionOfAQtListIsChosen(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "export.py")
		a.Await(`appears "Details"`)
		// Qt's rows are wider than the list from its second opening on.
		for _, option := range []string{"Legal", "Tabloid"} {
			a.Want("invoke", args{"target": `combobox "Paper"`, "value": option}, "confirmed")
			app.WaitForValue(t, "value", "Paper", option)
		}
	})
}

func TestAnOptionIsTakenForAPathOnlyThroughASubmenu(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "export.py")
		a.Await(`appears "Details"`)
		a.Refused(t, "invoke", args{"target": "Presets", "action": "select", "value": "Draft > A2", "timeout_ms": 1000}, "not_found")
		a.Do("invoke", args{"target": "Presets", "action": "select", "value": "Poster > A2"})
		app.WaitFor(t, "click", "Poster > A2")
		wantEqual(t, "clicks", len(app.Find("click", "")), 1)
	})
}
