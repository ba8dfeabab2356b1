package x11

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"saccade/observe"
)

// Ping implements observe.Pinger. A popup is asked through its owner. A window
// that has gone, or goes meanwhile, gives errors.ErrUnsupported.
func (ws *Windows) Ping(ctx context.Context, w observe.Window) error {
	handles := []string{w.Handle, w.OwnerHandle}
	if w.Kind == observe.KindPopup || w.Kind == observe.KindTooltip {
		handles = []string{w.OwnerHandle, w.Handle}
	}
	for _, handle := range handles {
		if id, ok := parseHandle(handle); ok {
			if err := ws.client.ping(ctx, id); !errors.Is(err, errors.ErrUnsupported) {
				return err
			}
		}
	}
	return errors.ErrUnsupported
}

// ping asks w, or the nearest window around it that takes pings. The answer
// comes after the application has read every event that was sent before.
func (c *Client) ping(ctx context.Context, w xproto.Window) error {
	target, err := ask(ctx, c, func(context.Context) (xproto.Window, error) {
		for _, around := range c.lineage(w) {
			if c.property(around, c.atoms.protocols).words().has(c.atoms.ping) {
				return around, nil
			}
		}
		return xproto.WindowNone, c.sync()
	})
	if err != nil {
		return err
	}
	if target == xproto.WindowNone {
		return errors.ErrUnsupported
	}
	// The token stands where a time belongs; applications only echo it.
	token := rand.Uint32() | 1
	in := c.expect(func(event xgb.Event) bool {
		switch e := event.(type) {
		case xproto.ClientMessageEvent:
			return e.Type == c.atoms.protocols && e.Data.Data32[0] == uint32(c.atoms.ping) && e.Data.Data32[1] == token
		case xproto.DestroyNotifyEvent:
			return e.Window == target
		}
		return false
	})
	defer in.close()
	err = c.do(ctx, func(context.Context) error {
		c.watch(target)
		return xproto.SendEventChecked(c.conn, false, target, xproto.EventMaskNoEvent,
			clientMessage(target, c.atoms.protocols, uint32(c.atoms.ping), token, uint32(target))).Check()
	})
	if isMissingWindow(err) {
		return errors.ErrUnsupported
	}
	if err != nil {
		return err
	}
	event, err := in.next(ctx, nil)
	if _, destroyed := event.(xproto.DestroyNotifyEvent); destroyed {
		return errors.ErrUnsupported
	}
	return err
}

func isMissingWindow(err error) bool {
	_, missing := errors.AsType[xproto.WindowError](err)
	return missing
}

// lineage lists w and the windows around it, up to a child of the root.
func (c *Client) lineage(w xproto.Window) []xproto.Window {
	var line []xproto.Window
	for w != c.root && w != xproto.WindowNone {
		tree, err := xproto.QueryTree(c.conn, w).Reply()
		if err != nil {
			return nil
		}
		line, w = append(line, w), tree.Parent
	}
	return line
}

// focus returns the window that keys go to.
func (c *Client) focus() (xproto.Window, error) {
	reply, err := xproto.GetInputFocus(c.conn).Reply()
	if err != nil {
		return 0, err
	}
	if reply.Focus != xproto.InputFocusPointerRoot && reply.Focus != c.root {
		return reply.Focus, nil
	}
	under, err := xproto.QueryPointer(c.conn, c.root).Reply()
	if err != nil {
		return 0, err
	}
	return under.Child, nil
}
