//go:build linux

package private_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
)

func expectFault(t *testing.T, err error, code fault.Code, mention string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %v, want %s that mentions %q", err, code, mention)
	}
}

func TestBadOptions(t *testing.T) {
	for mention, options := range map[string]private.Options{
		"mir":       {Display: "mir"},
		"-1x800":    {Width: -1},
		"1280x9000": {Height: 9000},
		"NaN":       {Scale: math.NaN()},
		"nowhere":   {Home: "/nowhere"},
	} {
		_, err := private.Start(t.Context(), options)
		expectFault(t, err, fault.InvalidArgument, mention)
	}
}

// onlyPrograms leaves just these on the PATH, and returns its folder.
func onlyPrograms(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return dir
}

func TestX11StandsInForSway(t *testing.T) {
	onlyPrograms(t, "Xvfb", "openbox", "dbus-daemon", "echo")
	if d := desktest.Start(t, private.Auto); d.Display() != private.X11 {
		t.Errorf("display = %s", d.Display())
	}
	_, err := private.Start(t.Context(), private.Options{Display: private.Sway})
	expectFault(t, err, fault.Unavailable, "install the packages sway,")
}

func TestFailedStartShowsTheLog(t *testing.T) {
	dir := onlyPrograms(t, "dbus-daemon")
	if err := os.WriteFile(filepath.Join(dir, "sway"), []byte("#!/bin/sh\necho no renderer >&2; exit 3"), 0o755); err != nil {
		t.Fatal(err)
	}
	_, err := private.Start(t.Context(), private.Options{})
	expectFault(t, err, fault.Unavailable, `sway ended with status 3; its log ends "no renderer"`)
}

func TestCancelledStart(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := private.Start(ctx, private.Options{})
	expectFault(t, err, fault.Timeout, "canceled")
}

func TestCompositorDies(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		program := d.Run(t, "sleep", "1000")
		traces := tracesOf(d.Session())
		if err := d.Err(); err != nil {
			t.Fatal(err)
		}
		if err := syscall.Kill(d.CompositorPID(), syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		<-d.Done()
		name := map[string]string{private.Sway: "sway", private.X11: "Xvfb"}[d.Display()]
		expectFault(t, d.Err(), fault.Unavailable, name+" ended with status 137")
		<-program.Done()
		desktest.Eventually(t, "the desktop to vanish", func() bool { return traces.left() == nil })
	})
}

func TestAccessibilityIsOnWithoutAScreenReader(t *testing.T) {
	conn, err := dbus.Connect(desktest.Start(t, private.Sway).Session().Getenv("DBUS_SESSION_BUS_ADDRESS"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	for name, want := range map[string]bool{"IsEnabled": true, "ScreenReaderEnabled": false} {
		got, err := conn.Object("org.a11y.Bus", "/org/a11y/bus").GetProperty("org.a11y.Status." + name)
		if err != nil || got.Value() != want {
			t.Errorf("%s = %v, %v", name, got, err)
		}
	}
}

func TestToolkitsHoldStill(t *testing.T) {
	const gtk = `import gi; gi.require_version("Gtk", "%s"); from gi.repository import Gtk
s = Gtk.Settings.get_default().props; print(s.gtk_enable_animations or s.gtk_cursor_blink)`
	const qt = `from PyQt6.QtWidgets import QApplication; a = QApplication(["a"]); print(a.cursorFlashTime() > 0)`
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		for _, script := range []string{fmt.Sprintf(gtk, "3.0"), fmt.Sprintf(gtk, "4.0"), qt} {
			if moves := d.Output(t, "/usr/bin/python3", "-c", script); moves != "False\n" {
				t.Errorf("%s\nprinted %q", script, moves)
			}
		}
	})
}

func TestXServerWantsItsCookie(t *testing.T) {
	d := desktest.Start(t, private.X11)
	cmd := exec.Command("xprop", "-root")
	cmd.Env = d.Session().Without("XAUTHORITY").Env
	if cmd.Run() == nil {
		t.Error("a client without the cookie got in")
	}
	if out := d.Output(t, "xprop", "-root", "_NET_DESKTOP_GEOMETRY"); !strings.HasSuffix(out, "1280, 800\n") {
		t.Errorf("geometry: %s", out)
	}
}

func TestOnlyAllowedVariablesAreInherited(t *testing.T) {
	for _, key := range []string{"API_TOKEN", "SSH_AUTH_SOCK", "WAYLAND_DISPLAY", "DISPLAY", "SWAYSOCK", "GDK_BACKEND", "AT_SPI_BUS_ADDRESS", "XDG_CONFIG_HOME"} {
		t.Setenv(key, "of-the-host")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		s := d.Session()
		if env := strings.Join(s.Env, "\n"); strings.Contains(env, "of-the-host") || d.Home() != home || !s.Private || s.Getenv(session.PrivateVar) == "" {
			t.Errorf("environment:\n%s", env)
		}
	}, func(o *private.Options) { o.Home = "" })
}

func TestX11LeavesASocketWithoutALockAlone(t *testing.T) {
	first := desktest.Start(t, private.X11, desktest.NoAccessibility())
	display := first.Session().Getenv("DISPLAY")
	// Without both files, it is as a container's server is to its host.
	for _, file := range []string{"/tmp/.X" + display[1:] + "-lock", "/tmp/.X11-unix/X" + display[1:]} {
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
		if next := desktest.Start(t, private.X11, desktest.NoAccessibility()); next.Session().Getenv("DISPLAY") == display {
			t.Errorf("without %s, both have display %s", file, display)
		}
	}
}
