//go:build linux

package ipc

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

// Kill ends the process that a compositor knows as pid. compositor is the
// compositor's own process, or 0 if that cannot be seen from here.
func Kill(compositor, pid int) error {
	const hint = "close the window instead"
	// In a container the same number may be quite another process.
	if compositor == 0 || namespaceDepth(compositor) != namespaceDepth(os.Getpid()) {
		return fault.New(fault.Unavailable, hint, "the compositor runs in another process namespace")
	}
	if pid <= 1 || pid == compositor || pid == os.Getpid() {
		return fault.New(fault.Unavailable, hint, "the window has no process of its own")
	}
	if err := unix.Kill(pid, unix.SIGKILL); err != nil {
		return fault.New(fault.Unavailable, hint, "cannot kill process %d: %w", pid, err)
	}
	return nil
}

var namespacePIDs = regexp.MustCompile(`(?m)^NSpid:.*$`)

func namespaceDepth(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return len(strings.Fields(string(namespacePIDs.Find(status))))
}
