//go:build linux

package lock

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
)

// lockers are programs that run for just as long as the screen is locked.
// Names are cut to the 15 bytes that the kernel keeps.
var lockers = []string{
	"swaylock", "swaylock-plugin", "hyprlock", "gtklock", "waylock", "kscreenlocker_g",
	"i3lock", "slock", "xsecurelock", "xlock", "xtrlock", "alock", "xscreensaver-gf", "xscreensaver-au",
}

// runningLocker returns the name of a locker that the user runs on s, or "".
func runningLocker(s session.Session) string {
	for _, pid := range procfs.PIDs() {
		if name := strings.Trim(procfs.Name(pid), "."); slices.Contains(lockers, name) && locks(pid, s) {
			return name
		}
	}
	return ""
}

func locks(pid int, s session.Session) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // it may just have ended
	ours := strings.Contains(string(status), fmt.Sprintf("\nUid:\t%d\t", os.Getuid()))
	if strings.Contains(string(status), "\nState:\tZ") || len(status) == 0 {
		return false
	}
	theirs, err := session.Of(pid)
	if err == nil {
		return s.SharesDisplay(theirs)
	}
	// A privileged locker hides its environment, and slock even becomes another user.
	if stat, err := procfs.ReadStat(pid); !ours && err == nil {
		parent, err := session.Of(stat.Parent)
		return err == nil && s.SharesDisplay(parent)
	}
	return ours
}
