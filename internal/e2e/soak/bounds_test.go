//go:build linux && soak

package soak

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// timeObservations reports the median and the longest wait for a new server, with its
// models yet to load, to finish an observation. check judges the result.
func timeObservations(b *testing.B, d *desktest.Desktop, check func(agent.Reply)) {
	var waits []time.Duration
	calls := 0
	for b.Loop() {
		a := agent.On(b, d)
		var seen agent.Reply
		begun := time.Now()
		desktest.Eventually(b, "a whole observation", func() bool {
			var err error
			if seen, err = a.Call(b.Context(), "observe", args{}); err != nil || seen.Failed {
				b.Fatal(err, seen.Text)
			}
			calls++
			return !slices.ContainsFunc(seen.Degraded, func(d observe.Degradation) bool { return strings.Contains(d.Reason, "look again") })
		})
		waits = append(waits, time.Since(begun))
		check(seen)
		if err := a.Close(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(calls)/float64(len(waits)), "calls")
	b.ReportMetric(median(waits).Seconds(), "median-s")
	b.ReportMetric(slices.Max(waits).Seconds(), "longest-s")
}

// awaitWith waits for an application to start, through a server that then leaves.
func awaitWith(b *testing.B, d *desktest.Desktop, expects ...string) {
	a := agent.On(b, d)
	defer a.Close()
	for _, expect := range expects {
		if reply, err := a.Call(b.Context(), "wait_for", args{"expect": expect, "timeout_ms": desktest.Patience.Milliseconds()}); err != nil || reply.Failed {
			b.Fatal(expect, err, reply.Text)
		}
	}
}

// BenchmarkFrozenApplication observes two applications, of which one is stopped.
func BenchmarkFrozenApplication(b *testing.B) {
	for _, display := range displays {
		b.Run(display, func(b *testing.B) {
			d := desktest.Start(b, display, desktest.Size(1920, 1080))
			d.Fixture(b, desktest.Qt)
			frozen := d.Fixture(b, desktest.GTK3, desktest.Scene("names"), desktest.Title("Frozen"))
			awaitWith(b, d, `appears button "Remove everything"`)
			if err := syscall.Kill(frozen.PID(), syscall.SIGSTOP); err != nil {
				b.Fatal(err)
			}
			timeObservations(b, d, func(seen agent.Reply) {
				i := slices.IndexFunc(seen.Windows, func(w observe.Window) bool { return w.Title == "Frozen" })
				if i < 0 || len(seen.Degraded) != 1 || seen.Degraded[0].Window != seen.Windows[i].ID {
					b.Errorf("degraded is %v, want the frozen window", seen.Degraded)
				}
				if found := seen.Named("File"); len(found) != 1 || !found[0].From(observe.SourceA11y) {
					b.Errorf("the other application's tree is missing: %s", seen.Text)
				}
			})
		})
	}
}

// BenchmarkHugeTree observes tables of which one screenful shows.
func BenchmarkHugeTree(b *testing.B) {
	const rows, columns = 5000, 30
	calc := func(b *testing.B, d *desktest.Desktop, files ...string) {
		command, err := desktest.OfficeCommand(b.TempDir(), append([]string{"--calc", "--infilter=CSV:44,34,76"}, files...)...)
		if err != nil {
			b.Fatal(err)
		}
		d.Run(b, command...)
		awaitWith(b, d, `appears cell "A1"`, "still")
	}
	for _, scene := range []struct {
		name string
		open func(*testing.B, *desktest.Desktop)
		// least and most bound the cells that are listed.
		least, most int
	}{
		{"list", func(b *testing.B, d *desktest.Desktop) {
			script, err := filepath.Abs("../office/testdata/windows.py")
			if err != nil {
				b.Fatal(err)
			}
			d.Run(b, "/usr/bin/python3", "-B", script, "rows", filepath.Join(b.TempDir(), "log"))
			awaitWith(b, d, `appears cell "Row 1"`, "still")
		}, 10, 25},
		{"empty sheet", func(b *testing.B, d *desktest.Desktop) { calc(b, d) }, 1, 1},
		{"full sheet", func(b *testing.B, d *desktest.Desktop) {
			var sheet strings.Builder
			for n := range rows * columns {
				fmt.Fprint(&sheet, n, map[bool]string{true: "\n", false: ","}[(n+1)%columns == 0])
			}
			calc(b, d, d.WriteFile(b, "numbers.csv", sheet.String()))
		}, 100, 60 * columns},
	} {
		for _, display := range displays {
			b.Run(scene.name+"/"+display, func(b *testing.B) {
				d := desktest.Start(b, display, desktest.Size(1920, 1080))
				scene.open(b, d)
				timeObservations(b, d, func(seen agent.Reply) {
					cells := slices.DeleteFunc(seen.Elements, func(e observe.Element) bool { return e.Role != observe.RoleCell })
					// A result that is too long is cut, which is no failure of the reading.
					if len(cells) < scene.least || len(cells) > scene.most || len(seen.Degraded) > 0 {
						b.Errorf("%d cells, degraded %v", len(cells), seen.Degraded)
					}
				})
			})
		}
	}
}
