// Package remote_test checks the server over HTTP, as its clients and its operator meet it.
package remote_test

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

// The last protocol version with sessions, and the first without.
const oldProtocol, newProtocol = "2025-11-25", "2026-07-28"

// A site is one operator's settings and state, and the server that runs on them.
type site struct {
	t   testing.TB
	env []string
	// url has no path.
	url    string
	web    *http.Client
	logged string
	// stop ends the server, which must exit cleanly.
	stop func()
}

// newSite lifts the rate limit, unless env sets one.
func newSite(t testing.TB, env ...string) *site {
	return &site{t: t, env: slices.Concat(agent.Command(t).Env, []string{"SACCADE_HTTP__REQUESTS_PER_SECOND=10000"}, env), web: &http.Client{}}
}

func (s *site) command(args ...string) *exec.Cmd {
	cmd := agent.Command(s.t, args...)
	cmd.Env = s.env
	return cmd
}

// run returns what a command prints, which must succeed.
func (s *site) run(args ...string) string {
	s.t.Helper()
	out, err := s.command(args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("%q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// refuses runs a command that must fail, with want in its message.
func (s *site) refuses(want string, args ...string) string {
	s.t.Helper()
	cmd, out := s.command(args...), &strings.Builder{}
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), desktest.Patience)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })()
	if err := cmd.Wait(); err == nil || !strings.Contains(out.String(), want) {
		s.t.Errorf("%q gave %v and %q, want a failure with %q", args, err, out, want)
	}
	return out.String()
}

func (s *site) key(name string, flags ...string) string {
	s.t.Helper()
	return s.run(append([]string{"keys", "create", name}, flags...)...)
}

var serveHTTP = []string{"serve", "--transport", "http", "--bind", "127.0.0.1:0"}

func (s *site) serve(flags ...string) *site {
	s.t.Helper()
	s.logged = filepath.Join(s.t.TempDir(), "log")
	log, err := os.Create(s.logged)
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close()
	cmd := s.command(slices.Concat(serveHTTP, flags)...)
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // Wait says if it had ended
		// A race detector's finding is a status of 66.
		if err := cmd.Wait(); err != nil || s.t.Failed() {
			s.t.Errorf("the server ended with %v, and logged:\n%s", err, s.log())
		}
	})
	s.t.Cleanup(s.stop)
	desktest.Eventually(s.t, "the server's first line", func() bool { return regexp.MustCompile(`saccade: .*\n`).MatchString(s.log()) })
	found := regexp.MustCompile(`serving MCP at (\S+)/mcp`).FindStringSubmatch(s.log())
	if found == nil {
		s.t.Fatal("the server did not start")
	}
	s.url = found[1]
	return s
}

func (s *site) log() string {
	text, _ := os.ReadFile(s.logged) // serve made it
	return string(text)
}

func writeFile(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// configure gives the site a settings file.
func (s *site) configure(yaml string) *site {
	s.t.Helper()
	home := s.t.TempDir()
	if err := os.Mkdir(filepath.Join(home, "saccade"), 0o700); err != nil {
		s.t.Fatal(err)
	}
	writeFile(s.t, filepath.Join(home, "saccade", "config.yaml"), yaml)
	s.env = append(s.env, "XDG_CONFIG_HOME="+home)
	return s
}

type headers = map[string]string

type response struct {
	status int
	header http.Header
	body   string
}

func (s *site) request(ctx context.Context, method, path, body string, h headers) (response, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	for name, value := range h {
		request.Header.Set(name, value)
	}
	request.Host = cmp.Or(h["Host"], request.Host)
	got, err := s.web.Do(request)
	if err != nil {
		return response{}, err
	}
	defer got.Body.Close()
	text, err := io.ReadAll(got.Body)
	return response{got.StatusCode, got.Header, string(text)}, err
}

func (s *site) send(method, path, body string, h headers) response {
	s.t.Helper()
	got, err := s.request(s.t.Context(), method, path, body, h)
	if err != nil {
		s.t.Fatal(err)
	}
	return got
}

func (s *site) post(body string, h headers) response {
	s.t.Helper()
	return s.send(http.MethodPost, "/mcp", body, h)
}

func (r response) want(t testing.TB, status int, text string) response {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, text) {
		t.Errorf("got %d %.600s, want %d with %q", r.status, r.body, status, text)
	}
	return r
}

func with(key string) headers { return headers{"X-API-Key": key} }

const (
	listTools  = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"` + oldProtocol + `","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
)

func toolCall(id int, tool string, arguments args) string {
	body, _ := json.Marshal(args{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": args{"name": tool, "arguments": arguments}}) // plain values
	return string(body)
}

// session shakes hands by hand, and returns the headers of later requests.
func (s *site) session(key string) headers {
	s.t.Helper()
	h := with(key)
	h["Mcp-Session-Id"], h["Mcp-Protocol-Version"] = s.post(initialize, h).want(s.t, 200, "saccade").header.Get("Mcp-Session-Id"), oldProtocol
	s.post(`{"jsonrpc":"2.0","method":"notifications/initialized"}`, h).want(s.t, 202, "")
	return h
}

type bearer struct {
	key  string
	next http.RoundTripper
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+b.key)
	return b.next.RoundTrip(r)
}

// connect returns the SDK's client. options may be nil.
func (s *site) connect(key, protocol string, options *mcp.ClientOptions) *agent.Agent {
	s.t.Helper()
	transport := &mcp.StreamableClientTransport{
		Endpoint: s.url + "/mcp", MaxRetries: -1,
		HTTPClient: &http.Client{Transport: bearer{key, cmp.Or(s.web.Transport, http.DefaultTransport)}},
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).Connect(s.t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = session.Close() }) // the server may have gone
	if got := session.InitializeResult().ProtocolVersion; got != protocol {
		s.t.Fatalf("the protocol is %s, want %s", got, protocol)
	}
	return (&agent.Agent{Client: &agent.Client{Session: session}}).With(s.t)
}

// launch starts the GTK fixture on the agent's desktop.
func launch(t *testing.T, a *agent.Agent, options ...desktest.FixtureOption) desktest.Log {
	t.Helper()
	path := filepath.Join(t.TempDir(), "events")
	a.Want("launch", args{"command": desktest.FixtureCommand(desktest.GTK3, path, options...), "timeout_ms": 60000}, "confirmed")
	a.Await(`appears button "Increment"`)
	return desktest.Log(path)
}

func events(t *testing.T, log desktest.Log, event, name string) []desktest.Event {
	t.Helper()
	all, err := log.Read()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(e desktest.Event) bool { return !e.Is(event, name) })
}

func awaitEnd(t *testing.T, log desktest.Log) {
	t.Helper()
	pid := events(t, log, "ready", "")[0].PID
	desktest.Eventually(t, "the application to end", func() bool { return syscall.Kill(pid, 0) != nil })
}
