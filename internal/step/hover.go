package step

import (
	"cmp"
	"context"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// hover puts the pointer on the target and checks that it is still there. The
// baseline comes after that, so that what hovering shows is no effect.
func (p *pursuit) hover(ctx context.Context, snap *observe.Snapshot) (ready bool, err error) {
	m := p.Match
	p.touch()
	p.unhovered = cmp.Or(p.unhovered, snap)
	byTree := m.Element.Key != "" && m.Rung == locate.A11y
	var watch *verify.Watch
	if !byTree {
		// Before the move, or another client's look during it would become the baseline.
		watch = p.Verifier.Watch(snap, verify.Subject{Window: m.Window})
		defer watch.Close()
	}
	arrived := snap.Cursor != nil && *snap.Cursor == m.Point
	if arrived {
		err = p.Hands.MoveTo(ctx, m.Point)
	} else {
		err = p.arrive(ctx, m.Point, m.Window.Bounds)
	}
	if err != nil {
		return false, err
	}

	if byTree {
		p.Verifier.Sync(ctx, snap, m.Window, p.deadline)
		if snap, err = p.find(ctx, m.Bounds); err != nil {
			return false, err
		}
		if p.Match.Element.ID != m.Element.ID || !nearlySame(p.Match.Bounds, m.Bounds) {
			return false, nil
		}
		p.Match.Point = m.Point
		if err := p.check(snap); err != nil {
			return false, err
		}
		p.Before, err = p.look(ctx)
		return true, err
	}

	// Pixels cannot say that a highlight is only that, so let it finish.
	if arrived {
		p.Before, err = p.look(ctx)
	} else {
		p.Before, err = watch.Settle(ctx, time.Now().Add(hoverTime))
	}
	if err != nil {
		return false, err
	}
	was, _ := snap.WindowAt(m.Point)
	now, _ := p.Before.WindowAt(m.Point)
	if m.Rung == locate.Coordinate || m.Element.ID == "" {
		return was.ID == now.ID, nil
	}
	if m.Element.From(observe.SourceIcon) {
		p.noteTooltip(ctx, watch, p.Before, m, observe.Rect{}) // soon after another, one opens at once
	}
	return was.ID == now.ID && was.Bounds == now.Bounds && (arrival{m, snap, p.Before, watch.Reshaped}).foundTarget(), nil
}

// arrive moves the pointer to p by way of the next pixel towards the middle of
// within. A jump into another surface is only an entry, with no motion, and
// Qt's menus on Xwayland then take a click for one outside them.
func (s *Stage) arrive(ctx context.Context, p observe.Point, within observe.Rect) error {
	beside := p.Sub(observe.Point{X: 1})
	if p.X < within.Center().X {
		beside = p.Add(observe.Point{X: 1})
	}
	if err := s.Hands.MoveTo(ctx, beside); err != nil && !fault.Is(err, fault.InvalidArgument) {
		return err
	}
	return s.Hands.MoveTo(ctx, p)
}
