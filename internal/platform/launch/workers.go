//go:build linux

package launch

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"saccade/internal/delay"
	"saccade/internal/platform/launch/procfs"
	"saccade/observe"
)

const (
	// censusEvery is how long a list of an application's workers is trusted.
	censusEvery = time.Second
	// incessant is how long a worker may run without pause before it is taken
	// to be always busy, as a page that plays a game is.
	incessant = 2 * time.Second
	// mostHops is how many threads of a browser an event may have to pass through.
	mostHops = 8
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
	ws.takeCensus(w.PID)
	_, err := ws.awaitSleep(ctx, slices.Clone(ws.pids))
	return err
}

// Drain returns once what was sent to a process has passed through all its
// threads and its workers'. It does not wait for one that is incessant.
func (ws *Workers) Drain(ctx context.Context, app int) error {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.takeCensus(app)
	threads := procfs.Threads(app)
	for _, pid := range ws.pids {
		threads = append(threads, procfs.Threads(pid)...)
	}
	for range mostHops {
		if waited, err := ws.awaitSleep(ctx, slices.Clone(threads)); !waited || err != nil {
			return err
		}
	}
	return nil
}

// awaitSleep returns once each of the threads has been seen sleeping, and says whether one was not at first.
func (ws *Workers) awaitSleep(ctx context.Context, busy []int) (waited bool, err error) {
	for began := time.Now(); ; waited = true {
		busy = slices.DeleteFunc(busy, func(thread int) bool {
			stat, err := procfs.ReadStat(thread)
			if err != nil || stat.State != 'R' {
				delete(ws.ignored, thread)
				return true
			}
			if time.Since(began) > incessant {
				ws.ignored[thread] = true
			}
			return ws.ignored[thread]
		})
		if len(busy) == 0 {
			return waited, nil
		}
		if err := delay.For(ctx, activityPoll); err != nil {
			return true, err
		}
	}
}

func (ws *Workers) takeCensus(app int) {
	if app == ws.app && time.Since(ws.counted) <= censusEvery {
		return
	}
	program := func(pid int) string {
		path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid)) // empty for another user's
		return path
	}
	ws.pids = nil
	if own := program(app); own != "" && !procfs.Childless(app) {
		ws.pids = slices.DeleteFunc(procfs.Descendants(app), func(pid int) bool { return program(pid) != own })
	}
	if app != ws.app || ws.ignored == nil {
		ws.ignored = map[int]bool{}
	}
	ws.app, ws.counted = app, time.Now()
}
