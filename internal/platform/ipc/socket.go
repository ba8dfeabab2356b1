//go:build linux

package ipc

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

const (
	// MaxReply is the most bytes that are read of an answer.
	MaxReply = 64 << 20
	// Patience is how long a compositor may take over an answer before it counts as hung.
	Patience = 5 * time.Second
)

// A Socket is where a compositor listens.
type Socket struct{ Compositor, Path string }

// Talk lends a new connection, which fails when ctx ends or Patience runs out.
func (s Socket) Talk(ctx context.Context, talk func(*net.UnixConn) error) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", s.Path)
	if err != nil {
		return s.Unreachable(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(Patience))
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })()
	if err := talk(conn.(*net.UnixConn)); err != nil {
		return s.Unreachable(cmp.Or(ctx.Err(), err))
	}
	return nil
}

// Unreachable explains a failure to talk to the compositor.
func (s Socket) Unreachable(err error) *fault.Error {
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return fault.New(fault.Timeout, "try again, or restart the desktop if it stays frozen", "%s has not answered: %w", s.Compositor, err)
	}
	return fault.New(fault.Unavailable, "start the desktop again", "cannot talk to %s: %w", s.Compositor, err)
}

// PID returns the process that listens, or 0 if it cannot be seen from here.
func (s Socket) PID(ctx context.Context) (pid int, err error) {
	err = s.Talk(ctx, func(conn *net.UnixConn) error {
		file, err := conn.File()
		if err != nil {
			return err
		}
		defer file.Close()
		peer, err := unix.GetsockoptUcred(int(file.Fd()), unix.SOL_SOCKET, unix.SO_PEERCRED)
		if err == nil {
			pid = int(peer.Pid)
		}
		return err
	})
	return pid, err
}

// Kill ends the process that the compositor knows as pid.
func (s Socket) Kill(ctx context.Context, pid int) error {
	compositor, err := s.PID(ctx)
	if err != nil {
		return err
	}
	return Kill(compositor, pid)
}
