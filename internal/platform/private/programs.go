//go:build linux

package private

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
)

// A program is something that a desktop runs.
type program struct {
	name string
	// pkg is its package in Debian and Ubuntu.
	pkg string
	// dirs lists where distributions keep it, if not on the PATH.
	dirs []string
}

var (
	swayProgram     = program{name: "sway", pkg: "sway"}
	xwaylandProgram = program{name: "Xwayland", pkg: "xwayland"}
	xvfbProgram     = program{name: "Xvfb", pkg: "xvfb"}
	openboxProgram  = program{name: "openbox", pkg: "openbox"}
	busProgram      = program{name: "dbus-daemon", pkg: "dbus-daemon"}
	a11yProgram     = program{name: "at-spi-bus-launcher", pkg: "at-spi2-core",
		dirs: []string{"/usr/libexec", "/usr/lib", "/usr/lib/at-spi2-core", "/usr/libexec/at-spi2"}}
)

// path returns where p is installed, or "".
func (p program) path() string {
	for _, dir := range append(filepath.SplitList(cmp.Or(os.Getenv("PATH"), session.DefaultPath)), p.dirs...) {
		if path, err := exec.LookPath(filepath.Join(dir, p.name)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

func (p program) installed() bool { return p.path() != "" }

// checkInstalled names everything that is missing at once. Xwayland is optional.
func checkInstalled(o Options) error {
	needed := []program{swayProgram, busProgram}
	if o.Display == X11 {
		needed = []program{xvfbProgram, openboxProgram, busProgram}
	}
	if !o.NoAccessibility {
		needed = append(needed, a11yProgram)
	}
	var names, packages []string
	for _, p := range needed {
		if !p.installed() {
			names, packages = append(names, p.name), append(packages, p.pkg)
		}
	}
	if names == nil {
		return nil
	}
	return fault.New(fault.Unavailable, "install the packages "+strings.Join(packages, " ")+", or run packaging/setup.sh runtime",
		"a private desktop needs programs that are not installed: %s", strings.Join(names, ", "))
}
