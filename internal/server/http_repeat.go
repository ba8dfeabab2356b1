package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/fault"
)

const (
	idempotencyHeader = "Idempotency-Key"
	// postHeader carries a post's id through the SDK to the tool's handler.
	postHeader = "Saccade-Post"

	// lostFor is how long an identical call is taken for the repeat of one whose reply was lost.
	lostFor = time.Minute
	// A key's last maxAttempts acting calls are remembered, each for rememberFor after it ends.
	maxAttempts = 256
	rememberFor = 10 * time.Minute

	repeatNote = "repeated: this is the reply to the same call made earlier, and nothing was done again"
)

// repeats keeps a call that one key's client sends again, for want of a reply,
// from acting twice. docs/http.md has the rules.
type repeats struct {
	counted func()
	// posts holds those that are open, by their id.
	posts sync.Map

	mu       sync.Mutex
	attempts []*attempt
}

// A post is one HTTP request that calls a tool.
type post struct {
	session, requestID, idempotencyKey string
	// request ends when the client hangs up.
	request context.Context
	writer  *timedWriter
	// over is closed when no more will be written, and sent is then final.
	over chan struct{}
	sent bool
}

// An attempt is one call that could act.
type attempt struct {
	*post
	call [sha256.Size]byte
	// done is closed once out, cancelled and ended are set.
	done      chan struct{}
	out       Output
	cancelled bool
	ended     time.Time
	// settled means that the client has since had this reply, or moved on.
	settled bool
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// lost reports whether a finished attempt's client is still owed its reply.
func (a *attempt) lost() bool {
	return (!a.sent || a.cancelled) && !a.settled && time.Since(a.ended) < lostFor
}

func (a *attempt) finished() bool { return isClosed(a.done) && isClosed(a.over) }

// await reports whether the attempt finished before ctx did.
func (a *attempt) await(ctx context.Context) bool {
	for _, c := range []chan struct{}{a.done, a.over} {
		select {
		case <-c:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// sameRequest rests on the rule that a session uses an id once. Without a session, ids recur.
func (p *post) sameRequest(other *post) bool {
	return p.session != "" && p.session == other.session && p.requestID == other.requestID
}

// serve passes a request on, and keeps track of it if it calls a tool.
func (r *repeats) serve(w *timedWriter, request *http.Request, m message, session string, next http.Handler) {
	request.Header.Del(postHeader)
	if m.Method != "tools/call" {
		next.ServeHTTP(w, request)
		return
	}
	p := &post{
		session: session, requestID: string(m.ID), idempotencyKey: request.Header.Get(idempotencyHeader),
		request: request.Context(), writer: w, over: make(chan struct{}),
	}
	id := rand.Text()
	request.Header.Set(postHeader, id)
	r.posts.Store(id, p)
	defer func() {
		r.posts.Delete(id)
		p.sent = w.sent.Load()
		close(p.over)
	}()
	// The SDK refuses an id that it is still working on, and frees it just after the call.
	const freeing = 50 * time.Millisecond
	r.mu.Lock()
	earlier := slices.Clone(r.attempts)
	r.mu.Unlock()
	for _, a := range earlier {
		if a.sameRequest(p) && a.await(p.request) {
			time.Sleep(freeing - time.Since(a.ended))
		}
	}
	next.ServeHTTP(w, request)
}

// callOnce is Call for a request that came through MCP.
func (s *Server) callOnce(ctx context.Context, extra *mcp.RequestExtra, request Request) Output {
	now := s.current()
	t := findTool(now.offered, request.Tool)
	if s.tenant == nil || extra == nil || extra.Header.Get(postHeader) == "" || t == nil || t.whileStopped || t.riskOfCall(request.Arguments) == Reads && !switchesDesktop(request) {
		return s.Call(ctx, request)
	}
	open, ok := s.tenant.repeats.posts.Load(extra.Header.Get(postHeader))
	if !ok {
		return now.render(failureReply(fault.New(fault.Timeout, "call again", "the client left before the call began")))
	}
	a := &attempt{post: open.(*post), call: fingerprint(request), done: make(chan struct{})}
	if ask := request.Person.Ask; ask != nil {
		// The question travels on this post, so it cannot outlast it.
		request.Person.Ask = func(ctx context.Context, question string) (bool, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(a.request, cancel)()
			return ask(ctx, question)
		}
	}

	var out Output
	defer func() {
		a.out, a.cancelled, a.ended = out, ctx.Err() != nil, time.Now()
		a.out.Images = nil // large, and soon out of date
		a.writer.sent.Store(false)
		close(a.done)
	}()
	switch first, err := s.tenant.repeats.begin(ctx, a); {
	case err != nil:
		out = now.render(failureReply(fault.From(err)))
	case first != nil:
		s.tenant.repeats.counted()
		out = first.out.asRepeat()
	default:
		out = s.Call(ctx, request)
	}
	return out
}

// switchesDesktop reports whether the same call, made after this one, goes elsewhere and so is a new one.
func switchesDesktop(request Request) bool {
	var in desktopIn
	return request.Tool == "desktop" && json.Unmarshal(request.Arguments, &in) == nil && in.Action == "use"
}

// begin records an attempt, and returns the earlier one that it repeats, if that acted.
func (r *repeats) begin(ctx context.Context, a *attempt) (first *attempt, err error) {
	r.mu.Lock()
	r.attempts = slices.DeleteFunc(r.attempts, func(old *attempt) bool { return old.finished() && time.Since(old.ended) > rememberFor })
	if len(r.attempts) >= maxAttempts {
		if i := slices.IndexFunc(r.attempts, (*attempt).finished); i >= 0 {
			r.attempts = slices.Delete(r.attempts, i, i+1)
		}
	}
	earlier := slices.Clone(r.attempts)
	r.attempts = append(r.attempts, a)
	r.mu.Unlock()

	// Whether its reply arrives is known only when a call is over.
	sameKey := func(old *attempt) bool { return a.idempotencyKey != "" && old.idempotencyKey == a.idempotencyKey }
	for _, old := range earlier {
		if (old.call == a.call || sameKey(old)) && !old.await(ctx) {
			return nil, ctx.Err()
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	again := false
	for _, old := range earlier {
		switch {
		case old.call != a.call:
			if sameKey(old) && old.out.Acted {
				return nil, fault.New(fault.InvalidArgument, "send a new one with each call", "this %s was used for another call", idempotencyHeader)
			}
		case sameKey(old) || a.idempotencyKey == "" && (old.sameRequest(a.post) || old.lost()):
			if again, old.settled = true, true; old.out.Acted {
				return old, nil
			}
		}
	}
	for _, old := range earlier {
		old.settled = old.settled || !again && old.session == a.session && old.finished()
	}
	return nil, nil
}

// fingerprint is the same for the same arguments in any order.
func fingerprint(request Request) [sha256.Size]byte {
	return sha256.Sum256(marshal([]any{request.Tool, plainly(request.Arguments)}))
}

func (o Output) asRepeat() Output {
	switch {
	case o.repeated:
	case o.JSON == nil:
		o.Text += "\n" + repeatNote
	case o.Text == "{}":
		o.Text = `{"repeated":true}`
	default:
		o.Text = o.Text[:len(o.Text)-1] + `,"repeated":true}`
	}
	if o.repeated = true; o.JSON != nil {
		o.JSON = json.RawMessage(o.Text)
	}
	return o
}

// mayHaveActed reports whether running the job again could repeat an effect.
func (j *job) mayHaveActed(r reply) bool {
	return j.ran && j.risk > Reads && (r.failure == nil || r.failure.InputSent || j.risk == Destructive)
}
