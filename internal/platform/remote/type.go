//go:build linux

package remote

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// pieces splits text at Return and Tab, which may move the focus. A piece is
// typed or pasted whole, because a spreadsheet's cell that was pasted into is
// overwritten by the next key.
var pieces = regexp.MustCompile(`[\n\t]|[^\n\t]+`)

// lacks reports whether no keys are sure to produce r.
func (n keys) lacks(r rune) bool {
	return n.exact(keysym.FromRune(r)) == nil || n.CapsLock && unicode.SimpleFold(r) != r
}

// Type implements act.Keyboard.
func (k *Keyboard) Type(ctx context.Context, text string, before func() error) (sent int, err error) {
	if err := act.CheckText(text); err != nil || text == "" {
		return 0, err
	}
	now, err := k.look(ctx)
	if err != nil {
		return 0, err
	}
	if k.Clipboard == nil && strings.ContainsFunc(text, now.lacks) {
		return 0, fault.New(fault.Unavailable, "call status to see how to get the clipboard",
			"the keyboard cannot produce all of the text, and there is no clipboard to paste it from")
	}
	check := func(context.Context) error {
		if before == nil {
			return nil
		}
		return before()
	}
	pace := k.Seat.Pace()
	for _, piece := range pieces.FindAllString(text, -1) {
		if strings.ContainsFunc(piece, now.lacks) {
			if err := k.paste(ctx, piece, check); err != nil {
				return sent, err
			}
			sent += utf8.RuneCountInString(piece)
			continue
		}
		for _, r := range piece {
			if err = pace(ctx); err == nil {
				err = check(ctx)
			}
			if err == nil {
				err = tap(ctx, now.devices, now.exact(keysym.FromRune(r)))
				sent++
			}
			if err != nil {
				return sent, err
			}
		}
	}
	return sent, nil
}

// paste asks gate before each key: borrowing the clipboard can take seconds,
// in which the focus may move or the screen lock.
func (k *Keyboard) paste(ctx context.Context, text string, gate act.Gate) error {
	var focused observe.Window
	if k.Windows != nil {
		windows, _ := k.Windows.Windows(ctx)
		if i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.Focused }); i >= 0 {
			focused = windows[i]
		}
	}
	ping := func(ctx context.Context) {
		if k.Pinger != nil && focused.PID != 0 {
			_ = k.Pinger.Ping(ctx, focused) // without an answer, time decides
		}
	}
	lent := &loan{Clipboard: k.Clipboard, text: text, ping: ping, quiet: 20 * time.Millisecond}
	if wayland.IsChromium(focused.PID) {
		lent.quiet = 600 * time.Millisecond // it reads twice, and no ping covers the gap
	}
	err := act.NewHands(nil, k, gate).Paste(ctx, lent, text, act.PasteChord(focused))
	if fault.Is(err, fault.Timeout) && ctx.Err() == nil {
		return fault.New(fault.Timeout, "check that a text field has the focus, or use invoke to set its value",
			"the keyboard cannot produce the text, and no application took it from the clipboard")
	}
	return err
}

// A loan is the clipboard for one paste.
type loan struct {
	act.Clipboard
	text string
	// ping returns once the application has caught up.
	ping func(context.Context)
	// quiet is how long it must then have read nothing.
	quiet time.Duration
	taken <-chan struct{}
}

// Write asks clipboard managers to keep no record of the text. The second
// call, which puts the old content back, waits until the application has
// stopped reading.
func (l *loan) Write(ctx context.Context, s act.Selection, offers []act.Offer) (taken <-chan struct{}, err error) {
	const patience = 3 * time.Second
	if l.taken == nil && len(offers) == 1 && string(offers[0].Data) == l.text {
		l.taken, err = l.Clipboard.Write(ctx, s, []act.Offer{offers[0], {Type: "x-kde-passwordManagerHint", Data: []byte("secret")}})
		return l.taken, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*patience)
	defer cancel()
	settling, stop := context.WithTimeout(ctx, patience)
	defer stop()
	for reading := true; reading && settling.Err() == nil; {
		l.ping(settling)
		select {
		case <-l.taken:
		case <-time.After(l.quiet):
			reading = false
		}
	}
	return l.Clipboard.Write(ctx, s, offers)
}
