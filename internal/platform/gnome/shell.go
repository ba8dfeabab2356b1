//go:build linux

// Package gnome reaches GNOME Shell on Wayland: Mutter's own remote desktop
// interface for pixels, input and the clipboard, and an extension for windows.
package gnome

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"saccade/internal/platform/remote"
	"saccade/internal/platform/session"
)

// BusName is the Shell's name on the session bus.
const BusName = "org.gnome.Shell"

// A Shell is a running GNOME Shell.
type Shell struct {
	bus     *remote.Bus
	session session.Session
}

// New returns the Shell that runs on the bus.
func New(bus *remote.Bus, s session.Session) *Shell { return &Shell{bus, s} }

func (s *Shell) extensions() remote.Service {
	return s.bus.Service(BusName, "/org/gnome/Shell", BusName+".Extensions")
}

// release returns the major version, such as 48.
func (s *Shell) release(ctx context.Context) (int, error) {
	var version string
	if err := s.extensions().Get(ctx, "ShellVersion", &version); err != nil {
		return 0, fmt.Errorf("GNOME Shell does not tell its version: %w", err)
	}
	major, _, _ := strings.Cut(version, ".")
	return strconv.Atoi(major)
}
