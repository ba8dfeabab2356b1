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
		part(t, a, "a text that a long list lacks", func(t *testing.T, a *agent.Agent) {
			a.Want("type", args{"target": "Country", "text": "Albania"}, "confirmed")
			page.WaitForValue(t, "value", "Country", "Albania")
			a.Refused(t, "type", args{"target": "Country", "text": "Uganda", "submit": true}, "not_found")
			a.Want("type", args{"target": "Country", "text": "Turkey"}, "confirmed")
			page.WaitForValue(t, "value", "Country", "Turkey")
			wantEqual(t, "changes", len(page.Find("value", "Country")), 4)
		})
		part(t, a, "a list that lacks the box's value", func(t *testing.T, a *agent.Agent) {
			a.Want("type", args{"target": "Colour", "text": "Yellow"}, "confirmed")
			page.WaitForValue(t, "value", "Colour", "Yellow")
		})
	})
}

func TestTypingClicksNoEntryThatWasNotAskedFor(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "boxes.html", withoutTree...)
		a.Await(`appears combobox "Dial"`)

		for _, try := range []struct {
			box, text       string
			replace, submit bool
			outcomes        []string
			value           string
		}{
			{box: "Shelf", text: "0", outcomes: agent.Sent, value: "Item 10"},
			{box: "Weight", text: "5", outcomes: agent.Sent, value: "205"},
			{box: "Search", text: "blue hats", outcomes: agent.Sent, value: "blue hats"},
			{box: "Search", submit: true, outcomes: agent.Sent, value: "blue hats"},
			{box: "Font", text: "Cour", replace: true, submit: true, outcomes: agent.Sent, value: "Courier"},
			{box: "Labels", text: "Soon", outcomes: []string{"not_found"}},
			{box: "Labels", text: "Urgent", outcomes: []string{"confirmed"}},
			{box: "Owner", text: "Mari", outcomes: agent.Sent, value: "Mari"},
			{box: "Dial", text: "Germany", submit: true, outcomes: agent.Sent, value: "Germany (+49)"},
		} {
			a.Want("type", args{"target": `combobox "` + try.box + `"`, "text": try.text, "replace": try.replace, "submit": try.submit}, try.outcomes...)
			if try.value != "" {
				page.WaitForValue(t, "value", try.box, try.value)
			}
			a.Want("press", args{"keys": "Escape"}, agent.Sent...)
		}
		wantNone(t, page, "click", "")
	})
}
