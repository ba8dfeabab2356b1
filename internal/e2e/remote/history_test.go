package remote_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/trace"
)

func TestHistoryMacrosAndTracesGoByKey(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	s := newSite(t, "SACCADE_STATE__DIR="+state, "SACCADE_OCR__ENGINE=none")
	annKey, bobKey := s.key("ann"), s.key("bob")
	s.serve("--category", "all", "--trace")
	ann, bob := s.connect(annKey, newProtocol, nil), s.connect(bobKey, oldProtocol, nil)

	log := launch(t, ann)
	ann.Do("click", args{"target": "Increment"})
	agent.WantIn(t, ann.Do("history", args{}).Text, "on desktop main", `3. click: target button "Increment"`)
	ann.Do("macro", args{"action": "save", "name": "count_up", "from": 3})
	ann.Do("replay", args{"from": 3})
	// Another connection of the key has the same macros and desktop.
	s.connect(annKey, oldProtocol, nil).Do("macro_count_up", args{})
	desktest.Eventually(t, "three clicks", func() bool { return len(events(t, log, "click", "Increment")) == 3 })

	agent.WantIn(t, bob.Do("history", args{}).Text, "no entries")
	agent.WantIn(t, bob.Try("replay", args{"from": 3}).Text, "no entry 3")
	agent.WantIn(t, bob.Try("macro", args{"action": "run", "name": "count_up"}).Text, "no macro")
	s.post(toolCall(1, "macro_count_up", args{}), with(bobKey)).want(t, 200, "unknown tool")
	if told := s.send("GET", "/metrics", "", with(bobKey)).want(t, 200, `tool="macro"`).body; strings.Contains(told, "count_up") {
		t.Error("the metrics name another key's macro")
	}

	s.stop()
	agent.WantIn(t, s.run("audit", "list", "--key", "ann"), "macro_count_up", "1. click")
	traces, err := trace.In(state).List()
	if err != nil {
		t.Fatal(err)
	}
	var traced []string
	for _, one := range traces {
		steps, err := trace.In(state).Read(one.Name)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range steps {
			if step.Caller != steps[0].Caller {
				t.Errorf("a trace holds steps of %s and %s", steps[0].Caller, step.Caller)
			}
			if step.Tool == "click" && step.Before != nil && step.After != nil {
				traced = append(traced, step.Caller)
			}
		}
	}
	if len(traces) != 2 || !slices.Equal(traced, slices.Repeat([]string{"key ann"}, 3)) {
		t.Errorf("%d traces have pictures of clicks by %q", len(traces), traced)
	}
}

func TestReloadingHoldsForOneKeyAndWithinItsRole(t *testing.T) {
	t.Parallel()
	const roles = "roles: {guest: {host: input, deny_tools: [run_command]}}\n"
	file := writeFile(t, filepath.Join(t.TempDir(), "config.yaml"), roles+"server: {categories: [system]}")
	s := newSite(t)
	guest, other := s.key("guest", "--role", "guest", "--config", file), s.key("other", "--role", "guest", "--config", file)
	s.serve("--config", file)

	writeFile(t, file, "roles: {guest: {host: input}}\nserver: {categories: [all]}\ndesktop: {allow_switch: true}")
	s.post(toolCall(1, "os_reload", args{}), with(guest)).want(t, 200, "approval_required")
	s.post(toolCall(2, "os_reload", args{"confirm": true}), with(guest)).want(t, 200, "only a restart changes desktop.allow_switch, roles.guest")
	s.post(toolCall(3, "history", args{}), with(guest)).want(t, 200, "no entries")
	s.post(toolCall(4, "run_command", args{"command": []string{"true"}}), with(guest)).want(t, 200, "unknown tool")
	s.post(toolCall(5, "desktop", args{"action": "use", "name": "host"}), with(guest)).want(t, 200, "denied")
	s.post(toolCall(6, "history", args{}), with(other)).want(t, 200, "unknown tool")
}
