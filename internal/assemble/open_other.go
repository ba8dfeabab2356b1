//go:build !linux && !windows

package assemble

import (
	"context"
	"runtime"

	"saccade/internal/fault"
	"saccade/internal/settings"
)

// Open fails: there are back ends only for Linux and Windows.
func Open(context.Context, settings.Settings) (*Desktop, error) {
	return nil, fault.New(fault.Unavailable, "pass back ends of your own to saccade.New", "saccade has no back ends for %s", runtime.GOOS)
}
