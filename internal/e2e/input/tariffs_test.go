//go:build linux && slow

package input_test

import (
	"syscall"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestNoKeyTestsAGrayedField(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "tariffs.py")
		a.Await(`appears textbox "Customs"`)

		// The drop-down has the focus, and would take End for a choice.
		for _, replace := range []bool{false, true} {
			a.Refused(t, "type", args{"target": "Customs", "text": "CN23", "replace": replace}, "disabled", "no key was sent")
		}
		wantNone(t, app, "value", "")
	})
}

// Wayland lists no tooltips, so what one hides is simply gone.
func TestATargetIsFoundUnderTheTooltipOfTheLastClick(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a := agent.On(t, d)
	app := runWithoutTree(t, d, "tariffs.py")
	a.Await(`appears checkbox "Tracked"`)

	a.Want("click", args{"target": `checkbox "Insured"`}, "confirmed")
	if err := syscall.Kill(app.Process.PID(), syscall.SIGUSR1); err != nil {
		t.Fatal(err)
	}
	a.Await(`appears "at the counter."`)
	a.Want("click", args{"target": `checkbox "Tracked"`}, "confirmed")
	app.WaitForValue(t, "toggle", "Tracked", "True")
}
