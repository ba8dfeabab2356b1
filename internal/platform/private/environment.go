//go:build linux

package private

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"

	"saccade/internal/platform/session"
)

// config becomes the desktop's XDG_CONFIG_HOME.
//
//go:embed config
var config embed.FS

var plainPath = regexp.MustCompile(`^/[\w./-]*$`)

// inherited matches the only variables that a desktop takes from its owner.
var inherited = regexp.MustCompile(`^(PATH|HOME|USER|LOGNAME|SHELL|TZ|LANG|LANGUAGE|LC_[A-Z]+|LOCALE_ARCHIVE|XDG_DATA_DIRS)=.`)

// furnish fills the desktop's folder.
func (d *Desktop) furnish() error {
	for _, name := range []string{"run", "tmp", "cache", "data", "state"} {
		if err := os.Mkdir(d.path(name), 0o700); err != nil {
			return err
		}
	}
	files, err := fs.Sub(config, "config")
	if err != nil {
		return err
	}
	if err := os.CopyFS(d.path("config"), files); err != nil {
		return err
	}
	return os.Chmod(d.path("config"), 0o700)
}

// environment returns the desktop's environment but for its display, given the
// owner's.
func (d *Desktop) environment(owner []string) session.Session {
	s := session.Session{Private: true, Env: []string{"PATH=" + session.DefaultPath, "LANG=C.UTF-8", "HOME=" + d.path("tmp")}}
	if me, err := user.Current(); err == nil {
		s = s.With("HOME="+me.HomeDir, "USER="+me.Username, "LOGNAME="+me.Username)
	}
	for _, entry := range owner {
		if inherited.MatchString(entry) {
			s = s.With(entry)
		}
	}
	if d.options.Home != "" {
		s = s.With("HOME=" + d.options.Home)
	}
	if d.options.NoAccessibility {
		s = s.With("NO_AT_BRIDGE=1", "GTK_A11Y=none")
	}
	// The user's own applications, fonts and icons stay readable, while what
	// programs write goes to the desktop's folder.
	dataDirs := []string{filepath.Join(s.Getenv("HOME"), ".local/share"), cmp.Or(s.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")}
	return s.With(
		session.PrivateVar+"="+d.dir,
		"XDG_RUNTIME_DIR="+d.path("run"),
		"XDG_CONFIG_HOME="+d.path("config"),
		"XDG_CACHE_HOME="+d.path("cache"),
		"XDG_DATA_HOME="+d.path("data"),
		"XDG_STATE_HOME="+d.path("state"),
		"XDG_DATA_DIRS="+strings.Join(dataDirs, ":"),
		"TMPDIR="+d.path("tmp"),
		// Firefox would share the profiles in ~/.mozilla, each of which serves one desktop at a time.
		"MOZ_APP_DATA="+d.path("config/firefox"),
		"MOZ_LOCAL_APP_DATA="+d.path("cache/firefox"),
		"DBUS_SESSION_BUS_ADDRESS="+d.busAddress(sessionBus),
		"DBUS_SYSTEM_BUS_ADDRESS="+d.busAddress(systemBus),
		// On Wayland GTK prefers GSettings to settings.ini.
		"GSETTINGS_BACKEND=keyfile",
		"GIO_USE_VFS=local",
		// Without a GPU this starts and draws faster than OpenGL in software.
		"GSK_RENDERER=cairo",
		// Qt's built-in KDE theme is the one that reads a caret blink rate from a file.
		"QT_QPA_PLATFORMTHEME=kde",
		"KDE_SESSION_VERSION=5",
	)
}
