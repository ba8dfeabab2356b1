// Package contract is the suite that every desktop must pass. It drives a
// saccade server through MCP, and judges by what a real application received.
package contract

import (
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// A Desktop starts the fixtures. It must have no window yet. Where GTK is not
// to be had, any program will do that draws desktest's scenes, writes its log,
// and reads commands from the log's path plus ".commands"; see desktest.Attach.
type Desktop interface {
	Fixture(t testing.TB, toolkit string, options ...desktest.FixtureOption) *desktest.App
}

// A Target is what is tested.
type Target struct {
	Desktop Desktop
	// Serve starts a server that offers every tool, gives JSON and asks for no approval.
	Serve func(testing.TB) *agent.Agent
	// Backends holds the back end that must have been picked, by capability.
	Backends map[string]string
	// Lacks holds the reason why the desktop cannot pass a case, by its name.
	// The case is then skipped; a window action must first be refused as unavailable.
	Lacks map[string]string
}

type args = agent.Args

type suite struct {
	Target
	server *agent.Agent
}

// Run runs each case as a subtest.
func Run(t *testing.T, target Target) {
	s := suite{target, target.Serve(t)}
	s.run(t, "backends", s.backends)
	s.run(t, "layout", layout)
	t.Run("probe", s.probe)
	t.Run("form", s.form)
	if reason, lacks := s.Lacks["xwayland"]; lacks {
		t.Run("xwayland", func(t *testing.T) { t.Skip(reason) })
	} else {
		t.Run("xwayland", s.mixed)
	}
}

func (s suite) run(t *testing.T, name string, test func(*testing.T, *agent.Agent)) {
	t.Run(name, func(t *testing.T) {
		if reason, lacks := s.Lacks[name]; lacks {
			t.Skip(reason)
		}
		test(t, s.server.With(t))
	})
}

func (s suite) backends(t *testing.T, a *agent.Agent) {
	picked := map[string]string{}
	for _, c := range agent.Decode[saccade.Status](t, a.Do("status", args{})).Capabilities {
		picked[c.Name] = c.Backend
		if c.Backend == "" && (c.Problem == "" || c.Remedy == "") {
			t.Errorf("%s is missing, with no problem or no remedy", c.Name)
		}
	}
	for name, want := range s.Backends {
		if picked[name] != want {
			t.Errorf("%s is served by %q, want %q", name, picked[name], want)
		}
	}
}

// Layout returns the desktop's workspaces, layers and keyboard.
func Layout(t *testing.T, a *agent.Agent) observe.Layout {
	t.Helper()
	return agent.Decode[observe.Layout](t, a.Do("desktop", args{"action": "info"}))
}

func layout(t *testing.T, a *agent.Agent) {
	if all := Layout(t, a).Workspaces; len(all) == 0 || !all[0].Visible || all[0].Name == "" {
		t.Errorf("the workspaces are %v", all)
	}
}

// next runs action and returns the count events of that kind that follow.
func next(t *testing.T, app *desktest.App, event, name string, count int, action func()) []desktest.Event {
	t.Helper()
	before := len(app.Find(event, name))
	action()
	return app.WaitForCount(t, event, name, before+count)[before:]
}
