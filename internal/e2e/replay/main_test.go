//go:build linux

// Package replay_test records tasks through MCP, does them again on a desktop
// that has changed, and judges by what the applications received.
package replay_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

type args = agent.Args

func TestMain(m *testing.M) { agent.Main(m) }

// A home is the settings and state that several servers share.
type home string

func (h home) macros() string { return filepath.Join(string(h), "macros") }

func (h home) serve(t *testing.T, d *desktest.Desktop, env ...string) *agent.Agent {
	t.Helper()
	server := agent.CommandOn(t, d, "serve", "--allow-host-input", "--results", "json", "--category", "all")
	server.Env = slices.Concat(server.Env, []string{"SACCADE_STATE__DIR=" + string(h), "SACCADE_MACROS__DIR=" + h.macros()}, env)
	return agent.Start(t, server)
}

func (h home) write(t *testing.T, name, manifest string) {
	t.Helper()
	if err := os.MkdirAll(h.macros(), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(h.macros(), name), []byte(manifest), 0o600); err != nil {
		t.Fatal(err)
	}
}

// theme returns what starts a GTK program in the light or the dark theme.
func theme(dark bool) []string {
	if dark {
		return []string{"env", "GTK_THEME=Adwaita:dark"}
	}
	return []string{"env", "GTK_THEME=Adwaita"}
}

// open runs the command that is made for a log, and waits for its window.
func open(t *testing.T, d *desktest.Desktop, dark bool, command func(log string) []string) *desktest.App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	app := &desktest.App{Log: desktest.Log(log), Process: d.Run(t, append(theme(dark), command(log)...)...)}
	pid := app.WaitFor(t, "ready", "").PID
	desktest.Eventually(t, "the window", func() bool { return d.Shows(t, pid) })
	return app
}

func fixture(toolkit string, options ...desktest.FixtureOption) func(string) []string {
	return func(log string) []string { return desktest.FixtureCommand(toolkit, log, options...) }
}

// reshape gives a window another size and place.
func reshape(a *agent.Agent, window string, width, height int) {
	a.Want("window", args{"action": "resize", "window": window, "width": width, "height": height}, "confirmed")
	a.Want("window", args{"action": "move", "window": window, "x": 37, "y": 43}, "confirmed")
}

// idOf returns the id of the one thing that a target picks.
func idOf(t *testing.T, a *agent.Agent, target string) string {
	t.Helper()
	a.Await("appears " + target)
	return a.Do("find", args{"target": target}).Matches[0].ID
}

func pointOn(t *testing.T, a *agent.Agent, target string) string {
	t.Helper()
	a.Await("appears " + target)
	return a.Do("find", args{"target": target}).Matches[0].Bounds.Center().String()
}

type entry struct {
	Number                               int64
	Tool, Step, Outcome, Within, Problem string
}

func entries(t *testing.T, a *agent.Agent) []entry {
	t.Helper()
	var list struct{ Entries []entry }
	if err := a.Do("history", args{"limit": 500}).Decode(&list); err != nil {
		t.Fatal(err)
	}
	return list.Entries
}

// record returns the from and to of what task does.
func record(t *testing.T, a *agent.Agent, task func()) args {
	t.Helper()
	before := len(entries(t, a))
	task()
	made := entries(t, a)[before:]
	for _, e := range made {
		t.Log(e.Number, e.Step, e.Problem)
	}
	return args{"from": made[0].Number, "to": made[len(made)-1].Number}
}

func with(base args, more args) args {
	for name, value := range base {
		more[name] = value
	}
	return more
}

// wantAll requires a replay or macro to run to its end.
func wantAll(t *testing.T, a *agent.Agent, tool string, in args) {
	t.Helper()
	if outcome := a.Do(tool, in).Outcome(); outcome == "mismatch" {
		t.Fatalf("%s stopped at a mismatch", tool)
	}
}

func wantRefusal(t *testing.T, r agent.Reply, code, words string) {
	t.Helper()
	if r.Outcome() != code || !strings.Contains(r.Error.Message, words) {
		t.Fatalf("got %s, want %s about %q", r.Text, code, words)
	}
}

// wantClicks waits for the application to have had just these.
func wantClicks(t *testing.T, app *desktest.App, want ...string) {
	t.Helper()
	var got []string
	for _, e := range app.WaitForCount(t, "click", "", len(want)) {
		got = append(got, e.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("clicked %q, want %q", got, want)
	}
}
