//go:build linux

package agents_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
)

func awaitBlocked(t *testing.T, a *agent.Agent, blocked bool) {
	t.Helper()
	desktest.Eventually(t, "the status to change", func() bool { return strings.Contains(a.Do("status", args{}).Text, `"blocked"`) == blocked })
}

func TestALockedScreenGetsNoInput(t *testing.T) {
	t.Parallel()
	d, other := desktest.Start(t, desktest.Sway), desktest.Start(t, desktest.Sway)
	app, a := d.Fixture(t, desktest.GTK3), agent.On(t, d)
	other.Run(t, "swaylock")
	awaitBlocked(t, agent.On(t, other), true)
	a.Want("click", args{"target": "Inert"}, agent.Sent...) // another desktop's locker is no concern

	locker := d.Run(t, "swaylock")
	awaitBlocked(t, a, true)
	for tool, arguments := range map[string]args{
		"type": {"text": "guess", "submit": true}, "press": {"keys": "Return"}, "click": {"target": "Increment"},
		"invoke": {"target": "Increment"}, "launch": {"command": []string{"true"}}, "clipboard": {"action": "write", "text": "x"},
	} {
		if reply := a.Refused(t, tool, arguments, "denied", "locked (swaylock)"); reply.Error.InputSent {
			t.Errorf("%s sent input", tool)
		}
	}
	_ = syscall.Kill(locker.PID(), syscall.SIGUSR1) // which unlocks
	awaitBlocked(t, a, false)
	if got := app.Find("click", "Increment"); len(got) > 0 {
		t.Errorf("the application received %v", got)
	}
}

// A lockService stands in for logind and for a screen saver, which need a whole login.
type lockService struct{ locked atomic.Bool }

func (s *lockService) GetActive() (bool, *dbus.Error) { return s.locked.Load(), nil }

func (s *lockService) Get(_, property string) (dbus.Variant, *dbus.Error) {
	if property == "Display" {
		return dbus.MakeVariant(struct {
			ID   string
			Path dbus.ObjectPath
		}{"2", "/org/freedesktop/login1/session/_32"}), nil
	}
	return dbus.MakeVariant(property == "LockedHint" && s.locked.Load()), nil
}

func TestTypingStopsWhenTheScreenLocks(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.X11)
	app, a := d.Fixture(t, desktest.GTK3, desktest.Scene("probe")), agent.On(t, d)
	for _, tt := range []struct{ bus, name, face string }{
		{"DBUS_SYSTEM_BUS_ADDRESS", "org.freedesktop.login1", "org.freedesktop.DBus.Properties"},
		{"DBUS_SESSION_BUS_ADDRESS", "org.gnome.ScreenSaver", "org.gnome.ScreenSaver"},
	} {
		conn, err := dbus.Connect(d.Session().Getenv(tt.bus), dbus.WithContext(t.Context()))
		var service lockService
		if err == nil {
			err = conn.ExportSubtree(&service, "/org", tt.face)
		}
		if err == nil {
			_, err = conn.RequestName(tt.name, 0)
		}
		if err != nil {
			t.Fatal(err)
		}
		a.Await(`focused "Text"`)
		before, replies := len(app.Find("keydown", "a")), make(chan agent.Reply)
		go func() {
			reply, _ := a.Call(t.Context(), "type", args{"text": strings.Repeat("a", 4000), "submit": true})
			replies <- reply
		}()
		app.WaitForCount(t, "keydown", "a", before+1)
		service.locked.Store(true)
		if reply := <-replies; reply.Outcome() != "denied" || !reply.Error.InputSent {
			t.Fatalf("typing gave %s", reply.Text)
		}
		service.locked.Store(false)
		awaitBlocked(t, a, false)
		marks := len(app.Find("keydown", "F5"))
		a.Want("press", args{"keys": "F5"}, agent.Sent...)
		app.WaitForCount(t, "keydown", "F5", marks+1)
		if typed := len(app.Find("keydown", "a")) - before; typed == 4000 || len(app.Find("keydown", "Return")) > 0 {
			t.Errorf("%s: typing went on to the end", tt.name)
		}
	}
}

// logIn makes a new sway that of login, under the names that a login would give its sockets.
func logIn(t *testing.T, login *desktest.Desktop, control string) *desktest.Desktop {
	t.Helper()
	sway, dir := desktest.Start(t, desktest.Sway, desktest.NoAccessibility()), login.Session().Getenv("XDG_RUNTIME_DIR")
	env := sway.Session()
	for name, socket := range map[string]string{"wayland-1": filepath.Join(env.Getenv("XDG_RUNTIME_DIR"), env.Getenv("WAYLAND_DISPLAY")), control: env.Getenv("SWAYSOCK")} {
		_ = os.Remove(filepath.Join(dir, name))
		if err := os.Symlink(socket, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	login.Setenv("WAYLAND_DISPLAY=wayland-1", "SWAYSOCK="+filepath.Join(dir, control))
	return sway
}

// awaitNews calls until the server tells that the desktop has changed under it.
func awaitNews(t *testing.T, a *agent.Agent, news string) {
	t.Helper()
	desktest.Eventually(t, news, func() bool {
		reply := a.Try("observe", args{})
		return reply.Failed && strings.Contains(reply.Text, news)
	})
}

func TestTheHostIsFollowedThroughRestarts(t *testing.T) {
	t.Parallel()
	login := desktest.Bare(t, "sway")
	sway := logIn(t, login, "sway-ipc.1000.1.sock")
	// The client gives the server no bus, and no control socket but the first.
	server := agent.CommandOn(t, login, "serve", "--allow-host-input", "--results", "json")
	server.Env = slices.DeleteFunc(server.Env, func(entry string) bool { return strings.HasPrefix(entry, "DBUS_SESSION_BUS_ADDRESS=") })
	a := agent.Start(t, server)
	works := func(title string) *desktest.App {
		t.Helper()
		app := login.Fixture(t, desktest.GTK3, desktest.Title(title))
		a.Want("click", args{"target": `"Increment" in window "` + title + `"`, "via": []string{"a11y"}}, agent.Sent...)
		app.WaitFor(t, "click", "Increment")
		return app
	}
	works("First")
	id := a.Do("find", args{"target": "Increment"}).Matches[0].ID

	_ = syscall.Kill(sway.CompositorPID(), syscall.SIGKILL)
	awaitNews(t, a, "the compositor has ended")
	a.Refused(t, "observe", args{}, "unavailable", "")
	sway = logIn(t, login, "sway-ipc.1000.2.sock")
	app := works("Second")
	a.Want("click", args{"target": id, "timeout_ms": 0}, "stale", "not_found")

	sway.Output(t, "swaymsg", "create_output")
	sway.Output(t, "swaymsg", "output HEADLESS-2 mode 1500x1200 position 1280 0 scale 1.5")
	sway.Output(t, "swaymsg", `[title="Second"] move container to output HEADLESS-2`)
	a.Want("click", args{"target": "Subscribe"}, "confirmed")
	app.WaitForValue(t, "toggle", "Subscribe", "true")
	if seen := a.Do("observe", args{}); len(seen.Screen.Monitors) != 2 || seen.Windows[0].Bounds.Left < 1280 {
		t.Errorf("after a monitor was plugged in: %s", seen.Text)
	}

	conn, err := dbus.Connect(login.Session().Getenv("DBUS_SESSION_BUS_ADDRESS"), dbus.WithContext(t.Context()))
	var launcher, bus uint32
	for name, pid := range map[string]*uint32{"org.a11y.Bus": &launcher, "org.freedesktop.DBus": &bus} {
		if err == nil {
			err = conn.BusObject().Call("org.freedesktop.DBus.GetConnectionUnixProcessID", 0, name).Store(pid)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, pid := range []int{app.PID(), int(launcher), int(bus)} {
		_ = syscall.Kill(pid, syscall.SIGTERM) // the launcher takes its bus along
		desktest.Eventually(t, "a process to end", func() bool { return procfs.Name(pid) == "" })
	}
	a.Do("observe", args{})
	login.StartBuses(t)
	awaitNews(t, a, "accessibility bus has started anew")
	works("Third")
}
