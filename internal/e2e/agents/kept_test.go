//go:build linux

package agents_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAKeptDesktopServesScripts(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	agent.WantIn(t, u.run(1, "observe", "--desktop-name", "default"), "saccade desktop start default")
	agent.WantIn(t, u.run(1, "desktop", "start", "--width", "5"), "5x800")
	u.run(0, "desktop", "start", "--width", "1100")
	agent.WantIn(t, u.run(1, "desktop", "start"), "already a desktop default")
	agent.WantIn(t, u.call(1, "desktop", args{"action": "use", "name": "default"}), "--desktop-name")
	launcher := u.unguarded().serve("--desktop-name", "default")
	f := launchForm(t, launcher)
	_ = launcher.Close() // the desktop outlives it

	var found agent.Reply
	if err := json.Unmarshal([]byte(u.run(0, "find", "--json", "Increment")), &found); err != nil {
		t.Fatal(err)
	}
	since := strings.Fields(u.run(0, "observe"))[0]
	u.call(0, "click", args{"target": found.Matches[0].ID, "expect": `appears "Count: 1"`, "timeout_ms": agent.Patience})
	f.wantClicks("Increment", 1)
	agent.WantIn(t, u.call(0, "observe", args{"since": since}), `was "Count: 0"`)

	// Relative paths start where the script is, which is not where the daemon was started.
	u.folder = t.TempDir()
	u.call(0, "screenshot", args{}, "-o", "shot.png")
	u.call(0, "compare", args{"before": "shot.png", "after": "shot.png"})
	u.unguarded().call(0, "run_command", args{"command": []string{"touch", "mark"}})
	if _, err := os.Stat(filepath.Join(u.folder, "mark")); err != nil {
		t.Error(err)
	}
	agent.WantIn(t, u.with("SACCADE_OCR__ENGINE=none").run(0, "observe", "--level", "minimal", "--image", "shot.png", "--scale", "2"), "550x400")

	entry := u.desktops()[0]
	u.run(0, "desktop", "stop")
	if _, err := os.Stat(entry.Sockets); err == nil || syscall.Kill(f.find("ready", "")[0].PID, 0) == nil {
		t.Error("the desktop's folder or its program is left")
	}
	u.run(0, "desktop", "start")
	agent.WantIn(t, u.call(1, "click", args{"target": found.Matches[0].ID, "timeout_ms": 0}), "stale")
}

func TestGuardsHoldOnAKeptDesktop(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	// What its starter was allowed is not lent to its callers.
	starter := u.unguarded().serve()
	starter.Do("desktop", args{"action": "start", "name": "default", "keep": true})
	f := launchForm(t, starter)
	click, mark := args{"target": "Increment"}, filepath.Join(u.folder, "mark")
	touch := args{"command": []string{"touch", mark}}

	agent.WantIn(t, u.call(1, "click", click, "--readonly"), "denied")
	agent.WantIn(t, u.call(1, "run_steps", args{"steps": []args{{"do": "click", "target": "Increment"}}}, "--deny-tools", "click"), "denied")
	agent.WantIn(t, u.call(1, "run_command", touch), "denied")
	agent.WantIn(t, u.with("SACCADE_POLICY__DENY_WINDOWS=Fixture").call(1, "observe", args{}), "policy.deny_windows")
	u.run(0, "stop")
	agent.WantIn(t, u.call(1, "click", click), "stopped")
	starter.Refused(t, "click", click, "stopped", "saccade resume")
	u.run(0, "resume")

	slow, move := u.with("SACCADE_POLICY__ACTIONS_PER_MINUTE=1"), args{"target": "@5,5"}
	slow.call(0, "move", move)
	agent.WantIn(t, slow.call(1, "click", click), "rate_limited")
	server := slow.serve("--desktop-name", "default")
	server.Do("move", move)
	server.Refused(t, "click", click, "rate_limited", "")

	for _, protocol := range agent.Protocols {
		var person agent.Person // who declines
		a := person.Start(t, u.with("SACCADE_POLICY__COMMANDS=touch *").command("serve", "--category", "all", "--desktop-name", "default"), protocol)
		a.Refused(t, "run_command", touch, "denied", "declined")
		agent.WantIn(t, strings.Join(person.Asked(), ""), mark)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("the command ran")
	}
	starter.Want("click", args{"target": "Inert"}, agent.Sent...)
	f.wantClicks("Inert", 1)
	f.wantClicks("Increment", 0)
	agent.WantIn(t, u.run(0, "audit", "list", "--tool", "run_command"), "refused: denied")
	u.run(0, "audit", "verify")

	var asked agent.Reply
	if err := json.Unmarshal([]byte(u.call(1, "desktop", args{"action": "stop"}, "--json")), &asked); err != nil || asked.Outcome() != "approval_required" {
		t.Fatalf("stopping a desktop with a window gave %+v, %v", asked.Error, err)
	}
	u.call(0, "desktop", args{"action": "stop", "approval": asked.Error.Approval})
	starter.Refused(t, "observe", args{}, "not_found", "has been stopped")
}

func TestAKilledCallerOrDaemonLeavesNothing(t *testing.T) {
	t.Parallel()
	u := newUser(t).unguarded()
	u.run(0, "desktop", "start")
	a := u.serve("--desktop-name", "default")
	f := launchForm(t, a, desktest.Scene("probe"))

	typist := u.command("call", "type", `{"text": "`+strings.Repeat("A", 4000)+`"}`)
	if err := typist.Start(); err != nil {
		t.Fatal(err)
	}
	desktest.Eventually(t, "typing", func() bool { return len(f.find("keydown", "")) > 0 })
	_, _ = typist.Process.Kill(), typist.Wait()
	a.Want("press", args{"keys": "F5"}, agent.Sent...)
	desktest.Eventually(t, "the later key", func() bool { return len(f.find("keydown", "F5")) > 0 })
	if typed, mods := len(f.find("keydown", "A")), f.find("keydown", "F5")[0].Mods; typed == 4000 || len(mods) > 0 {
		t.Errorf("%d characters were typed, and %v stayed down", typed, mods)
	}

	entry := u.desktops()[0]
	if err := syscall.Kill(entry.PID, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	desktest.Eventually(t, "the desktop to go", func() bool {
		_, err := os.Stat(entry.Sockets)
		return err != nil && len(u.desktops()) == 0
	})
	a.Refused(t, "observe", args{}, "not_found", "has been stopped")
	a.Do("desktop", args{"action": "start", "name": "default", "keep": true})
	a.Do("observe", args{})
}

func TestADaemonKeepsALog(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "desktop", "start", "--log-level", "debug")
	u.call(0, "windows", args{})
	u.run(0, "desktop", "stop")
	log, err := os.ReadFile(filepath.Join(u.state, "saccade", "desktops", "default.log"))
	if err != nil {
		t.Fatal(err)
	}
	agent.WantIn(t, string(log), "tool=windows")
}
