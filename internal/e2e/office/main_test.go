//go:build linux && slow

package office

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

// scene shows one of testdata/windows.py's. It returns a wait for the last line that the scene logs.
func scene(t *testing.T, d *desktest.Desktop, name string) (logged func(want string)) {
	t.Helper()
	script, err := filepath.Abs("testdata/windows.py")
	if err != nil {
		t.Fatal(err)
	}
	log := filepath.Join(t.TempDir(), "log")
	d.Run(t, "/usr/bin/python3", "-B", script, name, log)
	return func(want string) {
		t.Helper()
		desktest.Eventually(t, want+" in the log", func() bool {
			lines, _ := os.ReadFile(log) // it may not be there yet
			return strings.HasSuffix("\n"+string(lines), "\n"+want+"\n")
		})
	}
}

// awaitStart waits for an expectation for as long as an application may take to start.
func awaitStart(a *agent.Agent, expect string) {
	a.Want("wait_for", args{"expect": expect, "timeout_ms": desktest.Patience.Milliseconds()}, "confirmed")
}

// noScreenReader fails if the setting that starts Orca is on.
func noScreenReader(t *testing.T, d *desktest.Desktop) {
	t.Helper()
	const ask = `
from gi.repository import Gio
print(Gio.DBusProxy.new_for_bus_sync(Gio.BusType.SESSION, Gio.DBusProxyFlags.NONE, None,
    "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status").get_cached_property("ScreenReaderEnabled"))`
	if got := strings.TrimSpace(d.Output(t, "/usr/bin/python3", "-c", ask)); got != "false" {
		t.Errorf("ScreenReaderEnabled is %s", got)
	}
}
