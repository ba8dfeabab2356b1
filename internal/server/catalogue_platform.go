package server

import (
	"runtime"
	"slices"
)

// absent reports whether the tool has nothing to work on under this operating
// system. Settings may still name it, so that one file serves every machine.
func (t *tool) absent() bool {
	return runtime.GOOS == "windows" && slices.Contains([]string{"desktop", "gesture", "compositor"}, t.name)
}
