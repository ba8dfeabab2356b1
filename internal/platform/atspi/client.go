// Package atspi reads and operates applications through AT-SPI, the
// accessibility bus of Linux desktops.
//
// A Client keeps what it has read of each application. A call of Trees pings
// the application, which flushes its events, marks what those events and the
// changed pixels point at, and reads only that again.
package atspi

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/session"
	"saccade/observe"
)

const (
	registryName = "org.a11y.atspi.Registry"
	busName      = "org.freedesktop.DBus"

	// connectTimeout allows for the bus and its registry starting on demand.
	connectTimeout = 10 * time.Second

	busHint = "install at-spi2-core, check that the desktop's session bus is running, and connect again"
)

// A Client is a connection to a desktop's accessibility bus, which it joins
// again if that restarts. It is safe for concurrent use.
type Client struct {
	// Drain, if set, waits until a browser has worked off what it was sent. Set it before any call.
	Drain func(ctx context.Context, pid int) error

	sessionBus string // its address; empty if unknown
	// address is the accessibility bus's, if the session names it.
	address string
	wayland bool
	link    atomic.Pointer[link]
	end     context.CancelFunc

	mu   sync.Mutex
	apps map[string]*app // by unique bus name
}

var (
	_ observe.TreeSource = (*Client)(nil)
	_ observe.CellSource = (*Client)(nil)
	_ observe.TextSource = (*Client)(nil)
	_ observe.Pinger     = (*Client)(nil)
	_ act.Invoker        = (*Client)(nil)
)

// Connect joins the accessibility bus of s. ctx bounds only the connecting.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	c := &Client{
		sessionBus: s.Getenv("DBUS_SESSION_BUS_ADDRESS"), address: s.Getenv("AT_SPI_BUS_ADDRESS"),
		wayland: s.Getenv("WAYLAND_DISPLAY") != "", apps: map[string]*app{},
	}
	if err := c.join(ctx); err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	c.end = end
	go c.stayJoined(life)
	return c, nil
}

// Close leaves the bus. Calls in progress fail.
func (c *Client) Close() error {
	c.end()
	return c.link.Load().conn.Close()
}

// Done is closed when the present bus has gone, or after Close.
func (c *Client) Done() <-chan struct{} { return c.link.Load().conn.Context().Done() }

// Enable asks applications that start from now on to publish their trees, which
// Qt and Chromium do only on request. It does not start a screen reader.
func (c *Client) Enable(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	err := c.withLauncher(ctx, func(launcher dbus.BusObject) error {
		return launcher.CallWithContext(ctx, properties+".Set", 0, "org.a11y.Status", "IsEnabled", dbus.MakeVariant(true)).Err
	})
	if err != nil {
		return fault.New(fault.Unavailable, busHint, "cannot switch accessibility on: %w", err)
	}
	return nil
}

// withLauncher lends the session bus's object that runs the accessibility bus.
func (c *Client) withLauncher(ctx context.Context, use func(dbus.BusObject) error) error {
	if c.sessionBus == "" {
		return errors.New("DBUS_SESSION_BUS_ADDRESS is not set")
	}
	conn, err := dialBus(ctx, c.sessionBus)
	if err != nil {
		return err
	}
	defer conn.Close()
	return use(conn.Object("org.a11y.Bus", "/org/a11y/bus"))
}

// Ping implements [observe.Pinger]. Every event that the application sent
// before its answer is known to the next call of Trees.
func (c *Client) Ping(ctx context.Context, w observe.Window) error {
	apps := c.appsOf(w.PID)
	if len(apps) == 0 {
		if err := c.listApps(ctx); err != nil {
			return err
		}
		apps = c.appsOf(w.PID)
	}
	if len(apps) == 0 {
		return errors.ErrUnsupported
	}
	for _, a := range apps {
		err := a.roundTrip(ctx)
		if errors.Is(err, errLeft) {
			return errors.ErrUnsupported
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Flush returns once the registry has answered what it had been asked. GTK 3
// waits for it at each key.
func (c *Client) Flush(ctx context.Context) {
	// The bus may pass the first call on ahead of another's that was sent earlier.
	for range 2 {
		var roots []ref
		_ = c.link.Load().registry.call(ctx, rootPath, accessible+".GetChildren").into(&roots) // a dead registry holds nobody up
	}
}

// Address returns where the bus listens.
func (c *Client) Address() string { return c.link.Load().address }

// listApps learns of the applications that have joined the bus. It calls none
// of them, so a frozen one cannot hold it up.
func (c *Client) listApps(ctx context.Context) error {
	var roots []ref
	l := c.link.Load()
	if err := l.registry.call(ctx, rootPath, accessible+".GetChildren").into(&roots); err != nil {
		return err
	}
	for _, root := range roots {
		if c.app(root.Name) != nil {
			continue
		}
		var pid uint32
		err := l.daemon.call(ctx, daemonPath, busName+".GetConnectionUnixProcessID", root.Name).into(&pid)
		if refused(err) {
			continue // it has just left
		}
		if err != nil {
			return err
		}
		c.mu.Lock()
		if c.apps[root.Name] == nil && c.link.Load() == l {
			c.apps[root.Name] = newApp(c, l, root.Name, int(pid))
		}
		c.mu.Unlock()
	}
	return nil
}

func (c *Client) app(name string) *app {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.apps[name]
}

// appsOf lists a process's connections: one for each toolkit that it has loaded.
func (c *Client) appsOf(pid int) []*app {
	c.mu.Lock()
	defer c.mu.Unlock()
	var apps []*app
	for _, a := range c.apps {
		if a.pid == pid {
			apps = append(apps, a)
		}
	}
	return apps
}

func (c *Client) forget(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if a := c.apps[name]; a != nil {
		delete(c.apps, name)
		go a.conn.BusObject().Go(busName+".RemoveMatch", dbus.FlagNoReplyExpected, nil, eventsOf(name))
	}
}
