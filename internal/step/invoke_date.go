package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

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

var (
	// dateMask matches how an empty date field shows its order.
	dateMask = regexp.MustCompile(`(?i)^(dd|mm|yyyy) ?([./-]) ?(dd|mm) ?[./-] ?(dd|mm|yyyy)$`)
	// inParts matches a date or a time, or the mask of one.
	inParts = regexp.MustCompile(`(?i)^((dd|mm|yyyy|\d\d|\d{4})( ?[./-] ?(dd|mm|yyyy|\d\d|\d{4})){2}|(hh|[-–—]+|\d\d?) ?: ?(mm|[-–—]+|\d\d))([ ,:]|$)`)
	// localDate matches a date that does not say which of its numbers is the month.
	localDate = regexp.MustCompile(`^\d\d? ?[./-] ?\d\d? ?[./-] ?(\d\d){1,2}$`)
)

// setDrawnDate types a date into a field known from pixels, in the order that the field shows.
func (s *Stage) setDrawnDate(ctx context.Context, e observe.Element, date time.Time) (verify.ReadBack, error) {
	if localDate.MatchString(e.Value) {
		return nil, fault.New(fault.InvalidArgument, "give the date in that form", "%s shows %s, which does not say whether the day or the month comes first", e, observe.Quote(e.Value))
	}
	layout := time.DateOnly
	if mask := dateMask.FindStringSubmatch(strings.ToLower(e.Value)); mask != nil {
		layout = strings.NewReplacer("dd", "02", "mm", "01", "yyyy", "2006").Replace(strings.Join([]string{mask[1], mask[3], mask[4]}, mask[2]))
	}
	return s.setText(ctx, e, date.Format(layout))
}
