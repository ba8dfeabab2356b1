// Package server offers an Engine as MCP tools.
//
// Each tool is declared once, in a tools_*.go file. Every call, from MCP or
// from the command line, goes through [Server.Call].
package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"math"
	"runtime/debug"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
)

// maxArguments is the most bytes of arguments in one call.
const maxArguments = 48 << 20

// An Opener makes the Engine, when a call first needs it.
type Opener func(ctx context.Context) (*saccade.Engine, error)

// A Server runs tools for one client. It is safe for concurrent use.
type Server struct {
	settings saccade.Settings
	all      []*tool
	offered  []*tool
	desktop  *desktop
	log      *slog.Logger
	// limit is the most characters in a result.
	limit int
}

// New checks the tool filters and starts nothing.
func New(s saccade.Settings, open Opener, log *slog.Logger) (*Server, error) {
	all := catalogue()
	tools, err := offered(all, s.Server)
	if err != nil {
		return nil, err
	}
	return &Server{settings: s, all: all, offered: tools, desktop: newDesktop(open), log: log, limit: maxResult}, nil
}

// WithoutLimit returns the same server for a reader that takes results of any length.
func (s *Server) WithoutLimit() *Server {
	unlimited := *s
	unlimited.limit = math.MaxInt
	return &unlimited
}

// Close ends the calls under way, and a private desktop.
func (s *Server) Close() error { return s.desktop.close() }

// A call is what a tool's handler works with.
type call struct {
	server *Server
	engine *saccade.Engine
	*saccade.Client
}

// Call runs one tool. Whatever goes wrong comes back as an Output.
func (s *Server) Call(ctx context.Context, name string, arguments json.RawMessage) (out Output) {
	began := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("tool panicked", "tool", name, "cause", cause, "stack", string(debug.Stack()))
			bug := fault.New(fault.Unavailable, "observe before going on, and report this as a bug", "%s failed inside saccade: %v", name, cause)
			bug.InputSent = true // for all that is known
			out = s.render(failureReply(bug))
		}
		// Arguments and results stay out of the log: they may hold a password.
		s.log.Debug("call", "tool", name, "failed", out.Failed, "took", time.Since(began))
	}()
	r, err := s.dispatch(ctx, name, arguments)
	if err != nil {
		r = failureReply(fault.From(err))
	}
	return s.render(r)
}

func (s *Server) dispatch(ctx context.Context, name string, arguments json.RawMessage) (reply, error) {
	t, in, err := s.admit(name, arguments)
	if err != nil {
		return reply{}, err
	}
	picture, err := s.wantsPicture(arguments)
	if err != nil {
		return reply{}, err
	}
	engine, err := s.desktop.engine(ctx)
	if err != nil {
		return reply{}, err
	}
	c := &call{server: s, engine: engine, Client: engine.Client}
	r, err := t.run(ctx, c, in)
	if err != nil {
		r = failureReply(fault.From(s.desktop.explain(engine, err)))
	}
	if picture {
		r = c.withPicture(ctx, r)
	}
	return r, nil
}

// admit applies the filters to a call, or to one step of a batch, and decodes its arguments.
func (s *Server) admit(name string, arguments json.RawMessage) (*tool, any, error) {
	t := findTool(s.offered, name)
	switch {
	case t == nil && findTool(s.all, name) != nil:
		return nil, nil, fault.New(fault.Denied, "ask the user to change the tool filters", "%s is not offered by this server", name)
	case t == nil:
		return nil, nil, fault.New(fault.InvalidArgument, "use one of: "+toolNames(s.offered), "unknown tool %s", observe.Quote(clip(name, maxName)))
	case len(arguments) > maxArguments:
		return nil, nil, fault.New(fault.InvalidArgument, "send less at a time", "the arguments are over %d MiB", maxArguments>>20)
	}
	in, err := t.decode(arguments)
	if err != nil {
		return nil, nil, err
	}
	if s.settings.Server.ReadOnly && t.riskOfCall(arguments) > Reads {
		return nil, nil, fault.New(fault.Denied, "ask the user to start saccade without --readonly", "this server is read-only")
	}
	return t, in, nil
}
