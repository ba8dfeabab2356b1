package act

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/fault"
)

// MaxText is the most bytes that are typed or pasted in one call.
const MaxText = 1 << 20

// CheckText refuses text that is longer than MaxText, is not UTF-8, or holds a
// control character other than newline and tab. CRLF counts as one newline.
// Its errors never repeat the text, which may be a password.
func CheckText(text string) error {
	if len(text) > MaxText {
		return fault.New(fault.InvalidArgument, "send it in parts", "the text is %d bytes long, and the limit is %d", len(text), MaxText)
	}
	if !utf8.ValidString(text) {
		return fault.New(fault.InvalidArgument, "encode it as UTF-8", "the text is not valid UTF-8")
	}
	for i, r := range []rune(plainNewlines(text)) {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return fault.New(fault.InvalidArgument, "remove it, and use press for keys such as Escape",
				"character %d of the text is the control character %U", i+1, r)
		}
	}
	return nil
}

func plainNewlines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Press strikes the chords one after another. A key that the Keyboard does not
// know stops it there, with the earlier chords sent.
func (h *Hands) Press(ctx context.Context, chords []Chord) error {
	for _, chord := range chords {
		if err := h.checkChord(chord); err != nil {
			return err
		}
	}
	return h.perform(ctx, func(ctx context.Context) error {
		for _, chord := range chords {
			if err := h.holding(ctx, keyControls(chord), func() error { return nil }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (h *Hands) checkChord(chord Chord) error {
	if h.keyboard == nil {
		return missing("keyboard")
	}
	if len(chord) == 0 {
		return fault.New(fault.InvalidArgument, keysHint, "a chord has no key")
	}
	return h.checkFree(control{key: chord[len(chord)-1]})
}

// Type enters text and returns how many characters it sent, counting CRLF as
// one. Before each character it asks the gate and then check, which may be nil,
// and stops on an error from either. It refuses while a key is held, which
// would turn the text into shortcuts.
func (h *Hands) Type(ctx context.Context, text string, check func() error) (sent int, err error) {
	if h.keyboard == nil {
		return 0, missing("keyboard")
	}
	if err := CheckText(text); err != nil {
		return 0, err
	}
	for _, c := range h.ledger() {
		if c.button == "" {
			return 0, h.checkFree(c)
		}
	}
	err = h.perform(ctx, func(ctx context.Context) (err error) {
		if err := h.devices.take(ctx); err != nil {
			return err
		}
		defer h.devices.give()
		sent, err = h.keyboard.Type(ctx, plainNewlines(text), func() error {
			if err := h.admit(ctx); err != nil {
				return err
			}
			if check != nil {
				if err := check(); err != nil {
					return err
				}
			}
			h.sent.Add(1)
			return nil
		})
		return err
	})
	return sent, err
}
