package act

import (
	"context"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// pasteLimit is how long an application has to ask for the pasted text.
	pasteLimit = 5 * time.Second
	// pasteLinger follows each read, because some applications read twice.
	pasteLinger = 100 * time.Millisecond
	// maxSaved bounds all forms of the clipboard together; a picture is offered in a dozen.
	maxSaved = 4 * MaxClipboard
)

// terminals holds parts of the application names of terminals.
var terminals = []string{"term", "foot", "alacritty", "kitty", "konsole", "ghostty", "gnome.console", "ptyxis", "tilix", "yakuake"}

// PasteChord returns the keys that paste into w.
func PasteChord(w observe.Window) Chord {
	if slices.ContainsFunc(terminals, func(name string) bool { return strings.Contains(strings.ToLower(w.App), name) }) {
		return Chord{Ctrl, Shift, "v"}
	}
	return Chord{Ctrl, "v"}
}

type withoutPaste struct{}

// WithoutPaste returns a context in which Paste refuses. It keeps a secret
// from the clipboard where a Keyboard pastes the text that it has no keys for.
func WithoutPaste(ctx context.Context) context.Context {
	return context.WithValue(ctx, withoutPaste{}, true)
}

// Paste enters text through the clipboard by pressing chord, then puts back
// all that the clipboard held. That waits until the application has taken the
// text, for five seconds at most, after which the error is a timeout. If ctx
// ends sooner, Paste returns and the wait goes on behind it, so that a slow
// application does not paste the old content.
func (h *Hands) Paste(ctx context.Context, clipboard Clipboard, text string, chord Chord) error {
	if clipboard == nil {
		return missing("clipboard")
	}
	if ctx.Value(withoutPaste{}) != nil {
		return fault.New(fault.Unavailable, "switch Caps Lock off, or to a keyboard layout that has its characters",
			"the keyboard cannot produce the secret, and a secret is never pasted")
	}
	if err := firstError(h.checkChord(chord), CheckText(text)); err != nil || text == "" {
		return err
	}
	if err := h.admit(ctx); err != nil {
		return err
	}
	if err := h.pasting.take(ctx); err != nil {
		return err
	}
	loan, err := borrow(ctx, clipboard, plainNewlines(text))
	if err != nil {
		h.pasting.give()
		return err
	}
	// A read before the chord is a clipboard manager's, not the application's.
	for len(loan.taken) > 0 {
		<-loan.taken
	}
	before := h.Sent()
	pressErr := h.Press(ctx, []Chord{chord})
	mayPaste := pressErr == nil || h.Sent()-before >= uint64(len(chord))

	done := make(chan error, 1)
	go func() {
		defer h.pasting.give()
		var err error
		if mayPaste {
			err = loan.awaitReader(chord)
		}
		done <- firstError(loan.giveBack(ctx), err)
	}()
	if !mayPaste {
		return firstError(pressErr, <-done)
	}
	select {
	case err := <-done:
		return firstError(pressErr, err)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// A clipboardLoan is the clipboard while it holds our text in place of its own.
type clipboardLoan struct {
	clipboard Clipboard
	text      string
	saved     []Offer
	taken     <-chan struct{}
}

func borrow(ctx context.Context, clipboard Clipboard, text string) (*clipboardLoan, error) {
	types, err := clipboard.Types(ctx, ClipboardSelection)
	if err != nil {
		return nil, err
	}
	loan, size := &clipboardLoan{clipboard: clipboard, text: text}, 0
	for _, mediaType := range types {
		data, err := clipboard.Read(ctx, ClipboardSelection, mediaType)
		if fault.Is(err, fault.NotFound) {
			continue // owners list types that they then cannot make
		}
		if err != nil {
			return nil, err
		}
		if size += len(data); size > maxSaved {
			return nil, fault.New(fault.Unavailable, "type the text instead", "the clipboard holds more than the %d bytes that can be put back", maxSaved)
		}
		loan.saved = append(loan.saved, Offer{Type: mediaType, Data: data})
	}
	loan.taken, err = clipboard.Write(ctx, ClipboardSelection, []Offer{{Type: TextType, Data: []byte(text)}})
	if err != nil {
		return nil, firstError(err, loan.giveBack(ctx))
	}
	return loan, nil
}

func (l *clipboardLoan) awaitReader(chord Chord) error {
	limit := time.After(pasteLimit)
	var quiet <-chan time.Time
	for {
		select {
		case <-l.taken:
			quiet = time.After(pasteLinger)
		case <-quiet:
			return nil
		case <-limit:
			if quiet != nil {
				return nil
			}
			return fault.New(fault.Timeout, "check that a text field has the focus, or type the text instead",
				"no application took the text within %v of %s", pasteLimit, chord)
		}
	}
}

// giveBack restores the clipboard, unless something newer has been copied.
func (l *clipboardLoan) giveBack(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseLimit)
	defer cancel()
	now, err := l.clipboard.Read(ctx, ClipboardSelection, TextType)
	if fault.Is(err, fault.NotFound) || err == nil && string(now) != l.text {
		return nil
	}
	_, err = l.clipboard.Write(ctx, ClipboardSelection, l.saved)
	return err
}
