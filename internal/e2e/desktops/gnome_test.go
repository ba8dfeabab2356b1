//go:build linux && desktops

package desktops_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
	"saccade/observe"
)

const gnomeSettings = `[org/gnome/desktop/interface]
enable-animations=false
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/mutter]
experimental-features=['scale-monitor-framebuffer']
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/notifications]
show-banners=false
`

func newGnome(t testing.TB, suite string) *login {
	l := newLogin(t, "GNOME", suite)
	l.WriteFile(t, ".config/glib-2.0/settings/keyfile", gnomeSettings)
	// The Shell needs a system bus, though nothing on it.
	l.Setenv("DBUS_SYSTEM_BUS_ADDRESS=" + l.Session().Getenv("DBUS_SESSION_BUS_ADDRESS"))
	return l
}

// startShell starts a Shell that ends with t. It opens in its overview.
func (l *login) startShell(t testing.TB, monitors ...string) act.Process {
	argv := []string{"gnome-shell", "--wayland", "--headless", "--wayland-display", "wayland-0"}
	for _, size := range monitors {
		argv = append(argv, "--virtual-monitor", size)
	}
	l.Setenv("WAYLAND_DISPLAY=wayland-0")
	cookie := filepath.Join(l.Home(), ".mutter-Xwaylandauth.*")
	for _, earlier := range append(checked(filepath.Glob(cookie))(t), l.logPath(argv[0])) {
		os.Remove(earlier)
	}
	shell := l.inRoot(t, argv...)
	desktest.Eventually(t, "GNOME Shell", func() bool { return strings.Contains(l.log(argv[0]), "GNOME Shell started") })
	display := regexp.MustCompile(`public X11 display (:\d+)`).FindStringSubmatch(l.log(argv[0]))
	cookies := checked(filepath.Glob(cookie))(t)
	if display == nil || len(cookies) != 1 {
		t.Fatalf("Xwayland has the display %q and the cookies %q", display, cookies)
	}
	l.Setenv("DISPLAY="+display[1], "XAUTHORITY="+cookies[0])
	return shell
}

func (l *login) leaveOverview(t testing.TB) {
	if err := l.bus.Object("org.gnome.Shell", "/org/gnome/Shell").SetProperty("org.gnome.Shell.OverviewActive", false); err != nil {
		t.Fatal(err)
	}
}

// startIntegratedShell logs in twice, as the Shell loads extensions only then.
func (l *login) startIntegratedShell(t testing.TB, monitors ...string) {
	first := l.startShell(t, "800x600")
	l.integrate(t)
	checked(0, syscall.Kill(first.PID(), syscall.SIGTERM))(t)
	<-first.Done()
	l.startPipeWire(t)
	l.startShell(t, monitors...)
	l.leaveOverview(t)
}

func (l *login) gsettings(t *testing.T, args ...string) {
	l.Output(t, append([]string{"gsettings", "--schemadir", l.root + "/usr/share/glib-2.0/schemas", "set"}, args...)...)
}

// In Mutter's physical layout a scale enlarges applications, and coordinates stay in device pixels.
const logicalLayout, physicalLayout uint32 = 1, 2

// arrange puts the monitors side by side, at their scales.
func (l *login) arrange(t *testing.T, layout uint32, scales ...float64) {
	type monitor struct {
		Connector, Mode string
		Options         map[string]dbus.Variant
	}
	type placed struct {
		X, Y      int32
		Scale     float64
		Transform uint32
		Primary   bool
		Monitors  []monitor
	}
	const name = "org.gnome.Mutter.DisplayConfig"
	config := l.bus.Object(name, "/org/gnome/Mutter/DisplayConfig")
	state := config.Call(name+".GetCurrentState", 0)
	if state.Err != nil {
		t.Fatal(state.Err)
	}
	var all []placed
	x := 0.0
	for i, known := range state.Body[1].([][]any) {
		connector, mode := known[0].([]any)[0].(string), known[1].([][]any)[0]
		all = append(all, placed{X: int32(x), Scale: scales[i], Primary: i == 0, Monitors: []monitor{{Connector: connector, Mode: mode[0].(string)}}})
		x += float64(mode[1].(int32)) / map[uint32]float64{logicalLayout: scales[i], physicalLayout: 1}[layout]
	}
	const temporary = uint32(1)
	options := map[string]dbus.Variant{"layout-mode": dbus.MakeVariant(layout)}
	if err := config.Call(name+".ApplyMonitorsConfig", 0, state.Body[0], temporary, all, options).Err; err != nil {
		t.Fatal(err)
	}
}

func TestGnome(t *testing.T)   { testGnome(t, "trixie") }
func TestGnome43(t *testing.T) { testGnome(t, "bookworm") }

func testGnome(t *testing.T, suite string) {
	l := newGnome(t, suite)
	t.Run("first login", l.firstLogin)
	l.startPipeWire(t)
	t.Run("one monitor", func(t *testing.T) {
		l.startShell(t, "1280x800")
		l.leaveOverview(t)
		t.Run("contract", func(t *testing.T) {
			contract.Run(t, target(l.Desktop,
				map[string]string{"capture": "gnome", "input": "gnome", "windows": "gnome", "clipboard": "gnome", "overlay": "gnome"},
				map[string]string{"primary": "Mutter does not share the primary selection"}))
		})
		t.Run("gtk4", l.ownGTK4)
		t.Run("chromium", l.chromium)
		t.Run("secrets", l.secrets)
		t.Run("overview", l.overview)
		t.Run("stop sharing", l.stopSharing)
		t.Run("layouts", func(t *testing.T) {
			l.layouts(t, func(t *testing.T, index int) {
				l.gsettings(t, "org.gnome.desktop.input-sources", "sources", fmt.Sprintf("[('xkb', '%s')]", []string{"de", "fr", "ru"}[index]))
			})
		})
	})
	t.Run("two monitors", func(t *testing.T) {
		l.startShell(t, "1280x800", "1920x1200")
		l.leaveOverview(t)
		// One server sees them all, so its streams must follow.
		a := l.serve(t)
		a.Do("observe", agent.Args{"level": "minimal"})
		for name, layout := range map[string]uint32{"logical": logicalLayout, "physical": physicalLayout} {
			t.Run(name, func(t *testing.T) {
				l.arrange(t, layout, 1, map[uint32]float64{logicalLayout: 1.5, physicalLayout: 2}[layout])
				l.clickOnEachMonitor(t, a.With(t))
			})
		}
	})
	t.Run("restart", l.restart)
}

// restart has one server outlive a Shell, and then a session in which it holds input down.
func (l *login) restart(t *testing.T) {
	shell, a := l.startShell(t, "1024x768"), l.serve(t)
	a.Do("observe", agent.Args{"level": "minimal"})
	checked(0, syscall.Kill(shell.PID(), syscall.SIGTERM))(t)
	<-shell.Done()
	l.startShell(t, "1280x800")
	l.leaveOverview(t)
	desktest.Eventually(t, "the new Shell", func() bool { return a.Try("observe", agent.Args{"level": "minimal"}).Screen.Width == 1280 })

	app := l.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
	spot := contract.FindProbe(t, a).Add(observe.Point{X: 300, Y: 200}).String()
	a.Want("hold", agent.Args{"keys": "shift", "button": "left", "target": spot}, delivered...)
	app.WaitFor(t, "press", "Probe")
	l.arrange(t, logicalLayout, 1.25) // which ends the session
	a.Do("observe", agent.Args{"level": "minimal"})
	a.Do("release_all", agent.Args{})
	a.Want("click", agent.Args{"target": spot}, delivered...)
	if presses := app.WaitForCount(t, "press", "Probe", 2); len(presses[len(presses)-1].Mods) > 0 {
		t.Errorf("the presses arrived as %v", presses)
	}
}

func (l *login) firstLogin(t *testing.T) {
	l.startShell(t, "1280x800")
	l.leaveOverview(t)
	t.Run("no pipewire", func(t *testing.T) {
		l.wantRemedy(t, "desktop", "install pipewire and wireplumber, then run: systemctl --user start pipewire wireplumber")
	})
	var a *agent.Agent
	login := t
	t.Run("integrate", func(t *testing.T) {
		l.startPipeWire(t)
		l.wantRemedy(t, "windows", "run: saccade integrate; then log out and in again")
		l.integrate(t)
		l.wantRemedy(t, "windows", "log out and in again")
		a = l.serve(login)
		a.With(t).Do("screenshot", agent.Args{})
	})
	t.Run("new pipewire, no extension", func(t *testing.T) {
		l.startPipeWire(t)
		app, a := l.Fixture(t, desktest.GTK3, desktest.Shadows()), a.With(t)
		a.Await(`appears "Increment"`)
		for i, rung := range []string{"ocr", "a11y"} {
			a.Want("click", agent.Args{"target": "Increment", "via": []string{rung}}, "changed")
			app.WaitForCount(t, "click", "Increment", i+1)
		}
		a.Want("type", agent.Args{"target": `textbox "Email"`, "text": offKeyboard}, "confirmed")
		treeless := l.Fixture(t, desktest.GTK3, desktest.NoTree(), desktest.Scene("probe"))
		contract.FindProbe(t, a)
		typeExactly(t, a, treeless, "no tree")
		l.wantRemedy(t, "desktop", "run saccade doctor for the remedy, or remove the lists from the policy", "SACCADE_POLICY__DENY_APPS=bank")
	})
}

// overview checks that a window's tree is not trusted while the Shell shows it shrunk.
func (l *login) overview(t *testing.T) {
	app, a := l.Fixture(t, desktest.GTK3), l.serve(t)
	a.Await(`appears "Increment"`)
	defer l.leaveOverview(t)
	a.Want("press", agent.Args{"keys": "super", "expect": `appears panel "Overview"`}, "confirmed")
	a.Want("click", agent.Args{"target": "Increment", "via": []string{"a11y"}, "timeout_ms": 500}, "covered", "not_found")
	a.Want("window", agent.Args{"action": "focus", "window": "Fixture"}, "confirmed")
	a.Want("click", agent.Args{"target": "Increment"}, delivered...)
	app.WaitFor(t, "click", "Increment")
}

// stopSharing has the user click the Shell's sign that the screen is shared.
func (l *login) stopSharing(t *testing.T) {
	a := l.serve(t)
	desktest.Eventually(t, "the sign", func() bool {
		return !strings.Contains(a.Do("color_at", agent.Args{"target": "@1195,8"}).Text, "#000000")
	})
	a.Try("click", agent.Args{"target": "@1195,16"})
	for range 2 {
		wantDenied(t, a.Try("observe", agent.Args{}), "stopped sharing")
	}
}
