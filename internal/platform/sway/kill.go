//go:build linux

package sway

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

// kill ends the process that sway knows as pid.
func (c *Client) kill(ctx context.Context, pid int) error {
	const hint = "close the window instead"
	compositor, err := c.compositorPID(ctx)
	if err != nil {
		return unreachable(err)
	}
	// In a container the same number may be quite another process.
	if compositor == 0 || namespaceDepth(compositor) != namespaceDepth(os.Getpid()) {
		return fault.New(fault.Unavailable, hint, "sway runs in another process namespace")
	}
	if pid <= 1 || pid == compositor || pid == os.Getpid() {
		return fault.New(fault.Unavailable, hint, "the window has no process of its own")
	}
	if err := unix.Kill(pid, unix.SIGKILL); err != nil {
		return fault.New(fault.Unavailable, hint, "cannot kill process %d: %w", pid, err)
	}
	return nil
}

func (c *Client) compositorPID(ctx context.Context) (int, error) {
	conn, err := c.dial(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	file, err := conn.File()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	peer, err := unix.GetsockoptUcred(int(file.Fd()), unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0, err
	}
	return int(peer.Pid), nil
}

var namespacePIDs = regexp.MustCompile(`(?m)^NSpid:.*$`)

func namespaceDepth(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return len(strings.Fields(string(namespacePIDs.Find(status))))
}
