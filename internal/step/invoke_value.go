package step

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// setValue gives e a value in the way that its kind takes one.
func (s *Stage) setValue(ctx context.Context, e observe.Element, value string) (verify.ReadBack, error) {
	date, dateErr := time.Parse(time.DateOnly, value)
	if parts := dateParts(s.Before, e); dateErr == nil && parts != nil {
		return s.setDate(ctx, parts, date)
	}
	if dateErr == nil && e.Key == "" && e.Role == observe.RoleTextbox {
		return s.setDrawnDate(ctx, e, date)
	}
	number, numberErr := strconv.ParseFloat(strings.TrimSpace(value), 64)
	switch {
	case isDrawnCell(e):
	case e.Role == observe.RoleSlider && e.Key == "":
		return s.dragKnob(ctx, e, value)
	case e.Role == observe.RoleCombobox && e.Key == "":
		return s.chooseDrawn(ctx, e, value)
	case e.Role == observe.RoleCombobox || holdsItems(e.Role) || e.Key == "" && !e.Role.Field():
		return s.choose(ctx, e, value)
	case e.Role == observe.RoleSlider && numberErr != nil:
		return nil, fault.New(fault.InvalidArgument, "give a number", "%s takes a number", e)
	case e.Role == observe.RoleSlider, e.Role == observe.RoleSpinButton && numberErr == nil:
		err := s.throughTree(ctx, e, func(tree act.Invoker, ctx context.Context, key string) error { return tree.SetNumber(ctx, key, number) })
		if err == nil && e.Role == observe.RoleSlider && e.Editing == observe.EditsNothing {
			err = s.slideByKeys(ctx, e, number)
		}
		return numberReadBack(e, number), err
	case e.Key == "" && numberErr == nil && maySpin(e):
		return s.setDrawnNumber(ctx, e, value)
	}
	return s.setText(ctx, e, value)
}

// maySpin reports whether a field holds a number, or is as narrow as one whose single digit went unread.
func maySpin(e observe.Element) bool {
	return e.Role == observe.RoleTextbox && !e.States.Has(observe.Multiline|observe.Protected) &&
		(numberWithUnit.MatchString(e.Value) || e.Value == "" && e.Bounds.Width() <= 5*e.Bounds.Height())
}

// setDrawnNumber leaves the field by Tab. A spin button takes a number only then, and may put another in its place.
func (s *Stage) setDrawnNumber(ctx context.Context, e observe.Element, number string) (verify.ReadBack, error) {
	readBack, err := s.replaceText(ctx, e, number)
	if err != nil || s.verdict != nil {
		return readBack, err
	}
	if err := s.checkWindowFocus(ctx); err != nil {
		return nil, err
	}
	s.lastTyping = nil
	s.remark("Tab was pressed after it")
	return readBack, s.Hands.Press(ctx, []act.Chord{{"Tab"}})
}

func (s *Stage) setText(ctx context.Context, e observe.Element, text string) (verify.ReadBack, error) {
	readBack, err := s.replaceText(ctx, e, text)
	if e.Key == "" && e.Cell == "" {
		s.remark("the application may wait for Tab or Return")
	}
	return readBack, err
}

// replaceText replaces the content of e: through the tree, or else by typing.
func (s *Stage) replaceText(ctx context.Context, e observe.Element, text string) (verify.ReadBack, error) {
	typing := Typing{Text: strings.ReplaceAll(text, "\r\n", "\n"), Replace: true, Submit: e.Cell != ""}
	if !e.Role.Field() && e.Cell == "" {
		return nil, fault.New(fault.InvalidArgument, "name a field, or choose another action", "%s does not take a value", e)
	}
	if strings.Contains(typing.Text, "\n") && !e.States.Has(observe.Multiline) {
		return nil, fault.New(fault.InvalidArgument, "leave the line break out, or use type", "%s holds one line", e)
	}
	if err := checkTypable(e, typing, true); err != nil {
		return nil, err
	}
	readBack, err := s.typingReadBack(ctx, e, typing)
	if err != nil {
		return nil, err
	}
	err = s.throughTree(ctx, e, func(tree act.Invoker, ctx context.Context, key string) error {
		return tree.SetText(ctx, key, typing.Text)
	})
	if !treeRefused(err) {
		if readBack == nil {
			s.unreadable("its content cannot be read back")
		}
		return readBack, err
	}
	if e.Key != "" {
		err = s.focusField(ctx, e)
	} else {
		err = s.forKeys(ctx, e)
	}
	if err == nil {
		s.Before, err = s.look(ctx)
	}
	if err != nil {
		return nil, err
	}
	// Typed, a tab would leave the field.
	typing.Paste = strings.Contains(typing.Text, "\t")
	defer s.remark("by the keyboard")
	return Type(typing)(ctx, s)
}

var firstNumber = regexp.MustCompile(`-?\d+(?:[.,]\d+)?`)

// numberIn returns the number that a value shows, as in "12 px".
func numberIn(value string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.Replace(firstNumber.FindString(strings.ReplaceAll(value, "−", "-")), ",", ".", 1), 64)
	return number, err == nil
}

func numberReadBack(e observe.Element, wanted float64) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now, _ := snap.Element(e.ID)
		got, known := numberIn(now.Value)
		switch {
		case !known:
			return "", ""
		case math.Abs(got-wanted) <= 1e-6*math.Abs(wanted): // trees carry single precision
			return verify.Confirmed, ""
		}
		return verify.Mismatch, "it holds " + observe.Quote(excerpt(now.Value, ""))
	}
}
