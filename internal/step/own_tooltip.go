package step

import (
	"context"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// A pointer that rests where it has clicked raises a tooltip, which may hide the next target. Wayland
// lists no tooltips, so without a tree that target is only gone, or reads as something else.

// restReach is how far from the pointer a tooltip may lie, across and down.
var restReach = observe.Point{X: 500, Y: 150}

// A pastRest is the look that ended the last step, if that clicked something known from pixels.
type pastRest struct {
	seen    *observe.Snapshot
	pointer observe.Point
}

// noteRest keeps the look that a step ended with.
func (s *Stage) noteRest(result verify.Result, clicked bool) {
	if s.Step.Passive {
		return
	}
	s.lastRest = nil
	if seen := result.Snapshot; clicked && seen != nil && seen.Cursor != nil && s.Match.Element.Key == "" {
		s.lastRest = &pastRest{seen, *seen.Cursor}
	}
}

// leaveTooltip moves the pointer to where a missing target was after the last click, if that is near.
func (p *pursuit) leaveTooltip(ctx context.Context, missing error) (moved bool, err error) {
	rest := p.lastRest
	if rest == nil || p.Step.Passive || p.Step.Approach == Named || !fault.Is(missing, fault.NotFound) && !fault.Is(missing, fault.Stale) {
		return false, nil
	}
	matches := p.matchesIn(ctx, rest.seen)
	if len(matches) != 1 || matches[0].Element.Key != "" || matches[0].Rung == locate.Coordinate {
		return false, nil
	}
	was, at := matches[0], rest.pointer
	near := observe.Rect{Left: at.X - restReach.X, Top: at.Y - restReach.Y, Right: at.X + restReach.X, Bottom: at.Y + restReach.Y}
	now, err := p.look(ctx)
	if err != nil {
		return false, err
	}
	p.lastRest = nil
	sameWindows := slices.EqualFunc(withoutTooltips(now.Windows), withoutTooltips(rest.seen.Windows), func(a, b observe.Window) bool { return a.ID == b.ID && a.Bounds == b.Bounds })
	if now.Cursor == nil || *now.Cursor != at || !was.Point.In(near) || !sameWindows || p.Fence.checkPoint(ctx, was.Point) != nil {
		return false, nil
	}
	p.touch()
	watch := p.Verifier.Watch(now, verify.Subject{Window: was.Window})
	defer watch.Close()
	if err := p.arrive(ctx, was.Point, was.Window.Bounds); err != nil {
		return false, err
	}
	_, err = watch.Settle(ctx, time.Now().Add(hoverTime))
	return true, err
}

func withoutTooltips(windows []observe.Window) []observe.Window {
	return slices.DeleteFunc(slices.Clone(windows), func(w observe.Window) bool { return w.Kind == observe.KindTooltip })
}
