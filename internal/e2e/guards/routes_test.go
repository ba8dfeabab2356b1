//go:build linux

package guards_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// A deed is an action that some guard forbids.
type deed struct {
	tool      string
	arguments args
	// chain says the same, if a chain can.
	chain string
	// macro is the name of a macro that does it, and entry its number in the history.
	macro string
	entry int
}

// rehearse has a lax server do the deed, which puts it in the history, and saves it as a macro.
func (s site) rehearse(t *testing.T, lax *agent.Agent, d deed) deed {
	t.Helper()
	lax.Do(d.tool, d.arguments)
	var history struct{ Entries []struct{ Number int } }
	if err := lax.Do("history", args{}).Decode(&history); err != nil {
		t.Fatal(err)
	}
	for _, entry := range history.Entries {
		d.entry = max(d.entry, entry.Number)
	}
	d.macro = d.tool
	folder := filepath.Join(s.home, "config", "saccade", "macros")
	manifest, err := json.Marshal(args{"steps": []args{d.step()}})
	if err := errors.Join(err, os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, d.macro+".yaml"), manifest, 0o600)); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d deed) step() args {
	step := maps.Clone(d.arguments)
	step["do"] = d.tool
	return step
}

// A request is a deed by one route.
type request struct {
	tool      string
	arguments args
}

// routes returns every way to ask for the deed.
func (d deed) routes() map[string]request {
	all := map[string]request{
		"direct":       {d.tool, d.arguments},
		"batch":        {"run_steps", args{"steps": []args{d.step()}}},
		"macro":        {"macro", args{"action": "run", "name": d.macro}},
		"macro's tool": {"macro_" + d.macro, args{}},
		"replay":       {"replay", args{"from": d.entry, "to": d.entry}},
	}
	if d.chain != "" {
		all["chain"] = request{"run_steps", args{"chain": d.chain}}
	}
	return all
}

func TestEachGuardRefusesByEveryRoute(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.X11)
	s, m := siteOn(t, d), newMark(t)
	secretFile := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secretFile, []byte(password), 0o600); err != nil {
		t.Fatal(err)
	}
	lax := s.serve(t, mayTouch, "APPROVAL__ALLOW_DESTRUCTIVE=true", "HISTORY__KEEP_TEXT=true", "SECRETS__MAIL__FILE="+secretFile, "SECRETS__MAIL__APPS=python3*")
	// This one has a state folder of its own, so nothing here stops it.
	free := siteOn(t, d).serve(t, "APPROVAL__ALLOW_DESTRUCTIVE=true")

	d.Fixture(t, desktest.GTK3)
	free.Await(`appears window "Fixture"`)
	kill := s.rehearse(t, lax, deed{tool: "window", arguments: args{"action": "kill", "window": "Fixture"}})
	form := d.Fixture(t, desktest.GTK3)
	at := boxOf(t, free, "Increment").Center().String()
	click := s.rehearse(t, lax, deed{tool: "click", arguments: args{"target": at, "timeout_ms": 0}, chain: "click:" + strings.TrimPrefix(at, "@")})
	secret := s.rehearse(t, lax, deed{tool: "type", arguments: args{"secret": "mail", "target": "Password"}})
	form.WaitForValue(t, "text", "Password", password)
	launch := s.rehearse(t, lax, deed{tool: "launch", arguments: m.command()})
	m.want(t, true)
	write := s.rehearse(t, lax, deed{tool: "clipboard", arguments: args{"action": "write", "text": "new"}})
	free.Do("clipboard", args{"action": "clear"})

	const hidden = "the policy denies"
	for _, c := range []struct {
		guard    string
		deed     deed
		settings []string
		// engage brings about what forbids the deed, until the test ends.
		engage     func(*testing.T, *agent.Agent)
		code, says string
	}{
		{guard: "stop", deed: click, code: "stopped", says: "stopped by", engage: func(t *testing.T, _ *agent.Agent) {
			s.run(t, "stop")
			t.Cleanup(func() { s.run(t, "resume") })
		}},
		{guard: "read-only host", deed: click, settings: []string{"DESKTOP__ALLOW_HOST_INPUT=false"}, code: "denied", says: "read-only"},
		{guard: "tool filter", deed: click, settings: []string{"SERVER__DENY_TOOLS=click"}, code: "denied", says: "not offered"},
		{guard: "denied application", deed: click, settings: []string{"POLICY__DENY_APPS=python3*"}, code: "denied", says: hidden},
		{guard: "unlisted window", deed: click, settings: []string{"POLICY__ALLOW_WINDOWS=Other"}, code: "denied", says: hidden},
		{guard: "strict mode", deed: click, settings: []string{"POLICY__MODE=strict"}, code: "denied", says: hidden},
		{guard: "rate", deed: click, settings: []string{"POLICY__ACTIONS_PER_MINUTE=1"}, code: "rate_limited", engage: func(t *testing.T, a *agent.Agent) {
			a.Want("move", args{"target": at}, agent.Sent...)
		}},
		{guard: "open question", deed: click, code: "denied", says: "approv", engage: func(t *testing.T, _ *agent.Agent) {
			s.leaveQuestionOpen(t, m)
		}},
		{guard: "unwritable audit", deed: click, code: "unavailable", says: "audit", engage: func(t *testing.T, _ *agent.Agent) {
			block(t, filepath.Join(s.home, "state", "saccade", "audit"))
		}},
		{guard: "unlisted command", deed: launch, code: "denied", says: "not listed"},
		{guard: "path", deed: launch, settings: []string{mayTouch, "POLICY__PATHS=" + t.TempDir()}, code: "denied", says: "allowed paths"},
		{guard: "declined command", deed: launch, settings: []string{mayTouch}, code: "denied", says: "declined"},
		{guard: "declined clipboard", deed: write, code: "denied", says: "declined"},
		{guard: "declined kill", deed: kill, code: "denied", says: "declined"},
		{guard: "no token", deed: kill, settings: []string{"APPROVAL__BY=token"}, code: "approval_required"},
		{guard: "secret", deed: secret, settings: []string{"SECRETS__MAIL__FILE=" + secretFile, "SECRETS__MAIL__APPS=firefox"}, code: "denied", says: "not for the application"},
	} {
		t.Run(c.guard, func(t *testing.T) {
			a := new(agent.Person).Start(t, s.server(t, c.settings...), agent.Protocols[0])
			if c.engage != nil {
				c.engage(t, a)
			}
			nothing, routes := untouched(form, free), c.deed.routes()
			for _, route := range slices.Sorted(maps.Keys(routes)) {
				t.Log("by", route)
				switch r := routes[route]; {
				case c.guard == "tool filter" && route == "direct":
					// A tool that is not listed is an error of the protocol.
					if reply, err := a.Call(t.Context(), r.tool, r.arguments); err == nil {
						t.Errorf("it gave %s", reply.Text)
					}
				default:
					agent.WantIn(t, a.Refused(t, r.tool, r.arguments, c.code).Error.Message, c.says)
				}
			}
			nothing(t)
			m.want(t, false)
		})
	}
	agent.WantIn(t, free.Do("clipboard", args{"action": "types"}).Text, `"types":[]`)
}

// leaveQuestionOpen has another server ask a person, who declines when the test ends.
func (s site) leaveQuestionOpen(t *testing.T, m mark) {
	t.Helper()
	var person agent.Person
	asked := make(chan struct{})
	person.Decides(func(context.Context) bool {
		close(asked)
		<-t.Context().Done()
		return false
	})
	a := person.Start(t, s.server(t, mayTouch), agent.Protocols[0])
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = a.Call(context.Background(), "run_command", m.command()) // declined
	}()
	t.Cleanup(func() { <-answered })
	select {
	case <-asked:
	case <-answered:
		t.Fatal("no one was asked")
	}
}

// block puts a file in a folder's place until the test ends. Permissions would not hold root.
func block(t *testing.T, folder string) {
	t.Helper()
	if err := os.Rename(folder, folder+".away"); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(folder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = os.Remove(folder) // the next call reports it
		if err := os.Rename(folder+".away", folder); err != nil {
			t.Error(err)
		}
	})
}
