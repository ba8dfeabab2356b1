//go:build system && linux

package system

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"saccade/internal/desktest/agent"
)

// BenchmarkJournal times queries through MCP on 200,000 entries, each with a new server.
func BenchmarkJournal(b *testing.B) {
	const size = 200000
	write(b, "/etc/systemd/journald.conf.d/bench.conf", "[Journal]\nRateLimitBurst=0\nSystemMaxUse=2G\n")
	root.do(b, "restart systemd-journald")
	log := logger(b, "bench")
	log("MESSAGE=the needle", "PRIORITY=3")
	for i := range size - 1 {
		log(fmt.Sprintf("MESSAGE=request %d for /shop/items/%d took %d ms", i, i%977, i%89), "PRIORITY=6")
	}
	equal(b, "the entries", sh(b, "journalctl --sync; journalctl -q -o cat -t bench | wc -l"), fmt.Sprint(size))
	for _, query := range []struct {
		name   string
		filter args
		part   string
	}{
		{"last", args{}, "request 199998 "},
		{"unit", args{"unit": "harness"}, "request 199998 "},
		{"1000_lines", args{"unit": "harness", "lines": 1000}, "request 199998 "},
		{"priority", args{"priority": "err"}, "the needle"},
		{"common_pattern", args{"pattern": "took 7 ms"}, "took 7 ms"},
		{"pattern_of_the_oldest", args{"pattern": "needle"}, "the needle"},
	} {
		b.Run(query.name, func(b *testing.B) {
			c := serve(b, setup{})
			for b.Loop() {
				c.want("os_journal", query.filter, "ok", query.part)
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N), "ms/op")
			b.ReportMetric(0, "ns/op")
			reportChildMemory(b, c.Command.Process.Pid, func() { c.want("os_journal", query.filter, "ok") })
			reportMemory(b, c.Client)
		})
	}
}

// statusMB reads a size in a process's status. It is 0 for a process that has gone.
func statusMB(pid any, name string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%v/status", pid))
	_, rest, _ := strings.Cut(string(status), name+":")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024
}

// reportChildMemory samples, in one more call, what journalctl holds besides the files that it maps.
func reportChildMemory(b *testing.B, server int, query func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		query()
	}()
	var peak float64
	for {
		select {
		case <-done:
			b.ReportMetric(peak, "journalctl-own-MB")
			return
		case <-time.After(time.Millisecond):
		}
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", server))
		for _, thread := range threads {
			children, _ := os.ReadFile(thread)
			for child := range strings.FieldsSeq(string(children)) {
				// Until it is journalctl, a child shares the server's memory.
				if name, _ := os.ReadFile("/proc/" + child + "/comm"); string(name) == "journalctl\n" {
					peak = max(peak, statusMB(child, "RssAnon"))
				}
			}
		}
	}
}

// reportMemory ends the server. The second figure counts journalctl too, with the files that it maps.
func reportMemory(b *testing.B, c *agent.Client) {
	peak := statusMB(c.Command.Process.Pid, "VmHWM")
	if peak == 0 || c.Close() != nil {
		b.Fatal("the server's memory cannot be read")
	}
	b.ReportMetric(peak, "server-peak-MB")
	b.ReportMetric(float64(c.Command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "largest-process-MB")
}
