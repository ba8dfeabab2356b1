package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// recheckEvery is the pause between looks for what changes no pixel, or late.
const recheckEvery = 30 * time.Millisecond

// A ReadBack compares the state of a control with what an action meant. It
// returns Confirmed, which may have a note, Mismatch with one, or no verdict if it cannot tell.
type ReadBack func(ctx context.Context, snap *observe.Snapshot) (verdict Verdict, note string)

// Conclude waits for the effect of input that has just been sent. readBack may
// be nil.
func (w *Watch) Conclude(ctx context.Context, deadline time.Time, readBack ReadBack) (Result, error) {
	var read string // what was read back, and since when
	var readSince time.Time
	for {
		snap, err := w.settle(ctx, deadline)
		if snap == nil {
			return Result{}, err
		}
		diff := w.Diff(snap)
		if err != nil {
			return w.result(Unknown, err.Error(), snap, diff), nil
		}
		quiet := w.quietFor(w.v.quiet)
		last := quiet || !time.Now().Before(deadline)

		// An application that is closing leaves the bus first, so this must stand for a while.
		lost := w.lostTree(snap, diff)
		if lost != "" && last {
			return w.result(Unknown, lost, snap, diff), nil
		}

		if readBack != nil {
			verdict, note := readBack(ctx, snap)
			if note != read {
				read, readSince = note, snap.Taken
			}
			// Text may still be arriving, so a mismatch must stand for a while.
			switch steady := snap.Taken.Sub(readSince) >= w.v.quiet; {
			case verdict == Confirmed, verdict == Mismatch && steady && last:
				return w.result(verdict, note, snap, diff), nil
			case verdict == Mismatch && !time.Now().Before(deadline):
				return w.result(Unknown, "time ran out while "+note, snap, diff), nil
			case verdict == Mismatch:
				last = false
			}
		}
		doubts, certain := w.doubts(diff)
		switch {
		case certain && lost == "" && (last || readBack == nil && isOutcome(diff)):
			return w.result(Changed, "", snap, diff), nil
		case last:
			return w.concludeInDoubt(ctx, snap, diff, doubts, quiet)
		}
		if err := delay.For(ctx, recheckEvery); err != nil {
			return Result{}, err
		}
	}
}

// lostTree names a watched window whose tree has gone although no window has
// changed, as when the accessibility bus ends. What diff says of it is no effect.
func (w *Watch) lostTree(snap *observe.Snapshot, diff observe.Diff) string {
	isWindow := func(e observe.Element) bool { return e.ID == e.Window }
	if slices.ContainsFunc(diff.Added, isWindow) || slices.ContainsFunc(diff.Removed, isWindow) ||
		slices.ContainsFunc(diff.Changed, func(c observe.Change) bool { return isWindow(c.Element) }) {
		return ""
	}
	for _, d := range snap.Degraded {
		fromTree := func(e observe.Element) bool { return e.Window == d.Window && e.Key != "" }
		if window, ok := snap.Window(d.Window); ok && d.Source == "a11y" && w.watches(window) &&
			slices.ContainsFunc(w.base.Elements, fromTree) && !slices.ContainsFunc(snap.Elements, fromTree) {
			return window.Element().String() + " lost its tree meanwhile: " + d.Reason
		}
	}
	return ""
}

// isOutcome reports whether diff looks like the end of a response. A menu that
// closed usually has more to follow, and a tree lags behind its pixels.
func isOutcome(diff observe.Diff) bool {
	inMenu := map[string]bool{}
	for _, e := range diff.Removed {
		inMenu[e.Window] = inMenu[e.Window] || e.ID == e.Window && e.Role == observe.RoleMenu
	}
	return len(diff.Added) > 0 ||
		slices.ContainsFunc(diff.Removed, func(e observe.Element) bool {
			return !inMenu[e.Window] && e.Role != observe.RoleMenuItem && e.Role != observe.RoleMenu
		}) ||
		slices.ContainsFunc(diff.Changed, func(c observe.Change) bool {
			flipped := c.States ^ c.Was.States
			return c.Name != c.Was.Name || c.Value != c.Was.Value || c.Bounds != c.Was.Bounds ||
				flipped != 0 && len(inMenu) == 0 || c.Selection != c.Was.Selection
		})
}

// concludeInDoubt gives the verdict when nothing certain has followed.
func (w *Watch) concludeInDoubt(ctx context.Context, snap *observe.Snapshot, diff observe.Diff, doubts []doubt, quiet bool) (Result, error) {
	ambient, err := w.probe(ctx, doubts)
	if err != nil {
		return Result{}, err
	}
	rest := w.without(diff, func(box observe.Rect) bool { return slices.Contains(ambient, box) })
	result := w.result(NoChange, "", snap, observe.Diff{})
	result.Diff = rest
	blind := blindSpot(snap, func(id string) bool {
		window, _ := snap.Window(id)
		return w.watches(window)
	})
	switch {
	case !rest.Empty():
		result.Verdict = Changed
	case blind != "":
		result.Verdict, result.Note = Unknown, blind
	case !quiet:
		result.Verdict, result.Note = Unknown, "time ran out before the application was quiet"
	case w.looksDifferent(snap):
		result.Verdict, result.Note = Unknown, "only its colours changed, which may be a highlight"
	case !diff.Empty():
		result.Note = "only what moves by itself changed"
	}
	return result, nil
}

// result drops from diff what was moving before, and bare regions if elements tell the story.
func (w *Watch) result(verdict Verdict, note string, snap *observe.Snapshot, diff observe.Diff) Result {
	diff = w.without(diff, func(box observe.Rect) bool { return restlessness(w.spots, box) > 1 })
	if len(diff.Added)+len(diff.Changed)+len(diff.Removed) > 0 {
		diff.Regions = nil
	}
	return Result{Verdict: verdict, Note: note, Snapshot: snap, Diff: diff, WaitedMS: time.Since(w.started).Milliseconds()}
}

// Report returns a result with the given verdict and what has changed by snap,
// which must be the latest look.
func (w *Watch) Report(verdict Verdict, note string, snap *observe.Snapshot) Result {
	return w.result(verdict, note, snap, w.Diff(snap))
}

// A Search is how an expectation's target is looked for.
type Search struct {
	Ladder *locate.Ladder
	// Scene returns a fresh scene for each attempt.
	Scene func() locate.Scene
}

// Await waits until e holds, and then returns Confirmed with what changed.
// Past the deadline the error has the code timeout.
func (w *Watch) Await(ctx context.Context, deadline time.Time, e Expectation, search Search) (Result, error) {
	switch e.condition {
	case sleep:
		if err := delay.For(ctx, e.pause); err != nil {
			return Result{}, err
		}
		snap, _, err := w.look(ctx, observe.Normal)
		if err != nil {
			return Result{}, err
		}
		return w.Report(Confirmed, "", snap), nil
	case change:
		return w.awaitChange(ctx, deadline)
	case still:
		return w.awaitStill(ctx, deadline)
	}
	for {
		// One look must come after the deadline, or a slow look could miss what was in time.
		snap, err := w.Settle(ctx, earlier(deadline, time.Now().Add(w.v.quiet)))
		if err != nil {
			return Result{}, err
		}
		late := !snap.Taken.Before(deadline)
		finding, err := e.Check(ctx, search.Ladder, search.Scene())
		if err != nil {
			return Result{}, err
		}
		if finding.Holds && e.condition == gone {
			if lost := cmp.Or(w.lostTree(snap, observe.Compare(w.base, snap)), w.lostToggle(ctx, e, search, snap)); lost != "" {
				finding.Holds, finding.Instead = false, lost
			}
		}
		if finding.Holds {
			if snap, _, err = w.look(ctx, observe.Normal); err != nil {
				return Result{}, err
			}
			result := w.Report(Confirmed, "", snap)
			if len(finding.Found.Matches) > 0 && e.condition != gone {
				found := subject(finding.Found.Matches[0])
				result.Element, result.Rung = &found, finding.Found.Rung
			}
			return result, nil
		}
		if late {
			unmet := w.unmet(e.String(), finding.Instead)
			unmet.Candidates = finding.Candidates
			return Result{}, unmet
		}
		if err := delay.For(ctx, recheckEvery); err != nil {
			return Result{}, err
		}
	}
}

func (w *Watch) awaitChange(ctx context.Context, deadline time.Time) (Result, error) {
	for {
		result, err := w.Conclude(ctx, deadline, nil)
		switch {
		case err != nil:
			return Result{}, err
		case result.Verdict == Changed:
			result.Verdict = Confirmed
			return result, nil
		case !time.Now().Before(deadline):
			return Result{}, w.unmet("change", "nothing changed, except what moves by itself")
		}
		if err := delay.For(ctx, recheckEvery); err != nil {
			return Result{}, err
		}
	}
}

// awaitStill waits for real stillness: a spinner that was turning before counts too.
func (w *Watch) awaitStill(ctx context.Context, deadline time.Time) (Result, error) {
	w.spots = nil
	for {
		snap, err := w.settle(ctx, deadline)
		if err != nil && !errors.Is(err, errBusy) {
			return Result{}, err
		}
		if err == nil && snap.Taken.Sub(later(w.stirred, w.worked)) >= w.v.quiet {
			return w.Report(Confirmed, "", snap), nil
		}
		if !time.Now().Before(deadline) {
			return Result{}, w.unmet("still", "the screen keeps changing or the application is busy")
		}
		if err := delay.For(ctx, recheckEvery); err != nil {
			return Result{}, err
		}
	}
}

func (w *Watch) unmet(expectation, instead string) *fault.Error {
	return fault.New(fault.Timeout, "observe to see what is there", "after %d ms, not %s: %s",
		time.Since(w.started).Milliseconds(), expectation, instead)
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
