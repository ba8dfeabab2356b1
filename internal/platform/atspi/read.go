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
	// toggles marks a switch, or a cell that draws a check box.
	toggles bool
	// unmapped marks the content of a GTK 4 stack page that is not the current one.
	unmapped bool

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
	slot slot
	// view is what the viewports above leave visible; empty if there is none.
	view observe.Rect
	// offscreen also reads what is scrolled out of view.
	offscreen bool
	// topLevel marks a frame or a popup that hangs in no tree.
	topLevel bool
	// The rest is as in scope.
	inPassword, inSheet, inMenu, inPage, inWeb bool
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
	if !q.toolkit.present(f.state) && !(p.offscreen && f.state.has(stateVisible)) {
		if p.inWeb && f.state.has(stateVisible) {
			f.box = q.box(f.path) // for object.clips
		}
		return f
	}
	f.complete = true
	count := q.identify(&f)
	f.protected = p.inPassword || f.role == rolePassword
	f.unmapped = p.inPage && !q.mapped(&f)

	var screen reply
	if q.toolkit != toolkitGTK4 && (p.topLevel || p.inMenu || f.role.mayPopUp() || f.role == roleDocumentWeb) {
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
	if !f.can.has(hasComponent) {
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
	window := q.call(path, componentIface+".GetExtents", windowCoords)
	if q.toolkit != toolkitQt {
		return func() observe.Rect { return answer[extents](q, window).rect() }
	}
	// Qt 6.4 adds the window's position to sizes in window coordinates.
	screen := q.call(path, componentIface+".GetExtents", screenCoords)
	return func() observe.Rect {
		corner, size := answer[extents](q, window), answer[extents](q, screen)
		return extents{corner.X, corner.Y, size.Width, size.Height}.rect()
	}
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
	}
	f.role = answer[role](q, kind)
	f.can = abilitiesOf(answer[[]string](q, interfaces))
	f.box = box()
	return int(count)
}

func (q *inquiry) readContent(f *facts, p probe, children int) {
	as := f.role.plain()
	var relations, attributes, number reply
	if as.Field() || f.name == "" && (as.Control() || as == observe.RoleProgressBar) && !as.Item() {
		relations = q.call(f.path, accessible+".GetRelationSet")
	}
	if as == observe.RoleTextbox || p.topLevel && q.toolkit == toolkitChromium {
		// The last is for its side effect: Chromium builds its tree once it is asked for attributes.
		attributes = q.call(f.path, accessible+".GetAttributes")
	}
	if f.can.has(hasValue) && !f.protected && !as.Item() {
		number = q.property(f.path, valueIface, "CurrentValue")
	}
	// A container's text repeats its children's, unless it has none.
	if f.can.has(hasText) && !f.protected && (as.Field() || children == 0 || q.toolkit != toolkitChromium) {
		q.readText(f, as.Field())
	}
	if f.role == roleComboBox {
		f.choice = q.choice(f)
	}
	if f.can.has(hasAction) && q.mayToggle(f, children) {
		f.toggles = answer[string](q, q.call(f.path, actionIface+".GetName", int32(0))) == "toggle"
	}
	for _, r := range answer[[]relation](q, relations) {
		if r.Kind == relationLabelledBy && len(r.Targets) > 0 {
			f.labelledBy = r.Targets[0].Path
		}
	}
	attribute := answer[map[string]string](q, attributes)
	f.placeholder = attribute["placeholder-text"] + attribute["placeholder"]
	var value float64
	if q.take(number, &value) {
		f.number = strconv.FormatFloat(value, 'f', -1, 32)
	}
}

// mayToggle reports whether the object may be one of those that GTK tells from
// a button, a check box or a text cell only by the name of its action.
func (q *inquiry) mayToggle(f *facts, children int) bool {
	if q.toolkit == toolkitGTK4 {
		return f.role.plain() == observe.RoleCheckbox && children == 0
	}
	return q.toolkit == toolkitATK && children == 0 && !f.can.has(hasText) && (f.role == roleToggleButton || f.role == roleTableCell)
}

// choice returns the name of a combo box's chosen option. Chromium keeps the selection in the list below.
func (q *inquiry) choice(f *facts) string {
	list := f.path
	switch {
	case q.toolkit == toolkitChromium:
		list = q.childAt(f.path, 0)
	case !f.can.has(hasSelection), q.toolkit == toolkitGTK4:
		return ""
	}
	if chosen := answer[ref](q, q.call(list, selectionIface+".GetSelectedChild", int32(0))); !chosen.null() {
		return q.name(chosen.Path)
	}
	return ""
}

func (q *inquiry) isGTK4Entry(f *facts) bool {
	return q.toolkit == toolkitGTK4 && f.role.plain() == observe.RoleTextbox && !f.state.has(stateMultiLine)
}

// masks are the characters that GTK draws in place of a password's.
const masks = "●•✱✺*"

// readDrawnText reads a GTK 4 entry by its line, which comes from what is
// drawn. An entry that hides its text has no role or state to show for it, and
// GetText would return the password.
func (q *inquiry) readDrawnText(f *facts) {
	const byLine uint32 = 3
	drawn := []rune(answer[string](q, q.call(f.path, textIface+".GetStringAtOffset", int32(0), byLine)))
	if f.protected = len(drawn) > 0 && strings.ContainsRune(masks, drawn[0]) && strings.Trim(string(drawn), string(drawn[0])) == ""; !f.protected {
		f.text, f.clipped = string(drawn[:min(len(drawn), observe.MaxValue)]), len(drawn) > observe.MaxValue
	}
}

func (q *inquiry) readText(f *facts, field bool) {
	var selections reply
	if field {
		selections = q.call(f.path, textIface+".GetNSelections")
	}
	if q.isGTK4Entry(f) {
		q.readDrawnText(f)
	} else {
		// Toolkits differ on an end past the last character, and some return nothing.
		length := int(answer[int32](q, q.property(f.path, textIface, "CharacterCount")))
		f.text, f.clipped = q.text(f.path, 0, min(length, observe.MaxValue)), length > observe.MaxValue
	}
	if answer[int32](q, selections) <= 0 || f.protected {
		return
	}
	var from, to int32
	q.take(q.call(f.path, textIface+".GetSelection", int32(0)), &from, &to)
	start, end := int(max(min(from, to), 0)), int(max(from, to, 0))
	if known := []rune(f.text); end <= len(known) {
		f.selection = plainText(string(known[start:end]))
	} else if !q.isGTK4Entry(f) {
		f.selection = plainText(q.text(f.path, start, min(end, start+observe.MaxValue)))
	}
}

func (q *inquiry) text(path dbus.ObjectPath, start, end int) string {
	if start >= end {
		return ""
	}
	return answer[string](q, q.call(path, textIface+".GetText", int32(start), int32(end)))
}

func plainText(text string) string { return strings.ReplaceAll(text, embedded, "") }
