//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTypingIntoADropDownChoosesAnOption(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "lists.html", withoutTree...)
		a.Await(`appears combobox "Colour"`)

		part(t, a, "a text that is no option", func(t *testing.T, a *agent.Agent) {
			for _, flag := range []string{"replace", "submit"} {
				a.Refused(t, "type", args{"target": "Size", "text": "Stout", flag: true}, "not_found", "Medium")
				a.Await(`gone "Small"`)
			}
			a.Want("type", args{"target": "Holder", "text": "!"}, "confirmed", "changed")
			page.WaitForValue(t, "value", "Holder", "Marta!")
			wantNone(t, page, "value", "Size")
		})
		part(t, a, "an option", func(t *testing.T, a *agent.Agent) {
			for _, try := range []struct {
				box, option string
				replace     bool
			}{{"Size", "Extra large", false}, {"Size", "Small", true}, {"Country", "Sweden", false}, {"Country", "Denmark", true}} {
				a.Want("type", args{"target": try.box, "text": try.option, "replace": try.replace}, "confirmed")
				page.WaitForValue(t, "value", try.box, try.option)
			}
			a.Want("type", args{"target": "Size", "text": "Large", "submit": true}, "confirmed", "changed")
			page.WaitForValue(t, "value", "Size", "Large")
			wantEqual(t, "changes", len(page.Find("value", "Size"))+len(page.Find("value", "Country")), 5)
		})
		part(t, a, "a text that scrolls the old option away", func(t *testing.T, a *agent.Agent) {
			a.Want("type", args{"target": "Country", "text": "Albania"}, "confirmed")
			page.WaitForValue(t, "value", "Country", "Albania")
			a.Refused(t, "type", args{"target": "Country", "text": "Uganda", "submit": true}, "not_found", "still open", "Albania")
			a.Want("click", args{"target": "Turkey"}, agent.Sent...)
			page.WaitForValue(t, "value", "Country", "Turkey")
			wantEqual(t, "changes", len(page.Find("value", "Country")), 4)
		})
		part(t, a, "a list that lacks the box's value", func(t *testing.T, a *agent.Agent) {
			agent.WantIn(t, a.Want("type", args{"target": "Colour", "text": "Yellow"}, "unknown").Note, "still open")
			a.Want("click", args{"target": `"Yellow" below "Green"`}, agent.Sent...)
			page.WaitForValue(t, "value", "Colour", "Yellow")
		})
	})
}
