package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// An empty field that has the focus shows no selection, so only a character tells it from a disabled
// one. The rest is held back until that shows, as a page or a list would take it for shortcuts.

// signedNumber matches the start of "$ 12" or "(+44)", whose signs a field for a number may drop.
var signedNumber = regexp.MustCompile(`^(?:[\pP\pS]\p{Zs}*){1,2}\p{Nd}`)

func startsVisibly(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	return size > 0 && unicode.IsGraphic(first) && !unicode.IsSpace(first)
}

// noTrial refuses a space, Tab or Return as the first key, which would operate whatever else has the focus.
func noTrial(field observe.Element) error {
	return fault.New(fault.Disabled, "start with a visible character; or, if it has the focus, type without a target",
		"%s shows no sign of the focus and may be disabled; no text was sent, as a space, Tab or Return could operate something else", field)
}

// tryAndErase is the trial for a text area, where text often starts with a line break or an indent: a letter
// of it is typed and erased. In a field of one line, BackSpace might only remove what has completed that letter.
func (s *Stage) tryAndErase(ctx context.Context, field observe.Element, t Typing) error {
	const lowestArea = 56
	const widerThanCaret = "abcdeghkmnopqsuvwxyzABCDEFGHKLMNOPQRSTUVWXYZ023456789"
	at := strings.IndexAny(t.Text, widerThanCaret)
	if at < 0 || t.Secret != nil || field.Role != observe.RoleTextbox || !field.States.Has(observe.Multiline) && field.Bounds.Height() < lowestArea {
		return noTrial(field)
	}
	since := time.Now()
	if _, err := s.tryCharacter(ctx, field, t.Text[at:at+1], s.striker(ctx)); err != nil {
		return err
	}
	// A caret that blinks is no letter, and BackSpace would eat the content.
	if !s.repainted(field.Bounds, since, caretWidth) {
		return showedNothing(field, 1)
	}
	return s.Hands.Press(ctx, []act.Chord{{"BackSpace"}})
}

func (s *Stage) striker(ctx context.Context) func(string) error {
	return func(characters string) error {
		_, err := s.Hands.Type(ctx, characters, nil)
		return err
	}
}

// tryStart sends the start of text until field shows some of it, and returns the rest.
func (s *Stage) tryStart(ctx context.Context, field observe.Element, text string, send func(string) error) (rest string, err error) {
	// Leading spaces come only after a selection has shown in the field. They prove nothing, as it may drop them.
	words := strings.TrimLeft(text, " ")
	if !startsVisibly(words) {
		return text, nil
	}
	if spaces := text[:len(text)-len(words)]; spaces != "" {
		if err := send(spaces); err != nil {
			return "", err
		}
	}
	text = words
	for sent := 1; ; sent++ {
		_, size := utf8.DecodeRuneInString(text)
		if shown, err := s.tryCharacter(ctx, field, text[:size], send); err != nil || shown {
			return text[size:], err
		}
		if !signedNumber.MatchString(text) {
			return "", showedNothing(field, sent)
		}
		// A space would press a button that has the focus.
		text = strings.TrimLeftFunc(text[size:], unicode.IsSpace)
	}
}

// tryCharacter sends one, and reports whether field shows it. One that goes to another field is taken back.
func (s *Stage) tryCharacter(ctx context.Context, field observe.Element, character string, send func(string) error) (shown bool, err error) {
	if err := s.checkWindowFocus(ctx); err != nil {
		return false, err
	}
	since := time.Now()
	if err := send(character); err != nil {
		return false, err
	}
	s.Watch.Restart()
	now, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return false, err
	}
	shows := func(*observe.Snapshot) bool { return s.repainted(field.Bounds, since, 0) }
	if shows(now) {
		return true, nil
	}
	i := slices.IndexFunc(now.Elements, func(e observe.Element) bool {
		// One letter before a caret often goes unread.
		fits := e.Value == "" || strings.HasSuffix(e.Value, character)
		return e.Role.Field() && e.Window == field.Window && fits && s.repainted(e.Bounds, since, caretWidth)
	})
	if i < 0 {
		_, shown, err = s.until(ctx, observe.Normal, focusTime, shows)
		return shown, err
	}
	if err := s.Hands.Press(ctx, []act.Chord{{"BackSpace"}}); err != nil {
		return false, err
	}
	return false, tookNoFocus(field, fmt.Sprintf("one character went to %s and was erased", now.Elements[i]))
}

// showedNothing leaves it to the caller whether field is disabled or hides its text, which look alike.
// What was sent is not taken back: BackSpace is a shortcut too, and would eat the content of a field that dropped it.
// A terminal has also taken the keys that tried to select, as characters.
func showedNothing(field observe.Element, sent int) error {
	characters := "one character that was"
	if sent > 1 {
		characters = fmt.Sprintf("%d characters that were", sent)
	}
	erase := strings.TrimSpace(strings.Repeat("BackSpace ", sent))
	return fault.New(fault.Disabled,
		fmt.Sprintf("only if it is a prompt that hides its text: press %q, or in a terminal \"ctrl+u\", then type all of the text without a target; otherwise observe", erase),
		"%s shows nothing of the %s sent; it may be disabled, take no such text, or hide what is typed", field, characters)
}
