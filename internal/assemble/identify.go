package assemble

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"saccade/observe"
)

// identified adds to a list that lacks processes those which the applications
// themselves give for windows of the same titles. Trees are found by process.
type identified struct {
	listed, described observe.WindowSource
	// noFocus means that the list does not tell the focus either.
	noFocus bool

	mu   sync.Mutex
	pids map[string]int // by handle
	// asked is when described was last consulted, and about which list.
	asked time.Time
	about []observe.Window
}

func (s *identified) Windows(ctx context.Context) ([]observe.Window, error) {
	const retryEvery = 250 * time.Millisecond
	windows, err := s.listed.Windows(ctx)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, w := range windows {
		windows[i].PID = cmp.Or(w.PID, s.pids[w.Handle])
	}
	unknown := slices.ContainsFunc(windows, func(w observe.Window) bool { return w.PID == 0 })
	if s.noFocus || unknown && (time.Since(s.asked) > retryEvery || !slices.Equal(windows, s.about)) {
		described, _ := s.described.Windows(ctx) // the windows are known from pixels without it
		identify(windows, described)
		if s.noFocus {
			takeFocus(windows, described)
		}
		s.asked, s.about = time.Now(), slices.Clone(windows)
	}
	s.pids = map[string]int{}
	for _, w := range windows {
		s.pids[w.Handle] = w.PID
	}
	return windows, nil
}

// sameTitle allows for Chromium, which adds the profile's name on one side.
func sameTitle(a, b observe.Window) bool {
	return a.Title == b.Title || a.Title != "" && strings.HasPrefix(b.Title, a.Title+" - ")
}

// identify gives a window its process, where only one is left that it can have.
func identify(windows, described []observe.Window) {
	for i, w := range windows {
		if w.PID != 0 {
			continue
		}
		free := slices.DeleteFunc(slices.Clone(described), func(d observe.Window) bool { return !sameTitle(w, d) })
		seekers := 0
		for _, twin := range windows {
			if twin.Title != w.Title {
				continue
			}
			if at := slices.IndexFunc(free, func(d observe.Window) bool { return d.PID == twin.PID }); at >= 0 {
				free = slices.Delete(free, at, at+1)
			} else {
				seekers++
			}
		}
		if len(free) >= seekers && !slices.ContainsFunc(free, func(d observe.Window) bool { return d.PID != free[0].PID }) {
			windows[i].PID = free[0].PID
		}
	}
}

// takeFocus marks the window that is active by its application's word, and puts it first.
func takeFocus(windows, described []observe.Window) {
	active := func(w observe.Window) bool {
		return slices.ContainsFunc(described, func(d observe.Window) bool { return d.Focused && d.PID == w.PID && sameTitle(w, d) })
	}
	if i := slices.IndexFunc(windows, active); i >= 0 && !slices.ContainsFunc(windows[i+1:], active) {
		front := windows[i]
		copy(windows[1:], windows[:i])
		front.Focused = true
		windows[0] = front
	}
}
