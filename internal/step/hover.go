package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// pointerReach is the size of the pointer. Some compositors draw it into captures, so the pixels under it prove nothing.
const pointerReach = 20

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
	left, right := m.Bounds, m.Bounds
	left.Right, right.Left = m.Point.X-pointerReach/2, m.Point.X+pointerReach
	return was.ID == now.ID && was.Bounds == now.Bounds && !watch.Reshaped(left) && !watch.Reshaped(right) && !replacedUnderPointer(m, snap, p.Before, watch), nil
}

// replacedUnderPointer reports whether a label that is too short to show beside the pointer has given way to another.
// A pointer that is drawn garbles it too, but reaches below it, and leaves the lines around it alone.
func replacedUnderPointer(m locate.Match, before, after *observe.Snapshot, watch *verify.Watch) bool {
	e, words := m.Element, boundsOfWords(m.Element)
	if words.Empty() || !m.Point.In(words.Grow(pointerReach)) || !watch.Reshaped(words) || !hasLeft(e, after.Elements) {
		return false
	}
	below := observe.Rect{Left: m.Point.X - pointerReach/2, Top: words.Bottom + 1, Right: m.Point.X + pointerReach, Bottom: m.Point.Y + pointerReach}
	if below.Height() >= pointerReach/4 && !watch.Reshaped(below) {
		return true
	}
	pointer := observe.RectAt(m.Point.X, m.Point.Y, 1, 1).Grow(pointerReach)
	return slices.ContainsFunc(before.Elements, func(line observe.Element) bool {
		return line.Key == "" && line.Role == observe.RoleText && line.Bounds.Overlaps(rowsAround(words)) && !line.Bounds.Overlaps(pointer) && hasLeft(line, after.Elements)
	})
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
