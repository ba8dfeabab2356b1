package x11

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/xproto"

	"saccade/observe"
)

const everyDesktop = math.MaxUint32

// details is what the server knows about one top-level window.
type details struct {
	id, transientFor xproto.Window
	title, class     string
	pid              int
	box              observe.Rect // with shadows, without the frame
	border           int
	shadows, frame   words // left, right, top, bottom
	types, states    words
	desktop          words

	viewable, overrideRedirect, isOverlay bool
}

// requestDetails sends the requests for w. The result is false if w has gone.
func (c *Client) requestDetails(w xproto.Window) func() (details, bool) {
	a := c.atoms
	c.watch(w)
	attributes := xproto.GetWindowAttributes(c.conn, w)
	geometry := xproto.GetGeometry(c.conn, xproto.Drawable(w))
	origin := xproto.TranslateCoordinates(c.conn, w, c.root, 0, 0)
	name, oldName, class := c.property(w, a.name), c.property(w, xproto.AtomWmName), c.property(w, xproto.AtomWmClass)
	types, states, desktop := c.property(w, a.windowType), c.property(w, a.state), c.property(w, a.desktop)
	shadows, frame := c.property(w, a.shadowExtents), c.property(w, a.frameExtents)
	transientFor, overlay := c.property(w, xproto.AtomWmTransientFor), c.property(w, a.overlay)
	pid := c.requestPID(w)
	return func() (details, bool) {
		attr, attrErr := attributes.Reply()
		size, sizeErr := geometry.Reply()
		at, atErr := origin.Reply()
		if errors.Join(attrErr, sizeErr, atErr) != nil {
			return details{}, false
		}
		instance, className, _ := strings.Cut(strings.TrimRight(class.text(), "\x00"), "\x00")
		return details{
			id: w, transientFor: xproto.Window(transientFor.words().at(0)),
			title: cmp.Or(name.text(), oldName.text()), class: cmp.Or(className, instance), pid: pid(),
			box: observe.RectAt(int(at.DstX), int(at.DstY), int(size.Width), int(size.Height)), border: int(size.BorderWidth),
			shadows: shadows.words(), frame: frame.words(), types: types.words(), states: states.words(), desktop: desktop.words(),
			viewable: attr.MapState == xproto.MapStateViewable, overrideRedirect: attr.OverrideRedirect, isOverlay: overlay.words() != nil,
		}, true
	}
}

// requestPID prefers the server's word: a sandboxed application knows only its pid inside the sandbox.
func (c *Client) requestPID(w xproto.Window) func() int {
	claimed := c.property(w, c.atoms.pid)
	var ids res.QueryClientIdsCookie
	if c.extensions.clientPIDs {
		ids = res.QueryClientIds(c.conn, 1, []res.ClientIdSpec{{Client: uint32(w), Mask: res.ClientIdMaskLocalClientPID}})
	}
	return func() int {
		if c.extensions.clientPIDs {
			if reply, err := ids.Reply(); err == nil && len(reply.Ids) > 0 && words(reply.Ids[0].Value).at(0) != 0 {
				return int(reply.Ids[0].Value[0])
			}
		}
		return int(claimed.words().at(0))
	}
}

// grow moves each side of r outwards by its extent times sign.
func grow(r observe.Rect, extents words, sign int) observe.Rect {
	side := func(i int) int { return sign * int(int16(extents.at(i))) }
	return observe.Rect{Left: r.Left - side(0), Right: r.Right + side(1), Top: r.Top - side(2), Bottom: r.Bottom + side(3)}
}

func (d details) bounds() observe.Rect {
	if inner := grow(d.box, d.shadows, -1); !inner.Empty() {
		return inner
	}
	return d.box
}

func (d details) isElsewhere(currentDesktop words) bool {
	return len(d.desktop) > 0 && len(currentDesktop) > 0 && d.desktop[0] != everyDesktop && d.desktop[0] != currentDesktop[0]
}

func (d details) window(a *atoms, currentDesktop words) observe.Window {
	w := observe.Window{
		Handle: handleOf(d.id), OwnerHandle: handleOf(d.transientFor), OwnerKnown: true,
		Title: d.title, App: d.class, PID: d.pid, Kind: d.kind(a), Bounds: d.bounds(),
		Modal:  d.states.has(a.modal),
		Hidden: !d.viewable || d.states.has(a.hidden) || d.isElsewhere(currentDesktop),
	}
	if outer := grow(d.box, d.frame, 1); outer != d.box {
		w.Outer = outer
	}
	return w
}

func (d details) kind(a *atoms) observe.WindowKind {
	switch {
	case d.types.has(a.typeTooltip):
		return observe.KindTooltip
	case d.types.has(a.typeDock), d.types.has(a.typeNotification):
		return observe.KindPanel
	case d.overrideRedirect:
		return observe.KindPopup
	case d.types.has(a.typeDialog), d.transientFor != xproto.WindowNone, d.states.has(a.modal):
		return observe.KindDialog
	}
	return observe.KindWindow
}
