//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func init() {
	formToolkits = map[string][]string{desktest.Sway: desktest.Toolkits, desktest.X11: desktest.Toolkits}
}

func TestMenusWithoutATree(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := d.Fixture(t, desktest.GTK3, desktest.NoTree())
		a.Want("invoke", args{"target": "File > Inert", "timeout_ms": 3000}, "not_found")
		a.Want("invoke", args{"target": "File > Export > PDF"}, "changed", "no_change")
		app.WaitFor(t, "menu", "PDF")
		a.Want("invoke", args{"target": "Red", "value": "Blue"}, "confirmed")
		app.WaitForValue(t, "select", "Colour", "Blue")
		a.Want("invoke", args{"target": "Increment"}, "unavailable")
		wantEqual(t, "clicks", len(app.Find("click", "")), 0)
	})
}
