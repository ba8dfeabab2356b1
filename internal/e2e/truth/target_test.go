package truth_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func TestSimilarNames(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, a *agent.Agent, app *desktest.App, _ bool) {
		refused := func(target, code string) agent.Reply {
			t.Helper()
			reply := a.Want("click", args{"target": target, "timeout_ms": 0}, code)
			if reply.Error.InputSent || reply.Error.Hint == "" {
				t.Errorf("want a hint and no input")
			}
			return reply
		}
		a.Want("click", args{"target": "Remove"}, "no_change")

		applies := refused("Apply", "ambiguous").Error.Candidates
		if len(applies) != 2 {
			t.Fatalf("want two candidates")
		}
		for _, candidate := range applies {
			a.Want("click", args{"target": candidate.Target}, "no_change")
		}
		if near := refused("Save", "not_found").Error.Candidates; len(near) == 0 || !strings.HasPrefix(near[0].Name, "Don") {
			t.Errorf("want Don't Save as a candidate")
		}
		refused(`button "Delete" right_of "Invoice 47"`, "not_found")
		refused("Invoice 4", "not_found")
		a.Want("click", args{"target": `button "Delete" right_of "Invoice 7"`}, "no_change")
		wantClicks(t, app, "Remove", "Apply#Network", "Apply#Display", "Delete#Invoice 7")
	}, desktest.Scene("names"))
}

func TestStaleID(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, a *agent.Agent, app *desktest.App, hasTree bool) {
		var clicked []string
		openOf := func(row string) string {
			a.Await("still")
			return a.Do("find", args{"target": fmt.Sprintf(`"Open" right_of %q`, row)}).Matches[0].ID
		}
		// use clicks an id, which must reach its own row or be refused.
		use := func(id, row string, outcomes ...string) {
			t.Helper()
			a.Await("still")
			if a.Want("click", args{"target": id}, outcomes...).Outcome() != "stale" {
				clicked = append(clicked, "Open#"+row)
			}
			wantClicks(t, app, clicked...)
		}

		id := openOf("Alpha")
		a.Want("window", args{"action": "move", "window": "Fixture", "x": 40, "y": 60}, "confirmed")
		use(id, "Alpha", "no_change")
		app.Do(t, "reverse")
		use(id, "Alpha", "no_change")

		app.Do(t, "recycle")
		use(id, "Alpha", "no_change", "stale")

		id = openOf("Bravo")
		label := a.Do("find", args{"target": "Bravo"}).Matches[0].ID
		app.Do(t, "relabel", "Bravo", "Echo")
		use(id, "", "stale")
		use(label, "", "stale")

		id, other := openOf("Charlie"), openOf("Delta")
		app.Do(t, "delete", "Charlie")
		use(id, "", "stale")
		use(other, "Delta", "no_change")
	}, desktest.Scene("rows"))
}

func TestIDsSurviveUnrelatedChanges(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, a *agent.Agent, app *desktest.App, hasTree bool) {
		a.Await("appears Volume")
		before := a.Do("observe", nil)
		app.Do(t, "increment")
		app.Do(t, "title", "Retitled")
		a.Await(`appears "Count: 1"`)
		a.Want("window", args{"action": "move", "window": "Retitled", "x": 30, "y": 50}, "confirmed")
		a.Await("still")

		after := a.Do("observe", nil)
		if after.Windows[0].ID != before.Windows[0].ID || after.Windows[0].Bounds == before.Windows[0].Bounds {
			t.Errorf("want the same window in another place")
		}
		for was, now := range map[string]string{"Increment": "Increment", "Open dialog": "Open dialog", "Item 3": "Item 3", "Count: 0": "Count: 1"} {
			if old, fresh := before.Named(was), after.Named(now); len(old) != 1 || len(fresh) != 1 || old[0].ID != fresh[0].ID {
				t.Errorf("%v became %v", old, fresh)
			}
		}
		since := a.Do("observe", args{"since": before.ID}).Diff
		changed := func(name string) bool {
			return slices.ContainsFunc(since.Changed, func(c observe.Change) bool { return c.Name == name })
		}
		if !changed("Count: 1") || !changed("Retitled") || changed("Increment") || hasTree && len(since.Added)+len(since.Removed) > 0 {
			t.Errorf("want only the label and the window in the diff")
		}

		// A relabelled control is another thing.
		app.Do(t, "rename", "Inert", "Erase")
		a.Await("still")
		a.Want("click", args{"target": before.Named("Inert")[0].ID}, "stale")
		wantClicks(t, app)
	})
}

func TestIDsOfAnEarlierServerAreStale(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	app, state := d.Fixture(t, desktest.GTK3), t.TempDir()
	start := func() *agent.Agent {
		server := agent.CommandOn(t, d, "serve", "--allow-host-input", "--results", "json")
		server.Env = append(server.Env, "SACCADE_STATE__DIR="+state)
		return agent.Start(t, server)
	}
	first := start()
	first.Await("appears Volume")
	old := first.Do("observe", nil)
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}

	second := start()
	second.Do("observe", nil)
	second.Want("click", args{"target": old.Named("Increment")[0].ID}, "stale")
	if second.Try("observe", args{"since": old.ID}).Outcome() != "stale" {
		t.Errorf("an earlier server's observation serves as a base")
	}
	wantClicks(t, app)
}

func TestACoveredTargetIsRefused(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		below := d.Fixture(t, desktest.GTK3, desktest.Scene("rows"))
		a.Await("appears Alpha")
		above := d.Fixture(t, desktest.GTK3, desktest.Title("Above"))
		a.Want("window", args{"action": "maximize", "window": "Above"}, "confirmed")

		if seen := a.Do("observe", nil); len(seen.Named("Alpha")) > 0 {
			t.Errorf("a hidden element is listed")
		}
		if reply := a.Want("click", args{"target": `"Open" right_of "Alpha"`, "timeout_ms": 0}, "covered"); !strings.Contains(reply.Error.Message, "Above") {
			t.Errorf("the error does not name the window in front")
		}
		wantClicks(t, below)
		wantClicks(t, above)
	})
}

// GTK 3 sends no event for this change, and no pixel shows it.
func TestACoveredFieldKeepsNoOldValue(t *testing.T) {
	d := desktest.Start(t, desktest.X11)
	a, below := agent.On(t, d), d.Fixture(t, desktest.GTK3)
	a.Await("appears Email")
	d.Fixture(t, desktest.GTK3, desktest.Scene("rows"), desktest.Title("Above"))
	a.Want("window", args{"action": "maximize", "window": "Above"}, "confirmed")
	for _, text := range []string{"first", "second", "third"} {
		below.Do(t, "text", "Email", text)
		agent.WantIn(t, a.Do("find", args{"target": `textbox "Email"`}).Text, text)
	}
}
