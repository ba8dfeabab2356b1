package agent

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
)

// CommandOn is Command with d as the host desktop.
func CommandOn(t testing.TB, d *desktest.Desktop, args ...string) *exec.Cmd {
	t.Helper()
	cmd := Command(t, append(args, "--desktop", "host")...)
	// The desktop's own folders are for its applications; models stay where they are.
	for _, entry := range d.Session().Env {
		name, _, _ := strings.Cut(entry, "=")
		if !slices.Contains([]string{"HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"}, name) {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	return cmd
}

// On starts a server that works d, with every tool, JSON results and no
// approvals. Later flags win.
func On(t testing.TB, d *desktest.Desktop, flags ...string) *Agent {
	t.Helper()
	server := CommandOn(t, d, append([]string{"serve", "--allow-host-input", "--results", "json", "--category", "all"}, flags...)...)
	server.Env = append(server.Env, Unguarded...)
	return Start(t, server)
}
