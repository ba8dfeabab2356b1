//go:build soak

package remote_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"text/tabwriter"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

var actions = flag.Int("actions", 10000, "how many BenchmarkEndurance makes on each display")

const unhurried = "SACCADE_POLICY__ACTIONS_PER_MINUTE=1000000"

// A worker fills in the fixture's form, over and over, and counts what the application should have received.
type worker struct {
	*agent.Agent
	t       testing.TB
	dir     string
	toolkit string
	options []desktest.FixtureOption
	// actions counts those of all workers.
	actions *atomic.Int64

	log            desktest.Log
	rounds, clicks int
}

// call reports a failure, and goes on.
func (w *worker) call(tool string, arguments args) agent.Reply {
	reply, err := w.Call(context.Background(), tool, arguments)
	if err != nil || reply.Failed {
		w.t.Errorf("%s, round %d, %s %v: %v %.500s", w.toolkit, w.rounds, tool, arguments, err, reply.Text)
	}
	return reply
}

func (w *worker) act(tool string, arguments args) {
	arguments["timeout_ms"] = desktest.Patience.Milliseconds()
	w.call(tool, arguments)
	w.actions.Add(1)
}

func (w *worker) launch() {
	w.log, w.clicks = desktest.Log(filepath.Join(w.dir, fmt.Sprint("events", w.rounds))), 0
	w.act("launch", args{"command": desktest.FixtureCommand(w.toolkit, string(w.log), w.options...), "expect": `appears "Increment"`})
}

// quit closes the application, which must have had each click once.
func (w *worker) quit() {
	all, err := w.log.Read()
	if got := slices.DeleteFunc(all, func(e desktest.Event) bool { return !e.Is("click", "Increment") }); err != nil || len(got) != w.clicks {
		w.t.Errorf("%s received %d clicks of %d (%v)", w.toolkit, len(got), w.clicks, err)
	}
	w.act("window", args{"action": "close", "window": "Fixture"})
}

// round makes ten actions. Its texts are new each time, so that no cache can answer for the reading of pixels.
func (w *worker) round() {
	const roundsPerLaunch = 25
	if w.rounds++; w.rounds%roundsPerLaunch == 0 {
		w.quit()
		w.launch()
	}
	for range 3 {
		w.act("click", args{"target": "Increment"})
		w.clicks++
	}
	w.act("click", args{"target": "Subscribe"})
	w.act("type", args{"target": "Email", "text": fmt.Sprint("parcel ", w.rounds), "replace": true, "paste": w.rounds%2 == 0})
	w.act("click", args{"target": "Open dialog", "expect": `appears "Cancel"`})
	w.act("click", args{"target": "Cancel", "expect": `gone "Cancel"`})
	w.act("click", args{"target": "File", "expect": `appears "Quit"`})
	w.act("click", args{"target": "New", "expect": `gone "Quit"`})
	w.act("scroll", args{"target": `@92%,60% in window "Fixture"`, "direction": []string{"up", "down"}[w.rounds%2]})
	w.call("observe", args{"level": "full"})
	w.call("screenshot", args{})
}

// A footprint is what the server holds, in megabytes or as a count.
type footprint map[string]float64

var footprintColumns = []string{"actions", "resident", "Go heap", "outside Go", "descriptors", "goroutines", "threads"}

const mb = 1 << 20

// liveHeap is what survived the collector's last run, as it aims at twice that.
func (s *site) liveHeap(key string) float64 {
	return s.metric(key, "go_memstats_next_gc_bytes") / 2 / mb
}

// leastHeap samples until work ends. A single reading includes the pictures that were being encoded.
func (s *site) leastHeap(key string, work *sync.WaitGroup) float64 {
	over := make(chan struct{})
	go func() { work.Wait(); close(over) }()
	for least, tick := math.Inf(1), time.Tick(time.Second); ; {
		select {
		case <-over:
			return min(least, s.liveHeap(key))
		case <-tick:
			least = min(least, s.liveHeap(key))
		}
	}
}

func (s *site) footprint(key string) footprint {
	read := func(series string) float64 { return s.metric(key, series) }
	resident := read("process_resident_memory_bytes")
	return footprint{
		"resident":    resident / mb,
		"outside Go":  (resident - read("go_memstats_sys_bytes") + read("go_memstats_heap_released_bytes")) / mb,
		"descriptors": read("process_open_fds"), "goroutines": read("go_goroutines"), "threads": read("go_threads"),
	}
}

// BenchmarkEndurance has one server work three desktops at once. Its footprint
// is read after each tenth of the actions, with no call under way.
func BenchmarkEndurance(b *testing.B) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		b.Run(display, func(b *testing.B) {
			for b.Loop() {
				judgeFootprints(b, endure(b, display))
			}
		})
	}
}

func endure(b *testing.B, display string) (footprints []footprint) {
	s := newSite(b, append(slices.Clone(agent.Unguarded), unhurried, "SACCADE_DESKTOP__DISPLAY="+display)...)
	var done atomic.Int64
	workers := []*worker{{toolkit: desktest.GTK3}, {toolkit: desktest.Qt}, {toolkit: desktest.GTK3, options: []desktest.FixtureOption{desktest.NoTree()}}}
	keys := make([]string, len(workers))
	for i := range keys {
		keys[i] = s.key(fmt.Sprint("key", i))
	}
	s.serve("--category", "all")
	for i, w := range workers {
		w.Agent, w.t, w.dir, w.actions = s.connect(keys[i], []string{oldProtocol, newProtocol}[i%2], nil), b, b.TempDir(), &done
		w.launch()
	}
	table := tabwriter.NewWriter(os.Stdout, 13, 0, 1, ' ', 0)
	fmt.Fprintf(table, "\n%s\t\n", strings.Join(footprintColumns, "\t"))
	for tenth := 1; tenth <= 10 && !b.Failed(); tenth++ {
		var all sync.WaitGroup
		for _, w := range workers {
			all.Go(func() {
				for done.Load() < int64(*actions*tenth/10) && !b.Failed() {
					w.round()
				}
			})
		}
		heap := s.leastHeap(keys[0], &all)
		now := s.footprint(keys[0])
		now["actions"], now["Go heap"], footprints = float64(done.Load()), heap, append(footprints, now)
		for _, column := range footprintColumns {
			fmt.Fprintf(table, "%.0f\t", now[column])
		}
		fmt.Fprintln(table)
		_ = table.Flush() // to show progress
	}
	for _, w := range workers {
		w.quit()
	}
	return footprints
}

// judgeFootprints compares the last three readings with three from the time
// when the caches had filled. The least of each three leaves out passing peaks.
func judgeFootprints(b *testing.B, footprints []footprint) {
	if b.Failed() {
		return
	}
	least := func(some []footprint, column string) float64 {
		return min(some[0][column], some[1][column], some[2][column])
	}
	for column, slack := range map[string]float64{"resident": 1.1, "Go heap": 1.1, "outside Go": 1.1, "descriptors": 1.05, "goroutines": 1.05} {
		early, late := least(footprints[2:5], column), least(footprints[7:], column)
		if b.ReportMetric(late/early, strings.ReplaceAll(column, " ", "-")+"-ratio"); late > slack*early {
			b.Errorf("%s grew from %.0f to %.0f", column, early, late)
		}
	}
}

// Four clients share each of four desktops, of which half are known from pixels
// alone. They act, look and hang up at once, and nothing may be lost or left over.
func TestSixteenBusyClients(t *testing.T) {
	const desktops, clients, rounds = 4, 16, 5
	s := newSite(t, unhurried)
	keys, logs := make([]string, desktops), make([]desktest.Log, desktops)
	for i := range keys {
		keys[i] = s.key(fmt.Sprint("key", i))
	}
	s.serve("--category", "all")
	for i, key := range keys {
		logs[i] = launch(t, s.connect(key, newProtocol, nil), []desktest.FixtureOption{desktest.Clock(), desktest.NoTree()}[i%2])
	}
	before := s.footprint(keys[0])

	var all sync.WaitGroup
	for i := range clients {
		w := &worker{Agent: s.connect(keys[i%desktops], []string{oldProtocol, newProtocol}[i/desktops%2], nil), t: t, actions: new(atomic.Int64)}
		all.Go(func() {
			defer w.Close()
			for w.rounds = range rounds {
				w.act("click", args{"target": "Increment"})
				w.call("observe", args{"level": "full"})
				w.act("type", args{"target": "Email", "text": fmt.Sprint("client ", i), "replace": true})
				w.call("observe", args{"since": "last"})
				w.call("find", args{"target": "Subscribe"})
				w.call("read_text", args{})
				w.call("screenshot", args{})
				impatient, hangUp := context.WithTimeout(t.Context(), time.Duration(1+20*i)*time.Millisecond)
				if reply, err := w.Call(impatient, "wait_for", args{"expect": "appears Nowhere", "timeout_ms": 600000}); err == nil {
					t.Errorf("the wait ended by itself: %s", reply.Text)
				}
				hangUp()
			}
		})
	}
	all.Wait()
	for i, log := range logs {
		if got, want := len(events(t, log, "click", "")), clients/desktops*rounds; got != want {
			t.Errorf("desktop %d got %d clicks, want %d", i, got, want)
		}
		for _, e := range events(t, log, "text", "Email") {
			if strings.Count(e.Value, "c") > 1 {
				t.Errorf("desktop %d got the mixed text %q", i, e.Value)
			}
		}
	}
	var now footprint
	defer func() { t.Logf("the server held %v before, and %v after", before, now) }()
	desktest.Eventually(t, "the clients' goroutines and descriptors to go", func() bool {
		const slack = 4 // for connections that come and go
		http.DefaultTransport.(*http.Transport).CloseIdleConnections()
		now = s.footprint(keys[0])
		return now["goroutines"] <= before["goroutines"]+slack && now["descriptors"] <= before["descriptors"]+slack
	})
	s.run("audit", "verify")
}
