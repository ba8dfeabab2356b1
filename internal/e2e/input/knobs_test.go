//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestSlidersAndDatesAreSetFromPixels(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "knobs.html", withoutTree...)
		a.Await(`appears slider "Volume"`)
		for _, c := range []struct{ target, value, verdict, name, holds string }{
			{"Volume", "73", "confirmed", "Volume", "73"},
			{`slider "Volume"`, "0", "confirmed", "Volume", "0"},
			{"Depth", "-15", "confirmed", "Depth", "-15"},
			{"Depth", "11", "unknown", "Depth", "10"},
			{"Limit", "5000", "confirmed", "Limit", "5000"},
			{"Budget", "60%", "confirmed", "Budget", "120"},
		} {
			a.Want("invoke", args{"target": c.target, "value": c.value}, c.verdict)
			page.WaitForValue(t, "value", c.name, c.holds)
		}
		a.Refused(t, "invoke", args{"target": "Budget", "value": "150"}, "invalid_argument", "shows no number")
		a.Refused(t, "type", args{"target": "Volume", "text": "5"}, "invalid_argument", "invoke")

		a.Refused(t, "invoke", args{"target": "Limit", "value": "20000"}, "invalid_argument", "dragged back")
		a.Await(`value slider "Limit" = "5,000"`)

		// The number marks the end of its scale.
		a.Want("invoke", args{"target": "Quality", "value": "100"}, "unknown")
		a.Refused(t, "invoke", args{"target": "Quality", "value": "40"}, "invalid_argument", "dragged back")
		page.WaitForValue(t, "value", "Quality", "20")
		a.Want("invoke", args{"target": "Quality", "value": "100% along"}, "confirmed")
		page.WaitForValue(t, "value", "Quality", "100")

		a.Do("press", args{"target": `textbox "Price"`, "keys": "BackSpace Tab"})
		page.WaitForValue(t, "value", "Price", "19.9")

		// Its middle is in the year. The highlight there may be read as a space.
		a.Want("invoke", args{"target": "Arrival", "value": "2031-03-09"}, "confirmed", "changed")
		page.WaitForValue(t, "value", "Arrival", "2031-03-09")

		// It takes its number only as the focus leaves.
		a.Want("invoke", args{"target": "Guests", "value": "4"}, "confirmed")
		page.WaitForValue(t, "value", "Guests", "4")
		agent.WantIn(t, a.Want("invoke", args{"target": "Guests", "value": "25"}, "unknown").Note, `"12"`)
	})
}
