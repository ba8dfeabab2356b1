// Package x11 is the back end for X servers: capture, input, windows, clipboard
// and overlay over one connection, with no helper program.
//
// The package's init silences xgb and fills its global tables of events and
// errors. Nothing in the process may call an xgb extension's Init function,
// which writes to those tables while connections read them.
package x11

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
)

const (
	// answerLimit is how long the server may take over one exchange before it counts as hung.
	answerLimit = 5 * time.Second
	// closeLimit bounds putting the keyboard and pointer back in Close.
	closeLimit = 2 * time.Second
)

func init() {
	xgb.Logger = log.New(io.Discard, "", 0)
	const firstExtensionError = 128
	for code := firstExtensionError; code < 256; code++ {
		xgb.NewErrorFuncs[code] = func(packet []byte) xgb.Error { return extensionError(packet) }
	}
}

// An extensionError is an error packet with a code beyond the core protocol's.
type extensionError []byte

func (e extensionError) SequenceId() uint16 { return xgb.Get16(e[2:]) }
func (e extensionError) BadId() uint32      { return xgb.Get32(e[4:]) }
func (e extensionError) Error() string {
	return fmt.Sprintf("error %d from request %d.%d", e[1], e[10], xgb.Get16(e[8:]))
}

// A Client is a connection to one screen of an X server. It is safe for concurrent use.
type Client struct {
	display string
	socket  *socket
	conn    *xgb.Conn
	setup   *xproto.SetupInfo
	screen  xproto.ScreenInfo
	root    xproto.Window
	// home is an unmapped window that owns selections and receives our own messages.
	home       xproto.Window
	atoms      *atoms
	extensions extensions
	patience   time.Duration

	// exchanging is held during each exchange. It also guards the state of the
	// capturer, the devices, the window list and the clipboard.
	exchanging chan struct{}
	gone       chan struct{} // closed when the connection has ended

	mu        sync.Mutex
	listeners map[*listener]struct{}
	cleanups  []func(context.Context) error
	closeOnce sync.Once

	clipboardOnce sync.Once
	clipboard     *clipboard
}

// Connect opens the display that s names in DISPLAY, with the cookie from its
// XAUTHORITY or HOME. ctx bounds only the connecting.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	return connect(ctx, s, answerLimit)
}

func connect(ctx context.Context, s session.Session, patience time.Duration) (*Client, error) {
	address, err := parseDisplay(s.Getenv("DISPLAY"))
	if err != nil {
		return nil, err
	}
	c := &Client{
		display: s.Getenv("DISPLAY"), patience: patience,
		exchanging: make(chan struct{}, 1), gone: make(chan struct{}), listeners: map[*listener]struct{}{},
	}
	if c.socket, err = dial(ctx, address, s, patience); err != nil {
		return nil, err
	}
	if err := c.do(ctx, func(context.Context) error { return c.open(address.screen) }); err != nil {
		c.socket.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) open(screen int) (err error) {
	if c.conn, err = xgb.NewConnNet(c.socket); err != nil {
		return fault.New(fault.Unavailable, "set XAUTHORITY to the file that holds this display's cookie",
			"the X server at %q did not let saccade in: %q", c.display, err.Error())
	}
	go c.pumpEvents()
	c.setup = xproto.Setup(c.conn)
	if screen >= len(c.setup.Roots) {
		return fault.New(fault.Unavailable, "correct DISPLAY", "the X server at %q has no screen %d", c.display, screen)
	}
	c.screen = c.setup.Roots[screen]
	c.root = c.screen.Root
	if c.atoms, err = internAtoms(c.conn, screen); err != nil {
		return err
	}
	if c.extensions, err = queryExtensions(c.conn); err != nil {
		return err
	}
	xproto.ChangeWindowAttributes(c.conn, c.root, xproto.CwEventMask, []uint32{watchMask | xproto.EventMaskSubstructureNotify})
	c.home, err = c.newHiddenWindow()
	return err
}

func (c *Client) newHiddenWindow() (xproto.Window, error) {
	w, err := xproto.NewWindowId(c.conn)
	if err != nil {
		return 0, err
	}
	return w, xproto.CreateWindowChecked(c.conn, 0, w, c.root, -1, -1, 1, 1, 0, xproto.WindowClassInputOnly, 0,
		xproto.CwOverrideRedirect|xproto.CwEventMask, []uint32{1, watchMask}).Check()
}

// Close releases what is held down, restores the keyboard mapping and
// disconnects. What the client put on the clipboard goes with it.
func (c *Client) Close() error {
	var err error
	c.closeOnce.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
		defer cancel()
		c.mu.Lock()
		cleanups := c.cleanups
		c.mu.Unlock()
		for _, cleanup := range cleanups {
			if failure := cleanup(ctx); !c.isGone() {
				err = errors.Join(err, failure)
			}
		}
		c.socket.Close()
		<-c.gone
	})
	return err
}

// Done is closed when the server has gone, or after Close.
func (c *Client) Done() <-chan struct{} { return c.gone }

func (c *Client) onClose(cleanup func(context.Context) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cleanups = append(c.cleanups, cleanup)
}

func (c *Client) isGone() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

func (c *Client) goneError() error {
	return fault.New(fault.Unavailable, "start the desktop again", "the connection to the X server at %q has ended", c.display)
}

// ask runs one exchange with the server; no request is made outside one. xgb's
// calls cannot be interrupted, so when ctx ends or the server hangs the
// exchange is left to finish behind the caller, and the next waits for it. The
// exchange can tell from its context that it was given up on.
func ask[T any](ctx context.Context, c *Client, exchange func(context.Context) (T, error)) (T, error) {
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	limited, cancel := context.WithTimeout(ctx, c.patience)
	defer cancel()
	givenUp := func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return fault.New(fault.Unavailable, "check that the desktop is not frozen, then try again",
			"the X server at %q did not answer within %v", c.display, c.patience)
	}
	select {
	case c.exchanging <- struct{}{}:
	case <-limited.Done():
		return none, givenUp()
	}
	var value T
	done := make(chan error, 1)
	go func() {
		defer func() {
			// xgb indexes replies without checking their length.
			if problem := recover(); problem != nil {
				done <- fmt.Errorf("unreadable reply: %v", problem)
			}
			<-c.exchanging
		}()
		var err error
		if c.isGone() {
			err = io.EOF
		} else {
			value, err = exchange(limited)
		}
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil && limited.Err() != nil {
			return none, givenUp()
		}
		return value, c.explain(err)
	case <-limited.Done():
		return none, givenUp()
	}
}

// do is ask without a result.
func (c *Client) do(ctx context.Context, exchange func(context.Context) error) error {
	_, err := ask(ctx, c, func(ctx context.Context) (struct{}, error) { return struct{}{}, exchange(ctx) })
	return err
}

func (c *Client) explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); explained || err == nil {
		return err
	}
	if errors.Is(err, io.EOF) {
		return c.goneError()
	}
	return fault.New(fault.Unavailable, "try again, and call status if it persists", "the X server at %q failed a request: %w", c.display, err)
}

// sync returns once the server has carried out every request so far.
func (c *Client) sync() error {
	_, err := xproto.GetInputFocus(c.conn).Reply()
	return err
}

// Sync returns when the server has answered a round trip.
func (c *Client) Sync(ctx context.Context) error {
	return c.do(ctx, func(context.Context) error { return c.sync() })
}

// Socket returns the address at which the server listens.
func (c *Client) Socket() string { return c.socket.RemoteAddr().String() }
