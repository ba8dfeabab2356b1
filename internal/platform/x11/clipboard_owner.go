package x11

import (
	"bytes"
	"context"
	"maps"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"saccade/act"
	"saccade/internal/fault"
)

const (
	// maxPiece keeps a property within the 256 kB that one request can carry.
	maxPiece = 192 << 10
	// transferLimit is how long a reader may leave a piece before it is forgotten.
	transferLimit = time.Minute
)

// content is what we have put in a selection.
type content struct {
	since   xproto.Timestamp
	targets words
	data    map[xproto.Atom][]byte
	taken   chan struct{}
}

func (c *content) noteTaken() {
	select {
	case c.taken <- struct{}{}:
	default:
	}
}

// A destination is where a reader wants its data.
type destination struct {
	window   xproto.Window
	property xproto.Atom
}

// A transfer is data on its way in pieces.
type transfer struct {
	from    *content
	kind    xproto.Atom
	rest    []byte
	touched time.Time
}

func (b *clipboard) Write(ctx context.Context, s act.Selection, offers []act.Offer) (<-chan struct{}, error) {
	selection, err := b.atomOf(s)
	if err != nil {
		return nil, err
	}
	kept := make([]act.Offer, len(offers))
	for i, offer := range offers {
		if err := checkMediaType(offer.Type); err != nil {
			return nil, err
		}
		kept[i] = act.Offer{Type: offer.Type, Data: bytes.Clone(offer.Data)}
	}
	c := b.client
	return ask(ctx, c, func(ctx context.Context) (<-chan struct{}, error) {
		held, err := b.newContent(kept)
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		owner := c.home
		if b.owned[selection] = held; len(kept) == 0 {
			owner = xproto.WindowNone
			delete(b.owned, selection)
		}
		xproto.SetSelectionOwner(c.conn, owner, selection, held.since)
		now, err := xproto.GetSelectionOwner(c.conn, selection).Reply()
		if err == nil && len(kept) > 0 && now.Owner != owner {
			err = fault.New(fault.Unavailable, "try again", "another application took the %s selection at the same moment", s)
		}
		return held.taken, err
	})
}

func (b *clipboard) newContent(offers []act.Offer) (held *content, err error) {
	a := b.client.atoms
	held = &content{targets: words{uint32(a.targets), uint32(a.timestamp)}, data: map[xproto.Atom][]byte{}, taken: make(chan struct{}, 1)}
	for _, offer := range offers {
		names := []string{offer.Type}
		if isText(offer.Type) {
			names = textTargets
		}
		for _, name := range names {
			target, err := a.intern(name)
			if err != nil {
				return nil, err
			}
			if !held.targets.has(target) {
				held.targets, held.data[target] = append(held.targets, uint32(target)), offer.Data
			}
		}
	}
	held.since, err = b.client.catchUp()
	return held, err
}

func concernsOwner(home xproto.Window) func(xgb.Event) bool {
	return func(event xgb.Event) bool {
		switch e := event.(type) {
		case xproto.SelectionRequestEvent:
			return e.Owner == home
		case xproto.SelectionClearEvent:
			return e.Owner == home
		case xproto.PropertyNotifyEvent:
			return e.State == xproto.PropertyDelete
		}
		return false
	}
}

// serve answers readers until the connection ends.
func (b *clipboard) serve(in inbox) {
	ctx := context.Background()
	for {
		event, err := in.next(ctx, nil)
		if err != nil {
			return
		}
		// A failure is that of the server or the reader, and there is nobody to tell.
		_ = b.client.do(ctx, func(context.Context) error {
			switch e := event.(type) {
			case xproto.SelectionRequestEvent:
				b.answer(e)
			case xproto.PropertyNotifyEvent:
				b.sendPiece(destination{e.Window, e.Atom})
			case xproto.SelectionClearEvent:
				// We may have taken it back since.
				if now, err := xproto.GetSelectionOwner(b.client.conn, e.Selection).Reply(); err == nil && now.Owner != b.client.home {
					delete(b.owned, e.Selection)
				}
			}
			return nil
		})
	}
}

func (b *clipboard) answer(request xproto.SelectionRequestEvent) {
	c := b.client
	to := destination{request.Requestor, request.Property}
	if to.property == xproto.AtomNone {
		to.property = request.Target // as clients from before ICCCM expect
	}
	switch held := b.owned[request.Selection]; {
	case held == nil || !held.targets.has(request.Target):
		to.property = xproto.AtomNone
	case request.Target == c.atoms.targets:
		c.setWords(to.window, to.property, xproto.AtomAtom, held.targets...)
	case request.Target == c.atoms.timestamp:
		c.setWords(to.window, to.property, xproto.AtomInteger, uint32(held.since))
	default:
		b.startTransfer(held, request.Target, to)
	}
	xproto.SendEvent(c.conn, false, to.window, xproto.EventMaskNoEvent, string(xproto.SelectionNotifyEvent{
		Time: request.Time, Requestor: to.window, Selection: request.Selection, Target: request.Target, Property: to.property,
	}.Bytes()))
}

func (b *clipboard) startTransfer(held *content, target xproto.Atom, to destination) {
	c := b.client
	data, kind := held.data[target], target
	switch c.atoms.nameOf(target) {
	case "STRING":
		data, _ = encoding.ReplaceUnsupported(charmap.ISO8859_1.NewEncoder()).Bytes(data) // nothing is left to fail on
	case "TEXT":
		kind = c.atoms.utf8
	}
	if len(data) <= maxPiece {
		b.put(to, kind, data)
		held.noteTaken()
		return
	}
	maps.DeleteFunc(b.transfers, func(_ destination, t *transfer) bool { return time.Since(t.touched) > transferLimit })
	b.transfers[to] = &transfer{from: held, kind: kind, rest: data, touched: time.Now()}
	c.watch(to.window)
	c.setWords(to.window, to.property, c.atoms.incr, uint32(len(data)))
}

// sendPiece follows the reader's deleting the last one. An empty piece ends the transfer.
func (b *clipboard) sendPiece(to destination) {
	t := b.transfers[to]
	if t == nil {
		return
	}
	piece := t.rest[:min(len(t.rest), maxPiece)]
	t.rest, t.touched = t.rest[len(piece):], time.Now()
	b.put(to, t.kind, piece)
	if len(piece) == 0 {
		delete(b.transfers, to)
		t.from.noteTaken()
	}
}

func (b *clipboard) put(to destination, kind xproto.Atom, data []byte) {
	xproto.ChangeProperty(b.client.conn, xproto.PropModeReplace, to.window, to.property, kind, 8, uint32(len(data)), data)
}
