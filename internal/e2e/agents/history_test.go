//go:build linux

package agents_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestHistoryMacrosAndTracesOnAKeptDesktop(t *testing.T) {
	t.Parallel()
	u := newUser(t).unguarded().with("SACCADE_MACROS__DIR="+t.TempDir(), "SACCADE_OCR__ENGINE=none")
	a, empty := u.serve("--trace"), args{"action": "clear"}
	a.Do("clipboard", empty)
	a.Do("desktop", args{"action": "start", "name": "default", "keep": true})
	f := launchForm(t, a)
	a.Want("click", args{"target": "Increment"}, agent.Sent...)
	a.Do("macro", args{"action": "save", "name": "count_up", "from": 3})
	a.Do("macro_count_up", args{})
	u.call(0, "replay", args{"from": 3})
	f.wantClicks("Increment", 3)

	// What the client did in the daemon is its own, and is not dropped as another's.
	a.Do("desktop", args{"action": "use", "name": "main"})
	a.Do("clipboard", empty)
	a.Refused(t, "replay", args{"from": 1, "to": 6}, "invalid_argument", "entry 2 ran on the desktop default")

	// Scripts are one client, whatever their flags, so typed text stays out of their later entries.
	u.call(0, "type", args{"target": "Email", "text": "ann@example.org"})
	u.call(0, "click", args{"target": "Inert", "expect": `value "Email" contains "ann@example.org"`, "timeout_ms": agent.Patience}, "--json")
	if told := u.call(0, "history", args{}); strings.Contains(told, "example.org") {
		t.Errorf("the history kept typed text:\n%s", told)
	}

	a.Do("desktop", args{"action": "stop", "name": "default"})
	agent.WantIn(t, u.run(0, "audit", "list", "--tool", "desktop"), "desktop use main")
	u.run(0, "audit", "verify")
	page := filepath.Join(u.folder, "trace.html")
	desktest.Eventually(t, "the daemon's trace", func() bool {
		u.run(0, "trace", "--since", "1h", "-o", page)
		html, _ := os.ReadFile(page) // or else it lacks the words
		return strings.Contains(string(html), "macro_count_up") && strings.Contains(string(html), "clipboard")
	})
}

func TestADesktopKeepsItsListsThroughAReload(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := filepath.Join(u.folder, "config.yaml")
	configure := func(yaml string) {
		if err := os.WriteFile(file, []byte(yaml), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	configure(`policy: {deny_windows: ["*vault*"]}`)
	a := u.serve("--config", file)
	f := form{t, desktest.Log(filepath.Join(u.folder, "events"))}
	a.Try("launch", args{"command": desktest.FixtureCommand(desktest.GTK3, string(f.log), desktest.Title("Vault")), "timeout_ms": 0})
	desktest.Eventually(t, "the hidden window", func() bool { return len(f.find("ready", "")) > 0 })

	configure(`policy: {mode: standard}`)
	a.Do("os_reload", args{"confirm": true})
	a.Refused(t, "desktop", args{"action": "stop"}, "approval_required", "whatever is open")

	// The history goes by what the desktop shows, not by what the file now says.
	configure(`policy: {deny_windows: ["*bank*"]}`)
	a.Do("os_reload", args{"confirm": true})
	a.Do("clipboard", args{"action": "clear"})
	agent.WantIn(t, u.call(0, "history", args{}, "--config", file), "entry 2 may concern a window")
}
