//go:build linux

package desktops_test

import (
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
	"saccade/observe"
)

func wantRefusal(t *testing.T, a *agent.Agent, action, command, code string) {
	t.Helper()
	if got := a.Try("compositor", agent.Args{"action": action, "command": command}).Outcome(); got != code {
		t.Errorf("%s %s gave %q, want %q", action, command, got, code)
	}
}

func TestCompositorTool(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.Sway)
	serve := func(settings ...string) *agent.Agent { return target(d, nil, nil, settings...).Serve(t) }
	a := serve()
	shows := func(name string) bool {
		return slices.ContainsFunc(contract.Layout(t, a).Workspaces, func(w observe.Workspace) bool { return w.Name == name && w.Visible })
	}
	for setting, code := range map[string]string{
		"SACCADE_APPROVAL__ALLOW_DESTRUCTIVE=false": "approval_required", "SACCADE_POLICY__DENY_APPS=vault": "denied",
	} {
		wantRefusal(t, serve(setting), "dispatch", "workspace mail", code)
	}
	wantRefusal(t, serve("SACCADE_POLICY__MODE=strict", "SACCADE_POLICY__ALLOW_SHELL=false"), "dispatch", "workspace mail", "denied")
	wantRefusal(t, a, "query", "workspace mail", "invalid_argument")
	wantRefusal(t, a, "dispatch", "nonsense", "invalid_argument")
	wantRefusal(t, a, "lua", "return 1", "unavailable")
	if shows("mail") {
		t.Fatal("a request that was refused took effect")
	}
	a.Do("compositor", agent.Args{"action": "dispatch", "command": "workspace mail"})
	if answer := a.Do("compositor", agent.Args{"action": "query", "command": "get_workspaces"}).Text; !shows("mail") || !strings.Contains(answer, "mail") {
		t.Errorf("after the switch the workspaces are %s", answer)
	}
	// This desktop is a private one, though the server was given it as its host.
	a.Want("gesture", agent.Args{"action": "swipe", "direction": "left"}, "unavailable")
	for _, bad := range []agent.Args{
		{"action": "swipe"}, {"action": "swipe", "direction": "up", "fingers": 6}, {"action": "pinch"}, {"action": "pinch", "scale": 2, "fingers": 1},
		{"action": "rotate", "degrees": 720}, {"action": "tap"},
	} {
		a.Want("gesture", bad, "invalid_argument")
	}
}
