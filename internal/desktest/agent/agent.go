// Package agent drives a saccade server through MCP, as an agent's client
// would. Tests, the demo and the benchmarks use it.
package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade"
	"saccade/observe"
	"saccade/verify"
)

// Args holds a tool's arguments.
type Args = map[string]any

// A Client is connected to a server process of its own.
type Client struct {
	Session *mcp.ClientSession
	Command *exec.Cmd
}

// Connect starts the server and shakes hands with it.
func Connect(ctx context.Context, server *exec.Cmd, options *mcp.ClientOptions) (*Client, error) {
	return connect(ctx, server, options, "")
}

// connect speaks that version of the protocol, or the latest.
func connect(ctx context.Context, server *exec.Cmd, options *mcp.ClientOptions, protocol string) (*Client, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1"}, options)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	return &Client{Session: session, Command: server}, err
}

// Close closes the server's input, and waits for it to end.
func (c *Client) Close() error { return c.Session.Close() }

// A Reply is a tool's result. The typed fields are filled under --results json.
type Reply struct {
	Text   string              `json:"-"`
	Images []*mcp.ImageContent `json:"-"`
	Failed bool                `json:"-"`
	// Structured tells whether structuredContent was present.
	Structured bool `json:"-"`

	verify.Result
	ID        string                `json:"id"`
	Screen    observe.Screen        `json:"screen"`
	Windows   []observe.Window      `json:"windows"`
	Cursor    *observe.Point        `json:"cursor"`
	Elements  []observe.Element     `json:"elements"`
	Matches   []observe.Element     `json:"matches"`
	Degraded  []observe.Degradation `json:"degraded"`
	Truncated bool                  `json:"truncated"`
	Error     *saccade.Error        `json:"error"`
}

// Call runs a tool. An error is a failure of the protocol, not of the tool.
func (c *Client) Call(ctx context.Context, tool string, args Args) (Reply, error) {
	result, err := c.Session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return Reply{}, fmt.Errorf("%s: %w", tool, err)
	}
	reply := Reply{Failed: result.IsError, Structured: result.StructuredContent != nil}
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			reply.Text += content.Text
		case *mcp.ImageContent:
			reply.Images = append(reply.Images, content)
		}
	}
	if reply.Structured {
		err = reply.Decode(&reply)
	}
	return reply, err
}

// Decode reads the JSON form into v.
func (r Reply) Decode(v any) error { return json.Unmarshal([]byte(r.Text), v) }

// Outcome returns the verdict or the error code, in either form.
func (r Reply) Outcome() string {
	switch {
	case r.Error != nil:
		return string(r.Error.Code)
	case r.Structured:
		return string(r.Verdict)
	}
	outcome, _, _ := strings.Cut(r.Text, ":")
	return outcome
}

// Named returns the observed elements with that name.
func (r Reply) Named(name string) (found []observe.Element) {
	for _, e := range r.Elements {
		if e.Name == name {
			found = append(found, e)
		}
	}
	return found
}
