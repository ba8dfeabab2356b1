package atspi

import (
	"strconv"
	"strings"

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
	labelledBy                     dbus.ObjectPath
	protected                      bool
	text, selection                string
	clipped                        bool
	number                         string // of a slider, scroll bar or the like
	choice                         string // of a combo box
	formula                        string
	switchLike                     bool

	children []slot
	// sheet marks the table of a spreadsheet.
	sheet bool
	// windowed means that children holds only those in or near the view.
	windowed bool
	// partial means that a limit left out children that may be in view.
	partial bool
}

// A probe says how to read one object.
type probe struct {
	slot    slot
	toolkit toolkit
	// view is what the viewports above leave visible; empty if there is none.
	view observe.Rect
	// offscreen also reads what is scrolled out of view.
	offscreen bool
	// topLevel marks a frame or a popup that hangs in no tree.
	topLevel bool
	// protected marks the inside of a password field.
	protected bool
	// inSheet marks the inside of a spreadsheet.
	inSheet bool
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
	f.state = q.state(f.path)
	if !p.toolkit.present(f.state) && !(p.offscreen && f.state.has(stateVisible)) {
		return f
	}
	f.complete = true
	count := q.identify(&f, p.toolkit)
	f.protected = p.protected || f.role == rolePassword

	var screen reply
	if p.topLevel || f.role.mayPopUp() {
		screen = q.call(f.path, componentIface+".GetExtents", screenCoords)
	}
	q.readContent(&f, p, count)
	if !f.protected {
		q.readChildren(&f, p, count)
	}
	f.screen = answer[extents](q, screen).rect()
	return f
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

func (q *inquiry) box(path dbus.ObjectPath) observe.Rect {
	return answer[extents](q, q.call(path, componentIface+".GetExtents", windowCoords)).rect()
}

// identify reads what every object has, and returns its number of children.
func (q *inquiry) identify(f *facts, t toolkit) int {
	kind := q.call(f.path, accessible+".GetRole")
	interfaces := q.call(f.path, accessible+".GetInterfaces")
	box := q.call(f.path, componentIface+".GetExtents", windowCoords)
	var count int32
	if t == toolkitQt { // it has no GetAll
		name := q.property(f.path, accessible, "Name")
		description := q.property(f.path, accessible, "Description")
		count = answer[int32](q, q.property(f.path, accessible, "ChildCount"))
		f.name, f.description = answer[string](q, name), answer[string](q, description)
	} else {
		all := answer[map[string]dbus.Variant](q, q.call(f.path, properties+".GetAll", accessible))
		f.name, _ = all["Name"].Value().(string)
		f.description, _ = all["Description"].Value().(string)
		count, _ = all["ChildCount"].Value().(int32)
	}
	f.role = answer[role](q, kind)
	f.can = abilitiesOf(answer[[]string](q, interfaces))
	f.box = answer[extents](q, box).rect()
	return int(count)
}

func (q *inquiry) readContent(f *facts, p probe, children int) {
	as := f.role.plain()
	var relations, attributes, number reply
	if as.Field() || f.name == "" && (as.Control() || as == observe.RoleProgressBar) && !as.Item() {
		relations = q.call(f.path, accessible+".GetRelationSet")
	}
	if as == observe.RoleTextbox || p.inSheet && f.role == roleTableCell || p.topLevel && p.toolkit == toolkitChromium {
		// The last is for its side effect: Chromium builds its tree once it is asked for attributes.
		attributes = q.call(f.path, accessible+".GetAttributes")
	}
	if f.can.has(hasValue) && !f.protected && !as.Item() {
		number = q.property(f.path, valueIface, "CurrentValue")
	}
	// A container's text repeats its children's, unless it has none.
	if f.can.has(hasText) && !f.protected && (as.Field() || children == 0 || p.toolkit != toolkitChromium) {
		q.readText(f, as.Field())
	}
	if f.role == roleComboBox && f.can.has(hasSelection) {
		if chosen := answer[ref](q, q.call(f.path, selectionIface+".GetSelectedChild", int32(0))); !chosen.null() {
			f.choice = q.name(chosen.Path)
		}
	}
	for _, r := range answer[[]relation](q, relations) {
		if r.Kind == relationLabelledBy && len(r.Targets) > 0 {
			f.labelledBy = r.Targets[0].Path
		}
	}
	attribute := answer[map[string]string](q, attributes)
	f.placeholder = attribute["placeholder-text"] + attribute["placeholder"]
	f.formula = attribute["Formula"]
	var value float64
	if q.take(number, &value) {
		f.number = strconv.FormatFloat(value, 'f', -1, 32)
	}
}

func (q *inquiry) readText(f *facts, field bool) {
	var selections reply
	if field {
		selections = q.call(f.path, textIface+".GetNSelections")
	}
	// Toolkits differ on an end past the last character, and some return nothing.
	length := int(answer[int32](q, q.property(f.path, textIface, "CharacterCount")))
	f.text, f.clipped = q.text(f.path, 0, min(length, observe.MaxValue)), length > observe.MaxValue
	if answer[int32](q, selections) > 0 {
		var from, to int32
		q.take(q.call(f.path, textIface+".GetSelection", int32(0)), &from, &to)
		start := int(min(from, to))
		f.selection = plainText(q.text(f.path, start, min(int(max(from, to)), start+observe.MaxValue)))
	}
}

func (q *inquiry) text(path dbus.ObjectPath, start, end int) string {
	if start >= end {
		return ""
	}
	return answer[string](q, q.call(path, textIface+".GetText", int32(start), int32(end)))
}

func plainText(text string) string { return strings.ReplaceAll(text, embedded, "") }
