package atspi

import (
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

const (
	rootPath   dbus.ObjectPath = "/org/a11y/atspi/accessible/root"
	nullPath   dbus.ObjectPath = "/org/a11y/atspi/null"
	daemonPath dbus.ObjectPath = "/org/freedesktop/DBus"

	properties = "org.freedesktop.DBus.Properties"

	accessible       = "org.a11y.atspi.Accessible"
	actionIface      = "org.a11y.atspi.Action"
	applicationIface = "org.a11y.atspi.Application"
	componentIface   = "org.a11y.atspi.Component"
	editableIface    = "org.a11y.atspi.EditableText"
	selectionIface   = "org.a11y.atspi.Selection"
	tableIface       = "org.a11y.atspi.Table"
	tableCellIface   = "org.a11y.atspi.TableCell"
	hypertextIface   = "org.a11y.atspi.Hypertext"
	hyperlinkIface   = "org.a11y.atspi.Hyperlink"
	textIface        = "org.a11y.atspi.Text"
	valueIface       = "org.a11y.atspi.Value"

	screenCoords uint32 = 0
	windowCoords uint32 = 1

	relationLabelledBy = 2
	relationPopupFor   = 15

	// embedded stands in a text for a child object.
	embedded = "\ufffc"
)

// A ref names an object on the bus.
type ref struct {
	Name string
	Path dbus.ObjectPath
}

func (r ref) null() bool { return r.Path == "" || r.Path == nullPath }

type relation struct {
	Kind    uint32
	Targets []ref
}

type extents struct{ X, Y, Width, Height int32 }

// rect is empty for the huge negative corner that stands for "not on screen".
func (e extents) rect() observe.Rect {
	const far = 1 << 30
	if e.X < -far || e.Y < -far || e.Width < 0 || e.Height < 0 {
		return observe.Rect{}
	}
	return observe.RectAt(int(e.X), int(e.Y), int(e.Width), int(e.Height))
}

// abilities is the set of interfaces that an object has.
type abilities uint8

const (
	hasComponent abilities = 1 << iota
	hasText
	hasEditableText
	hasValue
	hasTable
	hasSelection
	hasAction
)

var abilityOf = map[string]abilities{
	componentIface: hasComponent, textIface: hasText, editableIface: hasEditableText, valueIface: hasValue,
	tableIface: hasTable, selectionIface: hasSelection, actionIface: hasAction,
}

func abilitiesOf(interfaces []string) abilities {
	var set abilities
	for _, name := range interfaces {
		set |= abilityOf[name]
	}
	return set
}

func (a abilities) has(any abilities) bool { return a&any != 0 }

// state is a set of AtspiStateType.
type state uint64

const (
	stateActive        state = 1 << 1
	stateBusy          state = 1 << 3
	stateChecked       state = 1 << 4
	stateDefunct       state = 1 << 6
	stateEditable      state = 1 << 7
	stateEnabled       state = 1 << 8
	stateExpandable    state = 1 << 9
	stateExpanded      state = 1 << 10
	stateFocusable     state = 1 << 11
	stateFocused       state = 1 << 12
	stateModal         state = 1 << 16
	stateMultiLine     state = 1 << 17
	statePressed       state = 1 << 20
	stateSelectable    state = 1 << 22
	stateSelected      state = 1 << 23
	stateSensitive     state = 1 << 24
	stateShowing       state = 1 << 25
	stateVisible       state = 1 << 30
	stateIndeterminate state = 1 << 32
	stateInvalidEntry  state = 1 << 36
	stateCheckable     state = 1 << 41
	stateHasPopup      state = 1 << 42
	stateReadOnly      state = 1 << 43
)

func stateOf(words []uint32) state {
	if len(words) < 2 {
		return stateDefunct
	}
	return state(words[0]) | state(words[1])<<32
}

func (s state) has(any state) bool { return s&any != 0 }

// A toolkit is a family of applications that share their quirks.
type toolkit int

const (
	toolkitUnknown toolkit = iota // not asked yet
	toolkitATK                    // GTK 2 and 3, LibreOffice, Firefox and whatever else
	toolkitGTK4
	toolkitQt
	toolkitChromium
)

func toolkitOf(name, version string) toolkit {
	switch {
	case strings.EqualFold(name, "gtk") && !strings.HasPrefix(version, "2.") && !strings.HasPrefix(version, "3."):
		return toolkitGTK4
	case name == "Qt":
		return toolkitQt
	case name == "Chromium":
		return toolkitChromium
	}
	return toolkitATK
}
