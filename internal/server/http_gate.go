package server

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
	"saccade/observe"
)

// A keyedHandler answers a request that has a good key, or else says why not.
type keyedHandler func(http.ResponseWriter, *http.Request, guard.Key) *refusal

// guarded lets through requests that name this server, come from no foreign page, and have a good key.
func (s *site) guarded(next keyedHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var key guard.Key
		status, err := http.StatusForbidden, cmp.Or(s.checkHost(r), s.checkOrigin(w.Header(), r))
		if err == nil && r.Method == http.MethodOptions {
			allowPreflight(w, r)
			return
		}
		if err == nil {
			status = http.StatusUnauthorized
			key, err = s.authenticate(r)
		}
		var no *refusal
		switch {
		case err == nil:
			no = next(w, r, key)
		// Only failures are counted, so a flood through a proxy locks out no one who has a key.
		case s.strangers.allow(addressOf(r), 1):
			no = &refusal{status, err}
		default:
			no = tooMany("too many refused requests from this address")
		}
		if no != nil {
			s.refuse(w, r, key.Name, no)
		}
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
