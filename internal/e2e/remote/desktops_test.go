package remote_test

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestEachKeyHasItsOwnDesktop(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__MAX_DESKTOPS=2")
	first, second, third := s.key("first"), s.key("second"), s.key("third")
	s.serve("--results", "json")
	a, b, c := s.connect(first, oldProtocol, nil), s.connect(second, newProtocol, nil), s.connect(third, newProtocol, nil)
	log := launch(t, a)
	a.Do("clipboard", args{"action": "write", "text": "of the first"})
	id := a.Do("find", args{"target": `button "Increment"`}).Matches[0].ID

	if seen := b.Do("observe", args{}); len(seen.Windows) > 0 {
		t.Errorf("the second key sees %v", seen.Windows)
	}
	b.Want("click", args{"target": id, "timeout_ms": 100}, "stale", "not_found")
	if text := b.Try("clipboard", args{"action": "read"}).Text; strings.Contains(text, "of the first") {
		t.Errorf("the second key reads %s", text)
	}
	session := s.session(first)
	session["X-API-Key"] = second
	s.post(listTools, session).want(t, 404, "session")

	// The desktop belongs to the key, and not to a connection.
	s.connect(first, newProtocol, nil).Want("click", args{"target": id, "expect": `appears "Count: 1"`}, "confirmed")

	agent.WantIn(t, c.Try("observe", args{}).Text, "rate_limited", "max_desktops")
	s.run("keys", "revoke", "first")
	awaitEnd(t, log)
	c.Do("observe", args{})
	log = launch(t, b)
	s.stop()
	awaitEnd(t, log)
}

func TestNamedDesktopsAndHistoryAreTheKeys(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__MAX_DESKTOPS=2")
	first, second := s.key("first"), s.key("second")
	s.serve("--category", "all", "--allow-destructive")
	a, b := s.connect(first, newProtocol, nil), s.connect(second, oldProtocol, nil)
	a.Do("desktop", args{"action": "start", "name": "work", "width": 800, "height": 600})
	a.Do("press", args{"keys": "F7"})
	agent.WantIn(t, a.Do("history", args{"action": "list"}).Text, "F7")

	for _, action := range []string{"use", "info", "stop", "view"} {
		agent.WantIn(t, b.Try("desktop", args{"action": action, "name": "work"}).Text, "not_found")
	}
	if text := b.Do("desktop", args{"action": "list"}).Text + b.Do("history", args{"action": "list"}).Text; strings.Contains(text, "work") || strings.Contains(text, "F7") {
		t.Errorf("the second key is told: %s", text)
	}
	agent.WantIn(t, b.Try("desktop", args{"action": "start", "name": "work", "keep": true}).Text, "denied")
	b.Do("desktop", args{"action": "start", "name": "work", "width": 640, "height": 480})
	agent.WantIn(t, b.Do("status", args{}).Text, "640x480")
	agent.WantIn(t, b.Try("desktop", args{"action": "start", "name": "more"}).Text, "max_desktops")
	b.Do("desktop", args{"action": "stop", "name": "work"})
	agent.WantIn(t, a.Do("status", args{}).Text, "800x600")
}

func TestOneKeyLeavesDesktopsToTheOthers(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__MAX_DESKTOPS=5", "SACCADE_OCR__ENGINE=none", "SACCADE_DESKTOP__WIDTH=320", "SACCADE_DESKTOP__HEIGHT=200")
	first, second := s.key("first"), s.key("second")
	greedy := s.serve().connect(first, newProtocol, nil)
	greedy.Do("status", args{})
	for _, name := range []string{"two", "three", "four"} {
		greedy.Do("desktop", args{"action": "start", "name": name})
	}
	agent.WantIn(t, greedy.Try("desktop", args{"action": "start", "name": "five"}).Text, "denied", "desktop.limit")
	s.connect(second, newProtocol, nil).Do("status", args{})
}

func TestIdleDesktopIsClosed(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__IDLE_MS=500")
	key := s.key("a")
	a := s.serve().connect(key, newProtocol, nil)
	a.Await("sleep 1600") // a call under way is no idleness
	desktest.Eventually(t, "the desktop to close", func() bool {
		return strings.Contains(s.send("GET", "/metrics", "", with(key)).body, "saccade_desktops 0\n")
	})
	agent.WantIn(t, a.Try("observe", args{}).Text, "unavailable", "http.idle_ms", "starts empty")
	a.Do("observe", args{})
}

// Sixteen clients share TEST_DESKTOPS keys, two by default. Every click must
// reach its own key's application, once.
func TestSixteenClients(t *testing.T) {
	const clients, clicks = 16, 2
	desktops, err := strconv.Atoi(cmp.Or(os.Getenv("TEST_DESKTOPS"), "2"))
	if err != nil || clients%desktops != 0 {
		t.Fatal("TEST_DESKTOPS must divide 16")
	}
	s := newSite(t)
	keys, logs, agents := make([]string, desktops), make([]desktest.Log, desktops), make([]*agent.Agent, clients)
	for i := range keys {
		keys[i] = s.key(fmt.Sprint("key", i))
	}
	s.serve("--category", "all")
	for i := range agents {
		agents[i] = s.connect(keys[i%desktops], []string{oldProtocol, newProtocol}[(i+i/desktops)%2], nil)
		if i < desktops {
			logs[i] = launch(t, agents[i], desktest.Title(fmt.Sprintf("Desk %d of all", i)))
		}
	}
	var all sync.WaitGroup
	for i, a := range agents {
		do := func(tool string, arguments args) string {
			reply, err := a.Call(t.Context(), tool, arguments)
			if err != nil || reply.Failed {
				t.Errorf("client %d, %s: %v %s", i, tool, err, reply.Text)
			}
			return reply.Text
		}
		all.Go(func() {
			for range clicks {
				do("click", args{"target": `button "Increment"`, "timeout_ms": 60000})
				if seen := do("observe", args{"level": "minimal"}); strings.Count(seen, "of all") != 1 || !strings.Contains(seen, fmt.Sprintf("Desk %d of", i%desktops)) {
					t.Errorf("client %d sees %s", i, seen)
				}
				do("metrics", args{})
			}
			do("screenshot", args{})
		})
	}
	all.Wait()
	for i, log := range logs {
		want := clients / desktops * clicks
		agents[i].Await(fmt.Sprintf(`appears "Count: %d"`, want))
		if got := len(events(t, log, "click", "")); got != want {
			t.Errorf("desktop %d got %d clicks, want %d", i, got, want)
		}
	}
	s.run("audit", "verify")
}
