package truth_test

import (
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func withPanes(t *testing.T, script, kind, first string, test func(t *testing.T, a *agent.Agent, app *desktest.App)) {
	t.Run(kind, func(t *testing.T) {
		t.Parallel()
		desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
			a, app := openScript(t, d, script, kind, first)
			test(t, a, app)
		})
	})
}

func wantOnlyClicks(t *testing.T, app *desktest.App, want ...string) {
	t.Helper()
	var got []string
	for _, event := range app.WaitForCount(t, "click", "", len(want)) {
		got = append(got, event.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the application got clicks on %q, want %q", got, want)
	}
}

func TestAnInnerWindowHidesTheOneBehindIt(t *testing.T) {
	for _, kind := range []string{"qt-tabs", "qt-cascade"} {
		withPanes(t, "panes_qt.py", kind, `button "Mark as paid"`, func(t *testing.T, a *agent.Agent, app *desktest.App) {
			a.Want("click", args{"target": "Discard draft", "timeout_ms": 0}, "covered")
			a.Want("type", args{"target": "Subject", "text": "March"}, "confirmed")
			app.WaitForValue(t, "edit", "Invoice", "March")
			a.Do("click", args{"target": "Send"})

			a.Do("click", args{"target": `text "Letter"`})
			a.Want("type", args{"target": "Filter", "text": "x"}, "confirmed") // neither has the focus now
			a.Want("click", args{"target": "Mark as paid", "timeout_ms": 0}, "covered")
			a.Want("type", args{"target": "Subject", "text": "Dear all"}, "confirmed")
			app.WaitForValue(t, "edit", "Letter", "Dear all")
			a.Do("click", args{"target": "Discard draft"})
			wantOnlyClicks(t, app, "Send#Invoice", "Discard draft#Letter")
		})
	}
}

func TestARowUnderTheHeaderIsScrolledTo(t *testing.T) {
	withPanes(t, "panes_qt.py", "qt-table", `"Parcel 42"`, func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Do("click", args{"target": "Parcel 40"})
		wantOnlyClicks(t, app, "Parcel 40")
	})
}

func TestATableThatIsScrolledSideways(t *testing.T) {
	withPanes(t, "panes_qt.py", "qt-wide", `"Sum 3"`, func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Do("click", args{"target": "Week 3"})
		a.Do("click", args{"target": "Sum 1"}) // under the row header
		a.Do("click", args{"target": "Total"}) // under the scroll bar
		wantOnlyClicks(t, app, "Week 3", "Sum 1", "Total")
	})
}

func TestTheNextColumnIsNotScrolledPast(t *testing.T) {
	withPanes(t, "panes_qt.py", "qt-columns", `"Sum 3"`, func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Do("click", args{"target": "Sum 5"})
		wantOnlyClicks(t, app, "Sum 5")
	})
}

func TestAnOverlayHidesWhatIsUnderIt(t *testing.T) {
	for _, kind := range []string{desktest.GTK3, desktest.GTK4} {
		withPanes(t, "panes_gtk.py", kind, `button "Remind me later"`, func(t *testing.T, a *agent.Agent, app *desktest.App) {
			a.Want("click", args{"target": "Export data", "timeout_ms": 0}, "covered")
			a.Want("click", args{"target": "Erase everything", "timeout_ms": 0}, "covered")
			a.Do("click", args{"target": "Remind me later"})
			a.Do("click", args{"target": "Export data"})
			a.Want("type", args{"target": `textbox below "Export data"`, "text": "milk"}, "confirmed") // its middle is under a button
			app.WaitForValue(t, "edit", "notes", "milk")
			a.Do("click", args{"target": "Compose"})
			wantOnlyClicks(t, app, "Remind me later", "Export data", "Compose")
		})
	}
}
