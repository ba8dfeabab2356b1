package saccade

import (
	"runtime/debug"
)

// Version returns the version of the module that was built, or "devel".
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "saccade" && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}

// version is set by the linker in a package's build.
var version string
