package roster

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"saccade/internal/fault"
)

// A Purpose is what a visitor wants of a desktop's owner. It is the first line
// of a connection, and is answered by an empty line once it is served.
type Purpose string

// The purposes.
const (
	// FollowCursor is sent the pointer's position, a line of JSON for each move.
	FollowCursor Purpose = "cursor"
	// TakeOver keeps the agent's hands off until the connection ends.
	TakeOver Purpose = "take over"
	// WhoWorks is served only while a person has taken over.
	WhoWorks Purpose = "who works"
	// Stop ends the desktop.
	Stop Purpose = "stop"
)

// VisitSocket is where the desktop's owner receives visitors.
func (e Entry) VisitSocket() string { return filepath.Join(e.Sockets, "visit.sock") }

// Visit connects to the desktop's owner. The connection ends with the desktop.
// ctx bounds only the connecting.
func (e Entry) Visit(ctx context.Context, purpose Purpose) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", e.VisitSocket())
	if err == nil {
		defer context.AfterFunc(ctx, func() { conn.Close() })()
		if _, err = fmt.Fprintln(conn, purpose); err == nil {
			_, err = conn.Read(make([]byte, 1))
		}
		if err == nil {
			return conn, nil
		}
		conn.Close()
	}
	return nil, fault.New(fault.Unavailable, "run saccade desktop list", "the desktop %s has ended: %w", e.Name, err)
}

// TakenOver reports whether a person works the desktop through a viewer.
func (e Entry) TakenOver(ctx context.Context) bool {
	conn, err := e.Visit(ctx, WhoWorks)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// Stop ends the desktop, and returns when its programs and its folder are gone.
func (e Entry) Stop(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	conn, err := e.Visit(ctx, Stop)
	if err != nil {
		return err
	}
	defer conn.Close()
	for ctx.Err() == nil {
		if _, err := os.Stat(filepath.Dir(e.Sockets)); err != nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return fault.New(fault.Timeout, fmt.Sprintf("run: kill %d", e.PID), "the desktop %s has not ended yet", e.Name)
}
