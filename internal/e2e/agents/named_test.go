//go:build linux

package agents_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestEightDesktopsAtOnceShareNoInputOrClipboard(t *testing.T) {
	const count = 8
	u := newUser(t).unguarded().with("SACCADE_OCR__ENGINE=none")
	var agents [count]*agent.Agent
	var forms [count]form
	for i := range agents {
		display := []string{desktest.Sway, desktest.X11}[i%4/3]
		agents[i] = u.with("SACCADE_DESKTOP__DISPLAY=" + display).serve()
	}
	// Each stage ends everywhere before the next begins, so that a shared clipboard would hold another's text.
	together := func(stage string, do func(t *testing.T, i int, a *agent.Agent)) {
		var all sync.WaitGroup
		for i, a := range agents {
			all.Go(func() { t.Run(fmt.Sprint(stage, i), func(t *testing.T) { do(t, i, a.With(t)) }) })
		}
		if all.Wait(); t.Failed() {
			t.FailNow()
		}
	}
	text := func(i int) string { return strings.Repeat(string(rune('a'+i)), 12) }
	whole := t
	together("launch", func(t *testing.T, i int, a *agent.Agent) { forms[i] = launchFormIn(t, whole.TempDir(), a) })
	together("copy", func(t *testing.T, i int, a *agent.Agent) {
		a.Want("type", args{"target": "Email", "text": text(i)}, agent.Sent...)
		a.Want("press", args{"keys": "ctrl+a"}, agent.Sent...)
		a.Want("press", args{"keys": "ctrl+c"}, agent.Sent...)
		desktest.Eventually(t, "the copy", func() bool { return strings.Contains(a.Do("clipboard", args{"action": "types"}).Text, "text/plain") })
	})
	together("paste", func(t *testing.T, i int, a *agent.Agent) {
		f := form{t, forms[i].log}
		a.Want("click", args{"target": `textbox "Notes"`}, agent.Sent...)
		a.Want("press", args{"keys": "ctrl+v"}, agent.Sent...)
		a.Want("click", args{"target": "Increment"}, agent.Sent...)
		f.awaitText("Notes", text(i))
		agent.WantIn(t, a.Do("clipboard", args{"action": "read"}).Text, `"`+text(i)+`"`)
	})
	for i, f := range forms {
		f.t = t
		f.wantClicks("Increment", 1)
		for _, e := range f.find("text", "") {
			if !strings.HasPrefix(text(i), e.Value) {
				t.Errorf("desktop %d received %v", i, e)
			}
		}
	}
	if got := u.desktops(); len(got) != count {
		t.Errorf("the list has %v", got)
	}
	agent.WantIn(t, u.run(1, "desktop", "stop", "main"), "8 desktops fit")
}

func TestAnAgentWorksSeveralDesktops(t *testing.T) {
	t.Parallel()
	u := newUser(t).with("SACCADE_POLICY__COMMANDS=/usr/bin/python3 **", "SACCADE_DESKTOP__LIMIT=3")
	a := u.with("SACCADE_POLICY__MODE=permissive").serve()
	first := launchForm(t, a)
	id := a.Do("find", args{"target": "Increment"}).Matches[0].ID

	a.Do("desktop", args{"action": "start", "name": "big", "width": 2000, "height": 1600, "scale": 2})
	if seen := a.Do("observe", args{}); seen.Screen.Width != 1000 || seen.Screen.Height != 800 || len(seen.Windows) > 0 {
		t.Errorf("the new desktop shows %s", seen.Text)
	}
	second := launchForm(t, a)
	a.Want("click", args{"target": id, "timeout_ms": 0}, "stale", "not_found")
	a.Want("click", args{"target": "Inert"}, agent.Sent...)
	a.Do("desktop", args{"action": "use", "name": "main"})
	a.Want("click", args{"target": id}, agent.Sent...)
	first.wantClicks("Increment", 1)
	first.wantClicks("Inert", 0)
	second.wantClicks("Inert", 1)
	second.wantClicks("Increment", 0)
	agent.WantIn(t, a.Do("desktop", args{"action": "info", "name": "big"}).Text, `"scale":2`)

	for _, tt := range []struct {
		arguments  args
		code, part string
	}{
		{args{"action": "start", "name": "big"}, "invalid_argument", "already a desktop big"},
		{args{"action": "start", "name": "../up"}, "invalid_argument", "cannot be called"},
		{args{"action": "start", "name": "host"}, "invalid_argument", "other than host"},
		{args{"action": "start", "name": "tiny", "width": 5}, "invalid_argument", "5x800"},
		{args{"action": "start"}, "invalid_argument", "needs a desktop's name"},
		{args{"action": "use", "name": "tiny"}, "not_found", "big, main"},
		{args{"action": "use", "name": "big", "width": 900}, "invalid_argument", "go with start"},
		{args{"action": "use", "name": "host"}, "denied", "desktop.allow_switch"},
		{args{"action": "info", "name": "host"}, "denied", "desktop.allow_switch"},
		{args{"action": "view"}, "denied", "saccade desktop view main"},
	} {
		a.Refused(t, "desktop", tt.arguments, tt.code, tt.part)
	}
	a.Do("desktop", args{"action": "start", "name": "third"})
	a.Refused(t, "desktop", args{"action": "start", "name": "fourth"}, "denied", "desktop.limit")
	a.Do("desktop", args{"action": "stop"}) // it is empty, so no one is asked
	a.Refused(t, "observe", args{}, "not_found", "third has been stopped")

	folders := u.desktops()
	if err := a.Close(); err != nil || len(folders) != 2 || len(u.desktops()) > 0 {
		t.Errorf("of %v, closing left %v, %v", folders, u.desktops(), err)
	}
	for _, e := range folders {
		if _, err := os.Stat(e.Sockets); err == nil {
			t.Errorf("%s is left", e.Sockets)
		}
	}
}

func TestSwitchingToTheHostKeepsItsGuards(t *testing.T) {
	t.Parallel()
	host := desktest.Start(t, desktest.Sway)
	app := host.Fixture(t, desktest.GTK3)
	u := newUser(t).at(host).with("SACCADE_DESKTOP__ALLOW_SWITCH=true")

	reader := u.serve()
	reader.Do("desktop", args{"action": "use", "name": "host"})
	reader.Await("appears Increment")
	reader.Refused(t, "click", args{"target": "Increment"}, "denied", "read-only")
	reader.Refused(t, "desktop", args{"action": "stop"}, "invalid_argument", "not for the host")

	worker := u.serve("--allow-host-input")
	worker.Want("click", args{"target": "Increment", "timeout_ms": 0}, "not_found")
	worker.Do("desktop", args{"action": "use", "name": "host"})
	worker.Want("click", args{"target": "Inert"}, agent.Sent...)
	app.WaitFor(t, "click", "Inert")
	worker.Refused(t, "window", args{"action": "kill", "window": "Fixture"}, "approval_required", "on your desktop")
	if got := app.Find("click", "Increment"); len(got) > 0 {
		t.Errorf("the host received %v", got)
	}
}
