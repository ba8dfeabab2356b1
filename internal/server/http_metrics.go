package server

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"saccade/internal/fault"
	"saccade/internal/guard"
)

// httpMetrics adds what a site knows to the meter's registry.
type httpMetrics struct {
	requests *prometheus.CounterVec
	repeats  prometheus.Counter
	page     http.Handler
	scrapers *buckets
}

func newHTTPMetrics(s *site) *httpMetrics {
	calls, _ := witnessOf[*meter](s.root) // it cannot be switched off
	m := &httpMetrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "saccade_http_requests_total", Help: "HTTP requests that have ended."}, []string{"route", "status"}),
		repeats:  prometheus.NewCounter(prometheus.CounterOpts{Name: "saccade_http_repeats_total", Help: "Calls answered with an earlier reply, and not run again."}),
		page:     promhttp.HandlerFor(calls.registry, promhttp.HandlerOpts{}), scrapers: newBuckets(s.http.RequestsPerSecond),
	}
	calls.registry.MustRegister(m.requests, m.repeats,
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "saccade_desktops", Help: "Desktops that are open."}, func() float64 { return float64(s.desktops.count()) }),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return m
}

func (m *httpMetrics) count(pattern string, status int) {
	m.requests.WithLabelValues(cmp.Or(strings.TrimPrefix(pattern, "GET "), "other"), strconv.Itoa(status)).Inc()
}

// serveMetrics answers a key whose role does not filter out the metrics tool.
func (s *site) serveMetrics(w http.ResponseWriter, r *http.Request, key guard.Key) *refusal {
	if !s.metrics.scrapers.allow(key.Name, 1) {
		return tooMany("the metrics are read too often")
	}
	role, err := guard.RoleOf(s.options.Settings, key.Role)
	if err == nil {
		var granted []*tool
		if granted, err = withinRole(s.root.all, s.root.all, role); err == nil && findTool(granted, "metrics") == nil {
			err = fault.New(fault.Denied, "use a key whose role allows the tool metrics", "the key's role may not read the metrics")
		}
	}
	if err != nil {
		return &refusal{http.StatusForbidden, err}
	}
	s.metrics.page.ServeHTTP(w, r)
	return nil
}
