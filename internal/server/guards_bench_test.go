//go:build linux

package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/settings"
)

// BenchmarkGuards alternates a tool run bare, on a desktop with no policy, with
// a whole call under every guard on a like desktop. docs/audit.md has its figures.
func BenchmarkGuards(b *testing.B) {
	key := filepath.Join(b.TempDir(), "key")
	if err := os.WriteFile(key, []byte("0123456789abcdef0123456789abcdef"), 0o600); err != nil {
		b.Fatal(err)
	}
	bare := formServer(b, saccade.Settings{Audit: settings.Audit{Off: true}})
	guarded := formServer(b, saccade.Settings{
		Audit:   settings.Audit{KeyFile: key},
		Policy:  settings.Policy{DenyApps: settings.Phrases{"keepassxc", "*vault*"}, DenyWindows: settings.Phrases{"*bank*", "*private*"}},
		Secrets: map[string]settings.Secret{"login": {File: key, Apps: settings.Phrases{"fixture*"}}},
	})
	for _, request := range []Request{{Tool: "windows"}, {Tool: "observe"}, {Tool: "find", Arguments: json.RawMessage(`{"target": "Increment"}`)}} {
		b.Run(request.Tool, func(b *testing.B) {
			var without, with []time.Duration
			for b.Loop() {
				began := time.Now()
				runBare(b, bare, request)
				between := time.Now()
				if out := guarded.Call(b.Context(), request); out.Failed {
					b.Fatal(out.Text)
				}
				without, with = append(without, between.Sub(began)), append(with, time.Since(between))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianMS(without), "bare-ms")
			b.ReportMetric(medianMS(with), "guarded-ms")
			b.ReportMetric(medianMS(with)-medianMS(without), "added-ms")
			b.ReportMetric(medianMS(with)/medianMS(without), "ratio")
		})
	}
}

func medianMS(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// formServer returns a server whose private desktop shows the GTK form.
func formServer(b *testing.B, s saccade.Settings) *Server {
	s.State.Dir, s.Macros.Dir, s.Desktop.Home = b.TempDir(), b.TempDir(), b.TempDir()
	srv, err := New(Options{Settings: s, Log: slog.Default(), Open: func(ctx context.Context, s saccade.Settings) (*saccade.Engine, error) { return saccade.Open(ctx, s) }})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = srv.Close() })
	runBare(b, srv, Request{Tool: "launch", Arguments: marshal(saccade.Launch{
		Command: desktest.FixtureCommand(desktest.GTK3, filepath.Join(b.TempDir(), "events")),
		Expect:  `appears button "Increment"`, TimeoutMS: new(60000),
	})})
	return srv
}

// runBare decodes the arguments and runs the tool, and does nothing else.
func runBare(b *testing.B, s *Server, request Request) {
	c := &call{server: s, job: &job{name: request.Tool, tool: findTool(s.all, request.Tool)}}
	in, err := c.job.tool.decode(request.Arguments)
	if err == nil {
		err = c.connect(b.Context())
	}
	if err == nil {
		_, err = c.job.tool.run(b.Context(), c, in)
	}
	if err != nil {
		b.Fatal(err)
	}
}
