// Package apps_test drives an application of each toolkit by name.
package apps_test

import (
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/locate"
	"saccade/observe"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

func TestEachToolkitIsDrivenByName(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		server := agent.On(t, d)
		for _, toolkit := range desktest.Toolkits {
			t.Run(toolkit, func(t *testing.T) {
				a, app := server.With(t), d.Fixture(t, toolkit)
				a.Await(`appears slider "Volume"`)
				for _, scenario := range []func(*testing.T, *agent.Agent, *desktest.App){
					buttons, fields, menus, dialogs, scrolling, comboBox,
				} {
					scenario(t, a, app)
				}
			})
		}
	})
}

// click clicks, and checks that the application got that click and no other.
func click(t *testing.T, a *agent.Agent, app *desktest.App, in args, name string, outcomes ...string) agent.Reply {
	t.Helper()
	before := len(app.Find("click", ""))
	reply := a.Want("click", in, outcomes...)
	if got := app.WaitForCount(t, "click", "", before+1)[before:]; len(got) != 1 || got[0].Name != name {
		t.Fatalf("the application got %v, want one click on %s", got, name)
	}
	return reply
}

func buttons(t *testing.T, a *agent.Agent, app *desktest.App) {
	reply := click(t, a, app, args{"target": "Increment"}, "Increment", "changed")
	if reply.Rung != locate.A11y || !slices.ContainsFunc(reply.Diff.Changed, func(c observe.Change) bool {
		return c.Name == "Count: 1" && c.Was.Name == "Count: 0"
	}) {
		t.Errorf("want the a11y rung, and the label in the diff")
	}
	a.Want("click", args{"target": "Subscribe"}, "confirmed")
	app.WaitForValue(t, "toggle", "Subscribe", "true")
	a.Want("click", args{"target": "Large", "expect": "unchecked Small"}, "confirmed")
	app.WaitForValue(t, "toggle", "Large", "true")
}

func fields(t *testing.T, a *agent.Agent, app *desktest.App) {
	const text = "Ärger Привет 東京"
	a.Want("type", args{"target": "Email", "text": text}, "confirmed")
	app.WaitForValue(t, "text", "Email", text)
	a.Want("type", args{"target": `textbox "Notes"`, "text": "one\ntwo"}, "confirmed")
	app.WaitForValue(t, "text", "Notes", "one\ntwo")

	// Coming back to a field appends, wherever the click put the caret.
	a.Want("type", args{"target": `textbox right_of "Email"`, "text": "!"}, "confirmed")
	app.WaitForValue(t, "text", "Email", text+"!")
	a.Want("type", args{"text": "a@b.example", "replace": true, "submit": true}, "confirmed")
	app.WaitForValue(t, "text", "Email", "a@b.example")
	app.WaitFor(t, "submit", "Email")
	a.Want("press", args{"keys": "End BackSpace", "expect": `value Email = "a@b.exampl"`}, "confirmed")
	app.WaitForValue(t, "text", "Email", "a@b.exampl")
}

func menus(t *testing.T, a *agent.Agent, app *desktest.App) {
	a.Want("click", args{"target": "File", "expect": "appears Export"}, "confirmed")
	opened := a.Want("click", args{"target": "Export"}, "changed", "confirmed")
	if !slices.ContainsFunc(opened.Diff.Added, func(e observe.Element) bool { return e.Name == "PDF" }) {
		t.Errorf("the diff lacks the submenu")
	}
	a.Want("click", args{"target": "PDF", "expect": "gone Export"}, "confirmed")
	app.WaitFor(t, "menu", "PDF")

	a.Want("click", args{"target": "Notes", "button": "right"}, "changed")
	a.Want("click", args{"target": "Insert date"}, "changed")
	app.WaitFor(t, "menu", "Insert date")
	if got := app.Find("menu", ""); len(got) != 2 {
		t.Errorf("the application got the menu items %v", got)
	}
}

// comboBox must come last: on X11, GTK 4.18 ignores the next click, whoever sends it.
func comboBox(t *testing.T, a *agent.Agent, app *desktest.App) {
	a.Want("click", args{"target": "Colour"}, "changed")
	a.Want("click", args{"target": "Blue"}, "changed", "confirmed")
	app.WaitForValue(t, "select", "Colour", "Blue")
}

func dialogs(t *testing.T, a *agent.Agent, app *desktest.App) {
	reply := click(t, a, app, args{"target": "Slow dialog"}, "Slow dialog", "changed")
	if !slices.ContainsFunc(reply.Diff.Added, func(e observe.Element) bool { return e.Name == "Confirm" }) {
		t.Errorf("the diff lacks the dialog")
	}
	// Qt on Wayland does not say that a dialog is modal, and ignores the click.
	a.Want("click", args{"target": "Increment", "timeout_ms": 0}, "covered", "not_found", "no_change")
	click(t, a, app, args{"target": `"OK" in dialog "Confirm"`, "expect": `gone button "Cancel"`}, "OK", "confirmed")
	app.WaitForValue(t, "dialog", "Confirm", "closed")
}

func scrolling(t *testing.T, a *agent.Agent, app *desktest.App) {
	click(t, a, app, args{"target": "Item 41"}, "Item 41", "no_change")
	down := app.Find("scroll", "Items")
	a.Want("scroll", args{"direction": "up", "target": "Items"}, "changed")
	app.WaitUntil(t, "the list to scroll up", func() bool {
		now := app.Find("scroll", "Items")
		return now[len(now)-1].Y < down[len(down)-1].Y
	})
}

func TestAClickOnAnEntryLeavesItsSubmenuOpen(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, app := agent.On(t, d), d.Fixture(t, desktest.GTK3)
		a.Want("click", args{"target": "File", "expect": "appears Export"}, "confirmed")
		a.Want("move", args{"target": "Export", "expect": "appears PDF"}, "confirmed")
		// GTK 3 closes a submenu at a click once it has been open for a second.
		a.Want("wait_for", args{"expect": "gone PDF", "timeout_ms": 1100}, "timeout")
		a.Want("click", args{"target": "Export"}, "confirmed")
		a.Want("click", args{"target": "PDF"}, "changed")
		app.WaitFor(t, "menu", "PDF")
	})
}

func TestWithoutATreeTheSameClickGoesThroughOCR(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		server := agent.On(t, d)
		for _, toolkit := range desktest.Toolkits {
			t.Run(toolkit, func(t *testing.T) {
				a, app := server.With(t), d.Fixture(t, toolkit, desktest.NoTree())
				reply := click(t, a, app, args{"target": "Increment"}, "Increment", "changed")
				if reply.Rung != locate.OCR || !strings.Contains(reply.Text, "Count: 1") {
					t.Errorf("want the ocr rung, and the label in the diff")
				}
				if !slices.ContainsFunc(reply.Degraded, func(d observe.Degradation) bool { return d.Source == "a11y" && d.Reason != "" }) {
					t.Errorf("the result does not say why there is no tree")
				}
				a.Want("click", args{"target": "File"}, "changed")
				a.Want("click", args{"target": "New"}, "changed")
				app.WaitFor(t, "menu", "New")
				click(t, a, app, args{"target": "Open dialog", "expect": "appears Cancel"}, "Open dialog", "confirmed")
				click(t, a, app, args{"target": "Cancel"}, "Cancel", "changed")
			})
		}
	})
}

func TestAControlSeenByTreeAndOCRIsOneElement(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		d.Fixture(t, desktest.GTK3)
		a.Await("appears Volume")
		normal := a.Do("observe", nil)
		var full agent.Reply
		desktest.Eventually(t, "all the pixels to be read", func() bool {
			full = a.Do("observe", args{"level": "full"})
			return !full.Truncated
		})
		for _, name := range []string{"Increment", "Open dialog", "Subscribe", "Email", "Count: 0"} {
			seen := full.Named(name)
			if len(seen) != 1 || !seen[0].From(observe.SourceA11y) || !seen[0].From(observe.SourceOCR) {
				t.Fatalf("%q is %+v, want one element from both sources", name, seen)
			}
			if cheap := normal.Named(name); len(cheap) != 1 || cheap[0].ID != seen[0].ID {
				t.Errorf("%q is %v at level normal and %v at full", name, cheap, seen)
			}
		}
		byOCR := a.Do("find", args{"target": "Increment", "via": []string{"ocr"}})
		if byOCR.Rung != locate.OCR || byOCR.Matches[0].ID != full.Named("Increment")[0].ID {
			t.Errorf("OCR found another element")
		}
	})
}
