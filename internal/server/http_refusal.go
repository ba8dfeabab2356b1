package server

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"saccade/internal/fault"
)

// recordEvery is the least time between two records of one key's refusals with
// one status. Anyone can cause a refusal, and must not fill the disk.
const recordEvery = time.Minute

// A refusal turns a request away before it reaches a tool.
type refusal struct {
	status int
	why    error
}

func tooMany(format string, args ...any) *refusal {
	return &refusal{http.StatusTooManyRequests, fault.New(fault.RateLimited, "wait 1 s", format, args...)}
}

// refuse answers the request. key is the name of its key, if it has one that is known.
func (s *site) refuse(w http.ResponseWriter, r *http.Request, key string, no *refusal) {
	failure := fault.From(no.why)
	sometimes, _ := s.refusals.LoadOrStore(fmt.Sprint(no.status, " ", key), &rate.Sometimes{Interval: recordEvery})
	sometimes.(*rate.Sometimes).Do(func() {
		s.options.Log.Warn("request refused", "status", no.status, "from", addressOf(r), "key", key, "why", failure.Message)
		if a, ok := witnessOf[*auditor](s.root); ok {
			if err := a.refusedRequest(key, addressOf(r), no.status, failure.Code); err != nil {
				s.options.Log.Error("the audit log cannot be written", "error", err)
			}
		}
	})
	switch no.status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", `Bearer realm="saccade"`)
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1") // no bucket takes longer to gain a token
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(no.status)
	_, _ = w.Write(append(marshal(failureReply(failure).data), '\n')) // the client has gone
}

func addressOf(r *http.Request) string {
	address, _, _ := net.SplitHostPort(r.RemoteAddr) // a TCP listener's has a port
	return address
}
