package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// A field known from pixels must show that it has the focus. The tests come in the order of the harm
// that they could do elsewhere: what the click drew, then a selection, then one character (type_trial.go).

// A focusDoubt is what those tests have left open.
type focusDoubt int

const (
	noDoubt focusDoubt = iota
	// mayBeDisabled means that only a selection showed in the field. A page allows that in a disabled one.
	mayBeDisabled
	// mayBeElsewhere means that nothing showed in it, so a key could operate a button.
	mayBeElsewhere
)

// checkDrawnField makes sure that keys reach a field that was just
// clicked. A disabled one leaves the focus in another, which the text would overwrite.
func (s *Stage) checkDrawnField(ctx context.Context, field observe.Element, t Typing, unclicked *observe.Snapshot) error {
	if leftForAnotherScene(field, s.Match.Point, unclicked, s.Before) {
		return fault.New(fault.ExpectationFailed, "observe; if a field now has the focus, type without a target",
			"%s went away when it was clicked, with what was around it, so no text was sent", field)
	}
	s.handedOn = openedAnother(field, unclicked, s.Before)
	// A caret, a ring or its list shows that the click gave it the focus. Without any it may have had that already.
	touched := s.repainted(field.Bounds, unclicked.Taken, 0) || s.dropped != nil && s.dropped.hasValue
	switch {
	case s.handedOn, touched && !t.Replace:
		return nil
	case s.focusLeft && !t.Replace:
		// There is nothing to select, here or where the focus was. KeePassXC 2.7.4 crashes on Home or End in its empty Tags.
		s.doubt = mayBeElsewhere
		return nil
	}

	inField, elsewhere, err := s.selectAsTest(ctx, field, t.Replace, touched)
	if err != nil {
		return err
	}
	refused := !touched && !inField && elsewhere
	// The selection may show late, and must not be left for the next key to erase.
	if refused || !t.Replace {
		if err := s.Hands.Press(ctx, []act.Chord{{"End"}}); err != nil {
			return err
		}
	}
	switch {
	case refused:
		return tookNoFocus(field, "no text was sent")
	case touched:
	case inField:
		s.doubt = mayBeDisabled
	default:
		s.doubt = mayBeElsewhere
	}
	return s.rebase(ctx)
}

// openedAnother reports whether a click on field brought up another, which takes the keys. A search box may.
func openedAnother(field observe.Element, unclicked, now *observe.Snapshot) bool {
	return slices.ContainsFunc(now.Elements, func(e observe.Element) bool {
		return e.Role.Field() && e.Window == field.Window && !e.Bounds.Overlaps(field.Bounds) &&
			!slices.ContainsFunc(unclicked.Elements, func(old observe.Element) bool {
				return old.ID == e.ID || old.Role.Field() && old.Bounds.Overlaps(e.Bounds)
			})
	})
}

// selectAsTest selects in field, all of it if that is to be replaced, and reports where that showed.
func (s *Stage) selectAsTest(ctx context.Context, field observe.Element, replace, touched bool) (inField, elsewhere bool, err error) {
	if !replace {
		return s.trySelecting(ctx, field, []act.Chord{{act.Shift, "Home"}})
	}
	inField, elsewhere, err = s.selectContent(ctx, field)
	if err == nil && !touched && !inField && !elsewhere && !s.focusLeft && field.Value == "" && s.selectionBeside(field) {
		// Another field may have had all its text selected already, which the first key would erase.
		return s.trySelecting(ctx, field, []act.Chord{{"End"}})
	}
	return inField, elsewhere, err
}

// selectionBeside reports whether another field of the window may have text selected.
// Only that is worth a test with End, which would move a slider or a list that has the focus.
func (s *Stage) selectionBeside(field observe.Element) bool {
	const border, padding = 3, 10
	return slices.ContainsFunc(s.Before.Elements, func(e observe.Element) bool {
		box := e.Bounds
		if e.Window != field.Window || box.Overlaps(field.Bounds) {
			return false
		}
		// A selection may hide its field from sight. Its text then starts in the same column, on a ground that ends with it.
		if indent := box.Left - field.Bounds.Left; e.Role == observe.RoleText && 0 <= indent && indent <= padding {
			return s.pictureOf(box.Grow(1)).fillDiffers(s.pictureOf(observe.RectAt(box.Right+padding, box.Top, padding, box.Height())))
		}
		return e.Role.Field() && s.pictureOf(box.Grow(-border)).mayBeHighlighted()
	})
}

func tookNoFocus(field observe.Element, outcome string) error {
	return fault.New(fault.Disabled, "observe to see what it is waiting for", "%s did not take the focus, and may be disabled; %s", field, outcome)
}

// trySelecting presses keys, and reports whether that repainted field, and whether another field or a text that reads the same.
func (s *Stage) trySelecting(ctx context.Context, field observe.Element, keys []act.Chord) (inField, elsewhere bool, err error) {
	before, err := s.look(ctx)
	if err != nil {
		return false, false, err
	}
	since := time.Now()
	if err := s.Hands.Press(ctx, keys); err != nil {
		return false, false, err
	}
	s.Watch.Restart()
	after, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return false, false, err
	}
	elsewhere = slices.ContainsFunc(before.Elements, func(e observe.Element) bool {
		now, _ := after.Element(e.ID)
		selectable := e.Role.Field() || e.Role == observe.RoleText && (now.Name == e.Name || showsText(after, e))
		return selectable && !e.Bounds.Overlaps(field.Bounds) && s.repainted(e.Bounds, since, caretWidth)
	})
	return s.repainted(field.Bounds, since, caretWidth), elsewhere, nil
}
