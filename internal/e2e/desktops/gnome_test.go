//go:build linux && desktops

package desktops_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
)

const gnomeSettings = `[org/gnome/desktop/interface]
enable-animations=false
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/notifications]
show-banners=false
`

func newGnome(t *testing.T, suite string) *login {
	l := newLogin(t, "GNOME", suite)
	l.WriteFile(t, ".config/glib-2.0/settings/keyfile", gnomeSettings)
	// The Shell needs a system bus, though nothing on it.
	l.Setenv("DBUS_SYSTEM_BUS_ADDRESS=" + l.Session().Getenv("DBUS_SESSION_BUS_ADDRESS"))
	return l
}

// startShell starts a Shell that ends with t. It opens in its overview.
func (l *login) startShell(t *testing.T, monitors ...string) {
	argv := []string{"gnome-shell", "--wayland", "--headless", "--wayland-display", "wayland-0"}
	for _, size := range monitors {
		argv = append(argv, "--virtual-monitor", size)
	}
	l.Setenv("WAYLAND_DISPLAY=wayland-0")
	os.Remove(l.logPath(argv[0]))
	l.inRoot(t, argv...)
	desktest.Eventually(t, "GNOME Shell", func() bool { return strings.Contains(l.log(argv[0]), "GNOME Shell started") })
	display := regexp.MustCompile(`public X11 display (:\d+)`).FindStringSubmatch(l.log(argv[0]))
	cookies, _ := filepath.Glob(filepath.Join(l.Home(), ".mutter-Xwaylandauth.*"))
	if display == nil || len(cookies) != 1 {
		t.Fatalf("Xwayland has the display %q and the cookies %q", display, cookies)
	}
	t.Cleanup(func() { os.Remove(cookies[0]) })
	l.Setenv("DISPLAY="+display[1], "XAUTHORITY="+cookies[0])
}

func (l *login) leaveOverview(t *testing.T) {
	if err := l.bus.Object("org.gnome.Shell", "/org/gnome/Shell").SetProperty("org.gnome.Shell.OverviewActive", false); err != nil {
		t.Fatal(err)
	}
}

func TestGnome(t *testing.T)   { testGnome(t, "trixie") }
func TestGnome43(t *testing.T) { testGnome(t, "bookworm") }

func testGnome(t *testing.T, suite string) {
	l := newGnome(t, suite)
	t.Run("first login", func(t *testing.T) {
		l.startShell(t, "1280x800")
		l.leaveOverview(t)
		t.Run("no pipewire", func(t *testing.T) {
			l.wantRemedy(t, "desktop", "install pipewire and wireplumber, then run: systemctl --user start pipewire wireplumber")
		})
		l.startPipeWire(t)
		t.Run("integrate", func(t *testing.T) {
			l.wantRemedy(t, "windows", "run: saccade integrate; then log out and in again")
			l.integrate(t)
			l.wantRemedy(t, "windows", "log out and in again")
		})
		t.Run("no extension", l.clickWithoutWindows)
	})
	l.startPipeWire(t)
	l.startShell(t, "1280x800")
	l.leaveOverview(t)
	t.Run("contract", func(t *testing.T) {
		contract.Run(t, target(l.Desktop,
			map[string]string{"capture": "gnome", "input": "gnome", "windows": "gnome", "clipboard": "gnome", "overlay": "gnome"},
			map[string]string{"primary": "Mutter does not share the primary selection"}))
	})
}

func (l *login) clickWithoutWindows(t *testing.T) {
	app, a := l.Fixture(t, desktest.GTK3, desktest.Shadows()), l.serve(t)
	a.Await(`appears "Increment"`)
	a.Do("click", agent.Args{"target": "Increment"})
	app.WaitFor(t, "click", "Increment")
}
