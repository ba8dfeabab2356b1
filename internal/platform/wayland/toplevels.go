//go:build linux

package wayland

import (
	"context"
	"encoding/binary"
	"slices"
	"strconv"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// Toplevels implements observe.WindowSource with a foreign-toplevel protocol.
// Neither tells a window's place or process. The stacking is taken to be the
// order in which the windows had the focus.
type Toplevels struct {
	client *Client

	// Guarded by the connection.
	stack  []*toplevel // topmost first
	opened int
}

type toplevel struct {
	name, title, app string
	states           []uint32
	parent           *toplevel
	// handle is nil under the ext protocol, which only lists.
	handle *wire.ForeignToplevelHandle
}

// Toplevels returns the windows by wlr-foreign-toplevel-management.
func (c *Client) Toplevels() (*Toplevels, error) {
	t, manager := &Toplevels{client: c}, new(wire.ForeignToplevelManager)
	if err := c.require("listing windows", useWlroots, manager, &c.seat); err != nil {
		return nil, err
	}
	manager.OnToplevel = t.follow
	return t, c.conn.Do(func() { c.bind(manager, 3) })
}

// ExtToplevels returns the windows by ext-foreign-toplevel-list, which has
// titles and applications only, and changes nothing.
func (c *Client) ExtToplevels() (*Toplevels, error) {
	t, list := &Toplevels{client: c}, new(wire.ExtForeignToplevelList)
	if err := c.require("listing windows", useWlroots, list); err != nil {
		return nil, err
	}
	list.OnToplevel = func(handle *wire.ExtForeignToplevelHandle) {
		w := t.add()
		handle.OnTitle, handle.OnAppId = w.setTitle, w.setApp
		handle.OnClosed = func() { t.remove(w); handle.Destroy() }
	}
	return t, c.conn.Do(func() { c.bind(list, 1) })
}

func (t *Toplevels) follow(handle *wire.ForeignToplevelHandle) {
	w := t.add()
	w.handle, handle.OnTitle, handle.OnAppId = handle, w.setTitle, w.setApp
	handle.OnClosed = func() { t.remove(w); handle.Destroy() }
	handle.OnParent = func(id uint32) {
		w.parent = nil
		if i := slices.IndexFunc(t.stack, func(p *toplevel) bool { return p.handle.ID() == id }); i >= 0 {
			w.parent = t.stack[i]
		}
	}
	handle.OnState = func(states []byte) {
		w.states = make([]uint32, len(states)/4)
		_, _ = binary.Decode(states, binary.NativeEndian, w.states) // it has just that size
		if w.is(wire.ForeignToplevelHandleStateActivated) {
			t.remove(w)
			t.stack = slices.Insert(t.stack, 0, w)
		}
	}
}

// add puts a new window on top, but for the one that has the focus.
func (t *Toplevels) add() *toplevel {
	t.opened++
	w, at := &toplevel{name: strconv.Itoa(t.opened)}, 0
	if len(t.stack) > 0 && t.stack[0].is(wire.ForeignToplevelHandleStateActivated) {
		at = 1
	}
	t.stack = slices.Insert(t.stack, at, w)
	return w
}

func (t *Toplevels) remove(w *toplevel) {
	t.stack = slices.DeleteFunc(t.stack, func(other *toplevel) bool { return other == w })
}

func (w *toplevel) setTitle(title string) { w.title = title }
func (w *toplevel) setApp(app string)     { w.app = app }
func (w *toplevel) is(state uint32) bool  { return slices.Contains(w.states, state) }

// Windows implements observe.WindowSource.
func (t *Toplevels) Windows(ctx context.Context) (windows []observe.Window, err error) {
	if err := t.client.conn.Sync(ctx); err != nil {
		return nil, err
	}
	err = t.client.conn.Do(func() {
		for _, w := range t.stack {
			listed := observe.Window{
				Title: w.title, Kind: observe.KindWindow, App: w.app, Handle: w.name,
				Focused: w.is(wire.ForeignToplevelHandleStateActivated), Hidden: w.is(wire.ForeignToplevelHandleStateMinimized),
			}
			if w.parent != nil {
				listed.Kind, listed.OwnerHandle = observe.KindDialog, w.parent.name
			}
			windows = append(windows, listed)
		}
	})
	return windows, err
}

// Change implements act.WindowManager, except under the ext protocol.
func (t *Toplevels) Change(ctx context.Context, window observe.Window, change act.WindowChange) error {
	var refusal error
	err := t.client.conn.Call(ctx, func() {
		refusal = fault.New(fault.Stale, "list the windows again", "the window has closed")
		if i := slices.IndexFunc(t.stack, func(w *toplevel) bool { return w.name == window.Handle }); i >= 0 {
			refusal = t.request(t.stack[i], change.Action)
		}
	})
	if err != nil {
		return err
	}
	return refusal
}

func (t *Toplevels) request(w *toplevel, action act.WindowAction) error {
	h := w.handle
	switch {
	case action == act.FocusWindow:
		h.UnsetMinimized()
		h.Activate(&t.client.seat)
	case action == act.Minimize:
		h.SetMinimized()
	case action == act.Maximize:
		h.UnsetMinimized()
		h.SetMaximized()
	case action == act.Fullscreen && h.Version >= 2:
		h.UnsetMinimized()
		h.SetFullscreen(nil)
	case action == act.Restore:
		h.UnsetMinimized()
		if w.is(wire.ForeignToplevelHandleStateFullscreen) {
			h.UnsetFullscreen()
		}
		h.UnsetMaximized()
	case action == act.Close:
		h.Close()
	default:
		return fault.New(fault.Unavailable, "use focus, minimize, maximize, fullscreen, restore or close, or drag the window",
			"this compositor has no request for the action %q", action)
	}
	return nil
}
