//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAListThatLiesOverTheNextBoxIsSeenAndClosed(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "margins.py")
		a.Await(`appears combobox "Tray"`)

		a.Refused(t, "invoke", args{"target": "Paper", "value": "Tabloid", "timeout_ms": 1000}, "not_found", "Legal")
		// If that list were still open, the click on this box would choose from it.
		a.Want("invoke", args{"target": "Tray", "value": "Lower drawer"}, "confirmed")
		app.WaitForValue(t, "value", "Tray", "Lower drawer")
		wantNone(t, app, "value", "Paper")

		a.Want("invoke", args{"target": "Header", "value": "Wide margin"}, "confirmed")
		app.WaitForValue(t, "value", "Header", "Wide margin")
		wantEqual(t, "changes", len(app.Find("value", "")), 2)
		wantNone(t, app, "click", "")
	})
}
