//go:build linux

package guards_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
)

func TestCommandsAreBoundedAndTheirOutputRedacted(t *testing.T) {
	t.Parallel()
	s := siteOn(t, desktest.Start(t, desktest.X11, desktest.Size(320, 200)))
	const permissive = "POLICY__MODE=permissive"
	a := s.serve(t, permissive, "POLICY__ALLOW_SHELL=true", "POLICY__COMMAND_TIMEOUT_MS=3000")

	var out act.Output
	if err := a.Do("run_command", args{"shell": "echo password=hunter2; echo late >&2; exit 3"}).Decode(&out); err != nil {
		t.Fatal(err)
	}
	if want := (act.Output{ExitCode: 3, Stdout: "password=[redacted]\n", Stderr: "late\n"}); out != want {
		t.Errorf("the output is %+v, want %+v", out, want)
	}

	a.Refused(t, "run_command", args{"command": []string{"true"}, "timeout_ms": 3001}, "invalid_argument")
	pidFile := string(newMark(t))
	agent.WantIn(t, a.Refused(t, "run_command", args{"shell": "sleep 600 & echo $! >" + pidFile + "; wait"}, "timeout").Text, "killed after 3s")
	written, _ := os.ReadFile(pidFile) // an empty one fails below
	child, err := strconv.Atoi(strings.TrimSpace(string(written)))
	if err != nil {
		t.Fatal(err)
	}
	desktest.Eventually(t, "the command's child to end", func() bool {
		stat, err := procfs.ReadStat(child)
		return err != nil || stat.State == 'Z'
	})

	a, m := s.serve(t, permissive, "POLICY__COMMANDS_PER_MINUTE=1"), newMark(t)
	a.Refused(t, "run_command", args{"shell": "touch " + string(m)}, "denied")
	m.want(t, false)
	a.Do("run_command", m.command())
	m.want(t, true)
	a.Refused(t, "run_command", m.command(), "rate_limited")
	m.want(t, false)
}
