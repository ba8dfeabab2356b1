//go:build linux

package wayland

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
	"saccade/internal/platform/wayland/wire"
)

// A Client is a connection to a compositor. Each capability is made once, on
// the first call of its method, and lasts until Close.
type Client struct {
	conn   *wire.Conn
	socket string

	// Guarded by conn.
	registry     *wire.Registry
	globals      map[string]global
	outputs      []*output
	xdgOutputs   wire.XdgOutputManager
	shm          wire.Shm
	seat         wire.Seat
	capabilities uint32

	mu        sync.Mutex
	capturer  *Capturer
	pointer   *Pointer
	keyboard  *Keyboard
	clipboard *Clipboard
	overlay   *Overlay

	extCapturer *ExtCapturer
}

type global struct{ name, version uint32 }

// Connect connects to the session's compositor. It adds nothing to the desktop.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	socket, dir := s.Getenv("WAYLAND_DISPLAY"), s.Getenv("XDG_RUNTIME_DIR")
	if socket == "" || (dir == "" && !filepath.IsAbs(socket)) {
		return nil, fault.New(fault.Unavailable, "set WAYLAND_DISPLAY and XDG_RUNTIME_DIR, or use a private desktop",
			"the session has no Wayland display")
	}
	if !filepath.IsAbs(socket) {
		socket = filepath.Join(dir, socket)
	}
	conn, err := wire.Dial(ctx, socket)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "check that the compositor is running as this user",
			"cannot reach the Wayland compositor: %w", err)
	}
	c := &Client{conn: conn, socket: socket, globals: map[string]global{}}
	if err = conn.Call(ctx, c.watchGlobals); err == nil {
		err = conn.Call(ctx, c.bindBasics)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

// Close removes the devices, outlines and clipboard offers, and disconnects.
// Pixels from the last capture must no longer be in use.
func (c *Client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pointer != nil {
		c.pointer.releaseAll()
	}
	if c.keyboard != nil {
		c.keyboard.releaseAll()
	}
	// A compositor discards what is unread when a client hangs up.
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	_ = c.conn.Sync(ctx)
	c.conn.Close()
	if c.capturer != nil {
		c.capturer.close()
	}
	if c.extCapturer != nil {
		c.extCapturer.close()
	}
	return nil
}

// Done is closed when the compositor has gone, or after Close.
func (c *Client) Done() <-chan struct{} { return c.conn.Done() }

// Sync returns when the compositor has answered a round trip.
func (c *Client) Sync(ctx context.Context) error { return c.conn.Sync(ctx) }

// Socket returns the path at which the compositor listens.
func (c *Client) Socket() string { return c.socket }

func (c *Client) watchGlobals() {
	c.registry = c.conn.Display.GetRegistry()
	c.registry.OnGlobal = func(name uint32, kind string, version uint32) {
		if _, seen := c.globals[kind]; !seen {
			c.globals[kind] = global{name, version}
		}
		if kind == (*wire.Output)(nil).Interface() {
			c.addOutput(global{name, version})
		}
	}
	c.registry.OnGlobalRemove = func(name uint32) {
		if i := slices.IndexFunc(c.outputs, func(o *output) bool { return o.global == name }); i >= 0 {
			c.outputs[i].release()
			c.outputs = slices.Delete(c.outputs, i, i+1)
		}
	}
}

func (c *Client) bindBasics() {
	c.bind(&c.shm, 1)
	c.seat.OnCapabilities = func(capabilities uint32) { c.capabilities = capabilities }
	c.bind(&c.seat, 5)
	c.bind(&c.xdgOutputs, 3)
	for _, o := range c.outputs {
		c.watchGeometry(o)
	}
}

// bind attaches o to its global, if there is one, at no more than version.
func (c *Client) bind(o wire.Object, version uint32) {
	if g, ok := c.globals[o.Interface()]; ok {
		c.registry.Bind(g.name, min(g.version, version), o)
	}
}

// require names the first of the protocols that the compositor lacks for job.
func (c *Client) require(job, remedy string, protocols ...wire.Object) error {
	missing := ""
	err := c.conn.Do(func() {
		if i := slices.IndexFunc(protocols, func(o wire.Object) bool { return c.globals[o.Interface()].version == 0 }); i >= 0 {
			missing = protocols[i].Interface()
		}
	})
	if missing != "" {
		return fault.New(fault.Unavailable, remedy, "this compositor does not offer %s, which %s needs", missing, job)
	}
	return err
}

const useWlroots = "use a private desktop, or a compositor with the wlroots protocols such as sway"

// once returns *slot, which it first fills with create's result if that succeeds.
func once[T any](c *Client, slot **T, create func() (*T, error)) (*T, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if *slot == nil {
		made, err := create()
		if err != nil {
			return nil, err
		}
		*slot = made
	}
	return *slot, nil
}

func sleepUntil(ctx context.Context, t time.Time) error {
	wait := time.Until(t)
	if wait <= 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return fault.From(ctx.Err())
	}
}
