package x11

import (
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"saccade/observe"
)

// Windows lists, pings and changes windows: it is an observe.WindowSource, an
// observe.Pinger and an act.WindowManager. It is safe for concurrent use.
type Windows struct {
	client *Client
	// outdated is set by any event that may change the list.
	outdated atomic.Bool
	list     []observe.Window
	focus    xproto.Window
}

// Windows returns the window list. It works with an EWMH window manager and with none.
func (c *Client) Windows() (*Windows, error) {
	ws := &Windows{client: c}
	ws.outdated.Store(true)
	a := c.atoms
	listed := []xproto.Atom{
		a.wmCheck, a.clientList, a.activeWindow, a.currentDesktop, a.name, a.pid, a.desktop, a.frameExtents,
		a.shadowExtents, a.state, a.windowType, xproto.AtomWmName, xproto.AtomWmClass, xproto.AtomWmTransientFor,
	}
	c.listen(func(event xgb.Event) {
		switch e := event.(type) {
		case xproto.PropertyNotifyEvent:
			if slices.Contains(listed, e.Atom) {
				ws.outdated.Store(true)
			}
		case xproto.MapNotifyEvent, xproto.UnmapNotifyEvent, xproto.ConfigureNotifyEvent, xproto.DestroyNotifyEvent,
			xproto.ReparentNotifyEvent, xproto.CirculateNotifyEvent, xproto.GravityNotifyEvent:
			ws.outdated.Store(true)
		}
	})
	return ws, nil
}

// Windows implements observe.WindowSource. While nothing changes it costs two round trips.
func (ws *Windows) Windows(ctx context.Context) ([]observe.Window, error) {
	c := ws.client
	return ask(ctx, c, func(context.Context) ([]observe.Window, error) {
		focus, err := c.focus()
		if err != nil {
			return nil, err
		}
		if _, err := c.catchUp(); err != nil {
			return nil, err
		}
		if ws.outdated.Swap(false) || focus != ws.focus {
			ws.focus = focus
			if ws.list, err = c.listWindows(focus); err != nil {
				ws.outdated.Store(true)
				return nil, err
			}
		}
		return slices.Clone(ws.list), nil
	})
}

func handleOf(w xproto.Window) string { return "0x" + strconv.FormatUint(uint64(w), 16) }

func parseHandle(handle string) (xproto.Window, bool) {
	id, err := strconv.ParseUint(handle, 0, 32)
	return xproto.Window(id), err == nil && id != 0
}

// hasManager is not fooled by the properties that a dead window manager left behind.
func (c *Client) hasManager() bool {
	check := c.property(c.root, c.atoms.wmCheck).words().at(0)
	return check != 0 && c.property(xproto.Window(check), c.atoms.wmCheck).words().at(0) == check
}

func (c *Client) listWindows(focus xproto.Window) ([]observe.Window, error) {
	tree := xproto.QueryTree(c.conn, c.root)
	size := xproto.GetGeometry(c.conn, xproto.Drawable(c.root))
	clientList := c.property(c.root, c.atoms.clientList)
	activeWindow := c.property(c.root, c.atoms.activeWindow)
	currentDesktop := c.property(c.root, c.atoms.currentDesktop)
	var managed words
	var active xproto.Window
	if c.hasManager() {
		managed, active = clientList.words(), xproto.Window(activeWindow.words().at(0))
	}
	root, err := tree.Reply()
	if err != nil {
		return nil, err
	}
	screen, err := size.Reply()
	if err != nil {
		return nil, err
	}
	onScreen := observe.RectAt(0, 0, int(screen.Width), int(screen.Height))

	ids := c.stack(root.Children, managed)
	pending := make([]func() (details, bool), len(ids))
	for i, id := range ids {
		pending[i] = c.requestDetails(id)
	}
	// The server knows the focus before the window manager announces it.
	focused := c.lineage(focus)
	if !slices.ContainsFunc(ids, func(id xproto.Window) bool { return slices.Contains(focused, id) }) {
		focused = []xproto.Window{active}
	}
	desktop := currentDesktop.words()
	var windows []observe.Window
	for i, id := range ids {
		d, ok := pending[i]()
		isManaged := slices.Contains(managed, uint32(id))
		// Toolkits keep tiny or far-off windows mapped for grabs and focus.
		if !ok || !isManaged && (d.isOverlay || d.types.has(c.atoms.typeDND) || !d.viewable || d.box.Intersect(onScreen).Area() <= 1) {
			continue
		}
		w := d.window(c.atoms, desktop)
		w.Focused = !w.Hidden && slices.Contains(focused, id)
		windows = append(windows, w)
	}
	assignOwners(windows)
	return windows, c.sync()
}

// stack orders the managed windows and the root's other visible children, topmost
// first. The root's children are in the true order, which the window manager's
// own list lacks menus for.
func (c *Client) stack(children []xproto.Window, managed words) []xproto.Window {
	attributes := make([]xproto.GetWindowAttributesCookie, len(children))
	for i, child := range children {
		attributes[i] = xproto.GetWindowAttributes(c.conn, child)
	}
	framed := c.frames(managed)
	var ids []xproto.Window
	for i, child := range slices.Backward(children) {
		if clients, isFrame := framed[child]; isFrame {
			ids = append(ids, clients...)
		} else if a, err := attributes[i].Reply(); err == nil && a.MapState == xproto.MapStateViewable && a.Class == xproto.WindowClassInputOutput &&
			(a.OverrideRedirect || managed == nil) {
			ids = append(ids, child)
		}
	}
	return ids
}

// frames groups the clients by the child of the root that holds each, with one round trip a level.
func (c *Client) frames(clients words) map[xproto.Window][]xproto.Window {
	type climb struct {
		client, at xproto.Window
		tree       xproto.QueryTreeCookie
	}
	var climbs []climb
	for _, id := range clients {
		w := xproto.Window(id)
		climbs = append(climbs, climb{w, w, xproto.QueryTree(c.conn, w)})
	}
	framed := map[xproto.Window][]xproto.Window{}
	for ; len(climbs) > 0; climbs = climbs[1:] {
		switch tree, err := climbs[0].tree.Reply(); {
		case err != nil:
		case tree.Parent == c.root:
			framed[climbs[0].at] = append(framed[climbs[0].at], climbs[0].client)
		default:
			climbs = append(climbs, climb{climbs[0].client, tree.Parent, xproto.QueryTree(c.conn, tree.Parent)})
		}
	}
	return framed
}

// assignOwners drops owners that are not listed, and gives a popup or dialog
// that is left without one the focused, or else topmost, window of its process.
func assignOwners(windows []observe.Window) {
	for i := range windows {
		w := &windows[i]
		at := slices.IndexFunc(windows, func(o observe.Window) bool { return o.Handle == w.OwnerHandle && o.Handle != w.Handle })
		if at < 0 && w.PID != 0 && w.Kind != observe.KindWindow && w.Kind != observe.KindPanel {
			for j, o := range windows {
				canOwn := o.Kind == observe.KindWindow || o.Kind == observe.KindDialog && w.Kind != observe.KindDialog
				if canOwn && o.PID == w.PID && !o.Hidden && (at < 0 || o.Focused) {
					at = j
				}
			}
		}
		if w.OwnerHandle = ""; at >= 0 {
			w.OwnerHandle = windows[at].Handle
			if w.App == "" {
				w.App = windows[at].App
			}
		}
	}
}
