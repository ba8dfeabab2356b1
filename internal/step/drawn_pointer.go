package step

import (
	"context"
	"slices"
	"time"

	"saccade/observe"
)

// A drawnPointer is a pointer that shows in captures, as on a compositor without a hardware cursor or on a
// remote desktop. Its coming, going and changes of shape must not pass for a field's answer. The zero value is none.
type drawnPointer struct {
	// reach holds any of its shapes while it is on the field.
	reach observe.Rect
	// withdrawn is zero while it is still there.
	arrived, withdrawn time.Time
}

// pointerIn returns the pointer, if the damage from its move to p has a patch of its size there. One that takes up most of the field is a highlight.
func pointerIn(damage []observe.Damage, p observe.Point, field observe.Rect, arrived time.Time) drawnPointer {
	const farthest, hotSpot = 32, 4
	tip := observe.RectAt(p.X, p.Y, 1, 1)
	var patch observe.Rect
	for _, d := range damage {
		if d.Bounds.Overlaps(tip.Grow(hotSpot)) {
			patch = patch.Union(d.Bounds)
		}
	}
	if pointer := (drawnPointer{reach: tip.Grow(farthest), arrived: arrived}); pointer.fits(patch) && 2*patch.Width() <= field.Width() {
		return pointer
	}
	return drawnPointer{}
}

// fits reports whether a patch has the pointer's place and size. A caret or a letter is smaller.
func (p drawnPointer) fits(patch observe.Rect) bool {
	const lowest = 14
	return p.reach.Contains(patch) && patch.Width() > caretWidth && patch.Height() >= lowest
}

// explains reports whether d may be the pointer's doing.
func (p drawnPointer) explains(d observe.Damage) bool {
	return !p.reach.Empty() && (!d.To.After(p.arrived) || p.fits(d.Bounds) && (p.withdrawn.IsZero() || !d.To.After(p.withdrawn)))
}

// hoverField moves the pointer to the field that is matched, lets it answer that, and sets pointer. It fails if the field has moved.
func (s *Stage) hoverField(ctx context.Context) error {
	m, since := s.Match, time.Now()
	if err := s.arrive(ctx, m.Point, m.Window.Bounds); err != nil {
		return err
	}
	s.Watch.Restart()
	now, err := s.Watch.Settle(ctx, time.Now().Add(hoverTime))
	if err != nil {
		return err
	}
	if (arrival{m, s.Before, now, s.Watch.Reshaped}).gaveWay() {
		return movedAway(m.Element.Name)
	}
	s.pointer = pointerIn(s.Observer.Damage(since), m.Point, m.Element.Bounds, time.Now())
	return nil
}

// withdrawPointer moves a drawn pointer to a corner of the window that is clear of the field, so that the field can be read, and returns the look after that.
func (s *Stage) withdrawPointer(ctx context.Context, snap *observe.Snapshot, field observe.Rect) (*observe.Snapshot, error) {
	const inset = 3
	w := s.Match.Window
	box := w.Bounds.Grow(-inset)
	// The upper ones may be the fail-safe corner, or close the window.
	corners := []observe.Point{{X: box.Right, Y: box.Bottom}, {X: box.Left, Y: box.Bottom}}
	free := slices.IndexFunc(corners, func(corner observe.Point) bool {
		front, _ := snap.WindowAt(corner)
		return front.ID == w.ID && snap.Screen.Shows(corner) && !nearPointer(field, corner)
	})
	if s.pointer.reach.Empty() || free < 0 {
		return snap, nil
	}
	if err := s.Hands.MoveTo(ctx, corners[free]); err != nil {
		return nil, err
	}
	s.Watch.Restart()
	snap, err := s.Watch.Settle(ctx, time.Now().Add(hoverTime))
	s.pointer.withdrawn = time.Now()
	return snap, err
}

// repainted reports whether something wider than a width has been drawn in box since a time.
func (s *Stage) repainted(box observe.Rect, since time.Time, width int) bool {
	return slices.ContainsFunc(s.Observer.Damage(since), func(d observe.Damage) bool {
		return d.Bounds.Intersect(box).Width() > width && d.Bounds.Overlaps(box) && !s.pointer.explains(d)
	})
}
