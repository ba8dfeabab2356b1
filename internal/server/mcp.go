package server

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade"
)

//go:embed instructions.txt
var instructions string

// progressEvery is how often a long call tells the client that it is alive.
const progressEvery = time.Second

// speaker returns the server's MCP side, which any number of sessions can share.
func (s *Server) speaker() *mcp.Server {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	if s.protocol == nil {
		s.protocol = mcp.NewServer(
			&mcp.Implementation{Name: "saccade", Version: saccade.Version()},
			&mcp.ServerOptions{Instructions: instructions},
		)
		s.protocol.AddReceivingMiddleware(onlyTools, s.listFreshMacros, s.witnessUnoffered)
		s.announce(nil, s.latest.Load().offered)
	}
	return s.protocol
}

// onlyTools refuses the features that are not declared, for which the SDK would answer with empty lists.
func onlyTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if strings.HasPrefix(method, "prompts/") || strings.HasPrefix(method, "resources/") {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "saccade has only tools"}
		}
		return next(ctx, method, request)
	}
}

// witnessUnoffered tells the witnesses of a call that the protocol refuses itself, as its tool is not listed.
func (s *Server) witnessUnoffered(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		asked, isCall := request.(*mcp.CallToolRequest)
		if err == nil || !isCall || asked.Params == nil {
			return result, err
		}
		if now := s.current(); findTool(now.offered, asked.Params.Name) == nil {
			now.calls.RLock()
			defer now.calls.RUnlock()
			c := &call{server: now, job: newJob(asked.Params.Name, asked.Params.Arguments, nil)}
			c.tellAfter(ctx, c.job, nil, c.admit(ctx, c.job))
		}
		return result, err
	}
}

// announce tells MCP of a change to the tool list. The caller holds refreshing.
func (s *Server) announce(was, now []*tool) {
	if s.protocol == nil {
		return
	}
	for _, t := range was {
		if findTool(now, t.name) == nil {
			s.protocol.RemoveTools(t.name)
		}
	}
	for _, t := range now {
		if old := findTool(was, t.name); old == nil || !bytes.Equal(marshal(old.wire()), marshal(t.wire())) {
			s.protocol.AddTool(t.wire(), s.handle)
		}
	}
}

// Serve speaks MCP on the transport until the client leaves or ctx ends.
func (s *Server) Serve(ctx context.Context, transport mcp.Transport) error {
	session, err := s.speaker().Connect(ctx, transport, nil)
	if err != nil {
		return err
	}
	// The session waits for its handlers, which end when the desktop is closed.
	defer context.AfterFunc(ctx, func() {
		_ = s.Close() // the caller's own Close reports its error
		_ = session.Close()
	})()
	if err := session.Wait(); ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (t *tool) wire() *mcp.Tool {
	_, risk := t.risks()
	hints := &mcp.ToolAnnotations{ReadOnlyHint: risk == Reads}
	if risk > Reads {
		hints.DestructiveHint = new(risk == Destructive)
	}
	return &mcp.Tool{Name: t.name, Description: t.doc, InputSchema: t.schema, Annotations: hints}
}

func (s *Server) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if state := request.Params.RequestState; state != "" && ticketIn(state) == "" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "requestState is not as this server gave it; call again without it"}
	}
	if token := request.Params.GetProgressToken(); token != nil {
		ticking, stop := context.WithCancel(ctx)
		defer stop()
		go reportProgress(ticking, request.Session, token)
	}
	// A call that needs no desktop, or waits for a person, ends with the server too.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	out := s.callOnce(ctx, request.Extra, Request{Tool: request.Params.Name, Arguments: request.Params.Arguments, Person: personOf(request)})
	if out.Question != nil {
		return asking(*out.Question), nil
	}
	result := &mcp.CallToolResult{IsError: out.Failed, Content: []mcp.Content{&mcp.TextContent{Text: out.Text}}}
	if out.JSON != nil {
		result.StructuredContent = out.JSON
	}
	for _, image := range out.Images {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: image.MediaType, Data: image.Data})
	}
	return result, nil
}

func reportProgress(ctx context.Context, session *mcp.ServerSession, token any) {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for ticks := 1.0; ; ticks++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			// A client that has left is noticed by the session.
			_ = session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: ticks, Message: "still working"})
		}
	}
}
