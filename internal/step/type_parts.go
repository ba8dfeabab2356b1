package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/observe"
	"saccade/verify"
)

var digitRun = regexp.MustCompile(`\d+`)

// fieldParts returns the spin buttons that make up e, if it is one field in
// several parts, as a browser's date or time is.
func fieldParts(snap *observe.Snapshot, e observe.Element) (parts []observe.Element) {
	for _, part := range snap.Elements {
		if e.Role != observe.RoleGroup || part.Parent != e.ID || !part.Role.Field() {
			continue
		}
		if part.Role != observe.RoleSpinButton || !strings.Contains(part.Name, e.Name) {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

// typeInParts types from the first part on, and reads all of them back.
func (s *Stage) typeInParts(ctx context.Context, parts []observe.Element, t Typing) (verify.ReadBack, error) {
	whole := s.Match
	defer func() { s.Match = whole }()
	wanted, hint := digitRun.FindAllString(t.Text, -1), ""
	order := parts
	if _, err := time.Parse(time.DateOnly, t.Text); err == nil {
		hint = "; invoke with the date as value"
		if date := dateParts(s.Before, whole.Element); date != nil {
			order = date
		}
	}
	if err := s.focusField(ctx, parts[0]); err != nil {
		return nil, err
	}
	t.Replace = false // typing replaces a part anyway
	if err := s.enter(ctx, parts[0], t); err != nil {
		return nil, err
	}
	readBack := func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if slices.EqualFunc(order, wanted, func(part observe.Element, number string) bool {
			now, _ := snap.Element(part.ID)
			return now.Value != "" && strings.TrimLeft(now.Value, "0") == strings.TrimLeft(number, "0")
		}) {
			return verify.Confirmed, ""
		}
		if len(wanted) != len(parts) {
			return "", "" // without separators, which digits belong where is unknown
		}
		values := make([]string, len(parts))
		for i, part := range parts {
			now, _ := snap.Element(part.ID)
			values[i] = now.Value
		}
		return verify.Mismatch, fmt.Sprintf("%s holds %s%s", whole.Element, observe.Quote(strings.Join(values, " ")), hint)
	}
	if t.Submit {
		return s.submit(ctx, parts[0], t, readBack)
	}
	return readBack, nil
}
