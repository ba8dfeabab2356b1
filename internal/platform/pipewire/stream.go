//go:build linux

package pipewire

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"saccade/observe"
)

// ErrNoFrame means that a stream is up but has shown nothing, as for a monitor that is asleep.
var ErrNoFrame = errors.New("the stream has delivered no frame")

// ErrHungUp means that the daemon has ended.
var ErrHungUp = errors.New("PipeWire has hung up")

// firstFramePatience is how long a source has for a frame after it has started or changed size.
const firstFramePatience = 10 * time.Second

// A Stream keeps track of the newest frame of a source. It copies a frame only when asked for it.
type Stream struct {
	conn  conn
	ended chan struct{}

	mu         sync.Mutex
	err        error
	greeted    bool
	pool       pool
	format     pod
	buffers    []buffer
	mailbox    area
	activation area
	wake       *os.File
	peers      map[uint32]peer
	newest     *buffer
	unread     bool
	arrived    chan struct{} // has a token after a frame
	blankSince time.Time

	pixels *observe.Pixels
}

// A peer is a node that waits for this one in each cycle of the graph.
type peer struct {
	signal     int // an eventfd
	activation area
}

// activation is the start of the record by which a node is scheduled.
type activation struct {
	status  atomic.Uint32
	_       [3]uint32
	pending atomic.Int32 // how many nodes it still waits for
}

// Values of activation.status, and of the status in the mailbox.
const (
	triggered, finished = 1, 3
	needData, haveData  = 1, 2
)

// Open starts to receive from the node source. It takes over socket, a new connection to the daemon.
func Open(socket *net.UnixConn, source uint32) (*Stream, error) {
	s := &Stream{
		conn: conn{socket: socket}, ended: make(chan struct{}), arrived: make(chan struct{}, 1),
		pool: pool{}, peers: map[uint32]peer{}, blankSince: time.Now(),
	}
	if err := s.announce(source); err != nil {
		socket.Close()
		return nil, err
	}
	go s.listen()
	return s, nil
}

// Close disconnects. The pixels of the last frame stay valid.
func (s *Stream) Close() {
	s.conn.socket.Close()
	<-s.ended
}

// Err says why the stream has ended, if it has.
func (s *Stream) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

func (s *Stream) listen() {
	defer close(s.ended)
	var err error
	for err == nil {
		var m *message
		if m, err = s.conn.receive(); err == nil {
			err = s.handle(m)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = err
	s.conn.socket.Close()
	s.wake.Close()
	closeAll(s.conn.files...)
	for _, p := range s.peers {
		closeAll(p.signal)
	}
	clear(s.peers)
	for memory := range s.pool {
		s.pool.remove(memory)
	}
}

func (s *Stream) handle(m *message) (err error) {
	defer closeAll(m.files...)
	s.mu.Lock()
	defer s.mu.Unlock()
	showed := s.newest != nil
	switch {
	case !s.greeted:
		m.args.skip(1)
		s.greeted = m.object == coreObject && m.opcode == onDone && m.args.word() == greeting
	case m.object == coreObject:
		err = s.onCore(m)
	case m.object == nodeObject:
		err = s.onNode(m)
	}
	if showed && s.newest == nil {
		s.blankSince = time.Now()
	}
	return err
}

// follow does this node's part in each cycle of the graph, until wake is closed.
func (s *Stream) follow(wake *os.File) {
	for count := make([]byte, 8); ; {
		if _, err := wake.Read(count); err != nil {
			return
		}
		s.mu.Lock()
		s.collect()
		if own := view[activation](s.pool, s.activation); own != nil {
			own.status.Store(finished)
		}
		for _, p := range s.peers {
			if next := view[activation](s.pool, p.activation); next != nil && next.pending.Add(-1) == 0 {
				next.status.Store(triggered)
				_, _ = unix.Write(p.signal, order.AppendUint64(nil, 1))
			}
		}
		s.mu.Unlock()
	}
}

// collect notes the buffer that the source has posted, if any.
func (s *Stream) collect() {
	const corrupted = 1
	box := view[struct{ status, buffer atomic.Uint32 }](s.pool, s.mailbox)
	if box == nil || !box.status.CompareAndSwap(haveData, needData) {
		return
	}
	if i := box.buffer.Load(); int64(i) < int64(len(s.buffers)) {
		if c := view[chunk](s.pool, s.buffers[i].chunk); c != nil && c.size > 0 && c.flags&corrupted == 0 {
			s.newest, s.unread = &s.buffers[i], true
			select {
			case s.arrived <- struct{}{}:
			default:
			}
		}
	}
}

// Frame returns the newest frame, and whether it arrived since the last call.
// The pixels stay valid until the next call. Calls must not be concurrent.
func (s *Stream) Frame(ctx context.Context) (pixels *observe.Pixels, fresh bool, err error) {
	for {
		s.mu.Lock()
		s.collect() // one that was posted before this node ran wakes nobody
		if fresh = s.unread && s.newest != nil; fresh && s.err == nil && !s.copyNewest() {
			s.newest = nil
		}
		s.unread = false
		err, shows, giveUp := s.err, s.newest != nil, s.blankSince.Add(firstFramePatience)
		s.mu.Unlock()
		switch {
		case err != nil:
			return nil, false, err
		case shows:
			return s.pixels, fresh, nil
		case time.Now().After(giveUp):
			return nil, false, ErrNoFrame
		}
		select {
		case <-s.arrived:
		case <-s.ended:
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return nil, false, ctx.Err()
		}
	}
}

// copyNewest reports whether the buffer holds a whole frame.
func (s *Stream) copyNewest() bool {
	size, data, shared := s.format.get(videoSize), s.pool.bytes(s.newest.pixels), view[chunk](s.pool, s.newest.chunk)
	if shared == nil {
		return false
	}
	width, height, offset, stride := int(size.word(0)), int(size.word(1)), int(shared.offset), int(shared.stride)
	if min(width, height) < 1 || max(width, height) > maxSide || stride < 4*width || offset+stride*(height-1)+4*width > len(data) {
		return false
	}
	from := observe.Frame{Pixels: &observe.Pixels{Pix: data[offset:], Stride: stride, Width: width, Height: height}}
	s.pixels = from.CopyInto(observe.Frame{Pixels: s.pixels}).Pixels
	return true
}
