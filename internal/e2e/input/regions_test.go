//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

const placeBox = `combobox "Place"`

func TestAnOptionInASubmenuIsChosen(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "regions.py", "3.0")
		a.Await("appears " + placeBox)
		choices := [][2]string{
			{"Niger", "Africa/Niger"}, {"Europe > Other", "Europe/Other"}, {"Oslo", "Europe/Norway/Oslo"},
			{"Europe > Norway > Bergen", "Europe/Norway/Bergen"}, {"Nowhere", "Nowhere"},
		}
		for _, try := range choices {
			a.Want("invoke", args{"target": placeBox, "value": try[0]}, "confirmed")
			app.WaitForValue(t, "value", "Place", try[1])
		}
		a.Refused(t, "invoke", args{"target": placeBox, "value": "Other"}, "ambiguous", "Europe > Other", "Africa > Other")
		a.Refused(t, "invoke", args{"target": placeBox, "value": "Europe > Malta > Valletta"}, "not_found")
		a.Want("type", args{"target": placeBox, "text": "Malta"}, "confirmed")
		app.WaitForValue(t, "value", "Place", "Europe/Malta")
		a.Await("value " + placeBox + ` = "Malta"`)
		a.Refused(t, "invoke", args{"target": placeBox, "value": "Europe"}, "not_found", "Europe > Norway > Oslo")
		wantEqual(t, "changes", len(app.Find("value", "")), len(choices)+1)
	})
}

// On sway, GTK 4.8 closes the list at any click on a group.
func TestAPathIsFollowedThroughADrawnList(t *testing.T) {
	d := desktest.Start(t, desktest.X11)
	a, app := agent.On(t, d), runPython(t, d, nil, "regions.py", "4.0")
	a.Await("appears " + placeBox)
	for _, astray := range []string{"Europe > Malta > Valletta", "Europe > Nowhere", "Nowhere > Oslo"} {
		a.Refused(t, "invoke", args{"target": placeBox, "value": astray, "timeout_ms": 1000}, "not_found")
		a.Await(`gone "Europe"`)
	}
	for _, try := range [][2]string{{"Africa > Niger", "Africa/Niger"}, {"Europe > Norway > Oslo", "Europe/Norway/Oslo"}} {
		a.Want("invoke", args{"target": placeBox, "value": try[0]}, "confirmed")
		app.WaitForValue(t, "value", "Place", try[1])
	}
	wantEqual(t, "changes", len(app.Find("value", "")), 2)
}
