package x11

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding/charmap"
)

// atoms holds the atoms that are known beforehand, and remembers the rest.
type atoms struct {
	utf8, compositor xproto.Atom

	wmCheck, clientList, activeWindow, currentDesktop, desktopCount, desktopNames xproto.Atom
	name, pid, desktop, frameExtents, shadowExtents                               xproto.Atom
	protocols, ping, deleteWindow, changeState, closeWindow, moveResize           xproto.Atom

	state, hidden, modal, fullscreen, maximizedVert, maximizedHorz xproto.Atom

	windowType, typeDialog, typeDock, typeNotification, typeTooltip, typeDND xproto.Atom

	clipboard, targets, timestamp, incr xproto.Atom

	clock, transfer, overlay, borrowedKeys xproto.Atom

	conn   *xgb.Conn
	byName map[string]xproto.Atom
	names  map[xproto.Atom]string
}

func internAtoms(conn *xgb.Conn, screen int) (*atoms, error) {
	a := &atoms{conn: conn, byName: map[string]xproto.Atom{}, names: map[xproto.Atom]string{}}
	known := map[*xproto.Atom]string{
		&a.utf8: "UTF8_STRING", &a.compositor: "_NET_WM_CM_S" + strconv.Itoa(screen),

		&a.wmCheck: "_NET_SUPPORTING_WM_CHECK", &a.clientList: "_NET_CLIENT_LIST", &a.activeWindow: "_NET_ACTIVE_WINDOW",
		&a.currentDesktop: "_NET_CURRENT_DESKTOP", &a.desktopCount: "_NET_NUMBER_OF_DESKTOPS", &a.desktopNames: "_NET_DESKTOP_NAMES",
		&a.name: "_NET_WM_NAME", &a.pid: "_NET_WM_PID", &a.desktop: "_NET_WM_DESKTOP",
		&a.frameExtents: "_NET_FRAME_EXTENTS", &a.shadowExtents: "_GTK_FRAME_EXTENTS",
		&a.protocols: "WM_PROTOCOLS", &a.ping: "_NET_WM_PING", &a.deleteWindow: "WM_DELETE_WINDOW",
		&a.changeState: "WM_CHANGE_STATE", &a.closeWindow: "_NET_CLOSE_WINDOW", &a.moveResize: "_NET_MOVERESIZE_WINDOW",

		&a.state: "_NET_WM_STATE", &a.hidden: "_NET_WM_STATE_HIDDEN", &a.modal: "_NET_WM_STATE_MODAL",
		&a.fullscreen:    "_NET_WM_STATE_FULLSCREEN",
		&a.maximizedVert: "_NET_WM_STATE_MAXIMIZED_VERT", &a.maximizedHorz: "_NET_WM_STATE_MAXIMIZED_HORZ",

		&a.windowType: "_NET_WM_WINDOW_TYPE", &a.typeDialog: "_NET_WM_WINDOW_TYPE_DIALOG", &a.typeDock: "_NET_WM_WINDOW_TYPE_DOCK",
		&a.typeNotification: "_NET_WM_WINDOW_TYPE_NOTIFICATION", &a.typeTooltip: "_NET_WM_WINDOW_TYPE_TOOLTIP",
		&a.typeDND: "_NET_WM_WINDOW_TYPE_DND",

		&a.clipboard: "CLIPBOARD", &a.targets: "TARGETS", &a.timestamp: "TIMESTAMP", &a.incr: "INCR",

		&a.clock: "_SACCADE_CLOCK", &a.transfer: "_SACCADE_TRANSFER", &a.overlay: "_SACCADE_OVERLAY",
		&a.borrowedKeys: "_SACCADE_BORROWED_KEYS",
	}
	for field, name := range known {
		var err error
		if *field, err = a.intern(name); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *atoms) intern(name string) (xproto.Atom, error) {
	if atom, ok := a.byName[name]; ok {
		return atom, nil
	}
	reply, err := xproto.InternAtom(a.conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return 0, err
	}
	a.byName[name], a.names[reply.Atom] = reply.Atom, name
	return reply.Atom, nil
}

// nameOf returns "" for a number that is no atom.
func (a *atoms) nameOf(atom xproto.Atom) string {
	if _, ok := a.names[atom]; !ok {
		if reply, err := xproto.GetAtomName(a.conn, atom).Reply(); err == nil {
			a.byName[reply.Name], a.names[atom] = atom, reply.Name
		}
	}
	return a.names[atom]
}

// A property is a request under way for one property. It is read once. One
// that is absent, or whose window has gone, reads as empty.
type property struct{ cookie xproto.GetPropertyCookie }

func (c *Client) property(w xproto.Window, name xproto.Atom) property {
	const maxWords = 16 << 10
	return property{xproto.GetProperty(c.conn, false, w, name, xproto.GetPropertyTypeAny, 0, maxWords)}
}

func (p property) words() words {
	reply, err := p.cookie.Reply()
	if err != nil || reply.Format != 32 {
		return nil
	}
	return decodeWords(reply.Value)
}

func (p property) text() string {
	reply, err := p.cookie.Reply()
	if err != nil || reply.Format != 8 {
		return ""
	}
	if reply.Type == xproto.AtomString {
		return string(fromLatin1(reply.Value))
	}
	return strings.ToValidUTF8(string(reply.Value), "\uFFFD")
}

func fromLatin1(text []byte) []byte {
	decoded, _ := charmap.ISO8859_1.NewDecoder().Bytes(text) // every byte is a character
	return decoded
}

// words is the value of a 32-bit property.
type words []uint32

func decodeWords(data []byte) words {
	values := make(words, len(data)/4)
	for i := range values {
		values[i] = xgb.Get32(data[4*i:])
	}
	return values
}

func (v words) has(atom xproto.Atom) bool { return slices.Contains(v, uint32(atom)) }

// at returns 0 past the end.
func (v words) at(i int) uint32 {
	if i < len(v) {
		return v[i]
	}
	return 0
}

func (c *Client) setWords(w xproto.Window, name, kind xproto.Atom, values ...uint32) {
	data := make([]byte, 4*len(values))
	for i, v := range values {
		xgb.Put32(data[4*i:], v)
	}
	xproto.ChangeProperty(c.conn, xproto.PropModeReplace, w, name, kind, 32, uint32(len(values)), data)
}

// PostAccessibilityBus leaves the bus's address on the root window, unless one is there.
func (c *Client) PostAccessibilityBus(ctx context.Context, address string) error {
	return c.do(ctx, func(context.Context) error {
		name, err := c.atoms.intern("AT_SPI_BUS")
		if err != nil {
			return err
		}
		posted, err := xproto.GetProperty(c.conn, false, c.root, name, xproto.AtomAny, 0, 1).Reply()
		if err != nil || posted.ValueLen > 0 {
			return err
		}
		return xproto.ChangePropertyChecked(c.conn, xproto.PropModeReplace, c.root, name, xproto.AtomString, 8, uint32(len(address)), []byte(address)).Check()
	})
}
