//go:build linux && soak

package soak

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
)

// A probe is a window of the probe scene that the server has launched.
type probe struct{ desktest.Log }

func launchProbe(t *testing.T, a *agent.Agent, title string) probe {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	command := desktest.FixtureCommand(desktest.GTK3, log, desktest.Scene("probe"), desktest.Title(title))
	a.Want("launch", args{"command": command, "timeout_ms": desktest.Patience.Milliseconds()}, "confirmed")
	p := probe{desktest.Log(log)}
	p.await(t, "ready")
	return p
}

func (p probe) events(t *testing.T, kinds ...string) []desktest.Event {
	t.Helper()
	all, err := p.Read()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(e desktest.Event) bool { return !slices.Contains(kinds, e.Event) })
}

func (p probe) await(t *testing.T, kind string) {
	t.Helper()
	desktest.Eventually(t, kind, func() bool { return len(p.events(t, kind)) > 0 })
}

// started returns the one process below the server whose command line has the text.
func started(t *testing.T, a *agent.Agent, text string) int {
	t.Helper()
	found := slices.DeleteFunc(procfs.Descendants(a.Command.Process.Pid), func(pid int) bool {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // it may have ended
		return !bytes.Contains(line, []byte(text))
	})
	if len(found) != 1 {
		t.Fatalf("the processes with %q are %v", text, found)
	}
	return found[0]
}

// A victim is a process to kill, by a part of its command line.
type victim struct {
	name, command string
	displays      []string
	// fatal means that the call cannot succeed without it.
	fatal bool
	// told is a part of the error, if there is one.
	told string
}

var victims = []victim{
	{"application", "--title=Victim", displays, true, `"Victim" has closed`},
	{"accessibility bus", "accessibility.conf", displays, false, ""},
	{"accessibility registry", "at-spi2-registryd", displays, false, ""},
	{"compositor", "sway.conf", []string{desktest.Sway}, true, "ended"},
	{"X server", "Xvfb", []string{desktest.X11}, true, "ended"},
	{"window manager", "openbox", []string{desktest.X11}, true, "ended"},
}

// A longCall lasts long enough to be interrupted.
type longCall struct {
	tool string
	args args
	// begun is the event by which the application shows that it is under way.
	begun string
}

func longCalls() []longCall {
	const inside = ` in window "Victim"`
	var zigzag []string
	for i := range 12 {
		zigzag = append(zigzag, fmt.Sprintf("@%d%%,%d%%", 10+i%2*80, 10+4*i)+inside)
	}
	return []longCall{
		{"type", args{"text": strings.Repeat("MANY WORDS IN CAPITALS ", 25), "submit": true}, "keydown"},
		{"drag", args{"from": "@10%,10%" + inside, "to": "@80%,70%" + inside, "waypoints": zigzag, "modifiers": []string{"shift"}}, "press"},
		{"click", args{"target": "@50%,50%" + inside, "modifiers": []string{"ctrl"}, "expect": "appears Nowhere", "timeout_ms": 3000}, "press"},
	}
}

func TestKillingInMidCall(t *testing.T) {
	for _, v := range victims {
		for _, display := range v.displays {
			for _, call := range longCalls() {
				t.Run(strings.Join([]string{v.name, display, call.tool}, "/"), func(t *testing.T) { killInMidCall(t, v, display, call) })
			}
		}
	}
}

func killInMidCall(t *testing.T, v victim, display string, call longCall) {
	server := agent.Command(t, "serve", "--results", "json")
	server.Env = append(append(server.Env, agent.Unguarded...), "SACCADE_DESKTOP__DISPLAY="+display)
	a := agent.Start(t, server)
	bystander, target := launchProbe(t, a, "Bystander"), launchProbe(t, a, "Victim")
	a.Await(`focused textbox "Text" in window "Victim"`)
	pid := started(t, a, v.command)

	replies := make(chan agent.Reply, 1)
	go func() {
		reply, err := a.Call(t.Context(), call.tool, call.args)
		if err != nil {
			reply.Text = err.Error()
		}
		replies <- reply
	}()
	desktest.Eventually(t, "the call to begin", func() bool { return len(target.events(t, call.begun))+len(replies) > 0 })
	if len(replies) > 0 {
		t.Fatalf("the call ended too soon: %s", (<-replies).Text)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	select {
	case reply := <-replies:
		t.Logf("the call gave %.600s", reply.Text)
		switch failure := reply.Error; {
		case failure != nil && (failure.Hint == "" || !failure.InputSent):
			t.Errorf("the error lacks a next step, or denies that input was sent")
		case failure == nil && (v.fatal || reply.Verdict == ""):
			t.Errorf("want an error")
		case failure == nil && call.tool == "drag" && reply.Verdict == "changed":
			t.Errorf("a drag changes nothing in this application")
		case failure != nil && failure.Code == "covered" && v.command == "openbox":
			// The focus can be lost before the end of the process is known.
			desktest.Eventually(t, "the news", func() bool { return strings.Contains(a.Try("observe", args{}).Text, "openbox ended") })
		case failure != nil && !strings.Contains(failure.Message, v.told):
			t.Errorf("the error does not say %q", v.told)
		}
	case <-time.After(desktest.Patience):
		t.Fatal("the call does not end")
	}

	// A key or button that was left down would show in what a new window receives.
	next := launchProbe(t, a, "Next")
	a.Want("type", args{"target": `textbox "Text" in window "Next"`, "via": []string{"a11y"}, "text": "ok"}, "confirmed")
	a.Want("click", args{"target": `@50%,50% in window "Next"`}, "changed", "no_change", "unknown")
	next.await(t, "release")
	var got []string
	for _, e := range next.events(t, "keydown", "press", "release") {
		got = append(got, strings.Join(append(e.Mods, e.Event, e.Name), " "))
	}
	if want := []string{"keydown o", "keydown k", "press Probe", "release Probe"}; !slices.Equal(got, want) {
		t.Errorf("the next window received %q, want %q", got, want)
	}
	if stray := bystander.events(t, "text", "press"); len(stray) > 0 {
		t.Errorf("the window behind received %d events, the last %v", len(stray), stray[len(stray)-1])
	}
}
