package session

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/fault"
)

// A fakeMachine is a root folder with made-up processes and real sockets.
type fakeMachine struct {
	machine
	t          *testing.T
	runtimeDir string
	lastPID    int
}

func newMachine(t *testing.T) *fakeMachine {
	root, err := os.MkdirTemp("", "root")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(root) })
	return &fakeMachine{machine: machine{root, os.Getuid()}, t: t, runtimeDir: fmt.Sprintf("%s/run/user/%d", root, os.Getuid()), lastPID: 1 << 23}
}

func (m *fakeMachine) write(path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m *fakeMachine) listen(path string) {
	m.write(path+".lock", "")
	listener, err := net.Listen("unix", path)
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { listener.Close() })
}

func (m *fakeMachine) process(env ...string) {
	m.lastPID++
	m.write(fmt.Sprintf("%s/proc/%d/environ", m.root, m.lastPID), strings.Join(env, "\x00"))
}

func (m *fakeMachine) expect(own []string, want map[string]string) {
	m.t.Helper()
	s, err := m.host(m.t.Context(), Session{Env: own})
	if err != nil {
		m.t.Fatal(err)
	}
	for key, value := range want {
		if got := s.Getenv(key); got != value {
			m.t.Errorf("%s = %q, want %q", key, got, value)
		}
	}
}

func (m *fakeMachine) expectError(code fault.Code, mentions ...string) {
	m.t.Helper()
	s, err := m.host(m.t.Context(), Session{})
	if !fault.Is(err, code) {
		m.t.Fatalf("got %v, %v; want %s", s, err, code)
	}
	for _, text := range mentions {
		if !strings.Contains(err.Error(), text) {
			m.t.Errorf("%q does not mention %q", err, text)
		}
	}
}

func TestHostFindsWaylandFromAStrippedEnvironment(t *testing.T) {
	m := newMachine(t)
	for _, path := range []string{m.runtimeDir + "/wayland-1", m.runtimeDir + "/bus", m.runtimeDir + "/sway.new", m.root + "/tmp/.X11-unix/X0"} {
		m.listen(path)
	}
	display := []string{"XDG_RUNTIME_DIR=" + m.runtimeDir, "WAYLAND_DISPLAY=wayland-1", "DISPLAY=:0"}
	for _, socket := range []string{"old", "old", "new"} {
		m.process(append(display, "SWAYSOCK="+m.runtimeDir+"/sway."+socket, "TOKEN=secret")...)
	}
	m.process("DISPLAY=:0")
	m.expect([]string{"HOME=/home/me"}, map[string]string{
		"WAYLAND_DISPLAY": "wayland-1", "XDG_RUNTIME_DIR": m.runtimeDir, "DISPLAY": ":0", "SWAYSOCK": m.runtimeDir + "/sway.new",
		"DBUS_SESSION_BUS_ADDRESS": "unix:path=" + m.runtimeDir + "/bus", "HOME": "/home/me", "TOKEN": "",
	})
	m.expect([]string{"DISPLAY=:0"}, map[string]string{"WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": m.runtimeDir})
}

func TestHostFindsACompositorWithoutClients(t *testing.T) {
	m := newMachine(t)
	m.listen(m.runtimeDir + "/wayland-0")
	m.expect(nil, map[string]string{"WAYLAND_DISPLAY": "wayland-0", "DBUS_SESSION_BUS_ADDRESS": ""})
}

func TestHostFindsX11AndPassesOverDeadDisplays(t *testing.T) {
	m := newMachine(t)
	m.listen(m.root + "/tmp/.X11-unix/X3")
	m.write(m.root+"/cookie", "")
	m.write(m.runtimeDir+"/wayland-0", "")
	m.process("DISPLAY=:3", "XAUTHORITY="+m.root+"/cookie")
	m.process("DISPLAY=:3.0")
	m.process("DISPLAY=:4")
	m.process("DISPLAY=localhost:10.0")
	m.expect(nil, map[string]string{"DISPLAY": ":3", "XAUTHORITY": m.root + "/cookie", "WAYLAND_DISPLAY": ""})
}

func TestHostListsSeveralDesktops(t *testing.T) {
	m := newMachine(t)
	m.listen(m.runtimeDir + "/wayland-0")
	m.listen(m.root + "/tmp/.X11-unix/X1")
	m.process("DISPLAY=:1", "XDG_CURRENT_DESKTOP=XFCE")
	m.expectError(fault.Ambiguous, "WAYLAND_DISPLAY=wayland-0", "DISPLAY=:1")
	m.expect([]string{"DISPLAY=:1"}, map[string]string{"XDG_CURRENT_DESKTOP": "XFCE", "WAYLAND_DISPLAY": ""})
	m.expect([]string{"WAYLAND_DISPLAY=wayland-0"}, map[string]string{"XDG_CURRENT_DESKTOP": "", "DISPLAY": ""})
}

func TestHostNeverFindsAPrivateDesktop(t *testing.T) {
	m := newMachine(t)
	m.listen(m.root + "/tmp/.X11-unix/X0")
	m.process("DISPLAY=:0", PrivateVar+"=/somewhere")
	m.expectError(fault.Unavailable, "--desktop private")

	// A process left from an old login names the display that a private desktop now has.
	m.process("DISPLAY=:0")
	m.write(fmt.Sprintf("%s/proc/%d/environ", m.root, os.Getpid()), PrivateVar+"=/somewhere")
	m.expectError(fault.Unavailable)
}

func TestHostIgnoresOtherUsers(t *testing.T) {
	m := newMachine(t)
	m.listen(m.root + "/tmp/.X11-unix/X0")
	m.process("DISPLAY=:0")
	m.uid++
	m.expectError(fault.Unavailable)
}
