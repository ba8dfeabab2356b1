//go:build linux

// Package guards_test checks through MCP that what a guard refuses never reaches an application.
package guards_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

type args = agent.Args

func TestMain(m *testing.M) { agent.Main(m) }

// A site is a host desktop, with the folders that all of a user's saccade processes share.
type site struct {
	*desktest.Desktop
	home string
}

func siteOn(t testing.TB, d *desktest.Desktop) site { return site{d, t.TempDir()} }

// command takes settings as SECTION__KEY=value.
func (s site) command(t testing.TB, arguments string, settings ...string) *exec.Cmd {
	t.Helper()
	cmd := agent.CommandOn(t, s.Desktop, strings.Fields(arguments)...)
	cmd.Env = append(cmd.Env, "XDG_STATE_HOME="+s.home+"/state", "XDG_CONFIG_HOME="+s.home+"/config", "XDG_DATA_HOME="+s.home+"/data")
	for _, setting := range settings {
		cmd.Env = append(cmd.Env, "SACCADE_"+setting)
	}
	return cmd
}

func (s site) server(t testing.TB, settings ...string) *exec.Cmd {
	t.Helper()
	return s.command(t, "serve --results json --category all", append([]string{"DESKTOP__ALLOW_HOST_INPUT=true"}, settings...)...)
}

func (s site) serve(t testing.TB, settings ...string) *agent.Agent {
	t.Helper()
	return agent.Start(t, s.server(t, settings...))
}

// run runs a saccade command as the person would.
func (s site) run(t testing.TB, command string) {
	t.Helper()
	cmd := agent.Command(t, command)
	cmd.Env = append(cmd.Env, "XDG_STATE_HOME="+s.home+"/state")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("saccade %s: %v\n%s", command, err, out)
	}
}

// untouched returns a check that the form has received nothing since. It has
// free click "Inert", as whatever was sent earlier would arrive before that.
func untouched(form *desktest.App, free *agent.Agent) func(*testing.T) {
	seen, clicks := len(form.Events()), len(form.Find("click", "Inert"))
	return func(t *testing.T) {
		t.Helper()
		free.With(t).Want("click", args{"target": `button "Inert"`}, agent.Sent...)
		form.WaitForCount(t, "click", "Inert", clicks+1)
		got := slices.DeleteFunc(form.Events()[seen:], func(e desktest.Event) bool { return e.Event == "done" || e.Event == "focus" })
		if len(got) != 1 {
			t.Errorf("the application received %v", got)
		}
	}
}

func boxOf(t *testing.T, a *agent.Agent, target string) observe.Rect {
	t.Helper()
	a.Await("appears " + target)
	return a.Do("find", args{"target": target}).Matches[0].Bounds
}
