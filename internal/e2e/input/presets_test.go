//go:build linux && slow

package input_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAFieldThatIsFormattedIsNoSignOfAnOpenMenu(t *testing.T) {
	for name, missing := range map[string]args{
		"menu": {"target": "Presets", "action": "menu", "value": "Rebate", "timeout_ms": 1000},
		"list": {"target": "Terms", "value": "Weekly", "timeout_ms": 1000},
	} {
		t.Run(name, func(t *testing.T) {
			onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
				app := runWithoutTree(t, d, "presets.py")
				a.Await(`appears textbox "Amount"`)
				a.Want("type", args{"target": "Amount", "text": "1250"}, "confirmed")

				reply := a.Refused(t, "invoke", missing, "not_found")
				wantEqual(t, "a warning that it is open", strings.Contains(reply.Text, "still shows"), false)
				wantNone(t, app, "click", "Cancel")
				a.Want("invoke", args{"target": "Presets", "action": "menu", "value": "Refund", "timeout_ms": 3000}, agent.Sent...)
				app.WaitFor(t, "click", "Refund")
			})
		})
	}
}
