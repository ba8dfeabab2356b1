//go:build !linux

package system

import "time"

// monotonicNow has no use without systemd.
func monotonicNow() time.Duration { return 0 }
