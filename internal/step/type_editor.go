package step

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

// A page's editor keeps a space that would collapse as a no-break one, and turns it back when a word follows.
// So a typed plain space may arrive as either, but a typed no-break space must stay one.

const noBreakSpace = '\u00a0'

// caretRests are the characters of no width that editors keep for the caret, until there is text beside it.
const caretRests = "\ufeff\u200b"

func plainSpaces(text string) string { return strings.ReplaceAll(text, string(noBreakSpace), " ") }

// A placeholderSource is a TextSource that can read an editor without its placeholders.
type placeholderSource interface {
	Written(ctx context.Context, key string) (string, error)
}

// withoutPlaceholders returns the part of an editor's content that typing must not cost. In doubt that is all of it.
func (s *Stage) withoutPlaceholders(ctx context.Context, editor observe.Element, content string) string {
	source, ok := s.Texts.(placeholderSource)
	if !ok || content == "" || utf8.RuneCountInString(content) > observe.MaxValue {
		return content
	}
	written, err := source.Written(ctx, editor.Key)
	if err != nil {
		return content
	}
	return written
}

// startsAsTyped reports whether an editor's text starts with what was typed.
func startsAsTyped(got, typed []rune) bool {
	return len(got) >= len(typed) &&
		slices.EqualFunc(got[:len(typed)], typed, func(g, t rune) bool { return g == t || g == noBreakSpace && t == ' ' })
}

// arrivedInEditor reports whether the typing, and nothing else, made after of before.
func arrivedInEditor(t Typing, before, selection, after string) bool {
	got, typed := []rune(after), []rune(t.Text)
	if t.Replace {
		return len(got) == len(typed) && startsAsTyped(got, typed)
	}
	plain := plainSpaces(after)
	return isInsertedWhere(plainSpaces(t.Text), plainSpaces(before), plainSpaces(selection), plain, func(at int) bool {
		return startsAsTyped(got[utf8.RuneCountInString(plain[:at]):], typed)
	})
}

// lastInEditor returns the last character at which an editor's content has text, or -1.
func lastInEditor(content, text string) int {
	got, typed := []rune(content), []rune(text)
	at := len(got)
	for at >= 0 && !startsAsTyped(got[at:], typed) {
		at--
	}
	return at
}

// keepsContent reports whether after has text and, besides it, all of before in order, white space aside.
func keepsContent(text, before, after string) bool {
	at := lastInEditor(after, text)
	if at < 0 {
		return false
	}
	rest := slices.Delete([]rune(after), at, at+utf8.RuneCountInString(text))
	for _, character := range before {
		if unicode.IsSpace(character) || strings.ContainsRune(caretRests, character) {
			continue
		}
		found := slices.Index(rest, character)
		if found < 0 {
			return false
		}
		rest = rest[found+1:]
	}
	return true
}
