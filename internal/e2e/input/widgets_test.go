//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func wantDressedUpControls(t *testing.T, page *desktest.App, a *agent.Agent) {
	t.Helper()
	a.Await(`appears switch "Insured"`)
	for name, role := range map[string]string{"Fragile": "checkbox", "Signed": "checkbox", "By sea": "radio", "Insured": "switch"} {
		a.Want("click", args{"target": role + ` "` + name + `"`}, "confirmed")
		page.WaitForValue(t, "value", name, "true")
	}
	a.Want("click", args{"target": `button "Insured"`}, "confirmed")
	page.WaitForValue(t, "value", "Insured", "false")
	a.Refused(t, "click", args{"target": `switch "Bold"`, "timeout_ms": 100}, "not_found")
	a.Refused(t, "type", args{"target": `textbox "Number"`, "text": "B2", "timeout_ms": 100}, "disabled", "read-only")
	a.Want("invoke", args{"target": `combobox "Parcel"`, "value": "Pallet"}, "confirmed")
	page.WaitForValue(t, "value", "Parcel", "Pallet")
	wantEqual(t, "changes", len(page.Find("value", "")), 6)
	a.Want("invoke", args{"target": `slider "Volume"`, "value": "70"}, "confirmed")
	page.WaitForValue(t, "value", "Volume", "70")
	a.Want("invoke", args{"target": `slider "Volume"`, "value": "11"}, "mismatch")
	page.WaitForValue(t, "value", "Volume", "10")
}

func TestControlsThatAPageDressesUpAreKnownByTheTree(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		wantDressedUpControls(t, openPage(t, d, "widgets.html"), a)
	})
}
