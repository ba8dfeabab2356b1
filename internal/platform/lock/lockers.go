//go:build linux

package lock

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
)

// lockers are programs that run for just as long as the screen is locked.
// Names are cut to the 15 bytes that the kernel keeps.
var lockers = []string{
	"swaylock", "swaylock-plugin", "hyprlock", "gtklock", "waylock", "kscreenlocker_g",
	"i3lock", "slock", "xsecurelock", "xlock", "xtrlock", "alock", "xscreensaver-gf", "xscreensaver-au",
}

// A process is mostly young when it becomes a locker, so the settled ones are read less often.
const settleTime, rereadEvery = 2 * time.Second, 500 * time.Millisecond

// A census remembers when it first saw each process that was no locker.
type census struct {
	firstSeen map[int]time.Time
	complete  time.Time
}

// locker returns the name of one that the user runs on s, or "".
func (c *census) locker(s session.Session) (found string) {
	now, seen := time.Now(), make(map[int]time.Time, len(c.firstSeen))
	reread := now.Sub(c.complete) >= rereadEvery
	for _, pid := range procfs.PIDs() {
		first, known := c.firstSeen[pid]
		if !known {
			first = now
		}
		if reread || now.Sub(first) < settleTime {
			// Nix calls a wrapped program ".NAME-wrapped".
			if name, _, _ := strings.Cut(strings.TrimPrefix(procfs.Name(pid), "."), "-wra"); slices.Contains(lockers, name) && locks(pid, s) {
				found = name
				continue
			}
		}
		seen[pid] = first
	}
	if c.firstSeen = seen; reread {
		c.complete = now
	}
	return found
}

func locks(pid int, s session.Session) bool {
	theirs, err := session.Of(pid)
	if err == nil {
		return s.SharesDisplay(theirs)
	}
	// A privileged locker hides its environment, and slock even becomes another user.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // it may just have ended
	// An ending process has none either, so this is asked last.
	stat, err := procfs.ReadStat(pid)
	if err != nil || stat.Ending {
		return false
	}
	if strings.Contains(string(status), fmt.Sprintf("\nUid:\t%d\t", os.Getuid())) {
		return true
	}
	parent, err := session.Of(stat.Parent)
	return err == nil && s.SharesDisplay(parent)
}
