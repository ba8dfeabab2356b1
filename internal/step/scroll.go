package step

import (
	"cmp"
	"context"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Scrolling is one turn of the wheels, in the unit of act.Pointer.Scroll.
type Scrolling struct {
	DX, DY    int
	Modifiers []act.Key
	// Until, if set, repeats the turn until that target is in view.
	Until locate.Target
}

// Scroll returns the input of a scroll step, whose approach is Hovered.
func Scroll(turn Scrolling) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if err := s.aimWheel(ctx); err != nil {
			return nil, err
		}
		if turn.Until.IsZero() {
			wheel := s.newWheel()
			s.thenAmend(func(result *verify.Result) {
				if result.Verdict == verify.Changed && wheel.wentAstray(s.Watch, s.Before, result.Snapshot, turn) {
					result.Verdict, result.Note = verify.Unknown, tookWheel+"; check its value"
				}
			})
			return nil, wheel.turn(ctx, s.Before, turn)
		}
		return nil, s.scrollUntil(ctx, turn)
	}
}

func (s *Stage) turnWheel(ctx context.Context, dx, dy int, modifiers []act.Key) error {
	err := s.Hands.Scroll(ctx, dx, dy, modifiers)
	s.lastWheel = time.Now()
	return err
}

// aimWheel moves the pointer to a safe place when the target is a whole window
// or container, or when there is none and the pointer is not in the focused window.
func (s *Stage) aimWheel(ctx context.Context) error {
	window, area := s.Match.Window, s.Match.Bounds
	if s.Step.Target.IsZero() {
		focused, ok := s.Before.FocusedWindow()
		if !ok || s.Before.Cursor != nil && (window.Kind == observe.KindPopup || window.ID == focused.ID && scrollsAt(s.Before, s.Match.Point)) {
			return nil
		}
		window, area = focused, largestView(s.Before, focused)
	} else if e := s.Match.Element; s.Match.Rung == locate.Coordinate || e.ID != "" && !e.Role.Container() {
		return nil
	} else if e.ID == "" {
		area = largestView(s.Before, window)
	}
	spot, _, ok := s.wheelSpot(s.Before, window, area)
	if !ok {
		return noWheelSpot(window)
	}
	s.Match.Window, s.Match.Point = window, spot
	if err := s.arrive(ctx, spot, s.Match.Window.Bounds); err != nil {
		return err
	}
	return s.rebase(ctx)
}

// scrollsAt reports whether p is in a scrolling area and on no field, as far as is known.
func scrollsAt(snap *observe.Snapshot, p observe.Point) bool {
	known, scrolls := false, false
	for _, e := range snap.Elements {
		if e.Role.Field() && !e.States.Has(observe.Multiline) && e.Role != observe.RoleTerminal && p.In(e.Bounds) {
			return false
		}
		known, scrolls = known || !e.View.Empty(), scrolls || p.In(e.View)
	}
	return scrolls || !known
}

// largestView returns the largest scrolling area of w, or all of w.
func largestView(snap *observe.Snapshot, w observe.Window) observe.Rect {
	var largest observe.Rect
	for _, e := range snap.Elements {
		if e.Window == w.ID && e.View.Area() > largest.Area() {
			largest = e.View
		}
	}
	if largest.Empty() {
		return w.Bounds
	}
	return largest
}

// scrollUntil scrolls until the target shows, the end is reached or time is up.
func (s *Stage) scrollUntil(ctx context.Context, turn Scrolling) error {
	const longestCareful = 10 * act.Notch // a longer turn is meant to leap
	deadline, overshot, wheel := s.deadline(), false, s.newWheel()
	for turns := 0; ; turns++ {
		found, err := s.Ladder.Find(ctx, s.Scene(s.View), locate.Query{Target: turn.Until, Via: s.Step.Via, Loose: true})
		if err != nil && !fault.Is(err, fault.NotFound) && !fault.Is(err, fault.Stale) {
			return err
		}
		base, err := s.look(ctx)
		if err != nil {
			return err
		}
		if len(found.Matches) > 0 && found.Matches[0].Visible() {
			result := s.Watch.Report(verify.Confirmed, found.Matches[0].Element.String()+" is in view", base)
			if turns == 0 {
				result.Note += " already"
			}
			if s.Step.Expect.IsZero() {
				s.verdict = &result
			}
			return nil
		}
		if time.Now().After(deadline) {
			return fault.New(fault.Timeout, "scroll again, or raise timeout_ms", "%s is not in view after %d turns", turn.Until, turns)
		}

		if overshot {
			// At the end of a list the turn was cut short, so this may go back too far, which skips nothing.
			back, err := wheel.turnOnce(ctx, base, Scrolling{DX: -turn.DX, DY: -turn.DY, Modifiers: turn.Modifiers})
			if err != nil {
				return err
			}
			base, turn.DX, turn.DY = back.Snapshot, halve(turn.DX), halve(turn.DY)
		}
		moved, err := wheel.turnOnce(ctx, base, turn)
		if err != nil {
			return err
		}
		if moved.Verdict == verify.NoChange && turns == 0 && s.Step.Target.IsZero() {
			// Without a tree, the pointer may have been left on something that does not scroll.
			w := topLevel(base, s.Match.Window)
			if spot, _, ok := s.wheelSpot(base, w, largestView(base, w)); ok && spot != s.Match.Point && s.Match.Window.Kind != observe.KindPopup {
				if err := s.arrive(ctx, spot, w.Bounds); err != nil {
					return err
				}
				s.Match.Point = spot
				continue
			}
		}
		if moved.Verdict == verify.NoChange {
			return fault.New(fault.NotFound, "scroll the other way, or over another target",
				"%s is not in view, and this does not scroll any further", turn.Until)
		}
		length := max(turn.DX, -turn.DX, turn.DY, -turn.DY)
		overshot = length > act.Notch && length <= longestCareful && leapt(base, moved.Snapshot, s.Match.Window)
	}
}

func (w *wheel) turnOnce(ctx context.Context, base *observe.Snapshot, turn Scrolling) (verify.Result, error) {
	watch := w.Verifier.Watch(base, verify.Subject{Window: w.Match.Window})
	defer watch.Close()
	if err := w.turn(ctx, base, turn); err != nil {
		return verify.Result{}, err
	}
	watch.Restart()
	result, err := watch.Conclude(ctx, w.verdictDeadline(), nil)
	if err == nil && result.Verdict == verify.Changed && w.wentAstray(watch, base, result.Snapshot, turn) {
		err = fault.New(fault.ExpectationFailed, "check its value, and scroll over another target", tookWheel)
	}
	return result, err
}

// halve returns half a turn in whole notches, and at least one.
func halve(turn int) int {
	return cmp.Compare(turn, 0) * max(max(turn, -turn)/act.Notch/2, 1) * act.Notch
}

// leapt reports whether texts have scrolled out of w and none has only moved, so that some between may never have shown.
func leapt(before, after *observe.Snapshot, w observe.Window) bool {
	moved, left := textsShifted(before, after, w)
	return left && !moved
}

// textsShifted reports whether a text of w has moved to another place, and whether one has left.
func textsShifted(before, after *observe.Snapshot, w observe.Window) (moved, left bool) {
	places := func(snap *observe.Snapshot) map[string][]observe.Rect {
		byText := map[string][]observe.Rect{}
		for _, e := range snap.Elements {
			if text := cmp.Or(e.Name, e.Value); e.Window == w.ID && text != "" && !e.Role.Container() && e.Role != observe.RoleIcon {
				byText[text] = append(byText[text], e.Bounds)
			}
		}
		return byText
	}
	now := places(after)
	for text, was := range places(before) {
		moved = moved || len(was) == 1 && len(now[text]) == 1 && !was[0].Overlaps(now[text][0])
		left = left || len(now[text]) == 0
	}
	return moved, left
}
