package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Click returns the input of a click step, whose approach is Aimed.
func Click(button act.Button, count int, modifiers []act.Key) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if s.Step.Target.IsZero() && s.Before.Cursor == nil {
			return nil, fault.New(fault.InvalidArgument, "give a target", "there is no target, and the place of the pointer is not known")
		}
		s.amend = func(result *verify.Result) {
			s.creditSubmenu(result)
			s.noteDismissal(result)
		}
		plain := button == act.Left && count == 1 && len(modifiers) == 0
		if plain && s.hasOpenSubmenu() {
			s.Step.Did = "kept open the submenu of"
			return stateReadBack(s.Match.Element.ID, func(now observe.Element) bool { return now.States.Has(observe.Expanded) }), nil
		}
		if err := s.click(ctx, button, count, modifiers); err != nil {
			return nil, err
		}
		if !plain {
			return nil, nil
		}
		return s.flipReadBack(s.Match.Element), nil
	}
}

// A pastClick is where and when the last click was.
type pastClick struct {
	at   observe.Point
	when time.Time
}

// untilNextClick returns how long a click at the match must wait. Two single
// ones could be taken for a double click and open something, and GTK 3 on
// Wayland ignores a click in a menu soon after the one that opened it. A
// busy Chromium may close a drop-down list that opens just after the wheel turned.
func (s *Stage) untilNextClick() time.Duration {
	const doubleClickTime, doubleClickReach = 520 * time.Millisecond, 8
	const wheelTime = time.Second
	role := s.Match.Element.Role
	if wait := time.Until(s.lastWheel.Add(wheelTime)); role == observe.RoleCombobox && wait > 0 {
		return wait
	}
	near := s.Match.Point.In(observe.RectAt(s.lastClick.at.X, s.lastClick.at.Y, 1, 1).Grow(doubleClickReach))
	harmless := role == observe.RoleButton || role == observe.RoleMenuItem || role.Checkable()
	inMenu := s.Match.Window.Kind == observe.KindPopup || role == observe.RoleText && s.Match.Element.Key == ""
	if near && !harmless || inMenu {
		return time.Until(s.lastClick.when.Add(doubleClickTime))
	}
	return 0
}

// click clicks at the match, where the pointer is.
func (s *Stage) click(ctx context.Context, button act.Button, count int, modifiers []act.Key) error {
	// A target has been waited for already; a click in place has not.
	if err := delay.For(ctx, s.untilNextClick()); err != nil {
		return err
	}
	err := s.Hands.Click(ctx, button, count, modifiers)
	s.lastClick = pastClick{s.Match.Point, time.Now()}
	return err
}

// noteDismissal warns that a click outside an open menu may have been spent on closing it.
func (s *Stage) noteDismissal(result *verify.Result) {
	closedOther := slices.ContainsFunc(result.Diff.Removed, func(e observe.Element) bool {
		return e.ID == e.Window && e.Role == observe.RoleMenu
	})
	if closedOther && s.Match.Window.Kind != observe.KindPopup && result.Verdict == verify.Changed && len(result.Diff.Added) == 0 {
		result.Note = "the click may only have closed the open menu"
	}
}

// clickReadBack returns the check of the state that a plain click on e should
// bring about, or nil if there is no such state.
func clickReadBack(before *observe.Snapshot, e observe.Element) verify.ReadBack {
	var mark observe.States
	switch {
	case e.Role == observe.RoleMenuItemCheckbox || e.Role == observe.RoleMenuItemRadio || e.Role == observe.RoleOption:
		return nil // these go with their popup
	case e.Role == observe.RoleCheckbox || e.Role == observe.RoleSwitch:
		return toggleReadBack(before, e)
	case e.Role == observe.RoleRadio:
		mark = observe.Checked
	case isDrawnCell(e):
		return currentReadBack(e)
	case e.Key == "":
		return nil
	case e.Role == observe.RoleTextbox, e.Cell != "":
		mark = observe.Focused
	case e.Role == observe.RoleTab || e.Role.Item():
		mark = observe.Selected
	default:
		return nil
	}
	return markReadBack(before, e, mark)
}

// stateReadBack confirms once the element with the id is as wanted.
func stateReadBack(id string, wanted func(observe.Element) bool) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if now, ok := snap.Element(id); ok && wanted(now) {
			return verify.Confirmed, ""
		}
		return "", ""
	}
}

// toggleReadBack confirms once a check box or a switch has flipped.
func toggleReadBack(before *observe.Snapshot, e observe.Element) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if now, ok := toggleNow(before, snap, e); ok && (now.States ^ e.States).Has(observe.Checked|observe.Mixed) {
			return verify.Confirmed, ""
		}
		return "", ""
	}
}

// toggleNow returns e as snap has it. A toggle known from pixels loses its id if it changes the rest of its row, as by enabling a field.
// Its name and place then tell it, unless a namesake could have moved there.
func toggleNow(before, snap *observe.Snapshot, e observe.Element) (observe.Element, bool) {
	alike := func(other observe.Element) bool {
		return other.Role == e.Role && other.Window == e.Window && locate.Same(other.Name, e.Name)
	}
	now, listed := snap.Element(e.ID)
	if listed || e.Key != "" || !e.Role.Checkable() || e.Name == "" || count(before.Elements, alike) != 1 {
		return now, listed
	}
	at := slices.IndexFunc(snap.Elements, func(other observe.Element) bool { return alike(other) && e.Bounds.Center().In(other.Bounds) })
	if at < 0 {
		return now, false
	}
	return snap.Elements[at], true
}

// markReadBack confirms that e got the mark, and catches one of its fellows
// getting it instead, as happens when a tree lies about geometry.
func markReadBack(before *observe.Snapshot, e observe.Element, mark observe.States) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now, listed := toggleNow(before, snap, e)
		switch {
		case now.States.Has(mark) && e.States.Has(mark):
			return "", ""
		case now.States.Has(mark):
			return verify.Confirmed, ""
		case !listed && e.Cell == "":
			return "", "" // the click took it away, as opening a folder does
		}
		for _, other := range snap.Elements {
			was, existed := before.Element(other.ID)
			fellow := other.Role == e.Role && other.Window == e.Window && other.View == e.View && (existed || other.Cell != "")
			if fellow && other.States.Has(mark) && !was.States.Has(mark) {
				return verify.Mismatch, fmt.Sprintf("%s is %s instead", other, mark)
			}
		}
		return "", ""
	}
}
