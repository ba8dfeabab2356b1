package locate

import (
	"slices"
	"strings"

	"saccade/observe"
)

// The role words that do more than filter by role.
const (
	wordCell     = "cell"
	wordDialog   = "dialog"
	wordIcon     = "icon"
	wordRow      = "row"
	wordTemplate = "template"
	wordText     = "text"
	wordWindow   = "window"
)

// roleWords maps what a target may call a role to the roles that it accepts.
var roleWords = func() map[string][]observe.Role {
	words := map[string][]observe.Role{wordTemplate: nil, "popup": {observe.RoleMenu}, "panel": {observe.RoleGroup, observe.RoleTabPanel}}
	for _, role := range observe.Roles() {
		words[string(role)] = []observe.Role{role}
		if role.Field() {
			words["field"] = append(words["field"], role)
		}
		if role.Item() {
			words["item"] = append(words["item"], role)
		}
	}
	widen := func(word string, roles ...observe.Role) { words[word] = append(words[word], roles...) }
	widen("menuitem", observe.RoleMenuItemCheckbox, observe.RoleMenuItemRadio)
	widen("menu", observe.RoleMenuItem)
	widen("item", words["menuitem"]...)
	widen("checkbox", observe.RoleMenuItemCheckbox)
	widen("radio", observe.RoleMenuItemRadio)
	widen("list", observe.RoleListbox)
	widen("listitem", observe.RoleOption)
	widen("table", observe.RoleGrid)
	widen("img", observe.RoleIcon)
	widen("label", observe.RoleText, observe.RoleHeading)
	widen("toggle", observe.RoleSwitch, observe.RoleCheckbox, observe.RoleButton)
	widen(wordIcon, observe.RoleImage)
	widen(wordText, observe.RoleHeading)
	widen(wordDialog, observe.RoleAlert)
	widen(wordWindow, observe.RoleDialog)
	for synonym, word := range roleSynonyms {
		words[synonym] = words[word]
	}
	return words
}()

var roleSynonyms = map[string]string{
	"textfield": "textbox", "text_field": "textbox", "textarea": "textbox", "entry": "textbox", "edit": "textbox",
	"searchbox": "textbox", "input": "field", "image": "img", "picture": "img", "pushbutton": "button",
	"togglebutton": "button", "hyperlink": "link", "check_box": "checkbox", "radiobutton": "radio",
	"radio_button": "radio", "dropdown": "combobox", "combo": "combobox", "combo_box": "combobox",
	"menu_item": "menuitem", "list_item": "listitem", "gridcell": "cell", "spinbox": "spinbutton",
	"statusbar": "status", "alertdialog": "alert",
}

// windowKinds lists the role words that also pick windows.
var windowKinds = map[string][]observe.WindowKind{
	wordWindow: {observe.KindWindow, observe.KindDialog},
	wordDialog: {observe.KindDialog},
	"popup":    {observe.KindPopup},
	"panel":    {observe.KindPanel},
	"tooltip":  {observe.KindTooltip},
}

// Pixels do not say which of these a piece of text is.
var pressedRoles = []observe.Role{observe.RoleButton, observe.RoleLink, observe.RoleTab, observe.RoleMenuItem}

// playsRole reports whether e can be what s calls it, and whether it only
// stands in for that role.
func playsRole(e *observe.Element, s *selector) (plays, standIn bool) {
	roles := roleWords[s.role]
	switch {
	case e.Role == observe.RoleSlider && !e.From(observe.SourceA11y) && s.role != string(observe.RoleSlider):
		return s.role == "", true // it shares its name with its label, or with the field for its number
	case s.role == "" || slices.Contains(roles, e.Role):
		return true, false
	case s.role == wordIcon:
		return e.From(observe.SourceIcon) || s.name != "" && pictorial(e), false
	case s.name == "":
		return false, false
	case s.role == wordText:
		return true, true
	case e.From(observe.SourceA11y):
		// A page may draw a check box as a switch, and build a switch or a drop-down from a button.
		asked := func(role observe.Role) bool { return slices.Contains(roles, role) }
		return e.Role == observe.RoleCheckbox && asked(observe.RoleSwitch) || e.Role == observe.RoleSwitch && (asked(observe.RoleCheckbox) || asked(observe.RoleButton)) ||
			e.Role == observe.RoleCombobox && asked(observe.RoleButton) && slices.ContainsFunc(e.Aliases, func(whole string) bool {
				return Same(whole, s.name) && whole != e.Value && strings.Contains(whole, e.Value) && strings.Contains(whole, e.Name)
			}), true
	case e.Role == observe.RoleCombobox && slices.Contains(roles, observe.RoleTextbox): // pixels do not say whether it takes text
		return true, true
	}
	pressed := func(r observe.Role) bool { return slices.Contains(pressedRoles, r) }
	if slices.ContainsFunc(roles, pressed) {
		return e.Role == observe.RoleText || e.Role == observe.RoleIcon || pressed(e.Role), true
	}
	// An address is never the text that spells it.
	written := func(r observe.Role) bool {
		return r.Item() || r == observe.RoleColumnHeader || r == observe.RoleHeading
	}
	return e.Role == observe.RoleText && slices.ContainsFunc(roles, written) && (s.role != wordCell || !addressPattern.MatchString(strings.ToUpper(s.name))), true
}

// pictorial reports whether e shows a picture rather than its name.
func pictorial(e *observe.Element) bool {
	if e.Role == observe.RoleIcon || e.Role == observe.RoleImage {
		return true
	}
	if e.From(observe.SourceOCR) {
		return false
	}
	tooNarrowForText := len([]rune(e.Name)) > 3 && 2*e.Bounds.Width() <= 3*e.Bounds.Height()
	return e.From(observe.SourceIcon) || e.Role == observe.RoleButton && tooNarrowForText
}
