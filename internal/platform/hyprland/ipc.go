//go:build linux

package hyprland

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"path/filepath"
	"slices"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/session"
	"saccade/observe"
)

// queries holds the requests that change nothing. The last is the Phantomat plug-in's.
var queries = []string{
	"activewindow", "activeworkspace", "animations", "binds", "clients", "configerrors", "cursorpos", "decorations",
	"descriptions", "devices", "getoption", "getprop", "globalshortcuts", "layers", "locked", "monitors", "status",
	"submap", "version", "workspacerules", "workspaces", "spatialoverview",
}

// A Client talks to one Hyprland. It is safe for concurrent use.
type Client struct {
	socket ipc.Socket
	lua    bool
}

// Socket returns the control socket that the session names, if any.
func Socket(s session.Session) ipc.Socket {
	socket := ipc.Socket{Compositor: "Hyprland"}
	if instance := s.Getenv("HYPRLAND_INSTANCE_SIGNATURE"); instance != "" {
		socket.Path = filepath.Join(s.Getenv("XDG_RUNTIME_DIR"), "hypr", instance, ".socket.sock")
	}
	return socket
}

// Connect checks that the session's Hyprland answers. It holds no connection.
func Connect(ctx context.Context, s session.Session) (*Client, error) {
	c := &Client{socket: Socket(s)}
	reply, err := c.exchange(ctx, "j/status")
	var status struct{ ConfigProvider string }
	// A version from before Lua does not know the request.
	c.lua = json.Unmarshal([]byte(reply), &status) == nil && status.ConfigProvider == "lua"
	return c, err
}

func (c *Client) exchange(ctx context.Context, request string) (string, error) {
	var reply []byte
	err := c.socket.Talk(ctx, func(conn *net.UnixConn) (err error) {
		if _, err = io.WriteString(conn, request); err != nil {
			return err
		}
		// Hyprland hangs on a request that just fills its buffer, unless the stream ends.
		if err = conn.CloseWrite(); err == nil {
			reply, err = io.ReadAll(io.LimitReader(conn, ipc.MaxReply))
		}
		return err
	})
	return strings.TrimSpace(string(reply)), err
}

// ask has the queries answered at one moment. It returns the decoder, for any answers beyond those stored.
func (c *Client) ask(ctx context.Context, names []string, answers ...any) (*json.Decoder, error) {
	reply, err := c.exchange(ctx, "[[BATCH]]j/"+strings.Join(names, ";j/"))
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(reply))
	for i, answer := range answers {
		if err := decoder.Decode(answer); err != nil {
			return nil, fault.New(fault.Unavailable, "use Hyprland 0.42 or later, or set backends.windows to toplevel",
				"Hyprland's answer to %s is not understood: %w", names[i], err)
		}
	}
	return decoder, nil
}

// Request implements act.Compositor, in the words of hyprctl.
func (c *Client) Request(ctx context.Context, kind act.RequestKind, text string) (string, error) {
	switch name, _, _ := strings.Cut(text, " "); {
	case kind == act.Query && !slices.Contains(queries, name):
		return "", fault.New(fault.InvalidArgument, "use one of "+strings.Join(queries, ", "), "Hyprland has no query %.60q", name)
	case kind == act.Query:
		return c.exchange(ctx, "j/"+text)
	case kind == act.Lua && !c.lua:
		return "", fault.New(fault.Unavailable, "use dispatch, as in workspace 2", "Hyprland is not configured in Lua")
	case kind == act.Lua:
		return c.command(ctx, "eval "+text)
	}
	return c.command(ctx, "dispatch "+text)
}

func (c *Client) command(ctx context.Context, request string) (string, error) {
	reply, err := c.exchange(ctx, request)
	if err == nil && reply != "ok" {
		hint := "write a dispatcher and its argument, as in workspace 2"
		if c.lua {
			hint = "write Lua; a dispatcher is such as hl.dsp.focus({workspace = 2})"
		}
		return "", fault.New(fault.InvalidArgument, hint, "Hyprland refused the request: %.500q", reply)
	}
	return reply, err
}

// Cursor implements observe.CursorSource.
func (c *Client) Cursor(ctx context.Context) (at observe.Point, known bool, err error) {
	var position struct{ X, Y int }
	_, err = c.ask(ctx, []string{"cursorpos"}, &position)
	return observe.Point{X: position.X, Y: position.Y}, err == nil, err
}
