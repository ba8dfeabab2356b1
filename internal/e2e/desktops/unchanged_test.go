//go:build linux && desktops

package desktops_test

import (
	"context"
	"os"
	"slices"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/gnome"
	"saccade/internal/platform/kwin"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/wayland"
)

func checked[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// connect joins the desktop from the test's own process.
func (l *login) connect(t testing.TB) (*remote.Bus, *wayland.Client, *wayland.Seat) {
	bus, client := checked(remote.Connect(t.Context(), l.Session()))(t), checked(wayland.Connect(t.Context(), l.Session()))(t)
	t.Cleanup(func() { bus.Close(); client.Close() })
	return bus, client, checked(client.Seat())(t)
}

// trustThisProcess has KWin trust the test beside the saccade command.
func (l *login) trustThisProcess(t testing.TB) {
	checked(kwin.New(nil, l.Session()).Install(t.Context()))(t)
	entry := remote.DataPath(l.Session(), "applications")
	checked(0, os.Rename(entry+"/saccade-kwin.desktop", entry+"/test.desktop"))(t)
}

// BenchmarkUnchanged takes turns between observe, through MCP, and the least
// that a program must do to get one picture of that desktop.
func BenchmarkUnchanged(b *testing.B) {
	b.Run("gnome", func(b *testing.B) {
		l := newGnome(b, "trixie")
		l.startIntegratedShell(b, "1920x1080")
		bus, _, seat := l.connect(b)
		start := checked(gnome.New(bus, l.Session()).Starter(b.Context()))(b)
		l.compare(b, func() func() error {
			session := remote.NewSession(seat, start, func(context.Context) bool { return false })
			if frames := checked(session.Capture(b.Context()))(b); frames[0].Pixels == nil {
				b.Fatal("no frame came")
			}
			return session.Close
		})
	})
	b.Run("kde", func(b *testing.B) {
		l := newKDE(b, "bookworm")
		l.trustThisProcess(b)
		l.startKWin(b, "--width", "1920", "--height", "1080")
		l.integrateKWin(b)
		bus, _, seat := l.connect(b)
		capturer := checked(kwin.New(bus, l.Session()).Capturer(b.Context(), seat))(b)
		l.compare(b, func() func() error {
			checked(capturer.Capture(b.Context()))(b)
			return func() error { return nil }
		})
	})
}

// compare reports the medians. What capture returns tidies up, and is not timed.
func (l *login) compare(b *testing.B, capture func() (tidy func() error)) {
	l.Fixture(b, desktest.GTK3)
	a := l.serve(b)
	a.Await(`appears "Increment"`)
	observe := func() {
		if reply := checked(a.Call(b.Context(), "observe", agent.Args{}))(b); reply.Failed {
			b.Fatal(reply.Text)
		}
	}
	var bare, observed []float64
	for b.Loop() {
		began := time.Now()
		tidy := capture()
		bare = append(bare, time.Since(began).Seconds()*1000)
		checked(0, tidy())(b)
		observe() // takes in whatever the other capture has changed
		began = time.Now()
		observe()
		observed = append(observed, time.Since(began).Seconds()*1000)
	}
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(bare), "capture-ms")
	b.ReportMetric(median(observed), "observe-ms")
	b.ReportMetric(median(observed)/median(bare), "observe/capture")
}
