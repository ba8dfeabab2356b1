package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// windowTime is how long a window gets to do as it was asked.
const windowTime = 2 * time.Second

// ChangeWindow returns the input of a step that changes a window. Its approach is Named.
func ChangeWindow(change act.WindowChange) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		was := s.Match.Window
		switch {
		case s.Manager == nil:
			return nil, missing("window manager")
		case s.Step.Target.IsZero() && was.ID == "":
			return nil, fault.New(fault.NotFound, "name the window", "no window has the focus")
		case was.ID == "" || s.Match.Element.ID != "" || s.Match.Rung == locate.Coordinate || was.Kind == observe.KindPopup || was.Kind == observe.KindTooltip:
			return nil, fault.New(fault.InvalidArgument, "give a title or an id from windows, such as w3", "%s is not a window that can be changed", s.Step.Target)
		}
		if err := s.direct(ctx, func() error { return s.Manager.Change(ctx, was, change) }); err != nil {
			return nil, err
		}
		s.amend = func(result *verify.Result) {
			now, open := result.Snapshot.Window(was.ID)
			if !open {
				now = was
			}
			s.window = new(now.Element())
		}
		readBack := windowReadBack(change, was)
		if readBack == nil {
			s.unreadable("the window list does not show this")
			return nil, nil
		}
		if s.Mode == verify.Off {
			return nil, nil
		}
		snap, _, err := s.until(ctx, observe.Minimal, min(windowTime, s.Step.Timeout), func(now *observe.Snapshot) bool {
			verdict, _ := readBack(ctx, now)
			return verdict == verify.Confirmed || s.opened(now, was)
		})
		if err != nil {
			return nil, err
		}
		if _, open := snap.Window(was.ID); open && change.Action == act.Close && s.opened(snap, was) {
			s.remark("it is still open, and has opened another window")
			return nil, nil
		}
		if change.Action != act.Close {
			return readBack, nil
		}
		// An application may also ask within its own window.
		s.thenAmend(func(result *verify.Result) {
			if result.Verdict == verify.Mismatch && len(result.Diff.Added) > 0 {
				result.Verdict = verify.Changed
			}
		})
		return readBack, nil
	}
}

// opened reports whether w's application has opened a window since the baseline.
func (s *Stage) opened(now *observe.Snapshot, w observe.Window) bool {
	return slices.ContainsFunc(now.Windows, func(other observe.Window) bool {
		_, old := s.Before.Window(other.ID)
		return !old && other.PID == w.PID && other.Kind != observe.KindTooltip
	})
}

// windowReadBack returns the check of a change against the window list, or nil
// where the list cannot tell.
func windowReadBack(change act.WindowChange, was observe.Window) verify.ReadBack {
	closes := change.Action == act.Close || change.Action == act.Kill
	done := windowGoal(change, was)
	if done == nil && !closes {
		return nil
	}
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now, open := snap.Window(was.ID)
		switch {
		case slices.ContainsFunc(snap.Degraded, func(d observe.Degradation) bool { return d.Source == "windows" && !d.Lasting }):
			return "", ""
		case closes && open:
			return verify.Mismatch, "it is still open"
		case closes, open && done(now, monitorOf(snap.Screen, now)):
			return verify.Confirmed, ""
		case !open:
			return verify.Mismatch, "it has closed"
		case now.Hidden:
			return verify.Mismatch, "it is hidden"
		case change.Action == act.FocusWindow:
			if front, ok := snap.FocusedWindow(); ok {
				return verify.Mismatch, fmt.Sprintf("%s has the focus", front.Element())
			}
			return verify.Mismatch, "no window has the focus"
		case change.Action == act.Restore || now.Bounds.Empty():
			return "", "" // there may have been nothing to undo
		}
		return verify.Mismatch, fmt.Sprintf("it is at %s, %dx%d", now.Bounds, now.Bounds.Width(), now.Bounds.Height())
	}
}

// windowGoal returns the test of whether a window that stays open is as asked.
func windowGoal(change act.WindowChange, was observe.Window) func(now observe.Window, monitor observe.Rect) bool {
	shown := func(placed func(box, monitor observe.Rect) bool) func(observe.Window, observe.Rect) bool {
		return func(now observe.Window, monitor observe.Rect) bool {
			const guessedWithin = 8 // pixels
			near := now.Inferred && change.Action == act.Fullscreen && placed(now.Bounds.Grow(guessedWithin), monitor)
			return !now.Hidden && !now.Bounds.Empty() && (near || placed(now.Bounds, monitor))
		}
	}
	// room is what panels and a title bar may take of a monitor, in pixels.
	const room = 120
	switch change.Action {
	case act.FocusWindow:
		return func(now observe.Window, _ observe.Rect) bool { return now.Focused && !now.Hidden }
	case act.Minimize:
		return func(now observe.Window, _ observe.Rect) bool { return now.Hidden }
	case act.Restore:
		return func(now observe.Window, _ observe.Rect) bool {
			return !now.Hidden && (was.Hidden || now.Bounds != was.Bounds)
		}
	case act.Maximize:
		return shown(func(box, monitor observe.Rect) bool {
			return monitor.Width()-box.Width() <= room && monitor.Height()-box.Height() <= room
		})
	case act.Fullscreen:
		return shown(func(box, monitor observe.Rect) bool { return box.Grow(1).Contains(monitor) })
	case act.Center:
		return shown(func(box, monitor observe.Rect) bool {
			return box.Center().In(observe.RectAt(monitor.Center().X, monitor.Center().Y, 1, 1).Grow(room / 3))
		})
	case act.Move:
		return shown(func(box, _ observe.Rect) bool {
			return nearlySame(box, observe.RectAt(change.To.X, change.To.Y, box.Width(), box.Height()))
		})
	case act.Resize:
		return shown(func(box, _ observe.Rect) bool {
			return nearlySame(box, observe.RectAt(box.Left, box.Top, change.Width, change.Height))
		})
	default:
		return nil
	}
}

// monitorOf returns the bounds of the monitor that shows most of w.
func monitorOf(screen observe.Screen, w observe.Window) (best observe.Rect) {
	for _, m := range screen.Monitors {
		if best.Empty() || m.Bounds.Intersect(w.Bounds).Area() > best.Intersect(w.Bounds).Area() {
			best = m.Bounds
		}
	}
	return best
}
