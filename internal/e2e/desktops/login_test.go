//go:build linux && desktops

package desktops_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// roots is where packaging/gnome-kde.mk installs GNOME and KDE.
const roots = "/var/cache/saccade-test"

// A login is a user's session whose desktop runs from a Debian root of its own.
// Its applications and saccade run outside, and share /tmp with it.
type login struct {
	*desktest.Desktop
	root string
	bus  *dbus.Conn
}

func newLogin(t testing.TB, desktop, suite string) *login {
	l := &login{Desktop: desktest.Bare(t, desktop), root: filepath.Join(roots, suite)}
	if _, err := os.Stat(filepath.Join(l.root, ".packages")); err != nil || os.Geteuid() != 0 {
		t.Fatalf("run make test-desktops as root: %v", err)
	}
	var err error
	if l.bus, err = dbus.Connect(l.Session().Getenv("DBUS_SESSION_BUS_ADDRESS")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.bus.Close() })
	l.Setenv("XDG_CURRENT_DESKTOP="+desktop, "XDG_SESSION_TYPE=wayland", "GSETTINGS_BACKEND=keyfile", "GTK_USE_PORTAL=0")
	return l
}

// inRoot starts a program of the desktop's. Its output goes to the file that log names.
func (l *login) inRoot(t testing.TB, argv ...string) act.Process {
	t.Helper()
	// With chroot, KWin would see the programs under other paths than those that it trusts.
	const enter = `exec >"$1" 2>&1; shift; mount --bind "$0" "$0"; cd "$0"
		for shared in dev proc sys tmp; do mount --rbind /$shared $shared; done
		pivot_root . mnt; exec "$@"`
	t.Cleanup(func() {
		if said := l.log(argv[0]); t.Failed() {
			t.Logf("%s said:\n%s", argv[0], said[max(0, len(said)-3000):])
		}
	})
	return l.Run(t, append([]string{"unshare", "--mount", "sh", "-ec", enter, l.root, l.logPath(argv[0])}, argv...)...)
}

func (l *login) logPath(program string) string {
	return filepath.Join(l.Home(), filepath.Base(program)+".log")
}

func (l *login) log(program string) string {
	text, _ := os.ReadFile(l.logPath(program))
	return string(text)
}

// service starts a program of the desktop's, and waits for its name on the bus.
func (l *login) service(t testing.TB, name string, argv ...string) {
	t.Helper()
	l.inRoot(t, argv...)
	desktest.Eventually(t, name, func() (has bool) {
		_ = l.bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, name).Store(&has)
		return has
	})
}

func (l *login) startPipeWire(t testing.TB) {
	socket := filepath.Join(l.Home(), "pipewire-0")
	t.Cleanup(func() { os.Remove(socket) })
	l.inRoot(t, "pipewire")
	desktest.Eventually(t, "PipeWire", func() bool { _, err := os.Stat(socket); return err == nil })
	l.inRoot(t, "wireplumber")
}

// startPortals starts them with the desktop's back end, such as "gnome".
func (l *login) startPortals(t testing.TB, backend, program string) {
	l.WriteFile(t, ".config/xdg-desktop-portal/portals.conf", "[preferred]\ndefault="+backend+"\n")
	l.service(t, "org.freedesktop.impl.portal.PermissionStore", "/usr/libexec/xdg-permission-store")
	l.service(t, "org.freedesktop.impl.portal.desktop."+backend, program)
	l.service(t, "org.freedesktop.portal.Desktop", "/usr/libexec/xdg-desktop-portal")
}

// command returns a saccade command that the user of this login runs.
func (l *login) command(t testing.TB, env []string, args ...string) *exec.Cmd {
	cmd := agent.CommandOn(t, l.Desktop, args...)
	cmd.Env = slices.Concat(cmd.Env, env, []string{
		"XDG_DATA_HOME=" + l.Home() + "/.local/share", "XDG_CONFIG_HOME=" + l.Home() + "/.config",
		"GSETTINGS_SCHEMA_DIR=" + l.root + "/usr/share/glib-2.0/schemas",
	})
	return cmd
}

func (l *login) integrate(t testing.TB, flags ...string) {
	t.Helper()
	if out, err := l.command(t, nil, append([]string{"integrate"}, flags...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// doctor returns the line of saccade doctor on a capability.
func (l *login) doctor(t testing.TB, capability string, env ...string) string {
	t.Helper()
	out, _ := l.command(t, env, "doctor", "--allow-host-input").CombinedOutput()
	_, line, _ := strings.Cut(string(out), "\n"+capability+": ")
	line, _, _ = strings.Cut(line, "\n")
	return cmp.Or(line, string(out))
}

func (l *login) wantRemedy(t testing.TB, capability, remedy string, env ...string) {
	t.Helper()
	if line := l.doctor(t, capability, env...); !strings.HasSuffix(line, "; remedy: "+remedy) {
		t.Errorf("doctor says of %s: %s\nwant the remedy: %s", capability, line, remedy)
	}
}

func (l *login) serve(t testing.TB, env ...string) *agent.Agent {
	return target(l.Desktop, nil, nil, env...).Serve(t)
}
