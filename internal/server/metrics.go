package server

import (
	"cmp"
	"context"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"saccade"
)

const (
	callsMetric    = "saccade_calls_total"
	durationMetric = "saccade_call_duration_seconds"
	locatedMetric  = "saccade_located_total"
)

// A meter is the witness that counts and times. Every label is a word of saccade's own.
type meter struct {
	registry       *prometheus.Registry
	calls, located *prometheus.CounterVec
	duration       *prometheus.HistogramVec
}

func openMeter(Options) (witness, error) {
	m := &meter{
		registry: prometheus.NewRegistry(),
		calls: prometheus.NewCounterVec(prometheus.CounterOpts{Name: callsMetric, Help: "Calls and steps, by their verdict or error code."},
			[]string{"tool", "backend", "outcome"}),
		located: prometheus.NewCounterVec(prometheus.CounterOpts{Name: locatedMetric, Help: "Targets acted on, by the rung that found them."},
			[]string{"tool", "rung"}),
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: durationMetric, Help: "How long the calls and steps took that passed the guards.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
		}, []string{"tool", "backend"}),
	}
	m.registry.MustRegister(m.calls, m.located, m.duration, prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "saccade_build_info", Help: "The version.", ConstLabels: prometheus.Labels{"version": saccade.Version()},
	}, func() float64 { return 1 }))
	return m, nil
}

func (*meter) before(context.Context, *call, *job) error { return nil }

func (m *meter) after(_ context.Context, c *call, j *job, o outcome) {
	tool, backend := j.toolLabel(), c.backendOf(j)
	m.calls.WithLabelValues(tool, backend, o.word()).Inc()
	if o.ran {
		m.duration.WithLabelValues(tool, backend).Observe(o.took.Seconds())
	}
	if o.result != nil && o.result.Rung != "" && len(j.steps) == 0 && j.risk > Reads {
		m.located.WithLabelValues(tool, string(o.result.Rung)).Inc()
	}
}

func (*meter) Close() error { return nil }

// toolLabel keeps out a name that the client made up.
func (j *job) toolLabel() string {
	if j.tool == nil {
		return "unknown"
	}
	if strings.HasPrefix(j.name, macroPrefix) {
		return "macro"
	}
	return j.tool.name
}

// capabilityOf gives the capability that a tool chiefly works through, where that is not input or capture.
var capabilityOf = map[string]string{
	"invoke": "tree", "ui_tree": "tree", "window": "windows", "windows": "windows", "launch": "windows",
	"clipboard": "clipboard", "highlight": "overlay",
}

// backendOf names the back end that did most of a job's work, or is "none".
func (c *call) backendOf(j *job) string {
	capability := capabilityOf[j.name]
	switch {
	case c.engine == nil || !j.ran:
		return "none"
	case capability != "":
	case j.risk == Reads:
		capability = "capture"
	case j.tool.category == Input || j.tool.category == Raw:
		capability = "input"
	}
	return cmp.Or(c.engine.Backend(capability), "none")
}
