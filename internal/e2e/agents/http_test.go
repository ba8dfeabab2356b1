//go:build linux

package agents_test

import (
	"bufio"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest/agent"
)

// An apiKey signs requests.
type apiKey string

func (k apiKey) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(k))
	return http.DefaultTransport.RoundTrip(r)
}

func TestAKeyReachesOnlyItsOwnDesktops(t *testing.T) {
	t.Parallel()
	u := newUser(t).with("SACCADE_DESKTOP__ALLOW_VIEW=true", "SACCADE_HTTP__REQUESTS_PER_SECOND=1000")
	u.run(0, "desktop", "start", "kept", "--width", "700")
	newKey := func(name string) apiKey {
		out, err := u.command("keys", "create", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		return apiKey(strings.TrimSpace(string(out)))
	}
	keys := []apiKey{newKey("one"), newKey("two")}
	server := u.command("serve", "--transport", "http", "--bind", "127.0.0.1:0", "--results", "json", "--desktop-name", "kept")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	line, _ := bufio.NewReader(log).ReadString('\n')
	_, url, _ := strings.Cut(strings.TrimSpace(line), "serving MCP at ")
	var agents []*agent.Agent
	for _, key := range keys {
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
			Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: key}}, nil)
		if err != nil {
			t.Fatalf("%v; the server said %q", err, line)
		}
		defer session.Close()
		agents = append(agents, (&agent.Agent{Client: &agent.Client{Session: session}}).With(t))
	}

	agents[0].Do("desktop", args{"action": "start", "name": "work", "width": 900})
	other := agents[1]
	for _, action := range []string{"use", "info", "stop", "view"} {
		other.Refused(t, "desktop", args{"action": action, "name": "work"}, "not_found", "no desktop")
	}
	if got := other.Do("observe", args{}).Screen.Width; got != 1280 {
		t.Errorf("the key sees a desktop that is %d wide, and so not its own", got)
	}
	other.Refused(t, "desktop", args{"action": "view"}, "denied", "no viewer")
	other.Refused(t, "desktop", args{"action": "start", "name": "more", "keep": true}, "denied", "cannot outlive")
}
