package step

import (
	"context"
	"slices"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// Pixels do not say whether a combo box takes text. One that does not drops its list wherever it is clicked.

// listDropped reports whether a popup has opened, or texts have appeared in the column of box.
func listDropped(box observe.Element, before, after *observe.Snapshot) bool {
	return slices.ContainsFunc(after.Windows, func(w observe.Window) bool {
		_, old := before.Window(w.ID)
		return !old && w.Kind == observe.KindPopup
	}) || slices.ContainsFunc(after.Elements, func(e observe.Element) bool {
		inColumn := e.Bounds.Left < box.Bounds.Right && box.Bounds.Left < e.Bounds.Right && !e.Bounds.Overlaps(box.Bounds)
		return inColumn && e.Role != observe.RoleIcon && e.Name != "" && !slices.ContainsFunc(before.Elements, func(old observe.Element) bool {
			return old.Name == e.Name && old.Bounds.Overlaps(e.Bounds)
		})
	})
}

// chooseOrEnter picks an option of a combo box known from pixels, and types one that its list lacks if it takes text.
func (s *Stage) chooseOrEnter(ctx context.Context, box observe.Element, value string) (verify.ReadBack, error) {
	did := s.Step.Did
	readBack, unlisted := s.choose(ctx, box, value)
	if !fault.Is(unlisted, fault.NotFound) || len(fault.From(unlisted).Candidates) == 0 {
		return readBack, unlisted
	}
	aimed, err := s.reachAgain(ctx, box)
	if err != nil {
		return nil, unlisted
	}
	if err := s.Hands.Click(ctx, act.Left, 1, nil); err != nil {
		return nil, err
	}
	_, dropped, err := s.until(ctx, observe.Normal, hoverTime, func(now *observe.Snapshot) bool { return listDropped(box, aimed.Before, now) })
	if err != nil {
		return nil, err
	}
	if dropped {
		_ = s.Hands.Press(ctx, []act.Chord{{"Escape"}}) // the refusal says more
		return nil, unlisted
	}
	if aimed, err = s.reachAgain(ctx, box); err != nil {
		return nil, unlisted
	}
	s.Step.Did, s.Step.Target, s.Match, s.Before = did, aimed.Step.Target, aimed.Match, aimed.Before
	return s.setText(ctx, s.Match.Element, value)
}

// reachAgain aims at the field that is where box was. With a ring for the focus, that may read as a text box and a button.
func (s *Stage) reachAgain(ctx context.Context, box observe.Element) (*Stage, error) {
	snap, err := s.look(ctx)
	if err != nil {
		return nil, err
	}
	for _, e := range snap.Elements {
		if e.Role.Field() && e.Window == box.Window && e.Name == box.Name && e.Bounds.Center().In(box.Bounds) {
			box = e
			break
		}
	}
	return s.reachElement(ctx, box, Aimed)
}
