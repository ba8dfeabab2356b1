//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

var withoutTree = []string{"ACCESSIBILITY_ENABLED=0", "AT_SPI_BUS_ADDRESS=unix:path=/dev/null", "DBUS_SESSION_BUS_ADDRESS=unix:path=/dev/null"}

func TestAWebFormIsFilledInFromPixels(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "booking.html", withoutTree...)
		a.Await(`appears switch "Reminders"`)
		for _, field := range []struct{ name, text string }{{"Guest", "Marta"}, {"Harbour", "Bergen"}, {"Remarks", "Late arrival\nTwo beds"}} {
			// Pixels confirm only if the caret lets the last letter be read.
			typed := a.Want("type", args{"target": `textbox "` + field.name + `"`, "text": field.text}, "confirmed", "changed")
			wantEqual(t, "rung", typed.Rung, "ocr")
			page.WaitForValue(t, "value", field.name, field.text)
		}
		a.Want("click", args{"target": `switch "Breakfast"`}, "confirmed")
		page.WaitForValue(t, "value", "Breakfast", "true")
		a.Want("click", args{"target": "Reminders"}, "confirmed")
		page.WaitForValue(t, "value", "Reminders", "false")
		for _, value := range []string{`textbox "Guest" = "Marta"`, `textbox "Harbour" = "Bergen"`, `textbox "Remarks" contains "Two beds"`} {
			a.Await("value " + value)
		}
	})
}

func TestABareNameTypesIntoTheFieldUnderThatLabel(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "ruled.html", withoutTree...)
		a.Await(`appears textbox "Remarks"`)
		for _, field := range []struct{ name, text, want string }{
			{"Recipient", "Marta", "Marta"}, {"Harbour", " North", "Bergen North"}, {"Remarks", " outside", "Ring twice\nMind the dog outside"},
		} {
			a.Want("type", args{"target": field.name, "text": field.text}, "confirmed", "changed")
			page.WaitForValue(t, "value", field.name, field.want)
		}
		a.Await(`value textbox "Recipient" = "Marta"`)
	})
}

func TestTabsOnTheirSideAreClickedFromPixels(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "ledger.html", withoutTree...)
		a.Await(`appears "Open invoices"`)
		for _, tab := range []struct{ name, sum string }{{"Income", "$1,204.50"}, {"Open invoices", "-$86.00"}, {"Invoices paid", "$7.25"}} {
			clicked := a.Want("click", args{"target": `tab "` + tab.name + `"`, "expect": `appears "` + tab.sum + `"`}, "confirmed")
			wantEqual(t, "rung", clicked.Rung, "ocr")
			page.WaitForValue(t, "value", "tab", tab.name)
		}
	})
}
