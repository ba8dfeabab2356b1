package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/fault"
	"saccade/internal/guard"
)

const (
	sessionHeader = "Mcp-Session-Id"
	versionHeader = "Mcp-Protocol-Version"

	// maxSessions and maxOpenRequests are for each key.
	maxSessions, maxOpenRequests = 256, 512
	sessionTimeout               = 24 * time.Hour
	// smallBody is the most bytes that are read of a request over the rate limit, to see if it is urgent.
	smallBody = 16 << 10
)

// An identity is what a tenant lasts for. A key that is given another name or role starts afresh.
type identity struct{ name, role, digest string }

func identityOf(k guard.Key) identity { return identity{k.Name, k.Role, k.SHA256} }

// A tenant is all that belongs to one key. Its sessions are unknown to any other.
type tenant struct {
	server   *Server
	desktops *desktopShare
	repeats  *repeats
	// stateful serves the protocol versions that have sessions, and stateless the rest.
	stateful, stateless http.Handler
	rates               *buckets
	requests            chan struct{}
	// life ends after the calls, and with it every stream.
	life context.Context
	end  context.CancelFunc

	sessions sessions
}

func (s *site) serverFor(who identity, open Opener) (*Server, error) {
	o := s.options
	o.Caller, o.Open = Caller{Transport: "http", Key: who.name, Role: cmp.Or(who.role, guard.DefaultRole)}, open
	return s.root.For(o)
}

// tenantOf returns the key's tenant, which it makes on the first request.
func (s *site) tenantOf(key guard.Key) (_ *tenant, err error) {
	who := identityOf(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tenants == nil {
		return nil, fault.New(fault.Unavailable, "try again later", "the server is shutting down")
	}
	if t := s.tenants[who]; t != nil {
		return t, nil
	}
	t := &tenant{
		desktops: &desktopShare{pool: s.desktops, start: s.options.Open}, rates: newBuckets(s.http.RequestsPerSecond),
		requests: make(chan struct{}, maxOpenRequests),
	}
	if t.server, err = s.serverFor(who, t.desktops.open); err != nil {
		return nil, err
	}
	t.life, t.end = context.WithCancel(context.Background())
	t.server.tenant, t.repeats = t, &repeats{counted: s.metrics.repeats.Inc}
	speaker := t.server.speaker()
	speaker.AddReceivingMiddleware(t.noteUse)
	handler := func(o mcp.StreamableHTTPOptions) http.Handler {
		o.DisableLocalhostProtection, o.MaxRequestBodyBytes = true, -1 // both are seen to before
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return speaker }, &o)
	}
	t.stateful = handler(mcp.StreamableHTTPOptions{SessionTimeout: sessionTimeout})
	t.stateless = handler(mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	s.tenants[who] = t
	return t, nil
}

// A message is as much of a JSON-RPC message as routing needs.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		Name string `json:"name"`
	} `json:"params"`
}

// urgent reports whether it halts something or is a person's answer.
func (m message) urgent() bool {
	return m.Method == "" && m.ID != nil || m.Method == "notifications/cancelled" || m.Method == "tools/call" && m.Params.Name == "stop"
}

func (s *site) serveMCP(w http.ResponseWriter, r *http.Request, key guard.Key) *refusal {
	t, err := s.tenantOf(key)
	if fault.Is(err, fault.Unavailable) {
		return &refusal{http.StatusServiceUnavailable, err}
	} else if err != nil {
		return &refusal{http.StatusForbidden, err}
	}
	m, no := t.admit(w, r, int64(s.http.MaxBodyBytes))
	if no != nil {
		return no
	}
	if !m.urgent() {
		select {
		case t.requests <- struct{}{}:
			defer func() { <-t.requests }()
		default:
			return tooMany("this key has %d requests open", maxOpenRequests)
		}
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(t.life, cancel)()
	r = r.WithContext(ctx)

	next, session := t.stateless, ""
	if r.Header.Get(versionHeader) < roundTripProtocol && (r.Header.Get(sessionHeader) != "" || m.Method == "initialize") {
		next, session = t.stateful, r.Header.Get(sessionHeader)
	}
	if r.Method == http.MethodDelete {
		t.sessions.cancelCalls(session)
	}
	t.repeats.serve(w.(*timedWriter), r, m, session, next)
	return nil
}

// admit applies the limits of rate and size. It leaves the body to be read again.
func (t *tenant) admit(w http.ResponseWriter, r *http.Request, maxBody int64) (m message, _ *refusal) {
	inRate := t.rates.allow("", 1)
	if !inRate {
		maxBody = min(maxBody, smallBody)
	}
	var body []byte
	var err error = &http.MaxBytesError{}
	if r.ContentLength <= maxBody {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	// The SDK says what is wrong with a body that is neither.
	var batch []struct{}
	if json.Unmarshal(body, &m) != nil {
		_ = json.Unmarshal(body, &batch)
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	// What is urgent has an allowance of its own.
	case !inRate && (!m.urgent() || !t.rates.allow("urgent", 1)), len(batch) > 1 && !t.rates.allow("", len(batch)-1):
		return m, tooMany("http.requests_per_second allows %d", t.rates.perSecond)
	case tooLarge:
		return m, &refusal{http.StatusRequestEntityTooLarge, fault.New(fault.InvalidArgument, "send less, or ask the operator to raise http.max_body_bytes", "the request is over %d bytes", maxBody)}
	case err != nil:
		return m, &refusal{http.StatusBadRequest, fault.New(fault.InvalidArgument, "send it again", "the request did not arrive whole: %w", err)}
	}
	return m, nil
}

// noteUse keeps the desktops from idling during a call, and the sessions within their limit.
func (t *tenant) noteUse(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if session, ok := request.GetSession().(*mcp.ServerSession); ok && session.ID() != "" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(t.sessions.touch(session), cancel)()
		}
		if method == "tools/call" {
			defer t.desktops.use()()
		}
		return next(ctx, method, request)
	}
}

func (t *tenant) close() error {
	err := t.server.Close()
	defer t.end()
	for session := range t.server.speaker().Sessions() {
		_ = session.Close() // its client may have gone
	}
	return err
}
