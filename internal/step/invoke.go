package step

import (
	"context"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// An Operation is something to do to a control. The empty one is chosen by role.
type Operation string

// The operations.
const (
	Activate    Operation = "click"
	Focus       Operation = "focus"
	SetText     Operation = "set_text"
	SetValue    Operation = "set_value"
	Select      Operation = "select"
	OpenMenu    Operation = "menu"
	Expand      Operation = "expand"
	Collapse    Operation = "collapse"
	Toggle      Operation = "toggle"
	SelectText  Operation = "select_text"
	CaretBefore Operation = "caret_before"
	CaretAfter  Operation = "caret_after"
)

// Check refuses an unknown operation, and a value that does not suit it.
func (o Operation) Check(value string) error {
	switch o {
	case "", SetText, Select, SelectText, CaretBefore, CaretAfter:
	case Activate, Focus, Expand, Collapse:
		if value != "" {
			return fault.New(fault.InvalidArgument, "leave it out", "%s takes no value", o)
		}
	case SetValue, OpenMenu:
		if value == "" {
			return fault.New(fault.InvalidArgument, "give one", "%s needs a value", o)
		}
	case Toggle:
		if value != "" && value != "true" && value != "false" {
			return fault.New(fault.InvalidArgument, "give true or false, or nothing to flip it", "that is not a value for toggle")
		}
	default:
		return fault.New(fault.InvalidArgument, "use one from the tool's schema, or leave it out", "unknown action %s", observe.Quote(string(o)))
	}
	return nil
}

// operationFor returns what one would expect to be done to e.
func operationFor(e observe.Element, value string) Operation {
	switch {
	case e.Role.Checkable() && (value != "" || e.Role == observe.RoleCheckbox || e.Role == observe.RoleSwitch):
		return Toggle
	case value != "":
		return SetValue
	case e.Role == observe.RoleCombobox:
		return Expand
	case e.Role.Field():
		return Focus
	case e.Role.Item() || e.Role == observe.RoleTab:
		return Select
	}
	return Activate
}

// Invoke returns the input of a step that operates its target. Its approach is Operable.
func Invoke(operation Operation, value string) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		e, op := s.Match.Element, operation
		if e.ID == "" || s.Match.Rung == locate.Coordinate {
			return nil, fault.New(fault.InvalidArgument, "name a control, or use click or window", "%s is not a control", s.Step.Target)
		}
		if op == "" {
			op = operationFor(e, value)
		}
		if err := op.Check(value); err != nil {
			return nil, err
		}
		s.Step.Did = "invoked " + string(op) + " on"
		switch op {
		case Focus:
			return s.invokeFocus(ctx, e)
		case SetText:
			return s.setText(ctx, e, value)
		case SetValue:
			return s.setValue(ctx, e, value)
		case Select:
			if value != "" {
				return s.choose(ctx, e, value)
			}
			return s.selectItem(ctx, e)
		case Expand, Collapse:
			return s.setExpanded(ctx, e, op == Expand)
		case Toggle:
			return s.toggle(ctx, e, value)
		case SelectText, CaretBefore, CaretAfter:
			return s.selectText(ctx, e, op, value)
		default:
			if e.Role == observe.RoleTextbox {
				return s.invokeFocus(ctx, e)
			}
			return clickReadBack(s.Before, e), s.activate(ctx, e)
		}
	}
}

// throughTree makes one call of the Invoker. After an unavailable error nothing was done.
func (s *Stage) throughTree(ctx context.Context, e observe.Element, call func(act.Invoker, context.Context, string) error) error {
	if s.Invoker == nil || e.Key == "" {
		return fault.New(fault.Unavailable, "use click or type instead", "%s is not in an accessibility tree", e)
	}
	return s.direct(ctx, func() error { return call(s.Invoker, ctx, e.Key) })
}

// treeRefused reports whether another way may be tried after err.
func treeRefused(err error) bool {
	return fault.Is(err, fault.Unavailable) && !fault.From(err).InputSent
}

// already ends a step whose target is as wanted, with nothing sent.
func (s *Stage) already() (verify.ReadBack, error) {
	s.remark("it was so already")
	if s.Step.Expect.IsZero() {
		s.verdict = &verify.Result{Verdict: verify.Confirmed, Note: "it was so already", Snapshot: s.Before}
	}
	return nil, nil
}

// holdsReadBack confirms once e has the state, or lacks it, and is a mismatch if it never does.
func holdsReadBack(e observe.Element, state observe.States, wanted bool) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		switch now, listed := snap.Element(e.ID); {
		case !listed:
			return "", ""
		case now.States.Has(state) == wanted:
			return verify.Confirmed, ""
		case wanted:
			return verify.Mismatch, "it is not " + state.String()
		}
		return verify.Mismatch, "it is still " + state.String()
	}
}

// forKeys brings the target into view, and the keyboard to its window.
func (s *Stage) forKeys(ctx context.Context, e observe.Element) error {
	active, err := s.reachElement(ctx, e, Active)
	if err != nil {
		return err
	}
	s.Match, s.Before = active.Match, active.Before
	return nil
}

func (s *Stage) invokeFocus(ctx context.Context, e observe.Element) (verify.ReadBack, error) {
	if err := s.forKeys(ctx, e); err != nil {
		return nil, err
	}
	if hasFocus(s.Before, e) {
		return s.already()
	}
	err := s.throughTree(ctx, e, act.Invoker.Focus)
	if treeRefused(err) && e.Role == observe.RoleTextbox {
		s.remark("by a click")
		err = s.clickTarget(ctx)
	}
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		switch {
		case e.Key == "":
			return "", ""
		case hasFocus(snap, e):
			return verify.Confirmed, ""
		}
		return verify.Mismatch, "it does not have the focus"
	}, err
}

func (s *Stage) selectItem(ctx context.Context, e observe.Element) (verify.ReadBack, error) {
	if e.Role == observe.RoleRadio {
		return s.toggle(ctx, e, "true")
	}
	if w, _ := s.Before.Window(e.Window); w.Kind == observe.KindPopup {
		// Selecting in an open list only moves its highlight.
		return nil, s.clickElement(ctx, e, act.Left)
	}
	if e.States.Has(observe.Selected) {
		return s.already()
	}
	return holdsReadBack(e, observe.Selected, true), s.orClick(ctx, e, s.throughTree(ctx, e, act.Invoker.Select))
}

func (s *Stage) setExpanded(ctx context.Context, e observe.Element, expanded bool) (verify.ReadBack, error) {
	if expanded && e.States.Has(observe.Expanded) || !expanded && e.States.Has(observe.Collapsed) {
		return s.already()
	}
	if e.Key == "" {
		return nil, fault.New(fault.Unavailable, "click it; in a tree view, then press Right or shift+Right, or click the arrow before it by coordinates",
			"%s is not in an accessibility tree", e)
	}
	var readBack verify.ReadBack
	if e.States.Has(observe.Expanded | observe.Collapsed) {
		readBack = holdsReadBack(e, observe.Expanded, expanded)
	}
	err := s.throughTree(ctx, e, func(tree act.Invoker, ctx context.Context, key string) error {
		return tree.SetExpanded(ctx, key, expanded)
	})
	if expanded && e.Role == observe.RoleCombobox {
		err = s.orClick(ctx, e, err)
	}
	return readBack, err
}

// toggle flips e, or brings it to the value "true" or "false".
func (s *Stage) toggle(ctx context.Context, e observe.Element, value string) (verify.ReadBack, error) {
	drawn := e.Key == "" && e.Role.Checkable()
	checked := e.States.Has(observe.Checked)
	wanted := value == "true" || value == "" && !checked
	switch {
	case !e.Role.Checkable() && e.Role != observe.RoleButton:
		return nil, fault.New(fault.InvalidArgument, "use click, expand or select", "%s cannot be checked", e)
	case drawn && wanted == checked && !e.States.Has(observe.Mixed):
		if s.Step.Expect.IsZero() {
			s.verdict = &verify.Result{Verdict: verify.Unknown, Note: "it looks so already, so nothing was sent", Snapshot: s.Before}
		}
		return nil, nil
	case e.Key != "" && wanted == checked && !e.States.Has(observe.Mixed):
		return s.already()
	case e.Role == observe.RoleRadio && !wanted:
		return nil, fault.New(fault.InvalidArgument, "choose another of its group", "%s cannot be unchecked", e)
	}
	if drawn {
		return s.flipReadBack(e), s.clickInstead(ctx, e)
	}
	return holdsReadBack(e, observe.Checked, wanted), s.activate(ctx, e)
}

// activate runs the action of a click, or clicks a control that has none, as GTK 4's check boxes.
func (s *Stage) activate(ctx context.Context, e observe.Element) error {
	// A browser moves the focus to what it activates, which is no effect.
	if err := s.watchAnew(ctx, verify.Subject{Window: s.Match.Window, Element: e, Pointer: true}); err != nil {
		return err
	}
	return s.orClick(ctx, e, s.throughTree(ctx, e, act.Invoker.Activate))
}

// orClick clicks e if the tree knows it, and err says that the tree did nothing.
func (s *Stage) orClick(ctx context.Context, e observe.Element, err error) error {
	if !treeRefused(err) || e.Key == "" {
		return err
	}
	return s.clickInstead(ctx, e)
}

func (s *Stage) clickInstead(ctx context.Context, e observe.Element) error {
	aimed, err := s.reachElement(ctx, e, Aimed)
	if err != nil {
		return err
	}
	s.remark("by a click")
	if err := s.watchAnew(ctx, verify.Subject{Window: aimed.Match.Window, Element: aimed.Match.Element, Pointer: true}); err != nil {
		return err
	}
	return s.clickOnce(ctx, act.Left)
}
