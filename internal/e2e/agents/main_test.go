//go:build linux

// Package agents_test checks named and kept desktops, their viewer, and how the host is followed.
package agents_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/roster"
)

type args = agent.Args

func TestMain(m *testing.M) { agent.Main(m) }

// A user runs saccade commands that share a state folder. Their desktops end with the test.
type user struct {
	t *testing.T
	// env is added to each command's.
	env []string
	// folder is where commands run, and state their XDG_STATE_HOME.
	folder, state string
}

func newUser(t *testing.T) user {
	u := user{t: t, folder: t.TempDir(), state: t.TempDir()}
	u.env = []string{"XDG_STATE_HOME=" + u.state, "SACCADE_DESKTOP__HOME=" + t.TempDir()}
	t.Cleanup(func() {
		for _, e := range u.desktops() {
			if e.Kept {
				u.run(0, "desktop", "stop", e.ID)
			}
		}
	})
	return u
}

func (u user) with(env ...string) user {
	u.env = slices.Concat(u.env, env)
	return u
}

func (u user) unguarded() user { return u.with(agent.Unguarded...) }

// at returns the user with d as their own desktop.
func (u user) at(d *desktest.Desktop) user {
	return u.with(slices.DeleteFunc(d.Session().Env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"XDG_DATA_HOME", "XDG_STATE_HOME"}, name)
	})...)
}

func (u user) command(arguments ...string) *exec.Cmd {
	cmd := agent.Command(u.t, arguments...)
	cmd.Env, cmd.Dir = append(cmd.Env, u.env...), u.folder
	return cmd
}

// run returns what a command prints, which must end with that status.
func (u user) run(status int, arguments ...string) string {
	u.t.Helper()
	cmd := u.command(arguments...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		u.t.Fatalf("saccade %q ended with %d, want %d:\n%s", arguments, cmd.ProcessState.ExitCode(), status, out)
	}
	return string(out)
}

// call is saccade call.
func (u user) call(status int, tool string, arguments args, flags ...string) string {
	u.t.Helper()
	text, _ := json.Marshal(arguments)
	return u.run(status, append([]string{"call", tool, string(text)}, flags...)...)
}

func (u user) serve(flags ...string) *agent.Agent {
	u.t.Helper()
	return agent.Start(u.t, u.command(append([]string{"serve", "--results", "json", "--category", "all"}, flags...)...))
}

func (u user) desktops() (entries []roster.Entry) {
	u.t.Helper()
	if err := json.Unmarshal([]byte(u.run(0, "desktop", "list", "--json")), &entries); err != nil {
		u.t.Fatal(err)
	}
	return entries
}

// A form is a fixture that an agent has launched.
type form struct {
	t   *testing.T
	log desktest.Log
}

func launchForm(t *testing.T, a *agent.Agent, options ...desktest.FixtureOption) form {
	t.Helper()
	return launchFormIn(t, t.TempDir(), a, options...)
}

func launchFormIn(t *testing.T, dir string, a *agent.Agent, options ...desktest.FixtureOption) form {
	t.Helper()
	log := filepath.Join(dir, "events")
	launched := a.Want("launch", args{"command": desktest.FixtureCommand(desktest.GTK3, log, options...), "timeout_ms": 4 * agent.Patience}, "confirmed")
	if launched.Element == nil || launched.Element.ID != launched.Element.Window {
		t.Errorf("launch does not name the window that it opened: %s", launched.Text)
	}
	return form{t, desktest.Log(log)}
}

func (f form) find(event, name string) []desktest.Event {
	events, err := f.log.Read()
	if err != nil {
		f.t.Error(err)
	}
	return slices.DeleteFunc(events, func(e desktest.Event) bool { return !e.Is(event, name) })
}

// wantClicks waits for the button's nth click, and fails if there were more.
func (f form) wantClicks(name string, n int) {
	f.t.Helper()
	desktest.Eventually(f.t, "clicks on "+name, func() bool { return len(f.find("click", name)) >= n })
	if got := f.find("click", name); len(got) != n {
		f.t.Fatalf("want %d clicks, got %v", n, got)
	}
}

func (f form) awaitText(name, text string) {
	f.t.Helper()
	desktest.Eventually(f.t, name+" to hold "+text, func() bool {
		got := f.find("text", name)
		return len(got) > 0 && got[len(got)-1].Value == text
	})
}
