package atspi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

const (
	// stallLimit is how long a peer may answer nothing before it counts as frozen.
	stallLimit = 1500 * time.Millisecond
	// thawGrace is how long a call waits for a frozen peer, which may just have resumed.
	thawGrace = 20 * time.Millisecond
)

var (
	errLeft   = errors.New("has left the bus")
	errFrozen = errors.New("is not responding")
)

// A peer is one name on the bus, with a watchdog over the calls made to it.
type peer struct {
	conn  *dbus.Conn
	name  string
	label string // names it in errors

	calls     atomic.Int64              // how many were sent
	lastReply atomic.Pointer[time.Time] // nil before the first

	// containsNothing marks a GTK whose Component.Contains is of no use.
	containsNothing atomic.Bool
	// gecko marks Firefox and its kin, which are otherwise like any toolkitATK.
	gecko atomic.Bool

	mu     sync.Mutex
	thawed chan struct{} // non-nil while frozen, and closed when it answers again
}

func newPeer(conn *dbus.Conn, name, label string) *peer {
	return &peer{conn: conn, name: name, label: label}
}

// A reply is the answer to a call that has been sent. Sending several calls
// before waiting for the first pipelines them.
type reply struct {
	peer *peer
	ctx  context.Context
	call *dbus.Call
	sent time.Time
	err  error // why it was not sent
}

func (p *peer) call(ctx context.Context, path dbus.ObjectPath, method string, args ...any) reply {
	if err := p.awake(); err != nil {
		return reply{err: err}
	}
	p.calls.Add(1)
	call := p.conn.Object(p.name, path).GoWithContext(ctx, method, 0, nil, args...)
	return reply{peer: p, ctx: ctx, call: call, sent: time.Now()}
}

// into waits for the answer and stores its leading values. It may be called once.
func (r reply) into(values ...any) error {
	if r.err != nil {
		return r.err
	}
	if err := r.wait(); err != nil {
		return err
	}
	if r.call.Err != nil {
		return r.peer.explain(r.ctx, r.call.Err)
	}
	if err := dbus.Store(r.call.Body[:min(len(values), len(r.call.Body))], values...); err != nil {
		return refusal{fmt.Errorf("%s: %w", r.call.Method, err)}
	}
	return nil
}

func (r reply) wait() error {
	timer := time.NewTimer(stallLimit)
	defer timer.Stop()
	for {
		since := r.sent
		if last := r.peer.lastReply.Load(); last != nil && last.After(since) {
			since = *last
		}
		timer.Reset(max(stallLimit-time.Since(since), thawGrace))
		select {
		case <-r.call.Done:
			if r.ctx.Err() == nil {
				r.peer.lastReply.Store(new(time.Now()))
			}
			return nil
		case <-timer.C:
		}
		if last := r.peer.lastReply.Load(); last == nil || time.Since(*last) >= stallLimit {
			return r.peer.freeze()
		}
	}
}

// A refusal is an answer that says no: the object is gone, or lacks the method.
type refusal struct{ error }

func refused(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}

func (p *peer) explain(ctx context.Context, err error) error {
	answer, ok := errors.AsType[dbus.Error](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !ok && p.conn.Connected():
		return refusal{err}
	case !ok:
		return fault.New(fault.Unavailable, busHint, "the accessibility bus has ended")
	case answer.Name == busName+".Error.ServiceUnknown", answer.Name == busName+".Error.NoReply":
		return fault.New(fault.Unavailable, "observe to see what is left", "%s %w", p.label, errLeft)
	}
	return refusal{err}
}

// roundTrip waits, for as long as ctx allows, for an answer from the main loop.
// Peer.Ping would not do: GDBus and QtDBus answer it on a thread of their own.
func (p *peer) roundTrip(ctx context.Context) error {
	p.calls.Add(1)
	err := p.conn.Object(p.name, rootPath).CallWithContext(ctx, accessible+".GetRole", 0).Err
	if err != nil {
		if err = p.explain(ctx, err); !refused(err) {
			return err
		}
	}
	return nil
}

// freeze makes calls fail fast until one probe, sent now, is answered.
func (p *peer) freeze() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.thawed == nil {
		thawed := make(chan struct{})
		p.thawed = thawed
		go func() {
			_ = p.roundTrip(p.conn.Context()) // any outcome is news, which the next call finds out
			p.mu.Lock()
			defer p.mu.Unlock()
			p.thawed = nil
			close(thawed)
		}()
	}
	return p.frozenError()
}

func (p *peer) awake() error {
	p.mu.Lock()
	thawed := p.thawed
	p.mu.Unlock()
	if thawed == nil {
		return nil
	}
	select {
	case <-thawed:
		return nil
	case <-time.After(thawGrace):
		return p.frozenError()
	}
}

func (p *peer) frozenError() error {
	return fault.New(fault.Timeout, "wait for it, or go by its pixels", "%s %w", p.label, errFrozen)
}

// dial connects and authenticates, giving up when ctx ends. Addresses come from
// other programs, so only local sockets are accepted.
func dial(ctx context.Context, address string, options ...dbus.ConnOption) (*dbus.Conn, error) {
	for alternative := range strings.SplitSeq(address, ";") {
		if !strings.HasPrefix(alternative, "unix:") {
			return nil, fmt.Errorf("%q is not the address of a local socket", address)
		}
	}
	conn, err := dbus.Dial(address, options...)
	if err != nil {
		return nil, err
	}
	return conn, handshake(ctx, conn, func() error { return conn.Auth(nil) })
}

func dialBus(ctx context.Context, address string, options ...dbus.ConnOption) (*dbus.Conn, error) {
	conn, err := dial(ctx, address, options...)
	if err != nil {
		return nil, err
	}
	return conn, handshake(ctx, conn, conn.Hello)
}

// handshake runs a step that takes no context, and closes conn unless it succeeds in time.
func handshake(ctx context.Context, conn *dbus.Conn, step func() error) error {
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	err := step()
	if !stop() {
		return ctx.Err()
	}
	if err != nil {
		conn.Close()
	}
	return err
}

// An inquiry is a series of calls to one peer in which a refusal means "none",
// and leaves the zero value. Any other error is kept, and ends the series.
type inquiry struct {
	ctx     context.Context
	peer    *peer
	toolkit toolkit
	// top is the top level whose window the boxes are measured in.
	top dbus.ObjectPath
	err error
}

func (q *inquiry) call(path dbus.ObjectPath, method string, args ...any) reply {
	if q.err != nil {
		return reply{err: q.err}
	}
	r := q.peer.call(q.ctx, path, method, args...)
	q.err = r.err
	return r
}

func (q *inquiry) property(path dbus.ObjectPath, iface, name string) reply {
	return q.call(path, properties+".Get", iface, name)
}

// take stores the answer to r, and reports whether there was one. The zero
// reply stands for a call that was not worth making.
func (q *inquiry) take(r reply, values ...any) bool {
	if q.err != nil || r.call == nil {
		return false
	}
	err := r.into(values...)
	if err != nil && !refused(err) {
		q.err = err
	}
	return err == nil
}

// answer returns the value that r brings, or the zero value.
func answer[T any](q *inquiry, r reply) T {
	var value T
	q.take(r, &value)
	return value
}
