package step

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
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
	number, numberErr := strconv.ParseFloat(strings.TrimSpace(value), 64)
	switch {
	case e.Role == observe.RoleCombobox || holdsItems(e.Role) || e.Key == "" && !e.Role.Field():
		return s.choose(ctx, e, value)
	case e.Role == observe.RoleSlider && numberErr != nil:
		return nil, fault.New(fault.InvalidArgument, "give a number", "%s takes a number", e)
	case e.Role == observe.RoleSlider, e.Role == observe.RoleSpinButton && numberErr == nil:
		err := s.throughTree(ctx, e, func(tree act.Invoker, ctx context.Context, key string) error { return tree.SetNumber(ctx, key, number) })
		return numberReadBack(e, number), err
	}
	return s.setText(ctx, e, value)
}

// setText replaces the content of e: through the tree, or else by typing.
func (s *Stage) setText(ctx context.Context, e observe.Element, text string) (verify.ReadBack, error) {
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

// dateParts returns the year, month and day of a field that has a spin button
// for each, as a browser's has, or else nil.
func dateParts(snap *observe.Snapshot, field observe.Element) (parts []observe.Element) {
	for _, word := range []string{"year", "month", "day"} {
		i := slices.IndexFunc(snap.Elements, func(e observe.Element) bool {
			return e.Role == observe.RoleSpinButton && isWithin(snap, e, field) && strings.HasPrefix(strings.ToLower(e.Name), word)
		})
		if i < 0 {
			return nil
		}
		parts = append(parts, snap.Elements[i])
	}
	return parts
}

func isWithin(snap *observe.Snapshot, e, holder observe.Element) bool {
	for ok := true; ok; e, ok = snap.Element(e.Parent) {
		if e.Parent == holder.ID {
			return true
		}
	}
	return false
}

// setDate types into each part, so the order in which they are shown does not matter.
func (s *Stage) setDate(ctx context.Context, parts []observe.Element, date time.Time) (verify.ReadBack, error) {
	field := s.Match
	defer func() { s.Match = field }()
	numbers := []int{date.Year(), int(date.Month()), date.Day()}
	// A part adds to the digits that it was given until the focus leaves it, so that one comes last.
	focused := slices.IndexFunc(parts, func(part observe.Element) bool { return part.States.Has(observe.Focused) })
	for turn := range parts {
		i := (focused + 1 + turn) % len(parts)
		part := parts[i]
		if err := s.focusField(ctx, part); err != nil {
			return nil, err
		}
		digits := []int{4, 2, 2}[i]
		if _, err := s.Hands.Type(ctx, fmt.Sprintf("%0*d", digits, numbers[i]), func() error { return s.checkWindowFocus(ctx) }); err != nil {
			return nil, err
		}
	}
	s.remark("by the keyboard")
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		for i, part := range parts {
			if verdict, note := numberReadBack(part, float64(numbers[i]))(ctx, snap); verdict != verify.Confirmed {
				return verdict, part.String() + ": " + note
			}
		}
		return verify.Confirmed, ""
	}, nil
}
