package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// clickLine clicks an entry that has no id. It fails as stale, with nothing clicked, if the list scrolls as the pointer comes.
func (s *Stage) clickLine(ctx context.Context, entry observe.Element) error {
	band := rowsAround(entry.Bounds)
	before := s.drawnIn(ctx, s.Before, band, nil)
	if err := s.arrive(ctx, entry.Spot, entry.Bounds); err != nil {
		return err
	}
	// Let the list follow the pointer first, as it does for any other click.
	s.Watch.Restart()
	now, err := s.Watch.Settle(ctx, time.Now().Add(hoverTime))
	if err != nil {
		return err
	}
	if scrolledAway(entry, before, s.drawnIn(ctx, now, band, nil)) {
		return fault.New(fault.Stale, "observe to see where it is now", "%s moved as the pointer came, and was not clicked", observe.Quote(entry.Name))
	}
	return s.clickOnce(ctx, act.Left)
}

// scrolledAway reports whether an entry has left its place, and so has a line near it. One alone may be misread under the highlight.
func scrolledAway(entry observe.Element, before, after []observe.Element) bool {
	return hasLeft(entry, after) && slices.ContainsFunc(before, func(line observe.Element) bool { return !line.Bounds.Overlaps(entry.Bounds) && hasLeft(line, after) })
}

// hasLeft reports whether nothing in line's place now has its name, or holds it.
func hasLeft(line observe.Element, now []observe.Element) bool {
	return !slices.ContainsFunc(now, func(e observe.Element) bool {
		inPlace := e.Bounds.Center().In(line.Bounds) || line.Bounds.Center().In(e.Bounds) || line.Bounds.Center().In(e.Label)
		return inPlace && (locate.Same(e.Name, line.Name) || locate.Same(e.Value, line.Name))
	})
}

// rowsAround returns the part of a list from two rows above a line to two below it.
func rowsAround(line observe.Rect) observe.Rect {
	reach := 4 * line.Height()
	return observe.Rect{Left: line.Left - arrowInset, Top: line.Top - reach, Right: line.Right + arrowInset, Bottom: line.Bottom + reach}
}
