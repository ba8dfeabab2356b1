//go:build linux

package launch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"saccade/internal/platform/launch/procfs"
	"saccade/observe"
)

const (
	// censusEvery is how long a list of an application's workers is trusted.
	censusEvery = time.Second
	// incessant is how long a worker may run without pause before it is taken
	// to be always busy, as a page that plays a game is.
	incessant = 2 * time.Second
)

// Workers is an observe.Pinger for the child processes that run an
// application's own program, such as a browser's renderers. A browser answers
// round trips while its page is still at work. The zero value is ready.
type Workers struct {
	mu      sync.Mutex
	app     int
	counted time.Time
	pids    []int
	ignored map[int]bool
}

// Ping returns once each worker of w's process has been seen sleeping.
func (ws *Workers) Ping(ctx context.Context, w observe.Window) error {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if w.PID != ws.app || time.Since(ws.counted) > censusEvery {
		ws.takeCensus(w.PID)
	}
	began := time.Now()
	for busy := slices.Clone(ws.pids); ; {
		busy = slices.DeleteFunc(busy, func(pid int) bool {
			stat, err := procfs.ReadStat(pid)
			running := err == nil && stat.State == 'R'
			ws.ignored[pid] = running && (ws.ignored[pid] || time.Since(began) > incessant)
			return !running || ws.ignored[pid]
		})
		if len(busy) == 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(activityPoll):
		}
	}
}

func (ws *Workers) takeCensus(app int) {
	program := func(pid int) string {
		path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid)) // empty for another user's
		return path
	}
	ws.pids = nil
	if own := program(app); own != "" && !procfs.Childless(app) {
		ws.pids = slices.DeleteFunc(procfs.Descendants(app), func(pid int) bool { return program(pid) != own })
	}
	ignored := map[int]bool{}
	for _, pid := range ws.pids {
		ignored[pid] = ws.ignored[pid]
	}
	ws.app, ws.counted, ws.ignored = app, time.Now(), ignored
}
