package verify

import (
	"context"
	"errors"
	"slices"
	"time"

	"saccade/internal/delay"
	"saccade/observe"
)

const (
	pollEvery = 6 * time.Millisecond
	// settleQuiet is the stillness after which an application may have finished.
	settleQuiet = 50 * time.Millisecond
	// settleAfterWork replaces it once the application has been seen busy,
	// since what it worked on may be a window that has yet to be shown.
	settleAfterWork = 150 * time.Millisecond
	// slowPing is the round trip above which an application was busy.
	slowPing = 40 * time.Millisecond
	// maxRestless is how long a responsive application may keep drawing before
	// it counts as settled all the same.
	maxRestless = 1000 * time.Millisecond
)

// A Watch follows the desktop from a baseline. It is for one goroutine.
type Watch struct {
	v       *Verifier
	subject Subject
	base    *observe.Snapshot
	pixels  []observe.Frame
	// tooltip is one that the baseline shows, or nil.
	tooltip *tooltip
	// spots, rested and watched are the ambience of the window at the baseline.
	spots   []spot
	rested  time.Duration
	watched time.Time

	// seen is the last capture that was examined, and windows its windows.
	seen    time.Time
	windows []observe.Window
	// started is when the input ended, stirred when something last moved, and
	// worked when the application last was busy.
	started, stirred, worked time.Time
}

// Close hands the baseline's pixels back for reuse.
func (w *Watch) Close() {
	w.v.mu.Lock()
	defer w.v.mu.Unlock()
	if w.pixels != nil {
		w.v.spare, w.pixels = w.pixels, nil
	}
}

// Restart says that input has just ended, so that quiet counts from now.
func (w *Watch) Restart() {
	w.started = time.Now()
	w.stirred, w.worked = w.started, time.Time{}
}

// watches reports whether changes in the window count.
func (w *Watch) watches(window observe.Window) bool {
	if window.Kind == observe.KindTooltip {
		return false
	}
	aim := w.subject.Window
	_, old := w.base.Window(window.ID)
	return aim.ID == "" || !old || window.ID == aim.ID || window.Owner == aim.ID || aim.PID != 0 && window.PID == aim.PID
}

// watchesPlace reports whether changes of the pixels in box count.
func (w *Watch) watchesPlace(snap *observe.Snapshot, box observe.Rect) bool {
	for _, look := range []*observe.Snapshot{snap, w.base} {
		if slices.ContainsFunc(look.Windows, func(t observe.Window) bool {
			// What lay under a noted tooltip is known, so its place can be watched.
			return t.Kind == observe.KindTooltip && !w.tooltip.covers(t.Bounds) && box.Share(t.Bounds.Grow(scrollbarWidth)) > 0.9
		}) {
			return false
		}
	}
	if front, ok := snap.WindowAt(box.Center()); ok && box.Share(front.Bounds.Union(front.Outer)) > 0.9 {
		return w.watches(front) && box.Overlaps(front.Bounds)
	}
	return w.subject.Window.Bounds.Empty() || slices.ContainsFunc(snap.Windows, func(t observe.Window) bool {
		return !t.Hidden && w.watches(t) && (t.Bounds.Empty() || box.Overlaps(t.Bounds))
	})
}

// listed returns the windows that a Minimal look lists, as it lists them.
func listed(windows []observe.Window) []observe.Window {
	var plain []observe.Window
	for _, t := range windows {
		if t.Inferred {
			t.Bounds = observe.Rect{}
		}
		if t.Kind != observe.KindTooltip && t.Kind != observe.KindPopup {
			plain = append(plain, observe.Window{ID: t.ID, Title: t.Title, Bounds: t.Bounds, Focused: t.Focused, Hidden: t.Hidden})
		}
	}
	return plain
}

// look looks, and reports whether anything watched has stirred since the last time.
func (w *Watch) look(ctx context.Context, level observe.Level) (*observe.Snapshot, bool, error) {
	snap, err := w.v.Look(ctx, observe.Options{Level: level})
	if err != nil {
		return nil, false, err
	}
	windows := listed(snap.Windows)
	stirred := !slices.EqualFunc(windows, w.windows, func(a, b observe.Window) bool {
		full, _ := snap.Window(a.ID)
		return a == b || a.ID == b.ID && !w.watches(full)
	})
	for _, d := range w.v.observer.Damage(w.seen) {
		ambient := slices.ContainsFunc(w.spots, func(s spot) bool {
			return s.times > 1 && (d.Bounds.Share(s.box.Grow(ringWidth)) > 0.5 || sameTrack(s.box, d.Bounds))
		})
		stirred = stirred || !ambient && !isSliver(d.Bounds) && w.watchesPlace(snap, d.Bounds)
	}
	if w.seen, w.windows = snap.Taken, windows; stirred {
		w.stirred = snap.Taken
	}
	return snap, stirred, nil
}

// quietFor reports whether the application has been responsive and still for
// d, or responsive for so long that it will never be still.
func (w *Watch) quietFor(d time.Duration) bool {
	free := w.seen.Sub(later(w.started, w.worked))
	return free >= d && (w.seen.Sub(w.stirred) >= d || free >= d+maxRestless)
}

// errBusy means that the application had not answered when time ran out.
var errBusy = errors.New("the application is still busy")

// Settle waits until the application is quiet and has answered a round trip,
// or the deadline has passed, and returns a Normal look.
func (w *Watch) Settle(ctx context.Context, deadline time.Time) (*observe.Snapshot, error) {
	snap, err := w.settle(ctx, deadline)
	if errors.Is(err, errBusy) {
		err = nil
	}
	return snap, err
}

// settle is Settle, but comes back with errBusy as well as a look if the
// application did not answer.
func (w *Watch) settle(ctx context.Context, deadline time.Time) (*observe.Snapshot, error) {
	for {
		glance, _, err := w.look(ctx, observe.Minimal)
		if err != nil {
			return nil, err
		}
		need := settleQuiet
		if !w.worked.IsZero() {
			need = settleAfterWork
		}
		late := !time.Now().Before(deadline)
		if late || w.quietFor(need) {
			answered := w.ping(ctx, glance, deadline)
			if late = late || !answered; late || w.quietFor(need) {
				snap, stirred, err := w.look(ctx, observe.Normal)
				switch {
				case err != nil:
					return nil, err
				case !answered:
					return snap, errBusy
				case late || !stirred || w.quietFor(need):
					return snap, nil
				}
			}
		}
		if err := delay.For(ctx, pollEvery); err != nil {
			return nil, err
		}
	}
}

// Sync returns once the application of a window in snap has answered a round
// trip, or the deadline has passed.
func (v *Verifier) Sync(ctx context.Context, snap *observe.Snapshot, window observe.Window, deadline time.Time) {
	(&Watch{v: v, subject: Subject{Window: window}}).ping(ctx, snap, deadline)
}

// ping makes a round trip to the watched application, if it still has a
// window, and reports whether it was answered in time.
func (w *Watch) ping(ctx context.Context, snap *observe.Snapshot, deadline time.Time) bool {
	aim := w.subject.Window
	i := slices.IndexFunc(snap.Windows, func(t observe.Window) bool {
		return t.Kind != observe.KindPopup && t.Kind != observe.KindTooltip && (t.ID == aim.ID || aim.PID != 0 && t.PID == aim.PID)
	})
	if w.v.pinger == nil || i < 0 {
		return true
	}
	asked := time.Now()
	limited, cancel := context.WithDeadline(ctx, later(deadline, asked.Add(settleAfterWork)))
	defer cancel()
	err := w.v.pinger.Ping(limited, snap.Windows[i])
	if time.Since(asked) > slowPing {
		w.worked = time.Now()
	}
	return err == nil || limited.Err() == nil // any other failure is for the look to report
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
