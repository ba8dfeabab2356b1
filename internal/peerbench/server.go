//go:build linux

package peerbench

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/shirou/gopsutil/v4/process"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
)

const callTimeout = time.Minute

// A server is a running contestant.
type server struct {
	*contestant
	stage   *stage
	session *mcp.ClientSession
	pid     int
	// started is the time from its launch to its list of tools.
	started sample
	// answered is when its last call returned.
	answered time.Time
	clicks   int
}

// start runs a contestant with no network, no input device, nothing of the
// user's session, and write access to the benchmark's folders only.
func (s *stage) start(ctx context.Context, c *contestant, env ...string) (*server, error) {
	desktop := s.desktop.Session()
	home, own := filepath.Join(s.scratch, c.name), desktop.Getenv(session.PrivateVar)
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, err
	}
	socket := "/tmp/.X11-unix/X" + strings.TrimPrefix(desktop.Getenv("DISPLAY"), ":")
	cmd := exec.Command("bwrap", slices.Concat([]string{
		"--unshare-net", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", "/run", "--tmpfs", "/tmp",
		"--ro-bind", c.files, c.files, "--bind", home, home, "--bind", own, own, "--bind-try", socket, socket, "--chdir", home,
	}, c.command)...)
	cmd.Env = desktop.With("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home).With(c.env...).With(env...).Env
	return s.connect(ctx, c, cmd)
}

// startHand runs the stage's own saccade, which launches programs and so is not confined.
func (s *stage) startHand(ctx context.Context) (*server, error) {
	cmd := exec.Command(s.Saccade, "serve", "--desktop", "host", "--allow-host-input", "--results", "json")
	cmd.Env = s.desktop.Session().With("SACCADE_OCR__ENGINE=none", "SACCADE_BACKENDS__TREE=none", "SACCADE_VERIFY__QUIET_MS=60").With(agent.Unguarded...).Env
	return s.connect(ctx, &contestant{name: "stage"}, cmd)
}

func (s *stage) connect(ctx context.Context, c *contestant, cmd *exec.Cmd) (*server, error) {
	if s.Verbose {
		cmd.Stderr = s.Progress
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	began := time.Now()
	client, err := agent.Connect(ctx, cmd, nil)
	if err != nil {
		return nil, fmt.Errorf("start %s (-v shows its errors): %w", c.name, err)
	}
	started := &server{contestant: c, stage: s, session: client.Session, pid: cmd.Process.Pid}
	s.servers = append(s.servers, started)
	listed, err := client.Session.ListTools(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("list the tools of %s: %w", c.name, err)
	}
	started.started.took = time.Since(began)
	for _, tool := range listed.Tools {
		schema, _ := json.Marshal(tool.InputSchema) // it came as JSON
		started.started.characters += utf8.RuneCountInString(tool.Name + tool.Description + string(schema))
	}
	return started, nil
}

// close may be called twice. How a server ends is not measured.
func (s *server) close() { _ = s.session.Close() }

// A request is a tool call.
type request struct {
	tool string
	args agent.Args
}

// A reply is a tool's result, with what it cost.
type reply struct {
	agent.Reply
	sample
}

// call counts the characters of the request and of the result's text. A copy
// of the result as structured content is left out, and so are images.
func (s *server) call(ctx context.Context, r request) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if r.args == nil {
		r.args = agent.Args{}
	}
	began := time.Now()
	result, err := s.session.CallTool(ctx, &mcp.CallToolParams{Name: r.tool, Arguments: r.args})
	s.answered = time.Now()
	if err != nil {
		return reply{}, fmt.Errorf("%s: %s: %w", s.name, r.tool, err)
	}
	var got reply
	got.took, got.Failed = s.answered.Sub(began), result.IsError
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			got.Text += text.Text
		}
	}
	args, _ := json.Marshal(r.args) // they were just sent
	got.characters = utf8.RuneCountInString(r.tool + string(args) + got.Text)
	if s.stage.Verbose {
		fmt.Fprintf(s.stage.Progress, "> %s %s %.300s (%v)\n%.2500s\n", s.name, r.tool, args, got.took, got.Text)
	}
	if s == s.stage.hand {
		err = got.Decode(&got.Reply)
	}
	return got, err
}

// must is call for a request that has to succeed.
func (s *server) must(ctx context.Context, r request) (reply, error) {
	got, err := s.call(ctx, r)
	if err == nil && got.Failed {
		err = fmt.Errorf("%s: %s: %s", s.name, r.tool, got.Text)
	}
	return got, err
}

// clickAfterObserving reports the click alone, and what the application received.
func (s *server) clickAfterObserving(ctx context.Context, observe request, target aim) (reply, []desktest.Event, error) {
	s.expire()
	seen, err := s.must(ctx, observe)
	if err != nil {
		return reply{}, nil, err
	}
	target.seen = seen.Text
	got, received, err := deliver(ctx, s, target.window, s.click(target))
	if s.clicks++; err == nil && s.clicks == s.goodClicks {
		err = s.restart(ctx)
	}
	return got, received, err
}

func (s *server) restart(ctx context.Context) error {
	s.close()
	fresh, err := s.stage.start(ctx, s.contestant)
	if err != nil {
		return err
	}
	*s = *fresh
	_, err = s.must(ctx, s.load)
	return err
}

// expire waits until the server would no longer answer from an old observation.
func (s *server) expire() { time.Sleep(time.Until(s.answered.Add(s.cacheLife))) }

// usage adds up the resident bytes and the CPU time of the server's living processes.
func (s *server) usage(ctx context.Context) (resident uint64, cpu time.Duration, err error) {
	for _, pid := range procfs.Descendants(s.pid) {
		p := process.Process{Pid: int32(pid)}
		memory, err := p.MemoryInfoWithContext(ctx)
		if err != nil {
			return 0, 0, err
		}
		times, err := p.TimesWithContext(ctx)
		if err != nil {
			return 0, 0, err
		}
		resident += memory.RSS
		cpu += time.Duration((times.User + times.System) * float64(time.Second))
	}
	return resident, cpu, nil
}
