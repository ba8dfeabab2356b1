//go:build linux

package desktest

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/internal/platform/session"
)

// Adopt returns a desktop that the test has started by other means, as s.
func Adopt(display string, s session.Session) *Desktop {
	return &Desktop{display: display, session: s}
}

// Bare returns what a login has before its compositor starts: a home folder, a
// runtime folder, a session bus and an accessibility bus. Start the compositor
// with Run, and add its variables with Setenv. To saccade it is a host desktop.
func Bare(t testing.TB, display string) *Desktop {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "desktest-") // short, for the sake of socket paths
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	bus := "unix:path=" + filepath.Join(dir, "bus")
	d := Adopt(display, session.Session{Env: []string{
		"PATH=" + cmp.Or(os.Getenv("PATH"), session.DefaultPath), "LANG=C.UTF-8", "HOME=" + dir, "XDG_RUNTIME_DIR=" + dir,
		"DBUS_SESSION_BUS_ADDRESS=" + bus, "DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + filepath.Join(dir, "no-system-bus"),
		"GSETTINGS_BACKEND=memory", "GIO_USE_VFS=local", "GSK_RENDERER=cairo", "ATSPI_DBUS_IMPLEMENTATION=dbus-daemon",
	}})
	d.StartBuses(t)
	return d
}

// StartBuses starts those of a Bare desktop, again if they have ended.
func (d *Desktop) StartBuses(t testing.TB) {
	t.Helper()
	bus := d.session.Getenv("DBUS_SESSION_BUS_ADDRESS")
	var err error
	d.Run(t, "dbus-daemon", "--nofork", "--nosyslog", "--config-file="+d.WriteFile(t, "bus.conf", `<busconfig><type>session</type>
<listen>`+bus+`</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`))
	var conn *dbus.Conn
	Eventually(t, "the session bus", func() bool { conn, err = dbus.Connect(bus); return err == nil })
	defer conn.Close()
	d.Run(t, "/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1", "--screen-reader=0")
	Eventually(t, "the accessibility bus", func() bool {
		return conn.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Err == nil
	})
}

// Setenv sets "KEY=value" entries for what is started from now on.
func (d *Desktop) Setenv(entries ...string) { d.session = d.session.With(entries...) }

// WriteFile writes an executable file below the home folder, and returns its path.
func (d *Desktop) WriteFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(d.Home(), name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}
