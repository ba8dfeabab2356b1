//go:build windows

package windows_test

import (
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAnInnerWindowHidesTheOneBehindIt(t *testing.T) {
	for _, scene := range []string{"documents", "child-windows"} {
		t.Run(scene, func(t *testing.T) {
			app, a := form(t, desktest.Scene(scene)), unguarded(t)
			a.Await(`appears button "Mark as paid"`)
			a.Want("type", args{"target": "Filter", "text": "x"}, "confirmed") // neither has the focus
			a.Want("click", args{"target": "Discard draft", "timeout_ms": 0}, "covered")
			a.Want("type", args{"target": "Subject", "text": "March"}, "confirmed")
			app.WaitForValue(t, "text", "Subject#Invoice", "March")
			a.Want("click", args{"target": "Send"}, agent.Sent...)

			app.Do(t, "raise", "Letter")
			a.Await(`appears button "Discard draft"`)
			a.Want("click", args{"target": "Mark as paid", "timeout_ms": 0}, "covered")
			a.Want("type", args{"target": "Subject", "text": "Dear all"}, "confirmed")
			app.WaitForValue(t, "text", "Subject#Letter", "Dear all")
			a.Want("click", args{"target": "Discard draft"}, agent.Sent...)

			var got []string
			for _, event := range app.WaitForCount(t, "click", "", 2) {
				got = append(got, event.Name)
			}
			if want := []string{"Send#Invoice", "Discard draft#Letter"}; !slices.Equal(got, want) {
				t.Errorf("the application got clicks on %q, want %q", got, want)
			}
		})
	}
}
