package x11

import (
	"context"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// watchMask is selected on every window of interest. A connection has one mask
// a window, so the window list, pings and the clipboard must agree on it.
const watchMask = xproto.EventMaskPropertyChange | xproto.EventMaskStructureNotify

func (c *Client) watch(w xproto.Window) {
	if w != c.root {
		xproto.ChangeWindowAttributes(c.conn, w, xproto.CwEventMask, []uint32{watchMask})
	}
}

// A listener sees every event, in order. It must neither block nor make requests.
type listener func(xgb.Event)

func (c *Client) listen(l listener) (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners[&l] = struct{}{}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.listeners, &l)
	}
}

func (c *Client) pumpEvents() {
	defer close(c.gone)
	for {
		// An error here is from an unchecked request, about a window that has gone.
		event, err := c.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if event != nil {
			c.mu.Lock()
			for l := range c.listeners {
				(*l)(event)
			}
			c.mu.Unlock()
		}
	}
}

// An inbox collects the events that its owner is waiting for.
type inbox struct {
	client *Client
	events chan xgb.Event
	close  func()
}

// expect starts collecting, and so comes before the request that causes the events.
func (c *Client) expect(wanted func(xgb.Event) bool) inbox {
	const backlog = 256
	events := make(chan xgb.Event, backlog)
	return inbox{client: c, events: events, close: c.listen(func(event xgb.Event) {
		if wanted(event) {
			select {
			case events <- event:
			default:
			}
		}
	})}
}

// next returns the next event, or nil once limit fires. A nil limit never does.
func (in inbox) next(ctx context.Context, limit <-chan time.Time) (xgb.Event, error) {
	select {
	case event := <-in.events:
		return event, nil
	case <-limit:
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-in.client.gone:
		return nil, in.client.goneError()
	}
}

// catchUp returns the server's time, once the listeners have seen every event
// from before it. It is part of an exchange.
func (c *Client) catchUp() (xproto.Timestamp, error) {
	in := c.expect(func(event xgb.Event) bool {
		change, ok := event.(xproto.PropertyNotifyEvent)
		return ok && change.Window == c.home && change.Atom == c.atoms.clock
	})
	defer in.close()
	xproto.ChangeProperty(c.conn, xproto.PropModeReplace, c.home, c.atoms.clock, xproto.AtomCardinal, 32, 0, nil)
	// Giving up here would leave this event to be taken for the next call's.
	event, err := in.next(context.Background(), nil)
	if err != nil {
		return 0, err
	}
	return event.(xproto.PropertyNotifyEvent).Time, nil
}

// clientMessage encodes a message about w, for SendEvent.
func clientMessage(w xproto.Window, kind xproto.Atom, data ...uint32) string {
	var words [5]uint32
	copy(words[:], data)
	return string(xproto.ClientMessageEvent{Format: 32, Window: w, Type: kind, Data: xproto.ClientMessageDataUnionData32New(words[:])}.Bytes())
}
