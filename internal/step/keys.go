package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// Press returns the input of a step that strikes keys. Its approach is Active.
func Press(chords []act.Chord) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if !s.Step.Target.IsZero() {
			if _, err := s.focusTarget(ctx); err != nil {
				return nil, err
			}
			if err := s.rebase(ctx); err != nil {
				return nil, err
			}
		}
		return nil, s.Hands.Press(ctx, chords)
	}
}

// rebase lets the application settle and takes a new baseline, so that getting
// ready is not taken for the action's effect.
func (s *Stage) rebase(ctx context.Context) (err error) {
	s.Watch.Restart()
	if s.Before, err = s.Watch.Settle(ctx, s.verdictDeadline()); err != nil {
		return err
	}
	s.Watch.Close()
	s.Watch = s.Verifier.Watch(s.Before, verify.Subject{Window: s.Match.Window})
	return nil
}

// focusTarget makes sure that keys will go to the target, and reports whether
// it had to move the focus there.
func (s *Stage) focusTarget(ctx context.Context) (moved bool, err error) {
	m, e := s.Match, s.Match.Element
	switch {
	case e.ID == "" && m.Bounds == m.Window.Bounds && !m.Bounds.Empty(), hasFocus(s.Before, e):
		return false, s.checkWindowFocus(ctx)
	case isDrawnCell(e):
		return true, s.focusCell(ctx, e)
	case e.Key == "" && e.ID != "" && !e.Role.Field():
		return false, fault.New(fault.InvalidArgument, `name the field, as in textbox right_of "Name", or a point in it`,
			"%s is not known to take keys, and clicking it could do something else", e)
	case e.Key == "":
		if err := s.refuseSplitButton(ctx, e); err != nil {
			return false, err
		}
		// Nothing can confirm the focus of a point, or of a field known from pixels.
		snap, err := s.clickDrawn(ctx, e)
		if err == nil && e.Role.Field() && s.spentOnClosing(ctx, e, snap) {
			s.Before = snap
			snap, err = s.clickDrawn(ctx, e)
		}
		if err != nil {
			return true, err
		}
		const padding = 16
		if taker := focusedElement(snap, m.Window); taker.Role.Field() && !m.Point.In(taker.Bounds.Grow(padding)) {
			return true, fault.New(fault.ExpectationFailed, "name the field that you mean", "the focus is still on %s, so no key was sent", taker)
		}
		return true, s.checkWindowFocus(ctx)
	}

	if entry := s.entryOf(e); entry.ID != e.ID {
		e, s.Match.Point = entry, entry.Spot
	}
	// A click does nothing else to these, and works where a tree refuses the focus.
	clickable := slices.Contains([]observe.Role{observe.RoleTextbox, observe.RoleTerminal}, e.Role) || e.Cell != ""
	byTree := func() error {
		if s.Invoker == nil {
			return missing("accessibility tree")
		}
		return s.direct(ctx, func() error { return s.Invoker.Focus(ctx, e.Key) })
	}
	ways := []func() error{byTree}
	if clickable {
		ways = slices.Insert(ways, 0, func() error { return s.clickTarget(ctx) })
	} else if e.Role == observe.RoleSpinButton {
		ways = append(ways, func() error { return s.clickTarget(ctx) })
	}
	for _, way := range ways {
		if err := way(); fault.Is(err, fault.Unavailable) {
			continue
		} else if err != nil {
			return true, err
		}
		_, ok, err := s.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return hasFocus(now, e) })
		if err != nil {
			return true, err
		}
		if ok {
			return true, s.checkWindowFocus(ctx)
		}
	}
	return true, fault.New(fault.ExpectationFailed, "observe to see what has the focus", "%s did not take the focus, so no key was sent", e)
}

func (s *Stage) clickTarget(ctx context.Context) error {
	if err := s.arrive(ctx, s.Match.Point, s.Match.Window.Bounds); err != nil {
		return err
	}
	return s.click(ctx, act.Left, 1, nil)
}

func (s *Stage) clickAndSettle(ctx context.Context) (*observe.Snapshot, error) {
	if err := s.clickTarget(ctx); err != nil {
		return nil, err
	}
	s.Watch.Restart()
	return s.Watch.Settle(ctx, s.verdictDeadline())
}

// hasFocus reports whether the tree says that e, or something in it, has the focus.
func hasFocus(snap *observe.Snapshot, e observe.Element) bool {
	for _, other := range snap.Elements {
		if !other.States.Has(observe.Focused) {
			continue
		}
		for ok := true; ok; other, ok = snap.Element(other.Parent) {
			if other.ID == e.ID {
				return true
			}
		}
	}
	return false
}

// focusedElement returns the innermost element of w that has the focus.
func focusedElement(snap *observe.Snapshot, w observe.Window) (found observe.Element) {
	for _, e := range snap.Elements {
		if e.Window == w.ID && e.States.Has(observe.Focused) && (e.Role.Field() || !found.Role.Field()) {
			found = e
		}
	}
	return found
}

// checkWindowFocus fails if keys would go to a window other than the target's.
func (s *Stage) checkWindowFocus(ctx context.Context) error {
	want := topLevel(s.Before, s.Match.Window)
	if s.Windows == nil || want.ID == "" {
		return nil
	}
	if err := s.checkFocusOn(ctx, want); err != nil || !s.beganToEnd(want) {
		return err
	}
	// Its window is about to go, and the next key would reach the one behind.
	for deadline := time.Now().Add(focusTime); time.Now().Before(deadline); {
		if err := cmp.Or(delay.For(ctx, pollEvery), s.checkFocusOn(ctx, want)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stage) checkFocusOn(ctx context.Context, want observe.Window) error {
	windows, err := s.Windows.Windows(ctx)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(windows, func(w observe.Window) bool {
		return w.Focused && (w.Handle == want.Handle || w.Kind == observe.KindPopup && w.PID == want.PID)
	}) {
		return fault.New(fault.Covered, "observe to see which window has it", "%s does not have the keyboard focus", want.Element())
	}
	return nil
}
