//go:build linux && soak

package soak

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"saccade"
	"saccade/internal/desktest"
	"saccade/observe"
)

const (
	// changesPerRound is how many small changes are timed for each first observation.
	changesPerRound = 30
	// thinking is the pause between a change and the look at it, in which the screen comes to show it.
	thinking = 60 * time.Millisecond
)

// A layout is what a desktop shows: windows of testdata/grid.py, each a process.
type layout struct {
	name                     string
	width, height            int
	scale                    float64
	monitors, windows, cells int
}

// layouts starts with the one that the others are compared with.
var layouts = []layout{
	{"1080p", 1920, 1080, 1, 1, 1, 48},
	{"4K", 3840, 2160, 1, 1, 1, 48},
	{"4K at 200%", 3840, 2160, 2, 1, 1, 48},
	{"3 monitors", 1920, 1080, 1, 3, 3, 48},
	{"30 windows", 1920, 1080, 1, 1, 30, 48},
	{"10x elements", 1920, 1080, 1, 1, 1, 480},
}

// A cost is what one call took. cpu is this process's alone, C libraries included.
type cost struct{ cpu, wall time.Duration }

// measure runs work under a label, by which a CPU profile can be filtered.
func measure(label string, work func()) cost {
	spent := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	cpu, begun := spent(), time.Now()
	pprof.Do(context.Background(), pprof.Labels("work", label), func(context.Context) { work() })
	return cost{spent() - cpu, time.Since(begun)}
}

func medianCost(costs []cost) cost {
	var cpu, wall []time.Duration
	for _, c := range costs {
		cpu, wall = append(cpu, c.cpu), append(wall, c.wall)
	}
	return cost{median(cpu), median(wall)}
}

// A stage is a running layout, and what has been measured on it.
type stage struct {
	layout
	desktop *desktest.Desktop
	// front is the window whose counter changes.
	front *desktest.App
	count int

	engine          *saccade.Engine
	elements        int
	firsts, changes []cost
}

func newStage(b *testing.B, display string, l layout, options ...desktest.Option) *stage {
	d := desktest.Start(b, display, append(options, desktest.Size(l.width, l.height), desktest.Scale(l.scale))...)
	for n := 2; n <= l.monitors; n++ {
		d.Output(b, "swaymsg", "create_output")
		d.Output(b, "swaymsg", fmt.Sprintf("output HEADLESS-%d mode %dx%d position %d 0", n, l.width, l.height, (n-1)*l.width))
	}
	script, err := filepath.Abs("testdata/grid.py")
	if err != nil {
		b.Fatal(err)
	}
	s := &stage{layout: l, desktop: d}
	for n := range l.windows {
		log := filepath.Join(b.TempDir(), "events")
		s.front = desktest.Attach(b, desktest.Log(log), d.Run(b, "/usr/bin/python3", "-B", script, log, strconv.Itoa(n), strconv.Itoa(l.cells)))
		desktest.Eventually(b, "the window", func() bool { return d.Shows(b, s.front.PID()) })
		// X11 has a window manager that spreads windows out. Here they overlap as roof tiles do.
		x, y := 20+n%6*250, 20+n/6*160
		if l.monitors > 1 {
			x, y = 20+n*l.width, 20
		}
		if display == desktest.Sway {
			d.Output(b, "swaymsg", fmt.Sprintf("[pid=%d] move absolute position %d %d", s.front.PID(), x, y))
		}
	}
	return s
}

// lookFirst connects afresh, and times the first observation.
func (s *stage) lookFirst(b *testing.B) {
	s.engine = attach(b, s.desktop)
	runtime.GC()
	var snap *observe.Snapshot
	s.firsts = append(s.firsts, measure("first "+s.name, func() { snap = whole(b, s.engine, observe.Normal) }))
	if s.elements = len(snap.Elements) + len(snap.Unseen); len(snap.Windows) != s.windows || len(snap.Screen.Monitors) != s.monitors || s.elements < s.cells*4/5 {
		b.Fatalf("%s: %d monitors, %d windows, %d elements", s.name, len(snap.Screen.Monitors), len(snap.Windows), s.elements)
	}
}

// lookAtChange changes one label, and times the observation that reports it.
func (s *stage) lookAtChange(b *testing.B) {
	if err := syscall.Kill(s.front.PID(), syscall.SIGUSR1); err != nil {
		b.Fatal(err)
	}
	s.count++
	s.front.WaitForCount(b, "done", "", s.count)
	time.Sleep(thinking)
	desktest.Eventually(b, s.name+": the change", func() bool {
		var seen saccade.Observation
		var err error
		took := measure("change "+s.name, func() { seen, err = s.engine.Observe(b.Context(), saccade.Observe{Since: "last"}) })
		if err != nil {
			b.Fatal(err)
		}
		if seen.Diff.Empty() {
			return false
		}
		s.changes = append(s.changes, took)
		return true
	})
}

// BenchmarkGrowth compares larger desktops with one at 1080p. They all run at
// once and take turns, so that the load on the machine is the same for each.
func BenchmarkGrowth(b *testing.B) {
	for _, display := range displays {
		b.Run(display+"/trees", func(b *testing.B) { growth(b, display) })
		b.Run(display+"/pixels", func(b *testing.B) { growth(b, display, desktest.NoAccessibility()) })
	}
}

func growth(b *testing.B, display string, options ...desktest.Option) {
	var stages []*stage
	for _, l := range layouts {
		if l.monitors == 1 || display == desktest.Sway {
			stages = append(stages, newStage(b, display, l, options...))
		}
	}
	// The process's models are loaded before anything is timed.
	warm := attach(b, stages[0].desktop)
	whole(b, warm, observe.Full)
	if err := warm.Close(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, s := range stages {
			s.lookFirst(b)
		}
		for range changesPerRound {
			for _, s := range stages {
				s.lookAtChange(b)
			}
		}
		for _, s := range stages {
			if err := s.engine.Close(); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(slices.Max(reportGrowth(b.Name(), stages)), "worst-change-ratio")
}

// reportGrowth prints a table, and returns what a change costs on each stage relative to the first.
func reportGrowth(title string, stages []*stage) (ratios []float64) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintf(table, "\n%s\nlayout\tpixels\telements\tchange, CPU\twall\tfirst, CPU\twall\n", title)
	base := stages[0]
	pixels := func(s *stage) float64 { return float64(s.width * s.height * s.monitors) }
	cells := func(now, was cost) string {
		return fmt.Sprintf("%.1f ms x%.1f\t%.1f ms x%.1f", now.cpu.Seconds()*1e3, now.cpu.Seconds()/was.cpu.Seconds(), now.wall.Seconds()*1e3, now.wall.Seconds()/was.wall.Seconds())
	}
	for _, s := range stages {
		change, baseChange := medianCost(s.changes), medianCost(base.changes)
		fmt.Fprintf(table, "%s\tx%.0f\t%d x%.1f\t%s\t%s\n", s.name, pixels(s)/pixels(base), s.elements, float64(s.elements)/float64(base.elements),
			cells(change, baseChange), cells(medianCost(s.firsts), medianCost(base.firsts)))
		ratios = append(ratios, change.cpu.Seconds()/baseChange.cpu.Seconds())
	}
	return ratios
}
