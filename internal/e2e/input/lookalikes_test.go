//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestWhatOnlyResemblesAWidgetIsWorkedAsItIs(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "lookalikes.html")
		a.Await(`appears combobox "Town"`)

		a.Want("click", args{"target": `checkbox "Buy milk"`}, "confirmed")
		page.WaitForValue(t, "value", "Buy milk", "true")
		a.Refused(t, "click", args{"target": `button "Publish"`, "timeout_ms": 100}, "not_found")
		a.Refused(t, "invoke", args{"target": `spinbutton "Total"`, "value": "7", "timeout_ms": 100}, "disabled")
		a.Want("invoke", args{"target": `slider "Level"`, "value": "55", "timeout_ms": 1000}, "mismatch")
		a.Want("type", args{"target": `combobox "Search"`, "text": "invoices", "submit": true}, "confirmed")
		page.WaitForValue(t, "value", "Search", "invoices")
		a.Want("invoke", args{"target": `combobox "City"`, "value": "Hull"}, "confirmed")
		a.Want("type", args{"target": `combobox "City"`, "text": "York", "replace": true, "submit": true, "timeout_ms": 1000}, "changed", "unknown")
		a.Want("click", args{"target": "Play"}, agent.Sent...)
		a.Want("invoke", args{"target": `slider "Seek"`, "value": "5000", "timeout_ms": 1000}, "unknown", "mismatch")
		wantNone(t, page, "value", "Level")
		wantNone(t, page, "click", "")
	})
}

func TestPixelsTakeNoSpinnerForAnEmptyBoxAndNoticeAPaleSelection(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "lookalikes.html#eager", withoutTree...)
		a.Await(`appears combobox "Town"`)

		a.Want("click", args{"target": `checkbox "Keep backups"`, "timeout_ms": 1000}, "changed")
		a.Want("type", args{"target": `combobox "Town"`, "text": "Narvik", "replace": true}, "confirmed")
		page.WaitForValue(t, "value", "Town", "Narvik")
		a.Want("type", args{"target": `combobox "City"`, "text": "York", "submit": true, "timeout_ms": 1000}, "changed", "unknown")
	})
}
