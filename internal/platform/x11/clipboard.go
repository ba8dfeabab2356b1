package x11

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// textTargets are X's names for text, in the order that they are tried.
var textTargets = []string{"UTF8_STRING", act.TextType, "text/plain", "STRING", "TEXT"}

func isText(target string) bool {
	return slices.ContainsFunc(textTargets, func(name string) bool { return strings.EqualFold(name, target) })
}

// Clipboard returns the clipboard and the primary selection.
func (c *Client) Clipboard() (act.Clipboard, error) {
	c.clipboardOnce.Do(func() {
		c.clipboard = &clipboard{client: c, owned: map[xproto.Atom]*content{}, transfers: map[destination]*transfer{}}
		go c.clipboard.serve(c.expect(concernsOwner(c.home)))
	})
	return c.clipboard, nil
}

type clipboard struct {
	client    *Client
	owned     map[xproto.Atom]*content // by selection
	transfers map[destination]*transfer
}

func (b *clipboard) atomOf(s act.Selection) (xproto.Atom, error) {
	switch s {
	case act.ClipboardSelection:
		return b.client.atoms.clipboard, nil
	case act.PrimarySelection:
		return xproto.AtomPrimary, nil
	}
	return 0, fault.New(fault.InvalidArgument, "use clipboard or primary", "%s is not a selection", observe.Quote(string(s)))
}

// Types leaves out targets that are not media types: they are commands, or name
// things inside the owner.
func (b *clipboard) Types(ctx context.Context, s act.Selection) ([]string, error) {
	data, ok, err := b.convert(ctx, s, "TARGETS")
	if err != nil || !ok {
		return nil, err
	}
	c := b.client
	return ask(ctx, c, func(context.Context) ([]string, error) {
		const maxTargets = 1024
		var types []string
		for _, target := range decodeWords(data[:min(len(data), 4*maxTargets)]) {
			name := c.atoms.nameOf(xproto.Atom(target))
			if isText(name) {
				name = act.TextType
			}
			if strings.Contains(name, "/") && !slices.Contains(types, name) {
				types = append(types, name)
			}
		}
		return types, nil
	})
}

// Read gives a not_found error if the selection is empty or lacks the type.
func (b *clipboard) Read(ctx context.Context, s act.Selection, mediaType string) ([]byte, error) {
	if err := checkMediaType(mediaType); err != nil {
		return nil, err
	}
	targets := []string{mediaType}
	if isText(mediaType) {
		targets = textTargets
	}
	for _, target := range targets {
		if data, ok, err := b.convert(ctx, s, target); ok || err != nil {
			return data, err
		}
	}
	return nil, fault.New(fault.NotFound, "list the types that it holds", "the %s selection holds no %s", s, observe.Quote(mediaType))
}

func checkMediaType(mediaType string) error {
	const maxLength = 1024
	if !strings.Contains(mediaType, "/") || len(mediaType) > maxLength {
		return fault.New(fault.InvalidArgument, `give one such as "image/png"`, "%s is not a media type", observe.Quote(mediaType[:min(len(mediaType), maxLength)]))
	}
	return nil
}

// convert asks the selection's owner for one target. ok is false if there is no owner or it refuses.
func (b *clipboard) convert(ctx context.Context, s act.Selection, target string) (data []byte, ok bool, err error) {
	selection, err := b.atomOf(s)
	if err != nil {
		return nil, false, err
	}
	c := b.client
	// Each conversion has its own window, which a late answer cannot outlive.
	w, err := ask(ctx, c, func(context.Context) (xproto.Window, error) { return c.newHiddenWindow() })
	if err != nil {
		return nil, false, err
	}
	defer func() {
		go c.do(context.WithoutCancel(ctx), func(context.Context) error { //nolint:errcheck // the window also goes with the connection
			xproto.DestroyWindow(c.conn, w)
			return nil
		})
	}()
	answers := c.expect(func(event xgb.Event) bool {
		e, ok := event.(xproto.SelectionNotifyEvent)
		return ok && e.Requestor == w
	})
	defer answers.close()
	err = c.do(ctx, func(context.Context) error {
		atom, err := c.atoms.intern(target)
		if err == nil {
			xproto.ConvertSelection(c.conn, w, selection, atom, c.atoms.transfer, xproto.TimeCurrentTime)
		}
		return err
	})
	if err != nil {
		return nil, false, err
	}
	answer, err := b.awaitOwner(ctx, answers)
	if err != nil || answer.(xproto.SelectionNotifyEvent).Property == xproto.AtomNone {
		return nil, false, err
	}
	data, kind, err := b.receive(ctx, w)
	if kind == xproto.AtomString && isText(target) {
		data = fromLatin1(data)
	}
	return data, err == nil && kind != xproto.AtomNone, err
}

// receive takes what the owner put on w, in pieces if it says so.
func (b *clipboard) receive(ctx context.Context, w xproto.Window) (data []byte, kind xproto.Atom, err error) {
	c := b.client
	pieces := c.expect(func(event xgb.Event) bool {
		e, ok := event.(xproto.PropertyNotifyEvent)
		return ok && e.Window == w && e.Atom == c.atoms.transfer && e.State == xproto.PropertyNewValue
	})
	defer pieces.close()
	for inPieces := false; ; {
		room := act.MaxClipboard - len(data)
		// Deleting the property asks for the next piece.
		piece, err := ask(ctx, c, func(context.Context) (*xproto.GetPropertyReply, error) {
			return xproto.GetProperty(c.conn, true, w, c.atoms.transfer, xproto.GetPropertyTypeAny, 0, uint32(room/4+1)).Reply()
		})
		switch {
		case err != nil:
			return nil, 0, err
		case piece.Type == c.atoms.incr:
			inPieces = true
		case len(piece.Value) > room:
			return nil, 0, fault.New(fault.Unavailable, "copy something smaller", "the selection holds more than the %d bytes that are read", act.MaxClipboard)
		case !inPieces:
			return piece.Value, piece.Type, nil
		case piece.Type != xproto.AtomNone && len(piece.Value) == 0:
			return data, piece.Type, nil
		default:
			data = append(data, piece.Value...)
		}
		if _, err := b.awaitOwner(ctx, pieces); err != nil {
			return nil, 0, err
		}
	}
}

func (b *clipboard) awaitOwner(ctx context.Context, in inbox) (xgb.Event, error) {
	event, err := in.next(ctx, time.After(b.client.patience))
	if event == nil && err == nil {
		err = fault.New(fault.Timeout, "check that it is not frozen, or copy something else", "the application that holds the selection did not answer within %v", b.client.patience)
	}
	return event, err
}
