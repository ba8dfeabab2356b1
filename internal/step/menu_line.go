package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/observe"
)

// clickLine clicks an entry that has no id. It fails as stale, with nothing clicked, if the list scrolls as the pointer comes.
func (s *Stage) clickLine(ctx context.Context, entry observe.Element) error {
	band := rowsAround(entry.Bounds)
	start, err := s.look(ctx)
	if err != nil {
		return err
	}
	// A pointer that is drawn garbles the lines that it leaves and comes to.
	before := s.drawnIn(ctx, start, band, func(line observe.Rect) bool {
		return !nearPointer(line, entry.Spot) && (start.Cursor == nil || !nearPointer(line, *start.Cursor))
	})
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
		return movedAway(entry.Name)
	}
	return s.clickOnce(ctx, act.Left)
}

// scrolledAway reports whether an entry has left its place, and so has one of the other lines. One alone may be misread under the highlight.
func scrolledAway(entry observe.Element, before, after []observe.Element) bool {
	return hasLeft(entry, after) && slices.ContainsFunc(before, func(line observe.Element) bool { return hasLeft(line, after) })
}
