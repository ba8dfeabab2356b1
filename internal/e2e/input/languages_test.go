//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAnOptionIsFollowedWhenItsListScrollsOn(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "languages.py")
		a.Await(`appears combobox "Target"`)

		// One list lies on bare ground, and the other over fields.
		for _, box := range []string{"Target", "Source"} {
			for i, option := range []string{"Czech", "Dutch", "Danish", "English"} {
				a.Want("invoke", args{"target": box, "value": option}, "confirmed")
				app.WaitForValue(t, "value", box, option)
				wantEqual(t, "scrolls", len(app.Find("scroll", box)), i+1)
				wantEqual(t, "changes", len(app.Find("value", box)), i+1)
			}
		}
		a.Want("type", args{"target": "Source", "text": "Czech"}, "confirmed")
		app.WaitForValue(t, "value", "Source", "Czech")
		wantEqual(t, "changes", len(app.Find("value", "Source")), 5)
		wantNone(t, app, "click", "")
	})
}
