//go:build !linux

package assemble

import "context"

// Integrate has nothing to do on this system.
func Integrate(context.Context, bool) (string, error) { return nothingToIntegrate, nil }
