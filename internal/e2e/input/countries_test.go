//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTypingChoosesNoLongerOption(t *testing.T) {
	for sight, env := range map[string][]string{"tree": nil, "pixels": append([]string{"NO_AT_BRIDGE=1"}, withoutTree...)} {
		for _, toolkit := range []string{"qt", "gtk", "chromium"} {
			t.Run(toolkit+" "+sight, func(t *testing.T) {
				onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
					var app *desktest.App
					if toolkit == "chromium" {
						app = openPage(t, d, "countries.html", env...)
					} else {
						app = runPython(t, d, env, "countries.py", toolkit)
					}
					a.Await(`appears combobox "Transit"`)
					a.Await("still")

					for _, try := range []struct {
						box, option string
						submit      bool
					}{{"Origin", "Niger", true}, {"Origin", "Guinea", false}, {"Transit", "Niger", true}, {"Transit", "Niger", true}} {
						a.Want("type", args{"target": try.box, "text": try.option, "submit": try.submit}, "confirmed", "changed")
						app.WaitForValue(t, "value", try.box, try.option)
						a.Await(`gone "Togo"`)
					}
					a.Refused(t, "type", args{"target": "Origin", "text": "Tog", "submit": true, "timeout_ms": 1000}, "not_found")
					a.Await(`gone "Togo"`)
					wantEqual(t, "changes", len(app.Find("value", "")), 3)
					wantNone(t, app, "click", "")
				})
			})
		}
	}
}

func TestAnOptionOutOfViewIsNotTakenForALongerOne(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "countries.html", withoutTree...)
		a.Await(`appears combobox "Goal"`)
		a.Want("type", args{"target": "Goal", "text": "Niger", "submit": true}, "confirmed")
		page.WaitForValue(t, "value", "Goal", "Niger")
		wantEqual(t, "changes", len(page.Find("value", "")), 1)
	})
}

func TestTypingChoosesFromAQtListUnderItsBox(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "countries.py", "qt", "below")
		a.Await(`appears combobox "Transit"`)
		for _, option := range []string{"Togo", "Nigeria", "Niger"} {
			a.Want("type", args{"target": "Transit", "text": option, "submit": true}, "confirmed")
			app.WaitForValue(t, "value", "Transit", option)
		}
		wantEqual(t, "changes", len(app.Find("value", "")), 3)
	})
}

func TestACompletedTextIsNotConfirmed(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "countries.py", "qt")
		a.Await(`appears combobox "Other"`)
		a.Want("type", args{"target": "Other", "text": "Niger", "replace": true}, "unknown")
		app.WaitForValue(t, "value", "Other", "Nigeria")
		a.Want("type", args{"target": "Other", "text": "Tog", "replace": true, "submit": true}, "unknown")
		app.WaitForValue(t, "value", "Other", "Togo")
		a.Want("type", args{"target": "Other", "text": "Chad", "replace": true}, "confirmed", "changed")
		app.WaitForValue(t, "value", "Other", "Chad")
	})
}

func TestATextThatIsNoOptionCancelsNoDialog(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runPython(t, d, nil, "countries.py", "qt")
		a.Await(`appears combobox "Transit"`)
		for _, box := range []string{"Transit", "Origin"} {
			a.Refused(t, "type", args{"target": box, "text": "Peru", "timeout_ms": 1000}, "not_found")
			a.Await(`gone "Togo"`)
			wantNone(t, app, "click", "")
		}
		wantNone(t, app, "value", "")
	})
}

func TestSubmitChoosesTheOnlyOptionThatAddsABracket(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "countries.py", "qt", "codes")
		a.Await(`appears combobox "Transit"`)
		a.Refused(t, "type", args{"target": "Origin", "text": "Congo", "submit": true, "timeout_ms": 1000}, "not_found")
		for range 2 {
			a.Want("type", args{"target": "Origin", "text": "Chad", "submit": true, "timeout_ms": 1000}, "confirmed")
			app.WaitForValue(t, "value", "Origin", "Chad (+235)")
		}
		wantEqual(t, "changes", len(app.Find("value", "")), 1)
		wantNone(t, app, "click", "")
	})
}
