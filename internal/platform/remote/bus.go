//go:build linux

package remote

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
)

// callPatience is how long a desktop's service has to answer, or to start on demand.
const callPatience = 25 * time.Second

// Options is the dictionary that most methods of portals and compositors take.
type Options = map[string]dbus.Variant

// Option returns the value of key, or the zero value if it is missing or of another type.
func Option[T any](options Options, key string) (value T) {
	if v, ok := options[key]; ok {
		_ = v.Store(&value)
	}
	return value
}

// A Bus is a connection to the session bus. Sessions end when it is closed.
type Bus struct {
	*dbus.Conn

	mu       sync.Mutex
	watchers map[*watcher]bool
}

type watcher struct {
	path   dbus.ObjectPath
	handle func(*dbus.Signal)
}

// Connect joins the session bus of s. ctx bounds only the connecting.
func Connect(ctx context.Context, s session.Session) (*Bus, error) {
	const hint = "start saccade from within the desktop session, or set DBUS_SESSION_BUS_ADDRESS"
	address := s.Getenv("DBUS_SESSION_BUS_ADDRESS")
	if address == "" {
		return nil, fault.New(fault.Unavailable, hint, "the desktop has no session bus")
	}
	b := &Bus{watchers: map[*watcher]bool{}}
	conn, err := dbus.Dial(address, dbus.WithSignalHandler(b))
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, callPatience)
		defer cancel()
		defer context.AfterFunc(ctx, func() { conn.Close() })()
		if err = conn.Auth(nil); err == nil {
			err = conn.Hello()
		}
		if err != nil {
			conn.Close()
		}
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, hint, "cannot join the session bus: %w", err)
	}
	b.Conn = conn
	return b, nil
}

// DeliverSignal implements dbus.SignalHandler.
func (b *Bus) DeliverSignal(_, _ string, signal *dbus.Signal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for w := range b.watchers {
		if w.path == signal.Path {
			w.handle(signal)
		}
	}
}

// Has reports whether a service of that name is running.
func (b *Bus) Has(ctx context.Context, name string) (has bool) {
	_ = b.Daemon().Call(ctx, "NameHasOwner", name).Store(&has)
	return has
}

// PID returns the process of the service of that name, or 0.
func (b *Bus) PID(ctx context.Context, name string) int {
	var pid uint32
	_ = b.Daemon().Call(ctx, "GetConnectionUnixProcessID", name).Store(&pid)
	return int(pid)
}

// ServedBy reports whether the service runs in the process pid or below it, as
// KWin does under the wrapper that holds its socket. A pid of 0, as of a
// process outside our container, stands for any.
func (b *Bus) ServedBy(ctx context.Context, name string, pid int) bool {
	own := b.PID(ctx, name)
	return own != 0 && (pid == 0 || own == pid || procfs.Descends(own, pid))
}

// Daemon returns the bus's own methods.
func (b *Bus) Daemon() Service {
	return b.Service("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
}

// A Service is one interface of one object on the bus.
type Service struct {
	bus    *Bus
	object dbus.BusObject
	name   string
}

// Service returns the interface called name of the object at path.
func (b *Bus) Service(owner string, path dbus.ObjectPath, name string) Service {
	return Service{b, b.Object(owner, path), name}
}

// Call calls a method and waits for its answer.
func (s Service) Call(ctx context.Context, method string, args ...any) *dbus.Call {
	return s.call(ctx, s.name+"."+method, args...)
}

// Get reads a property into value.
func (s Service) Get(ctx context.Context, property string, value any) error {
	return s.call(ctx, "org.freedesktop.DBus.Properties.Get", s.name, property).Store(value)
}

func (s Service) call(ctx context.Context, method string, args ...any) *dbus.Call {
	if ctx.Err() != nil {
		return &dbus.Call{Err: ctx.Err()}
	}
	ctx, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	return s.object.CallWithContext(ctx, method, 0, args...)
}

// Watch calls handle with each of the object's signals until stop is called.
// It does so ahead of any later answer, so handle must not block.
func (s Service) Watch(ctx context.Context, handle func(*dbus.Signal)) (stop func(), err error) {
	w := &watcher{s.object.Path(), handle}
	match := []dbus.MatchOption{dbus.WithMatchSender(s.object.Destination()), dbus.WithMatchObjectPath(w.path)}
	if err := s.bus.AddMatchSignalContext(ctx, match...); err != nil {
		return func() {}, err
	}
	s.bus.mu.Lock()
	defer s.bus.mu.Unlock()
	s.bus.watchers[w] = true
	return func() {
		s.bus.mu.Lock()
		defer s.bus.mu.Unlock()
		delete(s.bus.watchers, w)
		go func() { _ = s.bus.RemoveMatchSignal(match...) }()
	}, nil
}

// IsError reports whether err is the D-Bus error of that name.
func IsError(err error, name string) bool {
	refusal, ok := errors.AsType[dbus.Error](err)
	return ok && refusal.Name == name
}
