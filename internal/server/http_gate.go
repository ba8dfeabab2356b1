package server

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
	"saccade/observe"
)

// guarded lets through requests that name this server, come from no foreign page, and have a good key.
func (s *site) guarded(next func(http.ResponseWriter, *http.Request, guard.Key)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, err := http.StatusForbidden, cmp.Or(s.checkHost(r), s.checkOrigin(w.Header(), r))
		if err == nil && r.Method == http.MethodOptions {
			allowPreflight(w, r)
			return
		}
		if err == nil {
			var key guard.Key
			if key, err = s.authenticate(r); err == nil {
				next(w, r, key)
				return
			}
			status = http.StatusUnauthorized
			w.Header().Set("WWW-Authenticate", `Bearer realm="saccade"`)
		}
		// Only failures are counted, so a flood through a proxy locks out no one who has a key.
		if address, _, _ := net.SplitHostPort(r.RemoteAddr); !s.strangers.allow(address, 1) {
			refuseRate(w, "too many refused requests from this address")
			return
		}
		s.options.Log.Info("request refused", "from", r.RemoteAddr, "why", fault.From(err).Message)
		refuse(w, status, err)
	})
}

func (s *site) authenticate(r *http.Request) (guard.Key, error) {
	text := r.Header.Get("X-API-Key")
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); text == "" && strings.EqualFold(scheme, "Bearer") {
		text = strings.TrimSpace(token)
	}
	if text == "" {
		return guard.Key{}, fault.New(fault.Denied, "send it as X-API-Key, or as a bearer token", "an API key is needed")
	}
	switch key, ok := s.keys.Find(text); {
	case !ok:
		return key, fault.New(fault.Denied, "ask the operator for another", "the API key is unknown or revoked")
	case key.Expired():
		return key, fault.New(fault.Denied, "ask the operator for another", "the API key expired at %s", key.Expires.Format(time.RFC3339))
	default:
		return key, nil
	}
}

func hostName(hostAndPort string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: hostAndPort}).Hostname(), "."))
}

// checkHost defeats DNS rebinding, which needs a name of the attacker's own.
func (s *site) checkHost(r *http.Request) error {
	name := hostName(r.Host)
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" || name != "" && name == hostName(s.http.Bind) ||
		slices.ContainsFunc(s.http.AllowedHosts, func(allowed string) bool { return allowed == "*" || hostName(allowed) == name }) {
		return nil
	}
	return fault.New(fault.Denied, "ask the operator to add it to http.allowed_hosts", "this server is not called %s", quote(name, maxName))
}

// checkOrigin refuses a page of another site, and lets one that is listed read the reply.
func (s *site) checkOrigin(reply http.Header, r *http.Request) error {
	origin := r.Header.Get("Origin")
	reply.Add("Vary", "Origin")
	switch {
	case origin == "" || origin == "http://"+r.Host || origin == "https://"+r.Host:
	case slices.ContainsFunc(s.http.AllowedOrigins, func(allowed string) bool { return strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin) }):
		reply.Set("Access-Control-Allow-Origin", origin)
		reply.Set("Access-Control-Expose-Headers", sessionHeader+", Retry-After")
	default:
		return fault.New(fault.Denied, "ask the operator to add it to http.allowed_origins", "pages of %s may not call this server", quote(origin, maxName))
	}
	return nil
}

func allowPreflight(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	w.WriteHeader(http.StatusNoContent)
}

func checkOriginsAndHosts(h settings.HTTP) error {
	for _, origin := range h.AllowedOrigins {
		if u, err := url.Parse(origin); err != nil || u.Scheme == "" || u.Host == "" || len(u.Path) > 1 || strings.Contains(origin, "*") {
			return fault.New(fault.InvalidArgument, "write it as https://app.example.com", "http.allowed_origins cannot hold %s", observe.Quote(origin))
		}
	}
	for _, host := range h.AllowedHosts {
		if host != "*" && strings.ContainsAny(host, "/*") {
			return fault.New(fault.InvalidArgument, "write it as desk.example.com", "http.allowed_hosts cannot hold %s", observe.Quote(host))
		}
	}
	return nil
}

func refuse(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(append(marshal(failureReply(fault.From(err)).data), '\n')) // the client has gone
}

func refuseRate(w http.ResponseWriter, why string) {
	w.Header().Set("Retry-After", "1") // no bucket takes longer to gain a token
	refuse(w, http.StatusTooManyRequests, fault.New(fault.RateLimited, "wait 1 s", "%s", why))
}

// buckets are token buckets by name.
type buckets struct {
	perSecond int
	mu        sync.Mutex
	byName    map[string]*rate.Limiter
}

func newBuckets(perSecond int) *buckets {
	return &buckets{perSecond: perSecond, byName: map[string]*rate.Limiter{}}
}

func (b *buckets) allow(name string, n int) bool {
	const maxBuckets = 10000
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byName[name] == nil {
		if len(b.byName) >= maxBuckets {
			return false
		}
		b.byName[name] = rate.NewLimiter(rate.Limit(b.perSecond), 2*b.perSecond)
	}
	return b.byName[name].AllowN(time.Now(), n)
}

func (b *buckets) forgetFull() {
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.byName, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
}

// A timedWriter gives each write a deadline, and notes how the last one went.
type timedWriter struct {
	http.ResponseWriter
	request context.Context
	status  int
	// sent means that the last write went out on a connection that was open.
	sent atomic.Bool
}

func (w *timedWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *timedWriter) Write(p []byte) (n int, err error) {
	// Asked first, as a client may hang up the moment that it has read its reply.
	open := w.request.Err() == nil
	err = w.timed(func() (err error) {
		n, err = w.ResponseWriter.Write(p)
		return err
	})
	w.sent.Store(open && err == nil)
	return n, err
}

// FlushError is what http.ResponseController calls.
func (w *timedWriter) FlushError() error {
	err := w.timed(http.NewResponseController(w.ResponseWriter).Flush)
	if err != nil {
		w.sent.Store(false)
	}
	return err
}

// timed lifts the deadline afterwards, as in HTTP/2 it would end a stream that is merely quiet.
func (w *timedWriter) timed(write func() error) error {
	control := http.NewResponseController(w.ResponseWriter)
	return errors.Join(control.SetWriteDeadline(time.Now().Add(writeTimeout)), write(), control.SetWriteDeadline(time.Time{}))
}

// finish bounds the flush that follows the handler.
func (w *timedWriter) finish() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout)) // fails if the client has gone
}
