//go:build linux

package sway

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/session"
)

const (
	magic      = "i3-ipc"
	headerSize = len(magic) + 8
	maxCommand = 64 << 10

	runCommand = 0
	getTree    = 4
	getVersion = 7
)

// queries holds the messages that change nothing, by swaymsg's names for them.
var queries = map[string]uint32{
	"get_workspaces": 1, "get_outputs": 3, "get_tree": getTree, "get_marks": 5, "get_bar_config": 6,
	"get_version": getVersion, "get_binding_modes": 8, "get_config": 9, "get_binding_state": 12,
	"get_inputs": 100, "get_seats": 101,
}

// A Client talks to one sway. It is safe for concurrent use.
type Client struct {
	socket string
	// idle holds the connection while nobody uses it, or nil if the last one broke.
	idle   chan *net.UnixConn
	closed atomic.Bool
	// resized is the latest change of size that Change made.
	resized atomic.Pointer[resizing]
}

// Socket returns the control socket that the session names, if any.
func Socket(s session.Session) ipc.Socket {
	return ipc.Socket{Compositor: "sway", Path: s.Getenv("SWAYSOCK")}
}

// Connect connects to the sway that the session's SWAYSOCK names.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	c := &Client{socket: Socket(s).Path, idle: make(chan *net.UnixConn, 1)}
	if c.socket == "" {
		return nil, fault.New(fault.Unavailable, "set SWAYSOCK, or use a private desktop", "the session has no sway socket")
	}
	c.idle <- nil
	if _, err := c.exchange(ctx, getVersion, ""); err != nil {
		return nil, err
	}
	return c, nil
}

// Close disconnects.
func (c *Client) Close() error {
	c.closed.Store(true)
	if conn := <-c.idle; conn != nil {
		conn.Close()
	}
	c.idle <- nil
	return nil
}

// Request implements act.Compositor, in the words of swaymsg.
func (c *Client) Request(ctx context.Context, kind act.RequestKind, text string) (string, error) {
	send := c.Command
	switch kind {
	case act.Lua:
		return "", fault.New(fault.Unavailable, "use dispatch", "sway runs no Lua")
	case act.Query:
		send = c.Query
	default:
	}
	reply, err := send(ctx, text)
	return string(reply), err
}

// Query returns the answer to a message that changes nothing, such as "get_outputs".
func (c *Client) Query(ctx context.Context, name string) (json.RawMessage, error) {
	kind, ok := queries[name]
	if !ok {
		return nil, fault.New(fault.InvalidArgument, "use one of "+strings.Join(slices.Sorted(maps.Keys(queries)), ", "),
			"sway has no query %.60q", name)
	}
	return c.exchange(ctx, kind, "")
}

// Command runs sway commands, which can do anything that the user can, exec
// included. If sway refuses one, the reply comes with an error.
func (c *Client) Command(ctx context.Context, command string) (json.RawMessage, error) {
	const hint = "see sway(5) for the commands"
	if strings.TrimSpace(command) == "" || len(command) > maxCommand || strings.ContainsRune(command, 0) {
		return nil, fault.New(fault.InvalidArgument, hint, "a command is text of 1 to %d bytes", maxCommand)
	}
	reply, err := c.exchange(ctx, runCommand, command)
	if err != nil {
		return nil, err
	}
	var results []struct {
		Success bool   `json:"success"`
		Error   string `json:"error"`
	}
	if err := json.Unmarshal(reply, &results); err != nil {
		return nil, unreachable(err)
	}
	for i, result := range results {
		if !result.Success {
			refusal := fault.New(fault.InvalidArgument, hint, "sway refused the command: %q", result.Error)
			refusal.InputSent = i > 0
			return reply, refusal
		}
	}
	return reply, nil
}

func (c *Client) dial(ctx context.Context) (*net.UnixConn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", c.socket)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UnixConn), nil
}

func (c *Client) exchange(ctx context.Context, kind uint32, payload string) (reply []byte, err error) {
	deadline := time.Now().Add(ipc.Patience)
	var conn *net.UnixConn
	select {
	case conn = <-c.idle:
		defer func() { c.idle <- conn }()
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		return nil, unreachable(ctx.Err())
	case c.closed.Load():
		return nil, unreachable(net.ErrClosed)
	case conn == nil:
		if conn, err = c.dial(ctx); err != nil {
			return nil, unreachable(err)
		}
	}
	used := conn
	_ = used.SetDeadline(deadline)
	stop := context.AfterFunc(ctx, func() { _ = used.SetDeadline(time.Now()) })
	reply, err = roundTrip(used, kind, payload)
	if !stop() || err != nil {
		// A late reply would be taken for the next one's.
		used.Close()
		conn = nil
	}
	if err != nil {
		failure := unreachable(err)
		if ctx.Err() != nil {
			failure = unreachable(ctx.Err())
		}
		failure.InputSent = kind == runCommand
		return nil, failure
	}
	return reply, nil
}

func roundTrip(conn net.Conn, kind uint32, payload string) ([]byte, error) {
	order := binary.NativeEndian
	request := order.AppendUint32(order.AppendUint32([]byte(magic), uint32(len(payload))), kind)
	if _, err := conn.Write(append(request, payload...)); err != nil {
		return nil, err
	}
	var header [headerSize]byte
	if _, err := io.ReadFull(conn, header[:]); err != nil {
		return nil, err
	}
	size := order.Uint32(header[len(magic):])
	if string(header[:len(magic)]) != magic || size > ipc.MaxReply {
		return nil, fmt.Errorf("a reply starts with %q", header)
	}
	reply := make([]byte, size)
	_, err := io.ReadFull(conn, reply)
	return reply, err
}

func unreachable(err error) *fault.Error { return ipc.Socket{Compositor: "sway"}.Unreachable(err) }
