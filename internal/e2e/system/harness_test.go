//go:build system && linux

package system

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest/agent"
)

type args = agent.Args

const (
	saccade = "/opt/saccade/saccade"
	// tester is the id of a user whom polkit refuses, and who has a manager of their own.
	tester   = 1000
	userBus  = "unix:path=/run/user/1000/bus"
	sleeper  = "[Service]\nExecStart=sleep infinity\n"
	patience = time.Minute
)

// sh runs a script as root, and returns what it printed.
func sh(t testing.TB, script string) string {
	t.Helper()
	out, err := exec.Command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

var loggedIn sync.Once

func logIn(t testing.TB) {
	loggedIn.Do(func() {
		sh(t, "useradd --create-home --uid 1000 tester; loginctl enable-linger tester; systemctl start user@1000; "+user.systemctl+" start dbus")
	})
}

// A manager is systemd as the tests see it, without saccade.
type manager struct {
	scope, systemctl, folder string
	uid                      uint32
}

var (
	root = manager{"system", "systemctl", "/etc/systemd/system/", 0}
	user = manager{"user", "setpriv --reuid=1000 env XDG_RUNTIME_DIR=/run/user/1000 systemctl --user", "/etc/systemd/user/", tester}
)

// install writes units, given as names and texts. They lie where a package's do, so that they can be masked.
func (m manager) install(t testing.TB, units ...string) {
	t.Helper()
	logIn(t)
	for pair := range slices.Chunk(units, 2) {
		write(t, strings.Replace(m.folder, "/etc", "/usr/lib", 1)+pair[0], pair[1])
	}
	m.do(t, "daemon-reload")
}

func (m manager) do(t testing.TB, words string) string {
	t.Helper()
	return sh(t, m.systemctl+" "+words)
}

func (m manager) show(t testing.TB, unit, property string) string {
	t.Helper()
	return m.do(t, fmt.Sprintf("show --value -p %s -- %s", property, unit))
}

// A setup says how a server is started.
type setup struct {
	uid uint32
	env []string
	// answer is what the person says. Without one, the client cannot ask.
	answer string
	config string
	text   bool
	// cgroup is the unit's in which it runs.
	cgroup string
}

type client struct {
	*agent.Client
	t    testing.TB
	home string

	mu        sync.Mutex
	questions []string
	// meanwhile runs while the person thinks.
	meanwhile func()
}

func serve(t testing.TB, s setup) *client {
	t.Helper()
	logIn(t)
	c := &client{t: t, home: sh(t, "mktemp -d")}
	write(t, c.configFile(), s.config)
	sh(t, fmt.Sprintf("chown -R %d %s", s.uid, c.home))
	cmd := exec.Command(saccade, "serve", "--category", "system")
	if !s.text {
		cmd.Args = append(cmd.Args, "--results", "json")
	}
	// As under most clients, nothing says where the buses are.
	cmd.Env, cmd.Stderr = append([]string{"PATH=/usr/local/bin:/usr/bin", "HOME=" + c.home}, s.env...), os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: s.uid, Gid: s.uid}}
	options := &mcp.ClientOptions{}
	if s.answer != "" {
		options.ElicitationHandler = func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.questions = append(c.questions, request.Params.Message); c.meanwhile != nil {
				c.meanwhile()
			}
			return &mcp.ElicitResult{Action: "accept", Content: args{"approve": s.answer == "yes"}}, nil
		}
	}
	var err error
	if c.Client, err = agent.Connect(t.Context(), cmd, options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() }) // the test may have ended it
	if s.cgroup != "" {
		sh(t, fmt.Sprintf("echo %d >/sys/fs/cgroup%s/cgroup.procs", cmd.Process.Pid, s.cgroup))
	}
	return c
}

func (c *client) configFile() string { return c.home + "/.config/saccade/config.yaml" }

// asked returns the questions since it was last called.
func (c *client) asked() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := strings.Join(c.questions, "\n")
	c.questions = nil
	return all
}

// want calls a tool. The outcome is a verdict, an error code or "ok", and the result must hold each part.
func (c *client) want(tool string, given args, outcome string, parts ...string) agent.Reply {
	c.t.Helper()
	reply, err := c.Call(c.t.Context(), tool, given)
	if err != nil {
		c.t.Fatal(err)
	}
	shown, _ := json.Marshal(given)
	if got := reply.Outcome(); got != outcome && (outcome != "ok" || reply.Failed) {
		c.t.Errorf("%s %.300s gave %q, want %q:\n%.1500s", tool, shown, got, outcome, reply.Text)
		return reply
	}
	for _, part := range parts {
		if unwanted, not := strings.CutPrefix(part, "!"); strings.Contains(reply.Text, unwanted) == not {
			c.t.Errorf("%s %.300s: want %q in\n%.3000s", tool, shown, part, reply.Text)
		}
	}
	return reply
}

// change calls os_service.
func (c *client) change(m manager, action, units, outcome string, parts ...string) {
	c.t.Helper()
	c.want("os_service", args{"action": action, "units": strings.Fields(units), "scope": m.scope}, outcome, parts...)
}
