package server

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
)

func metricsTool() *tool {
	return define(spec{
		name: "metrics", category: Admin, risk: Reads, headless: true,
		doc: "Count and time this server's calls since it started, by tool and back end.",
	}, runMetrics)
}

type metricsIn struct {
	Prometheus bool `json:"prometheus,omitempty" jsonschema:"Give Prometheus's text format, without histogram buckets. Default false"`
}

// toolMetrics is what is known of one tool on one back end.
type toolMetrics struct {
	Tool     string         `json:"tool"`
	Backend  string         `json:"backend"`
	Calls    int            `json:"calls"`
	Outcomes map[string]int `json:"outcomes"`
	// MeanMS is of the calls that passed the guards.
	MeanMS float64 `json:"mean_ms"`
}

type metricsData struct {
	Tools      []*toolMetrics `json:"tools"`
	Rungs      map[string]int `json:"rungs"`
	Prometheus string         `json:"prometheus,omitempty"`
}

func runMetrics(_ context.Context, c *call, in metricsIn) (reply, error) {
	m, _ := witnessOf[*meter](c.server) // it cannot be switched off
	families, err := m.registry.Gather()
	if err != nil {
		return reply{}, err
	}
	data := summarise(families)
	var text strings.Builder
	if in.Prometheus {
		for _, family := range families {
			if !strings.HasPrefix(family.GetName(), "saccade_") {
				continue
			}
			for _, metric := range family.Metric {
				if metric.Histogram != nil {
					metric.Histogram.Bucket = nil // they would not fit in a result
				}
			}
			if _, err := expfmt.MetricFamilyToText(&text, family); err != nil {
				return reply{}, err
			}
		}
		data.Prometheus = text.String()
		return reply{data: data, text: data.Prometheus}, nil
	}
	for _, t := range data.Tools {
		fmt.Fprintf(&text, "%s (%s): %s", t.Tool, t.Backend, tally(t.Outcomes))
		if t.MeanMS > 0 {
			fmt.Fprintf(&text, "; mean %g ms", t.MeanMS)
		}
		text.WriteByte('\n')
	}
	if len(data.Rungs) > 0 {
		fmt.Fprintf(&text, "located by: %s\n", tally(data.Rungs))
	}
	return reply{data: data, text: cmp.Or(text.String(), "no calls yet")}, nil
}

func summarise(families []*dto.MetricFamily) metricsData {
	data := metricsData{Tools: []*toolMetrics{}, Rungs: map[string]int{}}
	row := func(labels map[string]string) *toolMetrics {
		i := slices.IndexFunc(data.Tools, func(t *toolMetrics) bool { return t.Tool == labels["tool"] && t.Backend == labels["backend"] })
		if i < 0 {
			i, data.Tools = len(data.Tools), append(data.Tools, &toolMetrics{Tool: labels["tool"], Backend: labels["backend"], Outcomes: map[string]int{}})
		}
		return data.Tools[i]
	}
	for _, family := range families {
		for _, metric := range family.Metric {
			labels, count := map[string]string{}, int(metric.GetCounter().GetValue())
			for _, label := range metric.Label {
				labels[label.GetName()] = label.GetValue()
			}
			switch family.GetName() {
			case callsMetric:
				t := row(labels)
				t.Calls, t.Outcomes[labels["outcome"]] = t.Calls+count, count
			case durationMetric:
				seconds := metric.Histogram.GetSampleSum() / float64(max(metric.Histogram.GetSampleCount(), 1))
				row(labels).MeanMS = math.Round(seconds*1e4) / 10
			case locatedMetric:
				data.Rungs[labels["rung"]] += count
			}
		}
	}
	slices.SortFunc(data.Tools, func(a, b *toolMetrics) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Backend, b.Backend))
	})
	return data
}

// tally writes counts as "2 changed, 1 not_found".
func tally(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
