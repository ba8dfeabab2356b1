package atspi

import (
	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// facts is what one reading of an object found. Boxes are in the toolkit's own
// window coordinates.
type facts struct {
	path  dbus.ObjectPath
	state state
	// complete is false if reading stopped at the state, because that hides the object.
	complete bool

	role role
	can  abilities
	box  observe.Rect
	// screen is the box in screen coordinates, read only for what may be a surface of its own.
	screen observe.Rect

	name, description, placeholder string
	// attachedTo is its parent by its own account, or what a popover points at.
	attachedTo      dbus.ObjectPath
	labelledBy      dbus.ObjectPath
	protected       bool
	text, selection string
	clipped         bool
	// markup is set for an element with contenteditable.
	markup bool
	// madeUp is set for a page's button that opens a list, and its slider that is no input.
	madeUp  bool
	number  string // of a slider, scroll bar or the like
	choice  string // of a combo box
	formula string
	// toggles marks a switch, or a cell that draws a check box.
	toggles bool
	// unmapped marks a GTK 4 widget that is not drawn, such as a page behind the current one.
	unmapped bool

	children []slot
	// marks tells of some of a Qt table's children why they are there.
	marks map[slot]mark
	// sheet marks the table of a spreadsheet.
	sheet bool
	// windowed means that children holds only those in or near the view.
	windowed bool
	// partial means that a limit left out children that may be in view.
	partial bool
}

// A probe says how to read one object.
type probe struct {
	slot slot
	// view is what the viewports above leave visible; empty if there is none.
	view observe.Rect
	// offscreen also reads what is scrolled out of view.
	offscreen bool
	// far marks a cell that is wanted although Qt calls it invisible.
	far bool
	// topLevel marks a frame or a popup that hangs in no tree.
	topLevel bool
	// The rest is as in scope.
	inPassword, inSheet, inMenu, inPane, inLabel, inWeb bool
}

// present reports whether the state allows that the object is drawn.
func (t toolkit) present(s state) bool {
	if t == toolkitGTK4 { // it sets SHOWING on windows only
		return s.has(stateVisible) && !s.has(stateDefunct)
	}
	return s.has(stateShowing) && !s.has(stateDefunct)
}

// read asks in three rounds, each pipelined: whether the object shows, what it
// is, and what that kind of object holds.
func (q *inquiry) read(p probe) facts {
	f := facts{path: q.resolve(p.slot), state: stateDefunct}
	if f.path == "" {
		return f
	}
	if p.inSheet && p.slot.cell {
		q.readSheetCell(&f)
		return f
	}
	f.state = q.state(f.path)
	if p.inPane && f.state.has(stateVisible) && !f.state.has(stateShowing) && q.toolkit == toolkitATK && q.role(f.path) == roleViewport {
		f.state |= stateShowing // GTK 3 thinks that a viewport scrolls out of itself
	}
	if p.far && p.slot.row != headerRow {
		f.state |= stateVisible | stateShowing // its box tells that it is out of view
	}
	if wanted := q.toolkit.present(f.state) || (p.offscreen || p.inLabel && f.state.has(stateCheckable)) && f.state.has(stateVisible); !wanted {
		if p.inWeb && f.state.has(stateVisible) {
			f.box = q.box(f.path) // for object.clips
		}
		return f
	}
	f.complete = true
	count := q.identify(&f)
	f.protected = p.inPassword || f.role == rolePassword
	if f.unmapped = q.toolkit == toolkitGTK4 && !q.mapped(&f); f.unmapped {
		return f
	}

	var screen reply
	if q.toolkit != toolkitGTK4 && (p.topLevel || p.inMenu || f.role.mayPopUp() || f.state.has(stateModal) || f.role == roleDocumentWeb) {
		screen = q.call(f.path, componentIface+".GetExtents", screenCoords) // GTK 4 would log a warning
	}
	q.readContent(&f, p, count)
	if !f.protected {
		q.readChildren(&f, p, count)
	}
	f.screen = answer[extents](q, screen).rect()
	return f
}

// mapped tells a GTK 4 widget that is drawn from one that has kept its last
// box and all its states: only the first contains its own middle.
func (q *inquiry) mapped(f *facts) bool {
	if f.box.Empty() || q.peer.containsNothing.Load() {
		return true
	}
	middle := f.box.Center()
	return answer[bool](q, q.call(f.path, componentIface+".Contains", int32(middle.X), int32(middle.Y), windowCoords))
}

func (q *inquiry) state(path dbus.ObjectPath) state {
	return stateOf(answer[[]uint32](q, q.call(path, accessible+".GetState")))
}

func (q *inquiry) role(path dbus.ObjectPath) role {
	return answer[role](q, q.call(path, accessible+".GetRole"))
}

func (q *inquiry) abilities(path dbus.ObjectPath) abilities {
	return abilitiesOf(answer[[]string](q, q.call(path, accessible+".GetInterfaces")))
}

func (q *inquiry) name(path dbus.ObjectPath) string {
	return answer[string](q, q.property(path, accessible, "Name"))
}

func (q *inquiry) parent(path dbus.ObjectPath) ref {
	return answer[ref](q, q.property(path, accessible, "Parent"))
}

func (q *inquiry) box(path dbus.ObjectPath) observe.Rect { return q.askBox(path)() }

// askBox sends the calls for a box, and returns what waits for it.
func (q *inquiry) askBox(path dbus.ObjectPath) func() observe.Rect {
	if q.toolkit != toolkitQt {
		window := q.call(path, componentIface+".GetExtents", windowCoords)
		return func() observe.Rect { return answer[extents](q, window).rect() }
	}
	// Qt's window coordinates are wrong: in 5.15 the corner, and in 6.4 the size.
	own, frame := q.askScreenBox(path), q.askScreenBox(q.top)
	return func() observe.Rect {
		box, corner := own(), frame().Origin()
		if box.Empty() {
			return observe.Rect{}
		}
		return box.Add(observe.Point{}.Sub(corner))
	}
}

func (q *inquiry) askScreenBox(path dbus.ObjectPath) func() observe.Rect {
	screen := q.call(pathOf(ref{Path: path}), componentIface+".GetExtents", screenCoords)
	return func() observe.Rect { return answer[extents](q, screen).rect() }
}

// identify reads what every object has, and returns its number of children.
func (q *inquiry) identify(f *facts) int {
	kind := q.call(f.path, accessible+".GetRole")
	interfaces := q.call(f.path, accessible+".GetInterfaces")
	box := q.askBox(f.path)
	var count int32
	if q.toolkit == toolkitQt { // it has no GetAll
		name := q.property(f.path, accessible, "Name")
		description := q.property(f.path, accessible, "Description")
		count = answer[int32](q, q.property(f.path, accessible, "ChildCount"))
		f.name, f.description = answer[string](q, name), answer[string](q, description)
	} else {
		all := answer[map[string]dbus.Variant](q, q.call(f.path, properties+".GetAll", accessible))
		f.name, _ = all["Name"].Value().(string)
		f.description, _ = all["Description"].Value().(string)
		count, _ = all["ChildCount"].Value().(int32)
		var parent ref
		if all["Parent"].Value() != nil && all["Parent"].Store(&parent) == nil {
			f.attachedTo = parent.Path
		}
	}
	f.role = answer[role](q, kind)
	f.can = abilitiesOf(answer[[]string](q, interfaces))
	f.box = box()
	return int(count)
}
