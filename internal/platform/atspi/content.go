package atspi

import (
	"strconv"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// readContent reads what an object of its role holds, other than children.
func (q *inquiry) readContent(f *facts, p probe, children int) {
	as := f.role.plain()
	var relations, attributes, number reply
	if as.Field() || f.name == "" && (as.Control() || as == observe.RoleProgressBar) && !as.Item() || f.role == rolePanel && f.state.has(stateModal) {
		relations = q.call(f.path, accessible+".GetRelationSet")
	}
	webEditor := q.isWebEditor(f)
	webNumber := as == observe.RoleSpinButton && q.toolkit == toolkitChromium
	webSlider, webOpener := p.inWeb && as == observe.RoleSlider, p.inWeb && as == observe.RoleButton && f.state.has(stateHasPopup)
	if as == observe.RoleTextbox || webSlider || webOpener || webEditor || webNumber || p.topLevel && q.toolkit == toolkitChromium {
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
	if webEditor {
		f.trimEditorText()
	}
	if f.role == roleComboBox {
		f.choice = q.choice(f)
	}
	if f.can.has(hasAction) && q.mayToggle(f, children) {
		f.toggles = answer[string](q, q.call(f.path, actionIface+".GetName", int32(0))) == "toggle"
	}
	for _, r := range answer[[]relation](q, relations) {
		switch {
		case len(r.Targets) == 0:
		case r.Kind == relationLabelledBy:
			f.labelledBy = r.Targets[0].Path
		case r.Kind == relationPopupFor:
			f.attachedTo = r.Targets[0].Path
		}
	}
	if q.toolkit == toolkitGTK4 && f.name == "" && f.labelledBy != "" {
		f.name = q.unlistedLabel(f.labelledBy)
	}
	attribute := answer[map[string]string](q, attributes)
	f.placeholder = declaredPlaceholder(attribute)
	f.markup = webEditor && isMarkupTag(attribute["tag"])
	f.madeUp = webSlider && attribute["tag"] != "input" || webOpener && attribute["haspopup"] == "listbox"
	var value float64
	if q.take(number, &value) {
		f.number = strconv.FormatFloat(value, 'f', -1, 32)
	}
	if text, ok := attribute["valuetext"]; ok && webNumber {
		f.text, f.number = text, "" // its text stays what it was at first
	}
}

// unlistedLabel returns the text of a label that has no role, and so no place in
// the tree. GTK 4.18 has the names of menu items only there.
func (q *inquiry) unlistedLabel(path dbus.ObjectPath) string {
	if q.role(path) != roleInvalid {
		return ""
	}
	length := int(answer[int32](q, q.property(path, textIface, "CharacterCount")))
	return q.text(path, 0, min(length, observe.MaxValue))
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
	switch chosen := answer[ref](q, q.call(list, selectionIface+".GetSelectedChild", int32(0))); {
	case chosen.null():
		return ""
	case q.toolkit == toolkitATK && q.role(chosen.Path) == roleMenu:
		return q.choiceWithin(chosen.Path, f.name)
	default:
		return q.name(chosen.Path)
	}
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
