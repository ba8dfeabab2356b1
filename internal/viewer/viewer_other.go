//go:build !linux

package viewer

import (
	"context"

	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/internal/settings"
)

// A Viewer exists only on Linux.
type Viewer struct {
	Address string
	Unmet   []string
}

var errLinuxOnly = fault.New(fault.Unavailable, "watch the host's screen", "private desktops exist only on Linux")

// Open fails.
func Open(_ context.Context, _ settings.Settings, _ roster.Entry, o Options) (*Viewer, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	return nil, errLinuxOnly
}

// Wait fails.
func (*Viewer) Wait(context.Context) (string, error) { return "", errLinuxOnly }
