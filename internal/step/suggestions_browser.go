package step

import (
	"context"
	"slices"
	"time"

	"saccade/observe"
	"saccade/verify"
)

// A browser drops its own list under a field of a page, to fill it in. That list is in
// no tree, the page's hit test looks through it, and Wayland does not list it as a window.

// A pastEntry is the field of a page that an action last went to, with a look from before that.
type pastEntry struct {
	id     string
	before *observe.Snapshot
}

// noteEntry remembers the target of a step that has been sent, if a list may drop from it.
func (s *Stage) noteEntry(before *observe.Snapshot) {
	e := s.Match.Element
	if e.Key == "" || !e.Role.Field() || e.States.Has(observe.Multiline) || !inPage(before, e) {
		return
	}
	if s.lastEntry == nil || s.lastEntry.id != e.ID {
		s.lastEntry = &pastEntry{id: e.ID, before: before}
	}
}

// leaveEntry gives the focus to the page, which closes such a list, if one may lie over the step's target.
func (s *Stage) leaveEntry(ctx context.Context) error {
	past := s.lastEntry
	if past == nil || s.Invoker == nil || s.Step.Target.IsZero() || s.Step.Approach != Aimed && s.Step.Approach != Active {
		return nil
	}
	now, err := s.look(ctx)
	if err != nil {
		return err
	}
	field, _ := now.Element(past.id)
	if !field.States.Has(observe.Focused) {
		s.lastEntry = nil
		return nil
	}
	page := slices.IndexFunc(now.Elements, func(e observe.Element) bool { return e.Role == observe.RoleDocument && isWithin(now, field, e) })
	matches := s.matchesIn(ctx, now)
	if page < 0 || len(matches) != 1 || !s.drawnOver(matches[0].Element, field, past.before, now) {
		return nil
	}

	s.lastEntry = nil
	defer s.Verifier.Acting()()
	watch := s.Verifier.Watch(now, verify.Subject{Window: matches[0].Window})
	defer watch.Close()
	if err := s.direct(ctx, func() error { return s.Invoker.Focus(ctx, now.Elements[page].Key) }); err != nil {
		return err
	}
	if _, _, err := s.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return !hasFocus(now, field) }); err != nil {
		return err
	}
	_, err = watch.Settle(ctx, time.Now().Add(hoverTime))
	return err
}

// drawnOver reports whether target, over or under field, has been repainted while the tree has shown nothing new
// between the two. A list of the page's own is in its tree, and may close with the focus.
func (s *Stage) drawnOver(target, field observe.Element, before, now *observe.Snapshot) bool {
	const reach = 500
	y := target.Bounds.Center().Y
	if target.Key == "" || target.Window != field.Window || field.Bounds.Top <= y && y < field.Bounds.Bottom ||
		!target.Bounds.Overlaps(field.Bounds.Grow(reach)) || !s.repainted(target.Bounds, before.Taken, caretWidth) {
		return false
	}
	between := field.Bounds.Union(target.Bounds)
	differs := func(one, other *observe.Snapshot) bool {
		return slices.ContainsFunc(one.Elements, func(e observe.Element) bool {
			twin, _ := other.Element(e.ID)
			return e.Key != "" && e.Bounds.Overlaps(between) && !e.Bounds.Overlaps(field.Bounds) && twin.Bounds != e.Bounds
		})
	}
	return !differs(now, before) && !differs(before, now)
}
