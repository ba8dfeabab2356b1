//go:build linux

package audit_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/guard/audit"
)

func (s *site) withDesktop() *site {
	s.desktop = desktest.Start(s.t, desktest.X11, desktest.Size(320, 200), desktest.NoAccessibility())
	return s
}

// Five servers at a time share one log, and each is killed amid calls.
func TestFiftyKillsLoseNoAcknowledgedRecord(t *testing.T) {
	s := newSite(t, agent.Unguarded...).withDesktop()
	effects := filepath.Join(t.TempDir(), "effects")
	var mu sync.Mutex
	answered := map[int]int{}
	var lanes sync.WaitGroup
	for lane := range uint64(5) {
		lanes.Go(func() {
			random := rand.New(rand.NewPCG(lane, 1))
			for range 10 {
				server := s.server()
				n := callUntilKilled(t, must(agent.Connect(t.Context(), server, nil)), effects, time.Duration(random.IntN(20000))*time.Microsecond)
				mu.Lock()
				answered[server.Process.Pid] += n
				mu.Unlock()
			}
		})
	}
	lanes.Wait()

	ended, commands, unfinished := map[int]int{}, 0, 0
	for _, r := range s.records() {
		if r.Event == audit.End {
			ended[r.PID]++
			unfinished--
		} else if unfinished++; r.Tool == "run_command" {
			commands++
		}
	}
	total := 0
	for pid, n := range answered {
		if total += n; ended[pid] < n {
			t.Errorf("process %d answered %d calls, and the log has the end of %d", pid, n, ended[pid])
		}
	}
	if ran := len(must(os.ReadFile(effects))); ran > commands {
		t.Errorf("%d commands ran, and the log has the beginning of %d", ran, commands)
	}
	if t.Logf("%d calls were answered and %d cut short", total, unfinished); unfinished == 0 {
		t.Fatal("no kill came during a call")
	}
	agent.WantIn(t, s.run("audit", "list"), "began; no end is recorded")
}

// callUntilKilled kills the server that long after its first command, and returns how many calls it answered.
func callUntilKilled(t *testing.T, client *agent.Client, effects string, after time.Duration) int {
	var answered atomic.Int32
	var callers sync.WaitGroup
	kill := sync.OnceFunc(func() { time.AfterFunc(after, func() { _ = client.Command.Process.Kill() }) })
	for _, tool := range []string{"run_command", "windows", "windows"} {
		callers.Go(func() {
			defer kill()
			in := args{}
			if tool == "run_command" {
				in["command"] = []string{"sh", "-c", `echo >> "$0"`, effects}
			}
			for {
				reply, err := client.Call(t.Context(), tool, in)
				if err != nil {
					return
				} else if reply.Failed {
					t.Errorf("%s: %s", tool, reply.Text)
					return
				}
				if answered.Add(1); tool == "run_command" {
					kill()
				}
			}
		})
	}
	callers.Wait()
	_ = client.Close() // it was killed
	return int(answered.Load())
}

func TestNothingRunsUnrecorded(t *testing.T) {
	s := newSite(t, agent.Unguarded...)
	s.desktop = desktest.Start(t, desktest.X11)
	app, a := s.desktop.Fixture(t, desktest.GTK3), s.serve()
	increment := func(outcome string) agent.Reply { return a.Want("click", args{"target": "Increment"}, outcome) }
	increment("changed")
	log := must(filepath.Glob(filepath.Join(s.state, "audit", "*.jsonl")))[0]
	size := func() uint64 { return uint64(must(os.Stat(log)).Size()) }
	oneClick := size()
	// As on a full disk, a write past this limit stores a part and then fails.
	leaveRoom := func(bytes uint64) {
		check(unix.Prlimit(a.Command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size() + bytes, Max: unix.RLIM_INFINITY}, nil))
	}

	leaveRoom(50)
	refused := increment("unavailable")
	if agent.WantIn(t, refused.Text, "click was not run", "make room"); refused.Error.InputSent || size() != oneClick {
		t.Errorf("input was sent, or the log grew from %d to %d bytes", oneClick, size())
	}

	// The batch's beginning and its first step fit.
	leaveRoom(oneClick * 7 / 4)
	click := args{"do": "click", "target": "Increment", "timeout_ms": agent.Patience}
	agent.WantIn(t, a.Try("run_steps", args{"steps": []args{click, click}}).Text, "step 2", "click was not run")

	leaveRoom(1 << 30)
	check(os.Rename(log, log+".aside"))
	check(os.Mkdir(log, 0o700))
	increment("unavailable")
	a.Do("stop", args{})
	agent.WantIn(t, a.Do("status", args{}).Text, "stopped")
	if out, err := s.command("resume").CombinedOutput(); err == nil || !strings.Contains(string(out), "audit log cannot be written") {
		t.Errorf("resume gave %v: %s", err, out)
	}
	check(os.Remove(log))
	check(os.Rename(log+".aside", log))
	s.run("resume")

	// The same server goes on, and this click comes after any that slipped through.
	a.Want("click", args{"target": "Subscribe"}, "confirmed", "changed")
	app.WaitFor(t, "toggle", "Subscribe")
	if clicks := len(app.Find("click", "Increment")); clicks != 2 {
		t.Errorf("the application got %d clicks, want 2", clicks)
	}
	agent.WantIn(t, s.run("audit", "verify"), "intact (")
}
