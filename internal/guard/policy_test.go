package guard

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

func policyOf(t *testing.T, s settings.Settings) *Policy {
	t.Helper()
	p, err := NewPolicy(s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// outcome is "ok", or the error's code.
func outcome(err error) string {
	if err == nil {
		return "ok"
	}
	return string(fault.From(err).Code)
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := cmp.Or(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestCommandsMatchByArgumentList(t *testing.T) {
	listed := []settings.Command{{"echo", "hello"}, {"ls", "-l", "*"}, {"cat", "note-*.txt"}, {"printf", "%s", "**"}, {"sh", "-c", "exit 0"}, {"no-such-program"}}
	p := policyOf(t, settings.Settings{Policy: settings.Policy{Commands: listed}})
	for command, want := range map[string]string{
		"echo|hello": "ok", "echo|hello|more": "denied", "echo": "denied", "echo hello": "denied", "echo|hello; id": "denied", "echo|Hello": "denied",
		"ls|-l|a b": "ok", "ls|-l|-R": "denied", "ls|-l|a|b": "denied", "./ls|-l|a": "denied",
		"cat|note-1.txt": "ok", "cat|note-1.txt\n": "denied", "cat|note-1xtxt": "denied",
		"printf|%s": "ok", "printf|%s|a|-b": "ok", "printf|%d": "denied",
		"sh|-c|exit 0": "ok", "sh|-c|exit 1": "denied", "no-such-program": "unavailable",
	} {
		argv, err := p.CheckCommand(strings.Split(command, "|"), "")
		if outcome(err) != want || err == nil && !filepath.IsAbs(argv[0]) {
			t.Errorf("%q gave %q, %v; want %s", command, argv, err, want)
		}
	}
}

func TestModes(t *testing.T) {
	dir := t.TempDir()
	shell, err := exec.LookPath("sh")
	must(t, err, os.Symlink(shell, dir+"/innocent"))
	for _, c := range []struct {
		policy         settings.Policy
		program, shell string
		approval       bool
	}{
		{settings.Policy{}, "denied", "denied", true},
		{settings.Policy{AllowShell: true}, "denied", "ok", true},
		{settings.Policy{Mode: "permissive"}, "ok", "denied", false},
		{settings.Policy{Mode: "permissive", DenyApps: []string{"ECHO"}, AllowShell: true}, "denied", "ok", false},
		{settings.Policy{Mode: "permissive", Commands: []settings.Command{{"true"}}}, "denied", "denied", false},
		{settings.Policy{Mode: "strict", AllowShell: true}, "denied", "denied", true},
	} {
		p := policyOf(t, settings.Settings{Policy: c.policy})
		_, program := p.CheckCommand([]string{"echo", "a"}, "")
		_, script := p.CheckCommand(ShellCommand("true"), "")
		_, renamed := p.CheckCommand([]string{dir + "/innocent", "-c", "true"}, "")
		if outcome(program) != c.program || outcome(script) != c.shell || outcome(renamed) != c.shell || p.CommandsNeedApproval() != c.approval {
			t.Errorf("under %+v: a program gives %v, a script %v, a renamed shell %v", c.policy, program, script, renamed)
		}
	}
}

func TestListedProgramIsPinned(t *testing.T) {
	p := policyOf(t, settings.Settings{Policy: settings.Policy{Commands: []settings.Command{{"true"}}}})
	want, err := exec.LookPath("true")
	dir := t.TempDir()
	must(t, err, os.WriteFile(dir+"/true", []byte("#!/bin/sh\n"), 0o700))
	t.Setenv("PATH", dir)
	if argv, err := p.CheckCommand([]string{"true"}, ""); err != nil || argv[0] != want {
		t.Errorf("got %q, %v; want %s", argv, err, want)
	}
}

func TestUnusablePoliciesAreRefused(t *testing.T) {
	for _, policy := range []settings.Policy{
		{Commands: []settings.Command{{}}}, {Commands: []settings.Command{{"*"}}}, {Commands: []settings.Command{{"ls", "**", "a"}}},
		{Mode: "strict", Commands: []settings.Command{{"ls", "*"}}}, {Mode: "strict", AllowApps: []string{"org.*"}}, {Paths: []string{"work"}},
	} {
		if _, err := NewPolicy(settings.Settings{Policy: policy}); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%+v gave %v", policy, err)
		}
	}
}

func TestWhenALaunchIsACommand(t *testing.T) {
	for name, s := range map[string]settings.Settings{
		"private": {},
		"host":    {Desktop: settings.Desktop{Kind: "host"}},
		"strict":  {Policy: settings.Policy{Mode: "strict"}},
		"listed":  {Policy: settings.Policy{Commands: []settings.Command{{"true"}}}},
	} {
		p, want := policyOf(t, s), name != "private"
		if p.LaunchIsCommand([]string{"mousepad"}) || p.LaunchIsCommand([]string{"mousepad", "a"}) != want || p.LaunchIsCommand([]string{"bash"}) != want {
			t.Errorf("%s: wrong", name)
		}
	}
}

func TestPathsFollowLinks(t *testing.T) {
	root := t.TempDir()
	work, state := root+"/work", root+"/work/state"
	must(t, os.MkdirAll(state, 0o700), os.MkdirAll(root+"/other/deep", 0o700), os.Mkdir(root+"/work2", 0o700),
		os.Symlink(root+"/other/deep", work+"/out"), os.Symlink("../other/new", work+"/dangling"),
		os.Symlink("state", work+"/own"), os.Symlink("loop", work+"/loop"), os.Symlink(work, root+"/in"))
	p := policyOf(t, settings.Settings{Policy: settings.Policy{Paths: []string{root + "/in"}}, State: settings.State{Dir: state}})
	for path, want := range map[string]string{
		"work/new.txt": "ok", "in/a/b": "ok", "work/loop": "ok", "work2/a": "denied", "work/../other": "denied", "work/out/a": "denied",
		"work/out/../a": "denied", "work/dangling": "denied", "work/state/stop": "denied", "work/own/stop": "denied",
	} {
		if _, err := p.CheckPath(root + "/" + path); outcome(err) != want {
			t.Errorf("%s gave %v, want %s", path, err, want)
		}
	}
	for argument, want := range map[string]string{
		"word": "ok", "-l": "ok", "a/b": "ok", "https://example.org/a": "ok", "--file=a/b": "ok",
		"..": "denied", "out": "denied", "own": "denied", "--file=/etc/x": "denied", "-f/etc/x": "denied", "if=/etc/x": "denied", "file:///etc/x": "denied",
	} {
		if err := p.CheckArguments([]string{argument}, work); outcome(err) != want {
			t.Errorf("the argument %s gave %v, want %s", argument, err, want)
		}
	}
}

func TestOwnFilesAreNeverAllowed(t *testing.T) {
	dir := t.TempDir()
	p := policyOf(t, settings.Settings{
		File: dir + "/settings.yaml", Policy: settings.Policy{Mode: "permissive", Paths: []string{"/"}},
		Secrets: map[string]settings.Secret{"mail": {File: dir + "/mail"}},
	})
	for _, path := range []string{dir + "/settings.yaml", dir + "/mail", settings.DefaultFile(), settings.State{}.Path() + "/stop", "/proc/self/environ"} {
		if _, err := p.CheckPath(path); !fault.Is(err, fault.Denied) {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestListsOfWindows(t *testing.T) {
	editor, bank := observe.Window{App: "org.xfce.mousepad", Title: "notes.txt"}, observe.Window{App: "firefox", Title: "My Bank\nSign in"}
	dialog := observe.Window{App: editor.App, Title: "Save As", OwnerHandle: "1"}
	for _, c := range []struct {
		policy settings.Policy
		masked [3]bool
	}{
		{settings.Policy{DenyApps: []string{"Mousepad"}}, [3]bool{true, false, true}},
		{settings.Policy{DenyApps: []string{"mouse"}}, [3]bool{}},
		{settings.Policy{DenyWindows: []string{"*bank*"}}, [3]bool{false, true, false}},
		{settings.Policy{AllowApps: []string{"firefox"}}, [3]bool{true, false, true}},
		{settings.Policy{AllowApps: []string{"*"}, DenyApps: []string{"firefox"}}, [3]bool{false, true, false}},
		{settings.Policy{AllowWindows: []string{"*.txt"}}, [3]bool{false, true, false}},
		{settings.Policy{Mode: "strict"}, [3]bool{true, true, true}},
	} {
		mask := policyOf(t, settings.Settings{Policy: c.policy}).Mask()
		if got := [3]bool{mask(editor, nil), mask(bank, nil), mask(dialog, nil)}; got != c.masked {
			t.Errorf("under %+v got %v, want %v", c.policy, got, c.masked)
		}
	}
	mask := policyOf(t, settings.Settings{Policy: settings.Policy{DenyWindows: []string{"*bank*"}}}).Mask()
	all := []observe.Window{bank}
	if !mask(observe.Window{App: bank.App}, all) || mask(observe.Window{App: bank.App, OwnerKnown: true}, all) || mask(editor, all) {
		t.Error("just the windows that may be a denied one's dialogs must be masked with it")
	}
	if policyOf(t, settings.Settings{}).Mask() != nil {
		t.Error("there is a mask without a list")
	}
}

func TestListsOfApplications(t *testing.T) {
	dir := t.TempDir()
	denied, err := exec.LookPath("false")
	must(t, err, os.WriteFile(dir+"/true", nil, 0o700), os.Symlink(denied, dir+"/other"))
	installed := []act.App{{ID: "org.example.Notes.desktop", Command: []string{"env", "notes"}}}
	allow := policyOf(t, settings.Settings{Policy: settings.Policy{AllowApps: []string{"true", "notes"}}})
	deny := policyOf(t, settings.Settings{Policy: settings.Policy{DenyApps: []string{"false", "notes"}}})
	for command, want := range map[string]string{
		"true": "ok ok", dir + "/true": "denied ok", "env notes": "ok denied", "env": "denied ok", "false": "denied denied", dir + "/other": "denied denied",
	} {
		argv := strings.Fields(command)
		if got := outcome(allow.CheckApp(argv, installed)) + " " + outcome(deny.CheckApp(argv, installed)); got != want {
			t.Errorf("%s gave %s, want %s", command, got, want)
		}
	}
}

func TestRateSpendsAllOrNothing(t *testing.T) {
	limits := settings.Policy{ActionsPerMinute: 3}
	rates := NewRates(limits)
	got := outcome(rates.Actions.Take(4)) + " " + outcome(rates.Actions.Take(3)) + " " + outcome(rates.KeptFor(limits).Actions.Take(3)) + " " + outcome(rates.Commands.Take(1))
	if want := "rate_limited ok rate_limited ok"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
