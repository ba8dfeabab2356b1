//go:build windows

package windows_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/windows/registry"

	"saccade/internal/desktest/agent"
)

func TestReadOnlyUntilAllowed(t *testing.T) {
	app := form(t)
	a := agent.Start(t, newProfile(t).command("serve", "--results", "json", "--category", "all"))
	a.Await(`appears "Increment"`)
	if refusal := a.Want("click", args{"target": "Increment"}, "denied"); !strings.Contains(refusal.Text, "--allow-host-input") {
		t.Error("the refusal does not name the flag")
	}
	a.Want("launch", args{"command": []string{"notepad"}}, "denied")
	if clicks := app.Find("click", ""); len(clicks) > 0 {
		t.Errorf("the fixture received %v", clicks)
	}
	if out, err := newProfile(t).command("observe", "--desktop", "private").CombinedOutput(); err == nil || !strings.Contains(string(out), "Windows has no private desktop") {
		t.Errorf("a private desktop gave %s", out)
	}
}

func TestToolsThatDoNotExistAreNotListed(t *testing.T) {
	var names []string
	for tool, err := range unguarded(t).Session.Tools(t.Context(), nil) {
		names = append(names, must(tool, err).Name)
	}
	if !slices.Contains(names, "click") || slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(name, "os_") || slices.Contains([]string{"desktop", "gesture", "compositor"}, name)
	}) {
		t.Errorf("the tools are %v", names)
	}
}

func TestStopAuditAndHistoryAcrossProcesses(t *testing.T) {
	app, p := form(t), newProfile(t)
	first, second := p.serve(t), p.serve(t)
	first.Want("click", args{"target": "Increment"}, agent.Sent...)
	p.output(t, "stop", "lunch")
	first.Want("click", args{"target": "Inert"}, "stopped")
	second.Want("click", args{"target": "Inert"}, "stopped")
	p.output(t, "resume")
	second.Want("click", args{"target": "Older"}, agent.Sent...)
	app.WaitFor(t, "click", "Older")
	if clicks := app.Find("click", ""); len(clicks) != 2 {
		t.Errorf("the fixture received %v", clicks)
	}
	if history := second.Do("history", args{}).Text; !strings.Contains(history, "Increment") || !strings.Contains(history, "Older") {
		t.Error("the history lacks one process's click")
	}
	p.output(t, "audit", "verify")
}

func TestADeniedApplicationIsNotSeen(t *testing.T) {
	form(t)
	seen := unguarded(t, "SACCADE_POLICY__DENY_APPS=Windows.Test.EXE").Do("observe", args{})
	if len(seen.Named("Increment")) > 0 || strings.Contains(seen.Text, "Fixture") {
		t.Error("the fixture shows")
	}
}

func TestDoctor(t *testing.T) {
	report := newProfile(t).output(t, "doctor")
	for _, line := range []string{"read-only", "no private desktop", "elevation: ", "secure desktop: ", "runtime: Visual C++\n", "ocr: builtin", "icons: themes and classifier"} {
		if !strings.Contains(report, line) {
			t.Errorf("the report lacks %q", line)
		}
	}
	// Under Wine this makes one library of the runtime impossible to load.
	overrides, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\Wine\DllOverrides`, registry.SET_VALUE)
	must(0, errors.Join(err, overrides.SetStringValue("*msvcp140_1", "")))
	defer overrides.DeleteValue("*msvcp140_1") //nolint:errcheck // it was just set
	report = newProfile(t).output(t, "doctor")
	if !strings.Contains(report, "the Visual C++ runtime is missing") {
		t.Error("a missing runtime is not explained")
	}
}

func TestSetupFromTheUnpackedFolder(t *testing.T) {
	cmd := newProfile(t).command("setup", "cursor")
	cmd.Dir, cmd.Args[0] = filepath.Dir(agent.Binary()), "saccade"
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), strconv.Quote(agent.Binary())) {
		t.Errorf("setup gave %s, %v", out, err)
	}
}
