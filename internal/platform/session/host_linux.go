package session

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

// desktopKeys are the only variables taken from other processes.
var desktopKeys = []string{
	"WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS",
	"SWAYSOCK", "I3SOCK", "HYPRLAND_INSTANCE_SIGNATURE", "WAYFIRE_SOCKET", "NIRI_SOCKET",
	"XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE", "XDG_DATA_DIRS",
}

var localDisplay = regexp.MustCompile(`^(?:unix)?:(\d+)(?:\.\d+)?$`)

// Host returns the user's own desktop: the one that the environment names, or
// else the only one running. Variables that are missing or outdated are filled in
// from the user's other processes on that desktop. A private desktop is never
// found by searching.
func Host(ctx context.Context) (Session, error) {
	return machine{root: "/", uid: os.Getuid()}.host(ctx, Session{Env: os.Environ()})
}

// A machine is where to search. /proc, /run and /tmp are taken below root.
type machine struct {
	root string
	uid  int
}

func (m machine) host(ctx context.Context, own Session) (Session, error) {
	if own.Getenv(PrivateVar) != "" && namesDisplay(own) {
		return own, nil
	}
	own = own.Without(PrivateVar)
	runtimeDir := cmp.Or(own.Getenv("XDG_RUNTIME_DIR"), filepath.Join(m.root, "run/user", strconv.Itoa(m.uid)))
	witnesses := m.witnesses()
	if !namesDisplay(own) {
		found, err := m.onlyDesktop(ctx, witnesses, runtimeDir)
		if err != nil {
			return Session{}, err
		}
		own = own.With(found.Env...)
	}
	socket := m.socket(own, runtimeDir)
	witnesses = slices.DeleteFunc(witnesses, func(w Session) bool {
		return socket == "" || waylandSocket(w, "") != socket && m.x11Socket(w) != socket
	})
	for _, key := range desktopKeys {
		// DISPLAY alone chooses X11, also inside a Wayland session.
		if value := own.Getenv(key); (value == "" || gone(key, value)) && key != "WAYLAND_DISPLAY" {
			if value := commonest(witnesses, key); value != "" {
				own = own.With(key + "=" + value)
			}
		}
	}
	if own.Getenv("XDG_RUNTIME_DIR") == "" && exists(runtimeDir) {
		own = own.With("XDG_RUNTIME_DIR=" + runtimeDir)
	}
	if bus := filepath.Join(own.Getenv("XDG_RUNTIME_DIR"), "bus"); own.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" && filepath.IsAbs(bus) && exists(bus) {
		own = own.With("DBUS_SESSION_BUS_ADDRESS=unix:path=" + bus)
	}
	return withCompositorSocket(ctx, own), nil
}

func namesDisplay(s Session) bool {
	return s.Getenv("WAYLAND_DISPLAY") != "" || s.Getenv("DISPLAY") != ""
}

// witnesses returns the environments of the user's processes on any desktop
// that is not private.
func (m machine) witnesses() []Session {
	var found []Session
	paths, _ := filepath.Glob(filepath.Join(m.root, "proc/[0-9]*/environ"))
	for _, path := range paths {
		var stat unix.Stat_t
		if unix.Stat(path, &stat) != nil || int(stat.Uid) != m.uid {
			continue
		}
		if s := readEnviron(path); namesDisplay(s) && s.Getenv(PrivateVar) == "" {
			found = append(found, s)
		}
	}
	return found
}

func readEnviron(path string) Session {
	text, _ := os.ReadFile(path) // A process that hides it, or has ended, tells nothing.
	return Session{Env: strings.Split(string(text), "\x00")}
}

// Of returns the environment that a process was started with.
func Of(pid int) (Session, error) {
	text, err := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), "environ"))
	return Session{Env: strings.Split(string(text), "\x00")}, err
}

// SharesDisplay reports whether s and other name the same compositor or X server.
func (s Session) SharesDisplay(other Session) bool {
	wayland, x11 := waylandSocket(s, ""), machine{}.x11Socket(s)
	return wayland != "" && wayland == waylandSocket(other, "") || x11 != "" && x11 == machine{}.x11Socket(other)
}

// onlyDesktop returns the variables that name the one desktop that is running.
func (m machine) onlyDesktop(ctx context.Context, witnesses []Session, runtimeDir string) (Session, error) {
	desktops := map[string]Session{} // by socket
	sockets, _ := filepath.Glob(filepath.Join(runtimeDir, "wayland-*"))
	for _, w := range witnesses {
		sockets = append(sockets, waylandSocket(w, ""))
	}
	for _, socket := range slices.Compact(slices.Sorted(slices.Values(sockets))) {
		if m.serves(ctx, socket) {
			desktops[socket] = Session{Env: []string{"XDG_RUNTIME_DIR=" + filepath.Dir(socket), "WAYLAND_DISPLAY=" + filepath.Base(socket)}}
		}
	}
	// Xwayland belongs to its compositor, and connecting would start it.
	settled := map[string]bool{}
	for _, w := range witnesses {
		if _, onWayland := desktops[waylandSocket(w, "")]; onWayland {
			settled[m.x11Socket(w)] = true
		}
	}
	for _, w := range witnesses {
		socket := m.x11Socket(w)
		if !settled[socket] && m.serves(ctx, socket) {
			desktops[socket] = Session{Env: []string{"DISPLAY=" + w.Getenv("DISPLAY")}}
		}
		settled[socket] = true
	}
	if err := ctx.Err(); err != nil {
		return Session{}, fault.From(err)
	}
	var choices []string
	for _, socket := range slices.Sorted(maps.Keys(desktops)) {
		if len(desktops) == 1 {
			return desktops[socket], nil
		}
		choices = append(choices, strings.Join(desktops[socket].Env, " "))
	}
	if choices == nil {
		return Session{}, fault.New(fault.Unavailable, "set WAYLAND_DISPLAY or DISPLAY, or use --desktop private", "this user has no desktop running")
	}
	return Session{}, fault.New(fault.Ambiguous, "put the variables of one of them in saccade's environment", "this user has %d desktops running: %q", len(choices), choices)
}

// serves reports whether a display server of the user or the system, and not
// of a private desktop, listens on socket.
func (m machine) serves(ctx context.Context, socket string) bool {
	peer := listenerOf(ctx, socket)
	if peer == nil {
		return false
	}
	server := readEnviron(filepath.Join(m.root, "proc", strconv.Itoa(int(peer.Pid)), "environ"))
	return (int(peer.Uid) == m.uid || peer.Uid == 0) && server.Getenv(PrivateVar) == ""
}

// socket returns the path of s's display, Wayland before X11, or "".
func (m machine) socket(s Session, runtimeDir string) string {
	return cmp.Or(waylandSocket(s, runtimeDir), m.x11Socket(s))
}

func waylandSocket(s Session, defaultDir string) string {
	name, dir := s.Getenv("WAYLAND_DISPLAY"), cmp.Or(s.Getenv("XDG_RUNTIME_DIR"), defaultDir)
	switch {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case name == "" || dir == "":
		return ""
	}
	return filepath.Join(dir, name)
}

func (m machine) x11Socket(s Session) string {
	if match := localDisplay.FindStringSubmatch(s.Getenv("DISPLAY")); match != nil {
		return filepath.Join(m.root, "tmp/.X11-unix/X"+match[1])
	}
	return ""
}

// commonest returns the value of key that most witnesses have. Paths that are
// gone do not count: a terminal multiplexer carries them over from past logins.
func commonest(witnesses []Session, key string) string {
	votes := map[string]int{}
	best := ""
	for _, w := range witnesses {
		value := w.Getenv(key)
		if value == "" || gone(key, value) {
			continue
		}
		if votes[value]++; votes[value] > votes[best] {
			best = value
		}
	}
	return best
}

// gone reports whether a variable names a file that is no longer there.
func gone(key, value string) bool {
	path, _, _ := strings.Cut(strings.TrimPrefix(value, "unix:path="), ",")
	return key != "XDG_DATA_DIRS" && filepath.IsAbs(path) && !exists(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
