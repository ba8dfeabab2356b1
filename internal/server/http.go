package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
)

const (
	// DefaultBind is where HTTP is served unless the settings say otherwise.
	DefaultBind = "127.0.0.1:3010"
	// sweepEvery is how often keys, the certificate and idle desktops are looked at.
	sweepEvery = time.Second

	headerTimeout = 10 * time.Second
	// bodyTimeout bounds reading a request, and writeTimeout each write. A reply may stream for any time.
	bodyTimeout, writeTimeout = 60 * time.Second, 30 * time.Second
	keepAliveTimeout          = 2 * time.Minute
	shutdownTimeout           = 2 * time.Second
	maxHeaderBytes            = 32 << 10
)

// A site serves MCP over HTTP, with a Server for each key.
type site struct {
	// root owns the witnesses, and runs no calls.
	root     *Server
	options  Options
	http     settings.HTTP
	keys     *guard.Keyring
	desktops *desktopPool
	// strangers limits, by address, the requests that have no good key.
	strangers *buckets
	// refusals maps a status and a key's name to its *rate.Sometimes.
	refusals    sync.Map
	metrics     *httpMetrics
	certificate atomic.Pointer[tls.Certificate]

	mu sync.Mutex
	// tenants is nil once the site has closed.
	tenants map[identity]*tenant
	leaving sync.WaitGroup
}

// ListenAndServe serves Streamable HTTP until ctx ends. It calls ready with the endpoint's address.
func ListenAndServe(ctx context.Context, o Options, ready func(url string)) (err error) {
	s := &site{options: o, http: withHTTPDefaults(o.Settings.HTTP), keys: guard.NewKeyring(o.Settings), tenants: map[identity]*tenant{}}
	s.desktops, s.strangers = &desktopPool{limit: s.http.MaxDesktops}, newBuckets(s.http.RequestsPerSecond)
	if s.root, err = New(o); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.root.Close()) }()
	keys, err := s.keys.Load()
	if err := cmp.Or(err, s.check(keys), s.loadCertificate()); err != nil {
		return err
	}
	s.metrics = newHTTPMetrics(s)

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.http.Bind)
	if err != nil {
		return fault.New(fault.Unavailable, "give --bind a free address, such as "+DefaultBind, "%w", err)
	}
	web := &http.Server{
		Handler: s.routes(), ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, IdleTimeout: keepAliveTimeout, MaxHeaderBytes: maxHeaderBytes,
		// Strangers cause these, and must not fill the log.
		ErrorLog: slog.NewLogLogger(o.Log.Handler(), slog.LevelDebug),
	}
	scheme, serve := "http", web.Serve
	if s.http.TLSCert != "" {
		web.TLSConfig = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.certificate.Load(), nil }}
		scheme, serve = "https", func(l net.Listener) error { return web.ServeTLS(l, "", "") }
	} else if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		o.Log.Warn("keys and screens cross the network unencrypted; set http.tls_cert and http.tls_key, or put a TLS proxy in front")
	}
	ready(fmt.Sprintf("%s://%s/mcp", scheme, listener.Addr()))

	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() {
		s.sweep(ctx, keys)
		s.close()
		closing, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
		defer cancel()
		if web.Shutdown(closing) != nil {
			_ = web.Close() // the listener is closed already
		}
	})
	defer background.Wait()
	defer stop()
	if err := serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func withHTTPDefaults(h settings.HTTP) settings.HTTP {
	h.Bind, h.MaxBodyBytes = cmp.Or(h.Bind, DefaultBind), cmp.Or(h.MaxBodyBytes, 4<<20)
	h.RequestsPerSecond, h.MaxDesktops, h.IdleMS = cmp.Or(h.RequestsPerSecond, 10), cmp.Or(h.MaxDesktops, 16), cmp.Or(h.IdleMS, 1800000)
	return h
}

// check finds at the start what would otherwise turn a client away.
func (s *site) check(keys []guard.Key) error {
	if len(keys) == 0 {
		return fault.New(fault.InvalidArgument, "run saccade keys create NAME, or set "+guard.KeyVariable, "HTTP needs an API key, and there is none")
	}
	for name := range s.options.Settings.Roles {
		server, err := s.serverFor(identity{role: name}, s.options.Open)
		if err == nil {
			err = server.Close()
		}
		if err != nil && !fault.Is(err, fault.Denied) { // a role without the host may still read the metrics
			return fmt.Errorf("role %s: %w", name, err)
		}
	}
	for _, key := range keys {
		if _, err := (Caller{Role: key.Role}).narrowed(s.options.Settings); err != nil {
			s.options.Log.Warn("this key cannot call tools", "key", key.Name, "why", err)
		} else if key.Expired() {
			s.options.Log.Warn("this key has expired", "key", key.Name)
		}
	}
	return checkOriginsAndHosts(s.http)
}

// loadCertificate keeps the last good one if it fails, as it may between the renewal of the two files.
func (s *site) loadCertificate() error {
	if s.http.TLSCert == "" && s.http.TLSKey == "" {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(s.http.TLSCert, s.http.TLSKey)
	if err != nil {
		return fault.New(fault.InvalidArgument, "set both http.tls_cert and http.tls_key, to PEM files", "cannot load the TLS certificate: %w", err)
	}
	s.certificate.Store(&pair)
	return nil
}

func (s *site) routes() http.Handler {
	mux := http.NewServeMux()
	// A probe has no key, and calls by any name. The answer says nothing of any desktop.
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // the prober has gone
	})
	mux.Handle("GET /metrics", s.guarded(s.serveMetrics))
	mux.Handle("/mcp", s.guarded(s.serveMCP))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		timed := &timedWriter{ResponseWriter: w, request: r.Context()}
		mux.ServeHTTP(timed, r)
		timed.finish()
		s.metrics.count(r.Pattern, cmp.Or(timed.status, http.StatusOK))
	})
}

// sweep follows changes to the keys and the certificate, and closes idle desktops, until ctx ends.
func (s *site) sweep(ctx context.Context, was []guard.Key) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	var complaint string
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// No tenant is added meanwhile, or one with a newer key would be taken for revoked.
		s.mu.Lock()
		keys, err := s.keys.Load()
		for who, t := range s.tenants {
			if !slices.ContainsFunc(keys, func(k guard.Key) bool { return identityOf(k) == who && !k.Expired() }) {
				s.evict(who)
				continue
			}
			if !slices.Equal(keys, was) {
				err = errors.Join(err, t.server.refresh(t.server.current().settings)) // for the redactor
			}
			s.leaving.Go(func() { t.desktops.closeIfIdle(time.Duration(s.http.IdleMS) * time.Millisecond) })
		}
		s.mu.Unlock()
		was = keys
		s.strangers.forgetFull()

		if err = errors.Join(err, s.loadCertificate()); err == nil {
			complaint = ""
		} else if err.Error() != complaint {
			complaint = err.Error()
			s.options.Log.Warn("a file of keys or certificates is unusable", "why", err)
		}
	}
}

// evict ends a tenant's calls, sessions and desktops. The caller holds mu.
func (s *site) evict(who identity) {
	t := s.tenants[who]
	delete(s.tenants, who)
	s.leaving.Go(func() {
		if err := t.close(); err != nil {
			s.options.Log.Warn("closing a key's desktop", "key", who.name, "why", err)
		}
	})
}

func (s *site) close() {
	s.mu.Lock()
	for who := range s.tenants {
		s.evict(who)
	}
	s.tenants = nil
	s.mu.Unlock()
	s.leaving.Wait()
}
