package x11

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jezek/xgb/xproto"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// fromPager marks a request as the user's own, which window managers do not second-guess.
const fromPager = 2

// Change implements act.WindowManager. It returns once the request is with the
// window manager, which carries it out a moment later, or not at all.
func (ws *Windows) Change(ctx context.Context, w observe.Window, change act.WindowChange) error {
	c := ws.client
	return c.do(ctx, func(ctx context.Context) error {
		now, err := c.catchUp()
		if err != nil {
			return err
		}
		id, _ := parseHandle(w.Handle)
		d, ok := c.requestDetails(id)()
		if !ok {
			return fault.New(fault.Stale, "list the windows again", "the window %s has closed", observe.Quote(w.Title))
		}
		t := subject{Client: c, details: d, now: now, managed: c.hasManager() && !d.overrideRedirect}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := t.apply(change); err != nil {
			return err
		}
		return c.sync()
	})
}

// A subject is a window that is being changed.
type subject struct {
	*Client
	details
	now     xproto.Timestamp
	managed bool
}

func (t subject) apply(change act.WindowChange) error {
	bounds := t.bounds()
	switch change.Action {
	case act.FocusWindow:
		t.activate()
	case act.Close:
		return t.requestClose()
	case act.Kill:
		xproto.KillClient(t.conn, uint32(t.id))
	case act.Move:
		return t.place(bounds.Add(change.To.Sub(bounds.Origin())), xproto.ConfigWindowX|xproto.ConfigWindowY)
	case act.Resize:
		return t.place(observe.RectAt(bounds.Left, bounds.Top, change.Width, change.Height), xproto.ConfigWindowWidth|xproto.ConfigWindowHeight)
	case act.Center:
		return t.center()
	case act.Minimize, act.Maximize, act.Fullscreen, act.Restore, act.Pin, act.Unpin, act.ToWorkspace:
		if !t.managed {
			return fault.New(fault.Unavailable, "use move and resize", "%s needs a window manager, and none manages this window", change.Action)
		}
		return t.applyState(change)
	case act.Float, act.Tile:
		return fault.New(fault.Unavailable, "use move, resize or maximize", "X11 has no common way to %s a window", change.Action)
	default:
		return fault.New(fault.InvalidArgument, "use an action such as focus, move or close", "%s is not a window action", observe.Quote(string(change.Action)))
	}
	return nil
}

func (t subject) applyState(change act.WindowChange) error {
	const iconic, add = 3, 1
	a := t.atoms
	switch change.Action {
	case act.Minimize:
		t.tell(t.id, a.changeState, iconic)
	case act.Maximize:
		t.tell(t.id, a.state, add, uint32(a.maximizedVert), uint32(a.maximizedHorz), fromPager)
	case act.Fullscreen:
		t.tell(t.id, a.state, add, uint32(a.fullscreen), 0, fromPager)
	case act.Restore:
		if t.states.has(a.hidden) {
			t.activate()
		}
		t.unmaximize()
	case act.Pin:
		t.tell(t.id, a.desktop, everyDesktop, fromPager)
	case act.Unpin:
		if t.desktop.at(0) == everyDesktop {
			t.tell(t.id, a.desktop, t.property(t.root, a.currentDesktop).words().at(0), fromPager)
		}
	default:
		desktop, err := t.findDesktop(change.Workspace)
		if err != nil {
			return err
		}
		t.tell(t.id, a.desktop, desktop, fromPager)
	}
	return nil
}

// tell sends the window manager a message about w.
func (c *Client) tell(w xproto.Window, kind xproto.Atom, data ...uint32) {
	xproto.SendEvent(c.conn, false, c.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, clientMessage(w, kind, data...))
}

func (t subject) activate() {
	if !t.managed {
		xproto.ConfigureWindow(t.conn, t.id, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
		xproto.SetInputFocus(t.conn, xproto.InputFocusPointerRoot, t.id, t.now)
		return
	}
	if t.isElsewhere(t.property(t.root, t.atoms.currentDesktop).words()) {
		t.tell(t.root, t.atoms.currentDesktop, t.desktop[0], uint32(t.now))
	}
	t.tell(t.id, t.atoms.activeWindow, fromPager, uint32(t.now))
}

// requestClose refuses a window that cannot be asked: a window manager would kill its application.
func (t subject) requestClose() error {
	a := t.atoms
	switch {
	case !t.property(t.id, a.protocols).words().has(a.deleteWindow):
		return fault.New(fault.Unavailable, "use the application's own command, or kill", "the window %s takes no request to close", observe.Quote(t.title))
	case t.managed:
		t.tell(t.id, a.closeWindow, uint32(t.now), fromPager)
	default:
		xproto.SendEvent(t.conn, false, t.id, xproto.EventMaskNoEvent, clientMessage(t.id, a.protocols, uint32(a.deleteWindow), uint32(t.now)))
	}
	return nil
}

func (t subject) unmaximize() {
	const remove = 0
	a := t.atoms
	t.tell(t.id, a.state, remove, uint32(a.fullscreen), 0, fromPager)
	t.tell(t.id, a.state, remove, uint32(a.maximizedVert), uint32(a.maximizedHorz), fromPager)
}

// place gives the window's Bounds those of x, y, width and height that fields names.
func (t subject) place(bounds observe.Rect, fields uint16) error {
	const limit = math.MaxInt16 / 2
	if !(observe.Rect{Left: -limit, Top: -limit, Right: limit, Bottom: limit}).Contains(bounds) {
		return fault.New(fault.InvalidArgument, "give a positive size and a place on the screen", "a window cannot be put at %v", bounds)
	}
	box := grow(bounds, t.shadows, 1)
	values := []uint32{uint32(box.Left - t.border), uint32(box.Top - t.border), uint32(box.Width()), uint32(box.Height())}
	if t.managed {
		t.unmaximize()
		// Static gravity places the window itself rather than its frame.
		t.tell(t.id, t.atoms.moveResize, append([]uint32{xproto.GravityStatic | uint32(fields)<<8 | fromPager<<12}, values...)...)
		return nil
	}
	var named []uint32
	for i, v := range values {
		if fields&(1<<i) != 0 {
			named = append(named, v)
		}
	}
	xproto.ConfigureWindow(t.conn, t.id, fields, named)
	return nil
}

func (t subject) center() error {
	monitors, err := t.monitors()
	if err != nil {
		return err
	}
	bounds := t.bounds()
	home := slices.MaxFunc(monitors, func(a, b observe.Monitor) int {
		return a.Bounds.Intersect(bounds).Area() - b.Bounds.Intersect(bounds).Area()
	})
	return t.place(bounds.Add(home.Bounds.Center().Sub(bounds.Center())), xproto.ConfigWindowX|xproto.ConfigWindowY)
}

// findDesktop turns a name, or a number from 1, into a number from 0.
func (c *Client) findDesktop(workspace string) (uint32, error) {
	count := int(c.property(c.root, c.atoms.desktopCount).words().at(0))
	index := slices.Index(strings.Split(c.property(c.root, c.atoms.desktopNames).text(), "\x00"), workspace)
	if number, err := strconv.Atoi(workspace); index < 0 && err == nil {
		index = number - 1
	}
	if workspace == "" || index < 0 || index >= count {
		return 0, fault.New(fault.InvalidArgument, "give its name, or a number from 1 to "+strconv.Itoa(count), "there is no workspace %s", observe.Quote(workspace))
	}
	return uint32(index), nil
}
