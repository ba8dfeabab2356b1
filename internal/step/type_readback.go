package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"saccade/act"
	"saccade/observe"
	"saccade/verify"
)

// typingReadBack returns the check that field got exactly the text, or nil
// where that cannot be read.
func (s *Stage) typingReadBack(ctx context.Context, field observe.Element, t Typing) (verify.ReadBack, error) {
	leavesField := strings.ContainsAny(t.Text, "\n\t") && !field.States.Has(observe.Multiline)
	readable := field.Cell != "" && t.Submit || field.Role.Field() && field.Role != observe.RoleTerminal
	if field.Cell != "" && !t.Submit && !leavesField {
		return cellEditorReadBack(field, t.Text), nil
	}
	if field.Key != "" && (field.Role == observe.RoleText || field.Role == observe.RoleGroup || field.Role == observe.RoleDocument) {
		return paragraphReadBack(s.Before, field, t.Text), nil
	}
	if !readable || leavesField || field.States.Has(observe.Protected) || t.Text == "" && !t.Replace {
		return nil, nil
	}
	before, err := s.wholeValue(ctx, field)
	if err != nil {
		return nil, err
	}
	if !t.Replace && s.Match.Element.States.Has(observe.Focused) {
		before = s.freshValue(ctx, s.Before, field, before)
	}
	// The click may have selected the number or its unit, which pixels then read only in part.
	held := []string{before}
	unclicked := s.Match.Element
	if field.Key == "" && unclicked.ID == field.ID {
		held = append(held, unclicked.Value)
	}
	isEditor := field.Editing == observe.EditsMarkup
	written := before
	if isEditor && !t.Replace {
		written = s.withoutPlaceholders(ctx, field, before)
	}
	arrived := func(after string) bool {
		if isEditor {
			return arrivedInEditor(t, before, field.Selection, after) || after != before && arrivedInEditor(t, written, field.Selection, after)
		}
		return (t.Replace || field.Cell != "") && after == t.Text || !t.Replace && isInserted(t.Text, before, field.Selection, after)
	}
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now, ok := snap.Element(field.ID)
		if field.Key == "" && now.Value == "" && s.showsOnly(ctx, snap, unclicked, t.Text) {
			return verify.Confirmed, ""
		}
		if !ok {
			return "", ""
		}
		after, err := s.wholeValue(ctx, now)
		// Words around the number are no unit in a text that has not changed, or if they are a selected completion.
		withUnit := t.Replace && slices.ContainsFunc(held, func(old string) bool { return keepsUnit(t.Text, old, after) }) &&
			(field.Role == observe.RoleSpinButton || !slices.Contains(held, after) && now.Selection == "")
		fits := arrived(after) || withUnit
		switch {
		case err != nil:
			return "", ""
		case (after == before || !fits) && s.freshValue(ctx, snap, now, after) != after:
			return "", "" // a later look will have it
		case field.Cell != "" && now.Formula != "" && sameFormula(now.Formula, t.Text), fits:
			return verify.Confirmed, ""
		case field.Key == "" && after != before && after == t.Text:
			return verify.Confirmed, observe.Quote(before) + " is gone from the field; pixels do not tell a placeholder from content"
		case isEditor && !t.Replace && after == before:
			return verify.Unknown, now.String() + " shows nothing of the text"
		case isEditor && !t.Replace && (field.Clipped || now.Clipped) && lastInEditor(after, t.Text) >= 0:
			// A paragraph may have had a selection that the tree does not tell.
			if !keepsContent(t.Text, written, after) {
				return verify.Unknown, fmt.Sprintf("%s no longer holds all of %s", now, observe.Quote(excerpt(written, after)))
			}
			return "", ""
		case now.Formula != "" && startsFormula(now.Formula, t.Text):
			return "", ""
		case now.Formula != "":
			return verify.Mismatch, fmt.Sprintf("%s holds %s", now, observe.Quote(excerpt(now.Formula, t.Text)))
		case now.Key == "" || after == before && field.Cell == "" && !t.Replace:
			return "", "" // a reading from pixels may be what is wrong
		}
		return verify.Mismatch, fmt.Sprintf("%s holds %s", now, observe.Quote(excerpt(after, before)))
	}, nil
}

var numberWithUnit = regexp.MustCompile(`^([^\d.,\p{Pd}−]*)(-?\d[\d.,]*)(\D*)$`)

// keepsUnit reports whether after is a typed number with what stood around the old one, as a spin button adds "%" or " px".
func keepsUnit(typed, before, after string) bool {
	old, now := numberWithUnit.FindStringSubmatch(before), numberWithUnit.FindStringSubmatch(after)
	same := func(part int) bool { return strings.TrimSpace(old[part]) == strings.TrimSpace(now[part]) }
	return old != nil && now != nil && now[2] == typed && same(1) && same(3)
}

// cellEditorReadBack catches autocompletion in a cell that is being edited. It
// confirms nothing, since the cell may yet read 007 as 7.
func cellEditorReadBack(cell observe.Element, text string) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		editor := focusedElement(snap, observe.Window{ID: cell.Window})
		if editor.Role == observe.RoleText && editor.Name != strings.TrimSpace(text) {
			return verify.Mismatch, fmt.Sprintf("%s is being edited and holds %s", cell, observe.Quote(excerpt(editor.Name, text)))
		}
		return "", ""
	}
}

// paragraphReadBack catches a word processor's autocorrection in the last line
// typed. It also keeps the verdict waiting until all of the text has arrived.
func paragraphReadBack(before *observe.Snapshot, paragraph observe.Element, text string) verify.ReadBack {
	line := strings.TrimSpace(text[strings.LastIndexAny(text, "\n\t")+1:])
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now := focusedElement(snap, observe.Window{ID: paragraph.Window})
		was, _ := before.Element(now.ID)
		whole := utf8.RuneCountInString(now.Name) < observe.MaxValue/2
		if now.Role == observe.RoleText && whole && now.Name != was.Name && !strings.Contains(now.Name, line) {
			return verify.Mismatch, "the paragraph reads " + observe.Quote(excerpt(now.Name, was.Name))
		}
		return "", ""
	}
}

// wholeValue returns all of a field's text, of which a snapshot has only the start.
func (s *Stage) wholeValue(ctx context.Context, e observe.Element) (string, error) {
	if !e.Clipped || s.Texts == nil {
		return e.Value, nil
	}
	text, _, err := s.Texts.Text(ctx, e.Key, 0, 4*act.MaxText)
	return text, err
}

// sameFormula allows for a spreadsheet writing names in capitals.
func sameFormula(got, want string) bool {
	return strings.EqualFold(strings.TrimPrefix(got, "="), strings.TrimPrefix(want, "="))
}

// startsFormula reports whether got, which the tree cut short, could be want.
func startsFormula(got, want string) bool {
	start, cut := strings.CutSuffix(got, "…")
	return cut && len(want) > len(start) && strings.EqualFold(want[:len(start)], start)
}

// isInserted reports whether after is before with text put in at one place,
// or in place of the selection.
func isInserted(text, before, selection, after string) bool {
	return isInsertedWhere(text, before, selection, after, func(int) bool { return true })
}

// isInsertedWhere is isInserted for the offsets in after that fits accepts.
func isInsertedWhere(text, before, selection, after string, fits func(at int) bool) bool {
	if before == after {
		return false
	}
	replaces := func(old string) bool {
		rest := len(before) - len(old)
		if rest < 0 || len(after) != rest+len(text) {
			return false
		}
		// The place can be no later than the end of what the two share.
		for at := min(commonPrefix(before, after), rest); at >= 0 && before[at+len(old):] == after[at+len(text):]; at-- {
			if strings.HasPrefix(after[at:], text) && strings.HasPrefix(before[at:], old) && fits(at) {
				return true
			}
		}
		return false
	}
	return replaces("") || selection != "" && replaces(selection)
}

func commonPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// excerpt returns the part of a long text from just before where it differs from other.
func excerpt(text, other string) string {
	const lead, most = 20, 200
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	from := max(len([]rune(text[:commonPrefix(text, other)]))-lead, 0)
	return "…" + string(runes[from:min(from+most, len(runes))]) + "…"
}
