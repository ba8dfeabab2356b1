// Package server offers an Engine as MCP tools.
//
// Each tool is declared once, in a tools_*.go file. Every call, from MCP or
// from the command line, goes through [Server.Call].
package server

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade"
	"saccade/internal/guard"
	"saccade/internal/system"
)

// An Opener makes the Engine, when a call first needs it.
type Opener func(ctx context.Context, s saccade.Settings) (*saccade.Engine, error)

// A Caller says who a Server works for.
type Caller struct {
	// Transport is "stdio", "http" or "cli".
	Transport string
	// Key names the API key of an HTTP client.
	Key string
	// Role is that of the key, and empty for a local client.
	Role string
}

func (c Caller) String() string {
	if c.Key != "" {
		return "key " + c.Key
	}
	return c.Transport
}

// Options are what a Server is made of.
type Options struct {
	Settings saccade.Settings
	// Reload reads the settings afresh. It may be nil.
	Reload func() (saccade.Settings, error)
	Caller Caller
	Open   Opener
	// Keep starts a daemon for the desktop that the settings name. Without it kept desktops are out of reach.
	Keep func(ctx context.Context, s saccade.Settings) error
	// View opens a viewer on the host. It may be nil.
	View Viewing
	Log  *slog.Logger
}

// A Server runs tools for one client. It is safe for concurrent use.
type Server struct {
	// rules are those in force when the call began; see current.
	*rules
	*lasting
	// desktop is the one that was in use when the call began.
	desktop *desktop
	// limit is the most characters in a result.
	limit int
}

// rules holds all that follows from the settings. It is replaced, never changed.
type rules struct {
	settings     saccade.Settings
	all, offered []*tool
	policy       *guard.Policy
	redactor     *guard.Redactor
	rates        guard.Rates
	macros       shelf
	host         *system.Host
}

// lasting holds what outlives a change of the rules.
type lasting struct {
	caller   Caller
	reload   func() (saccade.Settings, error)
	desktops *desktops
	log      *slog.Logger
	told     told
	// shared belongs to the Server that New made, which owns it.
	*shared
	owner bool
	// life ends on Close.
	life context.Context
	end  context.CancelFunc

	memory *memory

	latest     atomic.Pointer[rules]
	refreshing sync.Mutex
	// protocol is made on first use; see mcp.go.
	protocol *mcp.Server
	// tenant is nil except over HTTP.
	tenant *tenant
}

// New checks the settings and starts no desktop.
func New(o Options) (*Server, error) {
	guard.ReserveState(o.Settings.State.Path())
	shared, err := share(o)
	if err != nil {
		return nil, err
	}
	s, err := newServer(o, shared)
	if err != nil {
		return nil, errors.Join(err, shared.close())
	}
	s.owner = true
	return s, nil
}

// For returns a server for another client, with a desktop and rate limits of
// its own and the same witnesses. Close it before s.
func (s *Server) For(o Options) (*Server, error) { return newServer(o, s.shared) }

func newServer(o Options, shared *shared) (*Server, error) {
	s := &Server{limit: maxResult, lasting: &lasting{caller: o.Caller, reload: o.Reload, log: o.Log, shared: shared}}
	s.life, s.end = context.WithCancel(context.Background())
	if err := s.refresh(o.Settings); err != nil {
		return nil, err
	}
	s.rules = s.latest.Load()
	var err error
	if s.desktops, err = newDesktops(o, func() saccade.Settings { return s.latest.Load().settings }); err != nil {
		return nil, err
	}
	s.desktop, s.memory = s.desktops.inUse(), newMemory(s.desktops.client)
	return s, nil
}

// refresh makes the rules and the tool list anew, for later calls. An open
// desktop keeps the settings that it was opened with.
func (s *Server) refresh(settings saccade.Settings) (err error) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	if settings, err = s.caller.narrowed(settings); err != nil {
		return err
	}
	was, r := s.latest.Load(), &rules{settings: settings, all: catalogue(), rates: guard.NewRates(settings.Policy)}
	r.shelve(s.caller, s.log)
	if err := r.offer(s.caller); err != nil {
		return err
	}
	if r.policy, err = guard.NewPolicy(settings); err != nil {
		return err
	}
	if r.redactor, err = guard.NewRedactor(settings); err != nil {
		return err
	}
	r.host = hostFor(r)
	if was != nil {
		r.redactor.Inherit(was.redactor)
		r.rates = was.rates.KeptFor(settings.Policy)
		s.announce(was.offered, r.offered)
	}
	s.latest.Store(r)
	return nil
}

// current returns the server under its latest rules and on the desktop in use, which one call keeps throughout.
func (s *Server) current() *Server { return s.on(s.desktops.inUse()) }

// WithoutLimit returns the same server for a reader that takes results of any length.
func (s *Server) WithoutLimit() *Server {
	unlimited := *s
	unlimited.limit = math.MaxInt
	return &unlimited
}

// Close ends the calls under way, and its private desktops.
func (s *Server) Close() error {
	s.end()
	err := s.desktops.close()
	if s.owner {
		err = errors.Join(err, s.close())
	}
	return err
}
