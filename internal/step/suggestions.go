package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Typing may drop a list of suggestions. It hides the next fields or passes for
// one, and takes the next click. Without a tree, only its place gives it away.

// suggestTime is how long after the last key such a list may open. GTK waits for 100 ms.
const suggestTime = 150 * time.Millisecond

// A pastTyping is the latest input, if that was text for a field known from pixels.
type pastTyping struct {
	// field is as it was in before, and has the point that was clicked.
	field  locate.Match
	before *observe.Snapshot
	when   time.Time
}

// closeSuggestions closes a list that the last step's typing has dropped, unless this step is meant for it.
// It clicks that field again, as Escape could cancel a dialog if the texts are something else.
func (s *Stage) closeSuggestions(ctx context.Context) error {
	if !slices.Contains([]Approach{Operable, Active, Aimed}, s.Step.Approach) || s.lastTyping == nil {
		return nil
	}
	past := s.lastTyping
	s.lastTyping = nil
	if s.Step.Target.IsZero() && s.Step.Approach != Operable { // which is a path in the menu bar
		return nil
	}
	now, list, err := s.suggestions(ctx, past)
	if err != nil || len(list) == 0 || !s.aimsPast(ctx, past, now, list) {
		return err
	}

	defer s.Verifier.Acting()()
	closing := &Stage{Runner: s.Runner, Step: s.Step, Match: past.field, Before: now, Watch: s.Verifier.Watch(now, verify.Subject{Window: past.field.Window})}
	defer closing.Watch.Close()
	if now, err = closing.clickAgain(ctx); err != nil {
		return err
	}
	// A page keeps its list for as long as the field has the focus.
	if slices.ContainsFunc(s.matchesIn(ctx, now), func(m locate.Match) bool { return framesList(m.Element, past.field.Element, past.before) }) {
		s.lastTyping = past
		return fault.New(fault.Covered, "choose from them, or close them with Escape or Tab", "%s is under the suggestions of %s", s.Step.Target, past.field.Element)
	}
	return nil
}

// clickAgain clicks a field that was typed into, and puts its caret back at the end. A click that draws
// nothing in it has moved no caret, and the focus may have gone on to a slider or a list, which End would move.
func (s *Stage) clickAgain(ctx context.Context) (*observe.Snapshot, error) {
	const border = 3 // which a closing list may repaint
	field, clicked := s.Match.Element, time.Now()
	if err := s.hoverField(ctx); err != nil {
		return nil, err
	}
	now, err := s.clickAndSettle(ctx)
	if err != nil || !s.repainted(field.Bounds.Grow(-border), clicked, 0) || !showsField(now, field) || s.checkWindowFocus(ctx) != nil {
		return now, err
	}
	return now, s.Hands.Press(ctx, []act.Chord{{"End"}})
}

// suggestions returns a look, and what hangs from the field if it can still be clicked.
func (s *Stage) suggestions(ctx context.Context, past *pastTyping) (now *observe.Snapshot, list []observe.Element, err error) {
	if err := delay.For(ctx, time.Until(past.when.Add(suggestTime))); err != nil {
		return nil, nil, err
	}
	s.Verifier.Sync(ctx, past.before, past.field.Window, time.Now().Add(hoverTime))
	if now, err = s.look(ctx); err != nil {
		return nil, nil, err
	}
	front, _ := now.WindowAt(past.field.Point)
	if front.ID != past.field.Window.ID || front.Bounds != past.field.Window.Bounds || front.ID != "" && !front.Focused || !showsField(now, past.field.Element) {
		return now, nil, nil
	}
	list = hangingFrom(past.field.Element, past.before, now)
	for _, e := range now.Elements {
		if framesList(e, past.field.Element, past.before) {
			list = append(list, e)
		}
	}
	return now, list, nil
}

// aimsPast reports whether the step's target is, or was before the typing, a control other than the field and its list.
func (s *Stage) aimsPast(ctx context.Context, past *pastTyping, now *observe.Snapshot, list []observe.Element) bool {
	matches := s.matchesIn(ctx, now)
	if slices.ContainsFunc(matches, func(m locate.Match) bool {
		return m.Rung == locate.Coordinate || !m.Element.Role.Field() && slices.ContainsFunc(list, func(e observe.Element) bool { return e.ID == m.Element.ID })
	}) {
		return false
	}
	return s.Step.Target.IsZero() || slices.ContainsFunc(slices.Concat(matches, s.matchesIn(ctx, past.before)), func(m locate.Match) bool {
		field := past.field.Element
		return m.Element.ID != "" && !m.Bounds.Center().In(field.Bounds.Union(field.Label))
	})
}

// matchesIn returns what the step's target picks in snap, which may be nothing.
func (s *Stage) matchesIn(ctx context.Context, snap *observe.Snapshot) []locate.Match {
	if s.Step.Target.IsZero() {
		return nil
	}
	scene := s.Scene(s.View)
	scene.last = snap
	found, _ := s.Ladder.Find(ctx, stillScene{scene, Within(snap, s.View.Region())}, locate.Query{Target: s.Step.Target, Via: s.Step.Via})
	return found.Matches
}

// framesList reports whether e only passes for a field: it has opened at the edge of one, with text in it.
func framesList(e, field observe.Element, before *observe.Snapshot) bool {
	const border = 4
	return e.Role.Field() && e.Value != "" && e.Bounds.Overlaps(field.Bounds.Grow(2*border)) && !field.Bounds.Center().In(e.Bounds) &&
		!slices.ContainsFunc(before.Elements, func(old observe.Element) bool {
			return old.Role.Field() && (old.Value == e.Value || old.Bounds.Grow(border).Contains(e.Bounds) && e.Bounds.Grow(border).Contains(old.Bounds))
		})
}
