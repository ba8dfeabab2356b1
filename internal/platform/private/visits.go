//go:build linux

package private

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/observe"
)

const cursorEvery = time.Second / 30

// ReceiveVisits serves viewers until the desktop ends. cursor may be nil.
func (d *Desktop) ReceiveVisits(cursor observe.CursorSource) error {
	listener, err := net.Listen("unix", roster.Entry{Sockets: d.path("run")}.VisitSocket())
	if err != nil {
		return err
	}
	life, end := context.WithCancel(context.Background())
	go func() {
		<-d.done
		end()
		listener.Close()
	}()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go d.receive(life, conn, cursor)
		}
	}()
	return nil
}

func (d *Desktop) receive(ctx context.Context, conn net.Conn, cursor observe.CursorSource) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	context.AfterFunc(ctx, func() { conn.Close() })
	line, _ := bufio.NewReaderSize(conn, 64).ReadSlice('\n') // anything else is no purpose
	switch roster.Purpose(strings.TrimSuffix(string(line), "\n")) {
	case roster.TakeOver:
		d.takers.Add(1)
		defer d.takers.Add(-1)
	case roster.WhoWorks:
		if d.TakenOver() == nil {
			return
		}
	case roster.Stop:
		defer d.end(fault.New(fault.Unavailable, "ask the user before you start another", "the user has stopped the desktop"))
		_, _ = fmt.Fprintln(conn)
		return
	case roster.FollowCursor:
		_, _ = fmt.Fprintln(conn)
		if cursor != nil {
			go followCursor(ctx, conn, cursor)
		}
		_, _ = io.Copy(io.Discard, conn)
		return
	default:
		return
	}
	_, _ = fmt.Fprintln(conn)
	_, _ = io.Copy(io.Discard, conn)
}

func followCursor(ctx context.Context, to io.Writer, cursor observe.CursorSource) {
	ticker := time.NewTicker(cursorEvery)
	defer ticker.Stop()
	for last := (*observe.Point)(nil); ctx.Err() == nil; <-ticker.C {
		if at, known, err := cursor.Cursor(ctx); err == nil && known && (last == nil || at != *last) {
			last = &at
			_ = json.NewEncoder(to).Encode(at) // the reader notices a visitor that has left
		}
	}
}

// TakenOver is an error while a person works the desktop through a viewer.
func (d *Desktop) TakenOver() error {
	if d.takers.Load() > 0 {
		return fault.New(fault.Denied, "wait until they hand it back, then observe", "a person has taken over this desktop")
	}
	return nil
}
