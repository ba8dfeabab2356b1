//go:build system && linux

package system

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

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
			reportMemory(b, c.Client)
		})
	}
}

// reportMemory ends the server. The second figure counts journalctl too, with the files that it maps.
func reportMemory(b *testing.B, c *agent.Client) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Command.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	peak, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	if err != nil || c.Close() != nil {
		b.Fatal("the server's memory cannot be read")
	}
	b.ReportMetric(peak/1024, "server-peak-MB")
	b.ReportMetric(float64(c.Command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "largest-process-MB")
}
