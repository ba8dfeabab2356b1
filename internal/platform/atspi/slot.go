package atspi

import (
	"context"
	"fmt"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/observe"
)

// A slot is the lasting name of an object within its application. A table's
// cells come and go, so they are named by the table and their position.
type slot struct {
	path        dbus.ObjectPath
	cell        bool
	row, column int
}

func cellSlot(table dbus.ObjectPath, row, column int) slot { return slot{table, true, row, column} }

// key is the Node.Key of the slot, such as ":1.7/org/a11y/atspi/accessible/12#3,0".
func (s slot) key(app string) string {
	if s.cell {
		return fmt.Sprintf("%s%s#%d,%d", app, s.path, s.row, s.column)
	}
	return app + string(s.path)
}

// serialMark stands, in a key, between a bus name and the serial of its link.
const serialMark = "~"

// menuSuffix makes the key of a popup that has no object of its own from that of its opener.
const menuSuffix = "#menu"

func parseKey(key string) (app string, s slot, ok bool) {
	object, position, isCell := strings.Cut(strings.TrimSuffix(key, menuSuffix), "#")
	app, path, _ := strings.Cut(object, "/")
	s = slot{path: dbus.ObjectPath("/" + path), cell: isCell}
	if isCell {
		if _, err := fmt.Sscanf(position, "%d,%d", &s.row, &s.column); err != nil {
			return "", slot{}, false
		}
	}
	return app, s, strings.HasPrefix(app, ":") && s.path.IsValid()
}

// resolve returns the path of the object in the slot now, or "" if there is none.
func (q *inquiry) resolve(s slot) dbus.ObjectPath {
	if !s.cell {
		return s.path
	}
	if cell := answer[ref](q, q.cellAt(s)); !cell.null() {
		return cell.Path
	}
	return ""
}

// A target is a live object that a caller has named by its key.
type target struct {
	*inquiry
	app   *app
	slot  slot
	path  dbus.ObjectPath
	state state
	can   abilities
}

// withTarget finds the object with the key and lends it to use. A failure of
// the application or the bus takes precedence over use's own error.
func (c *Client) withTarget(ctx context.Context, key string, use func(t *target) error) error {
	id, s, ok := parseKey(key)
	if !ok {
		return fault.New(fault.InvalidArgument, "pick an element that the accessibility tree lists",
			"%s is not the key of an accessible object", observe.Quote(key))
	}
	ctx, cancel := context.WithCancel(ctx) // releases calls that were never answered
	defer cancel()
	name, _, _ := strings.Cut(id, serialMark)
	if c.app(name) == nil {
		if err := c.listApps(ctx); err != nil {
			return err
		}
	}
	gone := fault.New(fault.Stale, "observe again", "the element no longer exists")
	a := c.app(name)
	if a == nil || a.id != id {
		return gone
	}
	t := &target{inquiry: a.inquire(ctx), app: a, slot: s, state: stateDefunct}
	if t.path = t.resolve(s); t.path != "" {
		t.state, t.can = t.inquiry.state(t.path), t.abilities(t.path)
	}
	var err error = gone
	if !t.state.has(stateDefunct) {
		err = use(t)
	}
	if t.err != nil {
		return t.err
	}
	return err
}

// listed returns a copy of the target's object as the last call of Trees listed it,
// and has boxes measured in its window.
func (t *target) listed() (object, error) {
	t.app.mu.Lock()
	defer t.app.mu.Unlock()
	var found *object
	for _, top := range t.app.tops {
		top.each(func(o *object) {
			if o.slot == t.slot && o.layout != (layout{}) {
				found = o
			}
		})
	}
	if found == nil {
		return object{}, fault.New(fault.Stale, "observe again", "the element is no longer shown")
	}
	t.top = found.top().slot.path
	return *found, nil
}
