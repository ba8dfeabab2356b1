//go:build linux

// Package audit_test checks the audit log and traces of real server processes.
package audit_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/guard/audit"
)

type args = agent.Args

func TestMain(m *testing.M) { agent.Main(m) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A site is a state folder and settings that several commands share.
type site struct {
	t     *testing.T
	state string
	env   []string
	// desktop is nil for calls that need none.
	desktop *desktest.Desktop
}

func newSite(t *testing.T, env ...string) *site {
	return &site{t: t, state: t.TempDir(), env: append([]string{"SACCADE_POLICY__MODE=permissive", "SACCADE_POLICY__COMMANDS_PER_MINUTE=1000000"}, env...)}
}

func (s *site) command(words ...string) (cmd *exec.Cmd) {
	if s.desktop == nil {
		cmd = agent.Command(s.t, words...)
	} else {
		cmd = agent.CommandOn(s.t, s.desktop, append(words, "--allow-host-input")...)
	}
	cmd.Env = append(append(cmd.Env, "SACCADE_STATE__DIR="+s.state), s.env...)
	return cmd
}

func (s *site) server(flags ...string) *exec.Cmd {
	return s.command(append([]string{"serve", "--results", "json", "--category", "all"}, flags...)...)
}

func (s *site) serve(flags ...string) *agent.Agent { return agent.Start(s.t, s.server(flags...)) }

// run returns what a command printed, which must succeed.
func (s *site) run(words ...string) string {
	s.t.Helper()
	out, err := s.command(words...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("saccade %q: %v\n%s", words, err, out)
	}
	return string(out)
}

// records returns those of a log that must be intact.
func (s *site) records() (records []audit.Record) {
	s.t.Helper()
	s.run("audit", "verify")
	for line := range strings.Lines(s.run("audit", "list", "--json")) {
		var r audit.Record
		check(json.Unmarshal([]byte(line), &r))
		records = append(records, r)
	}
	return records
}

// wantNowhere fails if a file under dir holds any of the texts.
func wantNowhere(t *testing.T, dir string, texts ...string) {
	t.Helper()
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content := string(must(os.ReadFile(path)))
			for _, text := range texts {
				if strings.Contains(content, text) {
					t.Errorf("%s holds %q", path, text)
				}
			}
		}
		return err
	}))
}
