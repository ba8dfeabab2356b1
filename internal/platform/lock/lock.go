//go:build linux

// Package lock tells whether a desktop's screen is locked. No one way covers
// every desktop, so it asks logind and the screen savers, and looks for lockers
// that tell neither.
package lock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
)

const (
	// freshFor is how long Recent trusts an answer. A locker takes longer to start.
	freshFor = 40 * time.Millisecond
	patience = 5 * time.Second

	logind = "org.freedesktop.login1"
)

// screenSavers maps their bus names, which are also their interfaces, to their objects.
var screenSavers = map[string]dbus.ObjectPath{
	"org.freedesktop.ScreenSaver": "/ScreenSaver",
	"org.gnome.ScreenSaver":       "/org/gnome/ScreenSaver",
	"org.cinnamon.ScreenSaver":    "/org/cinnamon/ScreenSaver",
	"org.mate.ScreenSaver":        "/org/mate/ScreenSaver",
	"org.xfce.ScreenSaver":        "/org/xfce/ScreenSaver",
}

// A Watcher watches one desktop. It is safe for concurrent use.
type Watcher struct {
	session session.Session

	mu                    sync.Mutex
	sessionBus, systemBus bus
	processes             census
	asked                 time.Time
	answer                error
}

// Watch connects to nothing until it is asked.
func Watch(s session.Session) *Watcher {
	return &Watcher{
		session:    s,
		sessionBus: bus{address: s.Getenv("DBUS_SESSION_BUS_ADDRESS")},
		systemBus:  bus{address: cmp.Or(s.Getenv("DBUS_SYSTEM_BUS_ADDRESS"), "unix:path=/run/dbus/system_bus_socket")},
	}
}

// Now is an error if the screen is locked, or what would know does not answer.
func (w *Watcher) Now() error { return w.check(0) }

// Recent is Now for the events of an action, and mostly answers from memory.
func (w *Watcher) Recent() error { return w.check(freshFor) }

func (w *Watcher) check(maxAge time.Duration) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Since(w.asked) < maxAge {
		return w.answer
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	by := cmp.Or(w.processes.locker(w.session), w.askLogind(ctx), w.askScreenSavers(ctx))
	switch w.asked, w.answer = time.Now(), nil; {
	case by != "":
		w.answer = fault.New(fault.Denied, "ask the user to unlock it", "the screen is locked (%s)", by)
	case ctx.Err() != nil:
		w.answer = fault.New(fault.Unavailable, "try again", "cannot tell whether the screen is locked: logind or the screen saver does not answer")
	}
	return w.answer
}

// askLogind asks about the session that the environment names and the user's
// graphical one, since a server started over ssh is in another.
func (w *Watcher) askLogind(ctx context.Context) string {
	const get = "org.freedesktop.DBus.Properties.Get"
	var own dbus.ObjectPath
	if id := w.session.Getenv("XDG_SESSION_ID"); id != "" {
		w.systemBus.call(ctx, logind, "/org/freedesktop/login1", logind+".Manager.GetSession", &own, id)
	}
	var graphical struct {
		ID   string
		Path dbus.ObjectPath
	}
	user := dbus.ObjectPath(fmt.Sprintf("/org/freedesktop/login1/user/_%d", os.Getuid()))
	w.systemBus.call(ctx, logind, user, get, &graphical, logind+".User", "Display")
	for _, path := range []dbus.ObjectPath{own, graphical.Path} {
		var locked bool
		if len(path) > 1 {
			w.systemBus.call(ctx, logind, path, get, &locked, logind+".Session", "LockedHint")
		}
		if locked {
			return "logind"
		}
	}
	return ""
}

func (w *Watcher) askScreenSavers(ctx context.Context) string {
	var names []string
	w.sessionBus.call(ctx, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus.ListNames", &names)
	for _, name := range names {
		var active bool
		if path, ok := screenSavers[name]; ok {
			w.sessionBus.call(ctx, name, path, name+".GetActive", &active)
		}
		if active {
			return name
		}
	}
	return ""
}

// Close leaves the buses.
func (w *Watcher) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return errors.Join(w.sessionBus.close(), w.systemBus.close())
}

// A bus is joined on first use, and again after it has restarted.
type bus struct {
	address string
	conn    *dbus.Conn
}

// call leaves result as it is if the bus, the service or the method is missing.
func (b *bus) call(ctx context.Context, name string, path dbus.ObjectPath, method string, result any, args ...any) {
	if b.address != "" && (b.conn == nil || !b.conn.Connected()) {
		// The connection lasts as long as its context, so ctx may end only the handshake.
		life, end := context.WithCancel(context.Background())
		stop := context.AfterFunc(ctx, end)
		b.conn, _ = dbus.Connect(b.address, dbus.WithContext(life))
		stop()
	}
	if b.conn != nil {
		_ = b.conn.Object(name, path).CallWithContext(ctx, method, dbus.FlagNoAutoStart, args...).Store(result)
	}
}

func (b *bus) close() error {
	if b.address = ""; b.conn == nil {
		return nil
	}
	return b.conn.Close()
}
