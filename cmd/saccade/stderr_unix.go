//go:build unix

package main

import (
	"log"
	"os"

	"golang.org/x/sys/unix"
)

// gosseract points descriptor 2 at /dev/null while it loads a language, which
// would swallow whatever is reported meanwhile. So reports use a copy.
func init() {
	if fd, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 3); err == nil {
		original, os.Stderr = os.Stderr, os.NewFile(uintptr(fd), "/dev/stderr")
		log.SetOutput(os.Stderr)
	}
}

// original is kept from the garbage collector, which would close it.
var original *os.File //nolint:unused // Only held.
