//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func openClub(t *testing.T, theme string, env ...string) (*agent.Agent, *desktest.App) {
	t.Helper()
	d := desktest.Start(t, desktest.Sway)
	a, page := agent.On(t, d), openPage(t, d, "club.html?"+theme, env...)
	a.Await(`appears "Dave Hill"`)
	return a, page
}

func wantNone(t *testing.T, page *desktest.App, event, name string) {
	t.Helper()
	if got := page.Find(event, name); len(got) > 0 {
		t.Errorf("the page got %v", got)
	}
}

func TestWhatADialogDimsIsOutOfReach(t *testing.T) {
	for _, theme := range []string{"light", "pale", "dark"} {
		t.Run(theme, func(t *testing.T) {
			a, page := openClub(t, theme, withoutTree...)
			amount := a.Do("find", args{"target": `textbox "Amount"`}).Matches[0].ID
			// The dialog lies over that word.
			a.Refused(t, "click", args{"target": `"Remove" right_of "Carol King"`, "expect": `gone "Treasurer"`, "timeout_ms": 1500}, "expectation_failed")
			a.Await(`appears "Remove this member?"`)
			a.Refused(t, "type", args{"target": "Amount", "text": "1 2", "timeout_ms": 200}, "covered", "dimmed")
			a.Refused(t, "click", args{"target": "Alice Moor", "timeout_ms": 200}, "covered")
			a.Want("type", args{"target": "Remark", "text": "Sorry"}, "confirmed", "changed")
			a.Want("click", args{"target": "Remove", "expect": `gone "Carol King"`}, "confirmed")
			page.WaitForValue(t, "value", "Removed", "Carol King")
			a.Want("type", args{"target": amount, "text": "12"}, "confirmed", "changed")
			page.WaitForValue(t, "value", "Amount", "12")
			wantNone(t, page, "click", "Backdrop")
		})
	}
}

func TestAPageIsWorkedFromPixels(t *testing.T) {
	a, page := openClub(t, "light", withoutTree...)

	a.Want("click", args{"target": "Serif fonts"}, "changed", "no_change", "unknown")
	page.WaitForCount(t, "click", "Row", 1)
	a.Want("click", args{"target": "I accept the terms and conditions of the club"}, "confirmed", "changed")
	page.WaitForValue(t, "value", "Terms", "true")
	wantNone(t, page, "value", "Fonts")
	wantNone(t, page, "click", "Link")

	typed := a.Want("type", args{"target": "Amount", "text": "7.25", "replace": true, "submit": true}, "unknown")
	agent.WantIn(t, typed.Text, "725", "Return was not pressed")
	a.Want("invoke", args{"target": "Start date", "value": "2027-03-04"}, "confirmed", "changed")
	page.WaitForValue(t, "value", "Start date", "2027-03-04")
	wantNone(t, page, "key", "Return")
	a.Refused(t, "invoke", args{"target": "Start date", "value": "2027-05-06"}, "invalid_argument", "month")

	a.Want("invoke", args{"target": "Country", "value": "Belgium"}, "confirmed")
	page.WaitForValue(t, "value", "Country", "Belgium")
	a.Want("scroll", args{"target": "Apple 3", "direction": "down", "until": "Apple 24"}, "confirmed")
	a.Refused(t, "type", args{"target": "Account", "text": "Garden"}, "expectation_failed", "no text was sent")
}

func TestAListThatDropsOutOfAModalDialogIsInReach(t *testing.T) {
	a, page := openClub(t, "light")
	a.Want("invoke", args{"target": "Start date", "value": "2027-03-04"}, "confirmed")
	page.WaitForValue(t, "value", "Start date", "2027-03-04")
	a.Want("scroll", args{"target": "Apple 3", "direction": "down", "until": "Apple 24"}, "confirmed")

	a.Want("click", args{"target": `"Remove" right_of "Bob Stone"`, "expect": `appears "Remove this member?"`}, "confirmed")
	a.Want("invoke", args{"target": "Reason", "value": "Unpaid fees"}, "confirmed", "changed")
	page.WaitForValue(t, "value", "Reason", "Unpaid fees")
	wantNone(t, page, "click", "Backdrop")
}
