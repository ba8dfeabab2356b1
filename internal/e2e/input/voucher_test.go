//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAPageGetsNoTextThatIsMeantForAField(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a := agent.On(t, d)
	page := openPage(t, d, "voucher.html", withoutTree...)
	a.Await(`appears textbox "Street"`)

	part(t, a, "a click that closes a drop-down", func(t *testing.T, a *agent.Agent) {
		a.Want("click", args{"target": `combobox "Size"`, "expect": `appears "Large"`}, "confirmed")
		a.Want("type", args{"target": "Street", "text": "Lane", "replace": true}, "confirmed", "changed")
		page.WaitForValue(t, "value", "Street", "Lane")
		wantNone(t, page, "value", "Size")
	})
	part(t, a, "a disabled field", func(t *testing.T, a *agent.Agent) {
		a.Refused(t, "type", args{"target": "Rate", "text": "Low", "replace": true}, "disabled", "one character")
		a.Want("type", args{"target": "Holder", "text": "!"}, "confirmed", "changed")
		page.WaitForValue(t, "value", "Holder", "Marta!")
		wantEqual(t, "shortcuts", len(page.Find("shortcut", "")), 1)
	})
}
