package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Patience is the timeout_ms for what should succeed, however loaded the machine.
const Patience = 15000

// Unguarded is the environment of a server that runs any command, and asks for no approval.
var Unguarded = []string{"SACCADE_POLICY__MODE=permissive", "SACCADE_POLICY__ALLOW_SHELL=true", "SACCADE_APPROVAL__ALLOW_DESTRUCTIVE=true"}

// Sent holds the verdicts of input that went out, for a test that judges by what the application received.
var Sent = []string{"confirmed", "changed", "no_change", "unknown"}

var binary string

// BinaryVar names a saccade command that is already built, for machines without Go.
const BinaryVar = "SACCADE_TEST_BINARY"

// Binary returns the path of the saccade command under test.
func Binary() string { return binary }

// Main builds the saccade command and runs the tests. Call it from TestMain.
func Main(m *testing.M) {
	if binary = os.Getenv(BinaryVar); binary != "" {
		os.Exit(m.Run())
	}
	dir, err := os.MkdirTemp("", "saccade-bin-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "saccade")
	status := 1
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "saccade/cmd/saccade").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building saccade: %v\n%s", err, out)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir) // only litter
	os.Exit(status)
}

// Command returns a saccade command that knows of no desktop, and has
// settings and state of its own.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	own := t.TempDir()
	cmd := exec.Command(binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains([]string{"PATH", "HOME", "LANG", "TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME"}, name)
	})
	cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+own, "XDG_STATE_HOME="+own,
		"SACCADE_TEMPLATES__DIR="+filepath.Join(own, "templates"), "SACCADE_DESKTOP__HOME="+own,
		"SACCADE_OCR__BUDGET_MS=60000") // so that a busy machine cannot change what is read
	return cmd
}

// An Agent is a Client for a test. It logs each call.
type Agent struct {
	*Client
	t testing.TB

	mu     sync.Mutex
	stderr bytes.Buffer
}

// Start connects to a server, which ends with the test.
func Start(t testing.TB, server *exec.Cmd) *Agent {
	t.Helper()
	return start(t, server, nil, "")
}

func start(t testing.TB, server *exec.Cmd, options *mcp.ClientOptions, protocol string) *Agent {
	t.Helper()
	a := &Agent{t: t}
	server.Stderr = (*lockedStderr)(a)
	var err error
	if a.Client, err = connect(t.Context(), server, options, protocol); err != nil {
		t.Fatalf("starting the server: %v\n%s", err, a.Stderr())
	}
	t.Cleanup(func() {
		_ = a.Close() // the test may have killed it
		if text := a.Stderr(); text != "" {
			t.Logf("server's stderr:\n%s", text)
		}
	})
	return a
}

// With returns the same agent, reporting to a subtest.
func (a *Agent) With(t testing.TB) *Agent { return &Agent{Client: a.Client, t: t} }

type lockedStderr Agent

func (l *lockedStderr) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.stderr.Write(p)
}

// Stderr returns what the server has logged.
func (a *Agent) Stderr() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.stderr.String()
}

// Try calls a tool, which may fail.
func (a *Agent) Try(tool string, args Args) Reply {
	a.t.Helper()
	reply, err := a.Call(a.t.Context(), tool, args)
	if err != nil {
		a.t.Fatal(err)
	}
	shown, _ := json.Marshal(args)
	a.t.Logf("%s %.300s\n%.1500s", tool, shown, reply.Text)
	return reply
}

// Do calls a tool, which must succeed.
func (a *Agent) Do(tool string, args Args) Reply {
	a.t.Helper()
	reply := a.Try(tool, args)
	if reply.Failed {
		a.t.Fatalf("%s failed", tool)
	}
	return reply
}

// Want calls a tool that takes timeout_ms, which is Patience unless args has
// one. Its outcome, a verdict or an error code, must be one of those given.
func (a *Agent) Want(tool string, args Args, outcomes ...string) Reply {
	a.t.Helper()
	if _, ok := args["timeout_ms"]; !ok {
		args["timeout_ms"] = Patience
	}
	reply := a.Try(tool, args)
	if !slices.Contains(outcomes, reply.Outcome()) {
		a.t.Fatalf("%s gave %q, want %q", tool, reply.Outcome(), outcomes)
	}
	return reply
}

// Refused calls a tool, which must fail with that code and say each of the parts.
func (a *Agent) Refused(t testing.TB, tool string, args Args, code string, parts ...string) Reply {
	t.Helper()
	reply := a.With(t).Try(tool, args)
	if !reply.Failed || reply.Outcome() != code {
		t.Fatalf("%s gave %q, want %s", tool, reply.Outcome(), code)
	}
	WantIn(t, reply.Text, parts...)
	return reply
}

// WantIn checks that text holds each of the parts.
func WantIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

// Decode returns the JSON form of a reply.
func Decode[T any](t testing.TB, reply Reply) (v T) {
	t.Helper()
	if err := reply.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}

// Await waits for an expectation to hold.
func (a *Agent) Await(expect string) Reply {
	a.t.Helper()
	return a.Want("wait_for", Args{"expect": expect}, "confirmed")
}
