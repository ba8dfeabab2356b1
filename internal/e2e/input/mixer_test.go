//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTheWheelMovesNoSliderWithoutATree(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "mixer.py", "sliders")
		a.Await(`appears "Channel 7"`)
		a.Want("scroll", args{"target": `window "mixer"`, "direction": "down", "amount": 3}, "changed")
		wantNone(t, app, "value", "")
		app.WaitForValue(t, "scroll", "View", "180")
		a.Want("scroll", args{"target": "These are the channels of group 3", "direction": "down", "until": "Channel 38"}, "confirmed")
		wantNone(t, app, "value", "")
	})
}

func TestTheWheelMovesNoUprightSliderOrDial(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		for _, kind := range []string{"faders", "dials"} {
			for how, env := range map[string][]string{"with a tree": nil, "from pixels": withoutTree} {
				part(t, a, kind+" "+how, func(t *testing.T, a *agent.Agent) {
					app := runPython(t, d, env, "mixer.py", kind)
					a.Await(`appears "Channel 7"`)
					a.Want("scroll", args{"target": `window "mixer"`, "direction": "down", "amount": 3}, "changed")
					wantNone(t, app, "value", "")
					app.WaitForValue(t, "scroll", "View", "180")
					over := `window "mixer"`
					if env != nil {
						over = "Channel 12" // with a tree that names the control itself
					}
					a.Want("scroll", args{"target": over, "direction": "down", "until": "Channel 37"}, "confirmed")
					wantNone(t, app, "value", "")
				})
			}
		}
	})
}

func TestTheWheelKeepsOffAColumnOfDropDowns(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "mixer.py", "table")
		a.Await(`appears "Parcel 7"`)
		a.Want("move", args{"target": `@50%,94% in window "mixer"`}, agent.Sent...) // on the row that the edge cuts
		a.Want("scroll", args{"direction": "down", "amount": 3}, "changed")
		wantNone(t, app, "value", "")
		app.WaitForValue(t, "scroll", "View", "9")
	})
}

func TestTheWheelKeepsOffWidgetsThatTheTreeLeavesOut(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "mixer.py", "counts")
		a.Await(`appears cell "Parcel 7"`)
		a.Want("scroll", args{"target": `window "mixer"`, "direction": "down", "amount": 3}, "changed")
		wantNone(t, app, "value", "")
		a.Want("click", args{"target": "Parcel 30"}, agent.Sent...)
		app.WaitFor(t, "click", "Parcel 30")
		wantNone(t, app, "value", "")
	})
}

func TestAWheelThatAControlTookIsReported(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "mixer.py", "counts")
		a.Await(`appears "Parcel 7"`)
		const count = `@20%,51% in window "mixer"`
		a.Want("click", args{"target": count}, agent.Sent...)
		agent.WantIn(t, a.Want("scroll", args{"target": count, "direction": "down", "amount": 1}, "unknown").Note, "taken the wheel")
		a.Refused(t, "scroll", args{"target": count, "direction": "down", "amount": 1, "until": "Parcel 30"}, "expectation_failed", "taken the wheel")
		wantEqual(t, "changes", len(app.Find("value", "")), 2)
	})
}

func TestSlidersDoNotSendTheWheelToASidebar(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "mixer.py", "sliders", "sidebar")
		a.Await(`appears "Channel 3"`)
		a.Want("scroll", args{"target": `window "mixer"`, "direction": "down", "amount": 3}, "changed")
		wantNone(t, app, "scroll", "Sidebar")
		wantNone(t, app, "value", "")
		app.WaitForValue(t, "scroll", "View", "180")
	})
}

func TestALowViewIsNoControlThatTookTheWheel(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "mixer.py", "low")
		a.Await(`appears "Clause 1"`)
		a.Want("move", args{"target": "Clause 1"}, agent.Sent...)
		a.Want("scroll", args{"direction": "down", "amount": 1}, "changed")
		app.WaitForValue(t, "scroll", "View", "3")
		a.Want("scroll", args{"direction": "down", "amount": 1, "until": "Clause 14"}, "confirmed")
	})
}

func TestALowTextAreaIsScrolledWithATree(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		runPython(t, d, nil, "mixer.py", "note")
		a.Await(`appears textbox below "Ready"`)
		a.Want("scroll", args{"target": `textbox below "Ready"`, "direction": "down", "amount": 1}, "changed")
	})
}
