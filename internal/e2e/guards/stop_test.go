//go:build linux

package guards_test

import (
	"fmt"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// later makes a call in the background.
func later(t testing.TB, a *agent.Agent, tool string, arguments args) (wait func() agent.Reply) {
	var reply agent.Reply
	done := make(chan error, 1)
	go func() {
		var err error
		reply, err = a.Call(t.Context(), tool, arguments)
		done <- err
	}()
	return func() agent.Reply {
		t.Helper()
		if err := <-done; err != nil {
			t.Fatal(err)
		}
		t.Logf("%s\n%.500s", tool, reply.Text)
		return reply
	}
}

// keysBeforeStop returns how many keys a stopped typing call says that it sent.
func keysBeforeStop(t testing.TB, reply agent.Reply) (keys int) {
	t.Helper()
	if reply.Outcome() != "stopped" || !reply.Error.InputSent {
		t.Fatalf("typing gave %s", reply.Text)
	}
	if _, err := fmt.Sscanf(reply.Error.Message, "typing stopped after %d", &keys); err != nil {
		t.Fatalf("%s: %v", reply.Error.Message, err)
	}
	return keys
}

func TestStopHaltsInputAndOutlastsTheServer(t *testing.T) {
	t.Parallel()
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		s, app := siteOn(t, d), d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
		a := s.serve(t)
		a.Await(`focused textbox "Text"`)

		a.Want("hold", args{"keys": "shift", "button": "left", "target": "@50%,10% in window \"Fixture\"", "limit_ms": 300000}, agent.Sent...)
		waiting := later(t, a, "click", args{"target": "Never there", "timeout_ms": 300000})
		s.run(t, "stop")
		app.WaitFor(t, "keyup", "Shift_L")
		app.WaitFor(t, "release", "Probe")
		if got := waiting().Outcome(); got != "stopped" {
			t.Errorf("a waiting click gave %s", got)
		}

		_ = a.Close() // its exit status is not the subject
		a = s.serve(t, "APPROVAL__ALLOW_DESTRUCTIVE=true")
		a.Refused(t, "press", args{"keys": "x"}, "stopped")
		agent.WantIn(t, a.Do("status", args{}).Text, `"stopped":"saccade was stopped by`)
		a.Do("observe", args{})
		if reply := a.Refused(t, "resume", args{}, "approval_required"); reply.Error.Approval != "" {
			t.Error("a token was offered for lifting a stop")
		}
		s.run(t, "resume")

		const length = 20000
		app.Do(t, "focus", "Text")
		app.Do(t, "lag", "10")
		typing := later(t, a, "type", args{"text": strings.Repeat("a", length), "submit": true})
		app.WaitForCount(t, "keydown", "a", 30)
		a.Do("stop", args{"reason": "enough"})
		if queued := keysBeforeStop(t, typing()) - len(app.Find("keydown", "a")); queued > 40 {
			t.Errorf("%d keys were still waiting for the application", queued)
		}

		var person agent.Person
		a = person.Start(t, s.server(t), agent.Protocols[0])
		a.Refused(t, "resume", args{}, "denied")
		a.Refused(t, "press", args{"keys": "x"}, "stopped")
		person.Says(true)
		a.Do("resume", args{})
		agent.WantIn(t, person.Asked()[1], `"enough"`)
		a.Want("press", args{"keys": "b"}, agent.Sent...)
		app.WaitFor(t, "keyup", "b")
		down, up := len(app.Find("keydown", "a")), len(app.Find("keyup", "a"))
		if down == length || down != up || len(app.Find("keydown", "Return"))+len(app.Find("keydown", "x")) > 0 {
			t.Errorf("%d keys went down and %d came up, or Return or x followed", down, up)
		}
	})
}

func TestPointerInTheCornerStops(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.X11)
	s, form := siteOn(t, d), d.Fixture(t, desktest.GTK3)
	a := s.serve(t)
	// The agent's own visit to the corner is no call for help.
	a.Want("move", args{"target": "@0,0"}, agent.Sent...)
	a.Want("click", args{"target": "Increment"}, "changed")
	d.Output(t, "xdotool", "mousemove", "--sync", "0", "0")
	agent.WantIn(t, a.Refused(t, "click", args{"target": "Increment"}, "stopped").Error.Message, "fail-safe")
	if n := len(form.Find("click", "Increment")); n != 1 {
		t.Errorf("%d clicks arrived", n)
	}
}
