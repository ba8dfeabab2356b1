package remote_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestReissuedCallClicksOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	key := s.key("a")
	a := s.serve().connect(key, newProtocol, nil)
	log := launch(t, a)
	clicks := 0
	wantClicks := func(t *testing.T, more int) {
		t.Helper()
		clicks += more
		a.With(t).Await(fmt.Sprintf(`appears "Count: %d"`, clicks))
		if got := len(events(t, log, "click", "Increment")); got != clicks {
			t.Fatalf("the application got %d clicks, want %d", got, clicks)
		}
	}
	fresh := func(t *testing.T, got response) {
		t.Helper()
		if strings.Contains(got.want(t, 200, "clicked").body, "repeated") {
			t.Errorf("taken for a repeat: %s", got.body)
		}
	}
	click := args{"target": "Increment", "timeout_ms": 60000}

	for name, connect := range map[string]func() (first, second headers){
		"without a session": func() (_, _ headers) { return with(key), with(key) },
		"in one session":    func() (_, _ headers) { h := s.session(key); return h, h },
		"in a new session":  func() (_, _ headers) { return s.session(key), s.session(key) },
	} {
		t.Run("lost reply "+name, func(t *testing.T) {
			// The call cannot end before the title changes, so the hang-up comes first.
			title := "After " + name
			held := args{"target": "Increment", "expect": fmt.Sprintf("appears window %q", title), "timeout_ms": 60000}
			first, second := connect()
			ctx, hangUp := context.WithCancel(t.Context())
			gone := make(chan error)
			go func() {
				_, err := s.request(ctx, "POST", "/mcp", toolCall(1, "click", held), first)
				gone <- err
			}()
			desktest.Eventually(t, "the click", func() bool { return len(events(t, log, "click", "Increment")) > clicks })
			if hangUp(); <-gone == nil {
				t.Fatal("the reply was not lost")
			}
			s.send("GET", "/health", "", nil) // by now the server has seen the hang-up
			if _, err := log.Do(t.Context(), "title", title); err != nil {
				t.Fatal(err)
			}
			s.post(toolCall(2, "click", held), second).want(t, 200, "repeated: ")
			wantClicks(t, 1)
			// Now that the client has its reply, the same call is a new one.
			fresh(t, s.post(toolCall(3, "click", held), second))
			wantClicks(t, 1)
		})
	}

	for _, protocol := range []string{oldProtocol, newProtocol} {
		t.Run("client that gives up under "+protocol, func(t *testing.T) {
			client := s.connect(key, protocol, nil).With(t)
			held := args{"target": "Increment", "expect": `appears "Never"`, "timeout_ms": 60000}
			ctx, giveUp := context.WithCancel(t.Context())
			gone := make(chan error)
			go func() {
				_, err := client.Call(ctx, "click", held)
				gone <- err
			}()
			desktest.Eventually(t, "the click", func() bool { return len(events(t, log, "click", "Increment")) > clicks })
			if giveUp(); <-gone == nil {
				t.Fatal("the reply was not lost")
			}
			agent.WantIn(t, client.Try("click", held).Text, "input was sent", "repeated: ")
			wantClicks(t, 1)
		})
	}

	t.Run("lost reply, and then another desktop", func(t *testing.T) {
		h, use := s.session(key), func(name string) args { return args{"action": "use", "name": name} }
		held := args{"target": "Increment", "expect": `appears "Never"`, "timeout_ms": 3000}
		a.With(t).Do("desktop", args{"action": "start", "name": "empty"})
		a.With(t).Do("desktop", use("main"))
		ctx, hangUp := context.WithCancel(t.Context())
		go func() { _, _ = s.request(ctx, "POST", "/mcp", toolCall(1, "click", held), h) }() // it is hung up on
		desktest.Eventually(t, "the click", func() bool { return len(events(t, log, "click", "Increment")) > clicks })
		hangUp()
		wantClicks(t, 1)
		desktest.Eventually(t, "the call's end", func() bool { return !strings.Contains(s.run("audit", "list", "--tool", "click"), "no end") })
		s.post(toolCall(2, "desktop", use("empty")), h).want(t, 200, "using empty")
		s.post(toolCall(3, "click", held), h).want(t, 200, "not_found")
		a.With(t).Do("desktop", use("main"))
	})

	t.Run("same id in a session", func(t *testing.T) {
		h := s.session(key)
		fresh(t, s.post(toolCall(1, "click", click), h))
		s.post(toolCall(1, "click", click), h).want(t, 200, "repeated: ")
		wantClicks(t, 1)
		fresh(t, s.post(toolCall(2, "click", click), h))
		wantClicks(t, 1)
	})
	t.Run("same id without a session", func(t *testing.T) {
		fresh(t, s.post(toolCall(1, "click", click), with(key)))
		fresh(t, s.post(toolCall(1, "click", click), with(key)))
		wantClicks(t, 2)
	})
	t.Run("idempotency key", func(t *testing.T) {
		h := headers{"X-API-Key": key, "Idempotency-Key": "one"}
		fresh(t, s.post(toolCall(1, "click", click), h))
		s.post(toolCall(2, "click", click), h).want(t, 200, "repeated: ")
		other := maps.Clone(click)
		other["count"] = 2
		s.post(toolCall(3, "click", other), h).want(t, 200, "used for another call")
		wantClicks(t, 1)
	})
	t.Run("a call that did nothing runs again", func(t *testing.T) {
		h, late := headers{"X-API-Key": key, "Idempotency-Key": "two"}, args{"target": "Locked", "timeout_ms": 1000}
		s.post(toolCall(1, "click", late), h).want(t, 200, `"isError":true`)
		if _, err := log.Do(t.Context(), "enable", "Locked"); err != nil {
			t.Fatal(err)
		}
		fresh(t, s.post(toolCall(1, "click", late), h))
	})
	if got := s.metric(key, "saccade_http_repeats_total"); got != 7 {
		t.Errorf("%v repeats were counted, want 7", got)
	}
}

func TestEndingASessionCancelsItsCalls(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	key := s.key("a")
	log, session := launch(t, s.serve().connect(key, newProtocol, nil)), s.session(key)
	ctx, cancel := context.WithTimeout(t.Context(), desktest.Patience)
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := s.request(ctx, "POST", "/mcp", toolCall(1, "click", args{"target": "Increment", "expect": "appears Nowhere", "timeout_ms": 300000}), session)
		ended <- err
	}()
	desktest.Eventually(t, "the click", func() bool { return len(events(t, log, "click", "Increment")) > 0 })
	if got, err := s.request(ctx, "DELETE", "/mcp", "", session); err != nil || got.status != 204 {
		t.Errorf("ending the session gave %d, %v", got.status, err)
	}
	if err := <-ended; err != nil {
		t.Errorf("the call went on: %v", err)
	}
}
