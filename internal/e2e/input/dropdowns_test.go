//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTypingIntoAGTK4DropDownChoosesAnOption(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "dropdowns.py")
		a.Await(`appears combobox "Market"`)

		a.Refused(t, "type", args{"target": "Country", "text": "Nig"}, "not_found", "Nigeria")
		wantNone(t, app, "value", "")
		for _, try := range [][2]string{{"Country", "Niger"}, {"Origin", "Niger"}, {"Crate", "Crate 40"}} {
			a.Want("type", args{"target": try[0], "text": try[1]}, "confirmed")
			app.WaitForValue(t, "value", try[0], try[1])
			wantEqual(t, "choices", len(app.Find("value", try[0])), 1)
		}
		// One with an entry still gets the keys.
		a.Want("type", args{"target": "Market", "text": "Mali", "replace": true}, "confirmed")
		app.WaitForValue(t, "value", "Market", "Mali")
		// The tree has neither the value nor the options of this one.
		a.Want("type", args{"target": "Transit", "text": "Niger"}, "confirmed")
		app.WaitForValue(t, "value", "Transit", "Niger")
	})
}

func TestALongGTK4DropDownIsScrolledInFewTurns(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "dropdowns.py")
		a.Await(`appears combobox "Market"`)
		for i, try := range []struct {
			text, option string
			mostSpins    int
		}{
			{"Crate 40", "Crate 40", 3}, {"Crate 3", "Crate 3", 3}, {"Crate 59", "Crate 59", 3},
			// The tree has no row of exactly these names, so the list is paged.
			{"crate 30", "Crate 30", 10}, {"crate 1", "Crate 1", 16},
		} {
			earlier := len(app.Find("spin", "Crate"))
			a.Want("type", args{"target": "Crate", "text": try.text}, "confirmed")
			wantEqual(t, "choice", app.WaitForCount(t, "value", "Crate", i+1)[i].Value, try.option)
			if spins := len(app.Find("spin", "Crate")) - earlier; spins == 0 || spins > try.mostSpins {
				t.Errorf("%s took %d turns of the wheel, want 1 to %d", try.text, spins, try.mostSpins)
			}
		}
	})
}
