package system

import (
	"time"

	"golang.org/x/sys/unix"
)

// monotonicNow reads the clock that systemd's timers count in.
func monotonicNow() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
