//go:build linux

package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

const (
	// patience is how long a compositor may take over a round trip before it counts as hung.
	patience = 5 * time.Second
	// writePatience is short because Call never lets the socket fill.
	writePatience = 250 * time.Millisecond
	maxFiles      = 253 // the kernel's limit for one message
)

// A Conn is a connection to a compositor. It is safe for concurrent use.
type Conn struct {
	// Display is object 1.
	Display *Display

	socket *net.UnixConn
	failed chan struct{} // closed as err is set
	ended  chan struct{} // closed when the reader has returned

	mu       sync.Mutex
	err      error
	changed  chan struct{} // closed and replaced after each batch of events
	objects  map[uint32]Object
	lastID   uint32
	freeIDs  []uint32
	out      []byte
	outFiles []*os.File
	inFiles  []*os.File
	overdue  int // round trips that were given up on and are still unanswered
}

// Dial connects to the socket at path.
func Dial(ctx context.Context, path string) (*Conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	c := &Conn{
		Display: new(Display), socket: socket.(*net.UnixConn),
		failed: make(chan struct{}), ended: make(chan struct{}), changed: make(chan struct{}), objects: map[uint32]Object{},
	}
	c.adopt(c.Display, 1)
	c.Display.OnError = func(id, code uint32, message string) {
		c.fail(fmt.Errorf("protocol error %d on object %d: %q", code, id, message))
	}
	c.Display.OnDeleteId = func(id uint32) {
		if _, ok := c.objects[id]; ok && id < firstServerID {
			delete(c.objects, id)
			c.freeIDs = append(c.freeIDs, id)
		}
	}
	go c.read()
	return c, nil
}

// Close ends the connection. No handler runs after it returns.
func (c *Conn) Close() {
	c.mu.Lock()
	c.fail(net.ErrClosed)
	c.mu.Unlock()
	<-c.ended
}

// Done is closed once the connection has ended, and before any call says so.
func (c *Conn) Done() <-chan struct{} { return c.failed }

// Do runs f and sends its requests, without waiting for the compositor.
func (c *Conn) Do(f func()) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil {
		f()
		c.flush()
	}
	return c.err
}

// Call runs f and returns once the compositor has handled its requests and the
// events that they caused have been dispatched. While an earlier call is still
// unanswered f is not run, so that nothing piles up to happen later.
func (c *Conn) Call(ctx context.Context, f func()) error {
	if err := ctx.Err(); err != nil {
		return fault.From(err)
	}
	if err := c.answer(ctx, func() bool { return c.overdue == 0 }); err != nil {
		return err
	}
	var answered, abandoned bool
	err := c.Do(func() {
		f()
		c.Display.Sync().OnDone = func(uint32) {
			answered = true
			if abandoned {
				c.overdue--
			}
		}
	})
	if err != nil {
		return err
	}
	if err = c.answer(ctx, func() bool { return answered }); err != nil {
		_ = c.Do(func() {
			if abandoned = !answered; abandoned {
				c.overdue++
			}
		})
	}
	return err
}

// Sync returns once every event that the compositor has sent so far has been dispatched.
func (c *Conn) Sync(ctx context.Context) error { return c.Call(ctx, func() {}) }

func (c *Conn) answer(ctx context.Context, arrived func() bool) error {
	ok, err := c.Wait(ctx, patience, arrived)
	if err == nil && !ok {
		return fault.New(fault.Timeout, "try again, or restart the desktop if it stays frozen",
			"the Wayland compositor has not answered for %v", patience)
	}
	return err
}

// Wait reports whether events made cond true within limit.
func (c *Conn) Wait(ctx context.Context, limit time.Duration, cond func() bool) (bool, error) {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		var met bool
		var changed <-chan struct{}
		if err := c.Do(func() { met, changed = cond(), c.changed }); err != nil || met {
			return err == nil, err
		}
		select {
		case <-changed:
		case <-c.ended:
		case <-timer.C:
			return false, nil
		case <-ctx.Done():
			return false, fault.New(fault.Timeout, "observe to see where things stand",
				"waiting for the Wayland compositor: %w", ctx.Err())
		}
	}
}

func (c *Conn) adopt(o Object, version uint32) {
	if last := len(c.freeIDs) - 1; last >= 0 {
		c.register(o, c.freeIDs[last], version)
		c.freeIDs = c.freeIDs[:last]
		return
	}
	c.lastID++
	c.register(o, c.lastID, version)
}

func (c *Conn) register(o Object, id, version uint32) {
	*o.base() = proxy{Version: version, conn: c, id: id}
	c.objects[id] = o
}

func (c *Conn) fail(cause error) {
	if c.err == nil {
		c.err = fault.New(fault.Unavailable, "start the desktop again", "the connection to the Wayland compositor has ended: %w", cause)
		close(c.failed)
		c.socket.Close()
	}
}

func (c *Conn) flush() {
	out, files := c.out, c.outFiles
	c.out, c.outFiles = out[:0], nil
	defer closeAll(files)
	if len(out) == 0 || c.err != nil {
		return
	}
	var rights []byte
	if len(files) > 0 {
		fds := make([]int, len(files))
		for i, file := range files {
			fds[i] = int(file.Fd())
		}
		rights = unix.UnixRights(fds...)
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(writePatience))
	n, _, err := c.socket.WriteMsgUnix(out, rights, nil)
	if err == nil && n < len(out) {
		_, err = c.socket.Write(out[n:])
	}
	if err != nil {
		c.fail(err)
	}
}

func (c *Conn) read() {
	defer close(c.ended)
	data := make([]byte, 1<<17) // holds the longest event and then some
	control := make([]byte, unix.CmsgSpace(4*maxFiles))
	for kept, alive := 0, true; alive; {
		n, controlSize, _, _, err := c.socket.ReadMsgUnix(data[kept:], control)
		c.mu.Lock()
		switch {
		case errors.Is(err, io.EOF):
			c.fail(errors.New("it has exited or hung up"))
		case err != nil:
			c.fail(err)
		default:
			c.receiveFiles(control[:controlSize])
			kept = copy(data, c.dispatch(data[:kept+n]))
			c.flush()
		}
		close(c.changed)
		c.changed = make(chan struct{})
		if alive = c.err == nil; !alive {
			closeAll(c.inFiles)
		}
		c.mu.Unlock()
	}
}

func (c *Conn) receiveFiles(control []byte) {
	messages, _ := unix.ParseSocketControlMessage(control)
	for _, message := range messages {
		fds, _ := unix.ParseUnixRights(&message)
		for _, fd := range fds {
			// Deadlines on a pipe work only if it is non-blocking from the start.
			_ = unix.SetNonblock(fd, true)
			c.inFiles = append(c.inFiles, os.NewFile(uintptr(fd), "wayland"))
		}
	}
}

// dispatch handles the whole events in data, and returns the rest.
func (c *Conn) dispatch(data []byte) []byte {
	for len(data) >= headerSize && c.err == nil {
		id, word := order.Uint32(data), order.Uint32(data[4:])
		size := int(word >> 16)
		if size > len(data) {
			break
		}
		d := decoder{conn: c, malformed: size < headerSize}
		if o, known := c.objects[id]; known && !d.malformed {
			d.body = data[headerSize:size]
			o.dispatch(uint16(word), &d)
			closeAll(d.unclaimed)
		}
		if d.malformed {
			c.fail(errMalformed)
		}
		data = data[size:]
	}
	return data
}
