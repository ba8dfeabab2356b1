//go:build linux

package protocol_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest/agent"
	"saccade/internal/promise"
)

func TestSkillExampleRuns(t *testing.T) {
	t.Parallel()
	stop := agent.Command(t, "desktop", "stop")
	t.Cleanup(func() { _ = stop.Run() }) // for when the example ends early
	shell := exec.Command("sh", "-exc", promise.Examples(promise.Pages(t)["packaging/skill/SKILL.md"], "sh")[0])
	shell.Dir, shell.Env = t.TempDir(), append(stop.Env, "PATH="+filepath.Dir(stop.Path)+":"+os.Getenv("PATH"))
	out, err := shell.CombinedOutput()
	if err != nil || !strings.Contains(string(out), `= "Hello"`) || !strings.Contains(string(out), "confirmed: clicked") {
		t.Fatalf("%v\n%s", err, out)
	}
	if _, err := os.Stat(filepath.Join(shell.Dir, "shot.png")); err != nil {
		t.Error(err)
	}
}
