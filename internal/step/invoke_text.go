package step

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// selectText selects the words in e, or puts the caret beside them. No words stand for all its text.
func (s *Stage) selectText(ctx context.Context, e observe.Element, op Operation, words string) (verify.ReadBack, error) {
	if e.States.Has(observe.Protected) {
		return nil, fault.New(fault.InvalidArgument, "use press with Home, End or ctrl+a", "%s is a password field, whose content is never read", e)
	}
	text, err := s.wholeValue(ctx, e)
	if err != nil {
		return nil, err
	}
	if text == "" && !e.Role.Field() {
		text = e.Name
	}
	start, end, err := spanOf(words, text, e)
	if err != nil {
		return nil, err
	}
	if e.Role.Field() && e.Key != "" {
		// Taking the focus later would undo the selection.
		if err := s.focusField(ctx, e); err != nil {
			return nil, err
		}
	}
	var readBack verify.ReadBack
	switch {
	case op == CaretBefore:
		end = start
	case op == CaretAfter:
		start = end
	case e.Role.Field() && end-start <= observe.MaxValue:
		readBack = selectionReadBack(e, string([]rune(text)[start:end]))
	}
	if readBack == nil {
		s.thenAmend(func(result *verify.Result) {
			if result.Verdict != verify.Confirmed {
				result.Verdict, result.Note = verify.Unknown, fmt.Sprintf("the application accepted offset %d, which cannot be read back", start)
			}
		})
	}
	return readBack, s.throughTree(ctx, e, func(tree act.Invoker, ctx context.Context, key string) error {
		return tree.SelectText(ctx, key, start, end)
	})
}

// focusField gives e the keyboard, through the tree if it can.
func (s *Stage) focusField(ctx context.Context, e observe.Element) error {
	if err := s.forKeys(ctx, e); err != nil || hasFocus(s.Before, e) {
		return err
	}
	focused, err := false, s.throughTree(ctx, e, act.Invoker.Focus)
	if err == nil {
		_, focused, err = s.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return hasFocus(now, e) })
	}
	if !focused && (err == nil || treeRefused(err)) {
		_, err = s.focusTarget(ctx)
	}
	return err
}

func selectionReadBack(e observe.Element, wanted string) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		switch now, listed := snap.Element(e.ID); {
		case !listed:
			return "", ""
		case now.Selection == wanted:
			return verify.Confirmed, ""
		default:
			return verify.Mismatch, "the selection is " + observe.Quote(excerpt(now.Selection, ""))
		}
	}
}

// spanOf returns the characters of text that words occupy, once. Whole words
// win over parts of longer ones.
func spanOf(words, text string, e observe.Element) (start, end int, err error) {
	if words == "" {
		return 0, len([]rune(text)), nil
	}
	var whole, partial []int
	for from := 0; ; from++ {
		at := strings.Index(text[from:], words)
		if at < 0 {
			break
		}
		if from += at; splitsWord(text, from) || splitsWord(text, from+len(words)) {
			partial = append(partial, from)
		} else {
			whole = append(whole, from)
		}
	}
	if len(whole) == 0 {
		whole = partial
	}
	switch quoted := observe.Quote(excerpt(words, "")); len(whole) {
	case 0:
		return 0, 0, fault.New(fault.NotFound, "read_text, and copy the words exactly", "%s does not hold %s", e, quoted)
	case 1:
		start = len([]rune(text[:whole[0]]))
		return start, start + len([]rune(words)), nil
	default:
		return 0, 0, fault.New(fault.Ambiguous, "give more of the words around it", "%s holds %s %d times", e, quoted, len(whole))
	}
}

func splitsWord(text string, at int) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return inWord(utf8.DecodeLastRuneInString(text[:at])) && inWord(utf8.DecodeRuneInString(text[at:]))
}
