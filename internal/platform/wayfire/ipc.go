//go:build linux

package wayfire

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"regexp"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/session"
)

// Remedy says how to give Wayfire all that saccade uses.
const Remedy = "add `ipc ipc-rules wm-actions grid` to plugins under [core] in ~/.config/wayfire.ini, and log in again"

// A Client talks to one Wayfire. It is safe for concurrent use.
type Client struct{ socket ipc.Socket }

// Socket returns the control socket that the session names, if any.
func Socket(s session.Session) ipc.Socket {
	return ipc.Socket{Compositor: "Wayfire", Path: s.Getenv("WAYFIRE_SOCKET")}
}

// Connect checks that the session's Wayfire lists its windows. It holds no connection.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	c := &Client{Socket(s)}
	_, err := c.scene(ctx)
	return c, err
}

// call sends a method its arguments, and returns the answer.
func (c *Client) call(ctx context.Context, method string, data any) (reply []byte, err error) {
	request, err := json.Marshal(struct {
		Method string `json:"method"`
		Data   any    `json:"data"`
	}{method, data})
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, `write a method and a JSON object, as in window-rules/view-info {"id": 3}`, "the arguments are not JSON")
	}
	err = c.socket.Talk(ctx, func(conn *net.UnixConn) (err error) {
		size := uint32(len(request))
		if _, err = conn.Write(append(binary.NativeEndian.AppendUint32(nil, size), request...)); err != nil {
			return err
		}
		if err = binary.Read(conn, binary.NativeEndian, &size); err == nil {
			reply, err = io.ReadAll(io.LimitReader(conn, int64(min(size, ipc.MaxReply))))
		}
		return err
	})
	var refusal struct{ Error string }
	switch _ = json.Unmarshal(reply, &refusal); { // a list is no refusal
	case strings.HasPrefix(refusal.Error, "No such method"):
		return nil, fault.New(fault.Unavailable, Remedy, "Wayfire has no method %.60q", method)
	case refusal.Error != "":
		return nil, fault.New(fault.InvalidArgument, "check the method's arguments", "Wayfire refused the request: %.500q", refusal.Error)
	}
	return reply, err
}

func (c *Client) ask(ctx context.Context, method string, answer any) error {
	reply, err := c.call(ctx, method, struct{}{})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(reply, answer); err != nil {
		return fault.New(fault.Unavailable, "use Wayfire 0.9 or later", "Wayfire's answer to %s is not understood: %w", method, err)
	}
	return nil
}

// queries matches the methods that change nothing.
var queries = regexp.MustCompile(`(^|/)(list-[a-z-]+|get-[a-z-]+|[a-z]+-info|configuration)$`)

// Request implements act.Compositor. text is a method, and then any arguments as a JSON object.
func (c *Client) Request(ctx context.Context, kind act.RequestKind, text string) (string, error) {
	method, data, given := strings.Cut(text, " ")
	switch {
	case kind == act.Lua:
		return "", fault.New(fault.Unavailable, "use dispatch", "Wayfire runs no Lua")
	case kind == act.Query && !queries.MatchString(method):
		return "", fault.New(fault.InvalidArgument, "use list-methods to see them", "Wayfire has no query %.60q", method)
	case !given:
		data = "{}"
	}
	reply, err := c.call(ctx, method, json.RawMessage(data))
	return string(reply), err
}
