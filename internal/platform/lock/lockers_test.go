//go:build linux

package lock

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/platform/session"
)

func TestAnOldProcessThatBecomesALockerIsFound(t *testing.T) {
	for _, name := range []string{"hyprlock", ".hyprlock-wrapped"} {
		dir := t.TempDir()
		s, program := session.Session{Env: []string{"WAYLAND_DISPLAY=" + filepath.Join(dir, "wayland")}}, filepath.Join(dir, name)
		script := exec.Command("/bin/sh", "-c", `read cue; exec "$0"`, program)
		script.Env = s.Env
		cue, err := script.StdinPipe()
		if err == nil {
			err = os.Symlink("/bin/sh", program) // which waits for more input
		}
		if err == nil {
			err = script.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		c := census{firstSeen: map[int]time.Time{script.Process.Pid: time.Now().Add(-time.Hour)}}
		if got := c.locker(s); got != "" {
			t.Errorf("before it began, found %s", got)
		}
		_, _ = io.WriteString(cue, "\n")
		desktest.Eventually(t, name, func() bool { return c.locker(s) == "hyprlock" })
		if got := c.locker(s); got != "hyprlock" {
			t.Errorf("it was forgotten, for %q", got)
		}
		_, _ = cue.Close(), script.Wait()
		if got := c.locker(s); got != "" {
			t.Errorf("after it ended, found %s", got)
		}
	}
}

func TestAnotherDesktopsLockerIsNoConcernAsItEnds(t *testing.T) {
	dir := t.TempDir()
	ours := session.Session{Env: []string{"WAYLAND_DISPLAY=" + filepath.Join(dir, "ours")}}
	for range 300 {
		locker := exec.Command("/bin/sh", "-c", "")
		locker.Env = []string{"WAYLAND_DISPLAY=" + filepath.Join(dir, "theirs")}
		if err := locker.Start(); err != nil {
			t.Fatal(err)
		}
		pid, ended := locker.Process.Pid, make(chan error, 1)
		go func() { ended <- locker.Wait() }()
		for len(ended) == 0 {
			if locks(pid, ours) {
				t.Fatal("it was taken for this desktop's")
			}
		}
	}
}

// An action on the host pays for one whole census, and then mostly for settled ones.
func BenchmarkCensus(b *testing.B) {
	var c census
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			c = census{}
			c.locker(session.Session{})
		}
	})
	b.Run("settled", func(b *testing.B) {
		time.Sleep(settleTime)
		for b.Loop() {
			c.locker(session.Session{})
		}
	})
}
