//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAControlThatMakesWayForAnotherIsFollowed(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "swaps.py")
		a.Await(`appears "Imperial"`)
		for _, tt := range []struct{ target, name, other string }{
			{`"Yes"`, "Yes", "No"},
			{`"Cut"`, "Cut", "Run"},
			{`checkbox "Wrap lines"`, "Wrap lines", "Show ruler"},
			{`radio "Metric"`, "Metric", "Imperial"},
			{`icon "Search"`, "Search", "Delete"},
		} {
			part(t, a, tt.name, func(t *testing.T, a *agent.Agent) {
				a.Want("click", args{"target": tt.target, "timeout_ms": 2000}, "confirmed", "no_change")
				app.WaitFor(t, "click", tt.name)
				wantEqual(t, "clicks on "+tt.other, len(app.Find("click", tt.other)), 0)
			})
		}
		part(t, a, "Street", func(t *testing.T, a *agent.Agent) {
			typing := args{"target": "Street", "text": "Elm row"}
			a.Refused(t, "type", typing, "stale", "moved")
			a.Want("type", typing, "confirmed")
			app.WaitForValue(t, "value", "Street", "Elm row")
			wantNone(t, app, "value", "Town")
		})
	})
}
