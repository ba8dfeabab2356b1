package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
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
