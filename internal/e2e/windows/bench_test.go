//go:build windows

package windows_test

import (
	"path/filepath"
	"testing"
	"time"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/windows"
)

// BenchmarkUnchanged takes turns at a bare capture and a whole observation of a form that stands still.
func BenchmarkUnchanged(b *testing.B) {
	form(b)
	var s saccade.Settings
	unpacked := filepath.Dir(agent.Binary())
	s.State.Dir, s.Models.Library = b.TempDir(), filepath.Join(unpacked, "onnxruntime.dll")
	engine, capturer := must(saccade.Open(b.Context(), s)), must(windows.NewCapturer())
	defer engine.Close()
	defer capturer.Close()
	client := engine.NewClient()
	look := func() { must(client.Observe(b.Context(), saccade.Observe{})) }
	// The first looks load the models and read the tree.
	desktest.Eventually(b, "a whole tree", func() bool { return len(must(client.Observe(b.Context(), saccade.Observe{})).Degraded) == 0 })
	for warm := time.Now().Add(2 * time.Second); time.Now().Before(warm); {
		look()
	}
	var capturing, observing time.Duration
	for b.Loop() {
		// time.Now moves only in ticks, and under Wine at calls to its server, which would charge a capture's end to the look.
		begun := b.Elapsed()
		must(capturer.Capture(b.Context()))
		between := b.Elapsed()
		look()
		capturing, observing = capturing+between-begun, observing+b.Elapsed()-between
	}
	b.ReportMetric(capturing.Seconds()*1000/float64(b.N), "capture-ms")
	b.ReportMetric(observing.Seconds()*1000/float64(b.N), "observe-ms")
	b.ReportMetric(float64(observing)/float64(capturing), "observe/capture")
}
