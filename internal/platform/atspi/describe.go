package atspi

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"saccade/observe"
)

var (
	libraryClass = regexp.MustCompile(`^(Gtk|Adw|Vte)[A-Z]\w*$`)
	anyClass     = regexp.MustCompile(`^([A-Z][a-z0-9]+){2,}$`)
	identifier   = regexp.MustCompile(`^[a-z0-9_-]+$`)
	// shortcut is what Chromium appends to the name of a menu item.
	shortcut = regexp.MustCompile(` (((Ctrl|Alt|Shift|Super)\+)+\S+( Arrow)?|F\d\d?)$`)
	// memoryUsage is what it comes to append to the name of a tab.
	memoryUsage = regexp.MustCompile(` - [^-]+ - [\d.,]+\s[KMG]B$`)
	// richText matches a Qt tooltip that is HTML, and markup what is not its words.
	richText = regexp.MustCompile(`(?i)^\s*<(!doctype|html|qt|p|b|i|div|span|font|center|h\d|table)\b`)
	markup   = regexp.MustCompile(`(?is)<style\b.*?</style>|<[^>]*>`)
)

func isClassName(name string) bool {
	return libraryClass.MatchString(name) || anyClass.MatchString(name)
}

// describe fills in all of a Node but its box and its children.
func describe(o *object, in scope, app string) observe.Node {
	as := roleOf(o, in)
	n := observe.Node{
		Key: o.slot.key(app), Role: as, Name: nameOf(o, in, as), Description: o.description,
		Placeholder: o.placeholder, States: statesOf(o, in, as), Scrolls: in.viewport(o),
		Stacks: in.toolkit == toolkitQt && o.role == roleLayeredPane,
	}
	if in.toolkit == toolkitQt && richText.MatchString(n.Description) {
		n.Description = html.UnescapeString(markup.ReplaceAllString(n.Description, " "))
	}
	if o.labelledBy != "" {
		n.LabelledBy = slot{path: o.labelledBy}.key(app)
	}
	text := plainText(o.text)
	switch {
	case in.inSheet && o.slot.cell:
		n.Cell = cellAddress(o.slot.row, o.slot.column)
		n.Name, n.Value, n.Clipped, n.Formula = n.Cell, text, o.clipped, o.formula
	case as == observe.RoleCombobox:
		n.Value, n.Clipped, n.Selection = cmp.Or(text, o.choice), o.clipped, o.selection
		switch {
		case in.toolkit == toolkitGTK4: // its text is that of a label or entry inside it
			n.Editing = observe.EditsNothing
		case in.toolkit == toolkitChromium && in.inWeb && o.state.has(stateEditable):
			n.Editing = observe.EditsText
		case in.inWeb && (!o.state.has(stateEditable) || o.state.has(stateReadOnly)):
			n.Editing = observe.EditsNothing
		}
		if in.toolkit == toolkitQt {
			n.Value = cmp.Or(n.Value, n.Name)
		}
		// GTK 3 and Qt name it for its choice, and GTK 3 may take that choice's id.
		if n.Name == n.Value || in.toolkit == toolkitATK && !in.inWeb && identifier.MatchString(n.Name) {
			n.Name = ""
		}
	case as == observe.RoleTerminal:
		n.Value, n.Clipped, n.Selection = strings.TrimRight(text, "\n"), o.clipped, o.selection
	case as.Field():
		n.Value, n.Clipped, n.Selection = cmp.Or(text, o.number), o.clipped, o.selection
	case as == observe.RoleProgressBar, as == observe.RoleScrollBar:
		n.Value = o.number
	case as == observe.RoleText:
		n.Name = cmp.Or(strings.TrimSpace(text), n.Name)
	case !as.Container():
		n.Name = cmp.Or(n.Name, strings.TrimSpace(text))
	}
	if o.markup {
		n.Editing = observe.EditsMarkup
	} else if o.madeUp {
		n.Editing = observe.EditsNothing
	}
	return n
}

func nameOf(o *object, in scope, as observe.Role) string {
	name := strings.TrimSpace(plainText(o.name))
	switch {
	case in.toolkit == toolkitGTK4 && o.parent != nil && as != observe.RoleText:
		// Its last resort for a name is the widget's class, and every tab is named "Tab".
		if libraryClass.MatchString(name) || !as.Control() && anyClass.MatchString(name) ||
			name == "Tab" || as == observe.RoleTabList {
			return ""
		}
	case in.toolkit == toolkitGTK4 && name == "GtkLabel": // an empty one
		return ""
	case in.toolkit == toolkitChromium && !in.inWeb && as == observe.RoleTab:
		return memoryUsage.ReplaceAllString(name, "")
	case in.toolkit == toolkitChromium && !in.inWeb && o.parent != nil && o.parent.role == roleMenu:
		return shortcut.ReplaceAllString(name, "")
	case in.inWeb && as.Checkable():
		return withoutIconWord(name)
	case in.toolkit == toolkitQt && as == observe.RoleMenuItem:
		name, _, _ = strings.Cut(name, "\t")
	case in.toolkit == toolkitQt && as == observe.RoleTabList: // named for its current tab
		return ""
	}
	return name
}

func roleOf(o *object, in scope) observe.Role {
	as := o.role.plain()
	switch {
	case o.parent == nil && (o.role.dialog() || o.state.has(stateModal)):
		return observe.RoleDialog
	case o.parent == nil:
		return observe.RoleWindow
	case in.inCombo && (o.role == roleMenuItem || o.role == roleListItem):
		return observe.RoleOption
	case o.role == roleListItem && o.parent.role == roleListBox && in.inWeb:
		return observe.RoleOption
	case in.opensMenu(o):
		return observe.RoleMenuItem
	case as == observe.RoleMenuItem && o.state.has(stateCheckable|stateChecked):
		return observe.RoleMenuItemCheckbox
	case o.role == roleMenuBar && in.toolkit == toolkitChromium && !in.inWeb: // wraps each of its menus
		return observe.RoleGeneric
	case o.sheet:
		return observe.RoleGrid
	case o.toggles && o.role == roleTableCell:
		return observe.RoleCheckbox
	case o.toggles, in.switches(o):
		return observe.RoleSwitch
	case as == observe.RoleText && o.text == "" && o.name == "": // a web label, whose text is in its children
		return observe.RoleGeneric
	case as == observe.RoleGeneric && strings.TrimSpace(plainText(o.text)) != "":
		return observe.RoleText
	case as == observe.RoleGeneric && o.role == rolePanel && nameOf(o, in, as) != "":
		return observe.RoleGroup
	}
	return as
}

var plainStates = []struct {
	theirs state
	ours   observe.States
}{
	{stateFocused, observe.Focused},
	{stateChecked, observe.Checked},
	{stateSelected, observe.Selected},
	{stateExpanded, observe.Expanded},
	{stateModal, observe.Modal},
	{stateBusy, observe.Busy},
	{stateInvalidEntry, observe.Invalid},
}

func statesOf(o *object, in scope, as observe.Role) observe.States {
	var states observe.States
	set := func(flag observe.States, when bool) {
		if when {
			states |= flag
		}
	}
	for _, pair := range plainStates {
		set(pair.ours, o.state.has(pair.theirs))
	}
	// GTK 4 never sends "enabled", and Calc's cells never "sensitive". Chromium sends neither for what is read-only.
	readOnly := in.toolkit == toolkitChromium && (as == observe.RoleTextbox || as == observe.RoleCombobox) && o.state.has(stateReadOnly) && o.state.has(stateFocusable)
	set(observe.Disabled, in.disabled || !o.state.has(stateEnabled|stateSensitive) && !readOnly)
	set(observe.Checked, o.state.has(statePressed) && (o.role == roleToggleButton || in.toolkit == toolkitGTK4 && as == observe.RoleButton))
	set(observe.Mixed, o.state.has(stateIndeterminate) && (as.Checkable() || as == observe.RoleButton))
	set(observe.Collapsed, o.state.has(stateExpandable) && !o.state.has(stateExpanded))
	set(observe.Protected, o.protected)
	if as == observe.RoleTextbox {
		set(observe.ReadOnly, !o.state.has(stateEditable) || o.state.has(stateReadOnly))
		set(observe.Multiline, o.state.has(stateMultiLine))
	}
	if in.toolkit == toolkitQt && (as == observe.RoleTab || o.slot.cell) && states.Has(observe.Focused) {
		// Qt calls the current tab or item focused, wherever the keyboard is.
		set(observe.Selected, as == observe.RoleTab)
		if !o.parent.state.has(stateFocused) {
			states &^= observe.Focused
		}
	}
	return states
}

// absorbText moves into n the text that GTK 4 leaves to its descendants, and
// drops a child that only repeats n's name.
func absorbText(n *observe.Node, in scope) {
	if in.toolkit == toolkitGTK4 && n.Role.Control() {
		switch text := firstText(n.Children); {
		case n.Role == observe.RoleCombobox && n.Value == "":
			if n.Value = text; n.Name == text {
				n.Name = ""
			}
		case n.Role == observe.RoleTab && n.Name == "":
			n.Name = text
		case text != "" && (n.Name == text+" "+text || strings.Replace(n.Name, "_", "", 1) == text):
			n.Name = text // a mnemonic doubles the name, or leaves its mark in it
		}
	}
	if len(n.Children) == 1 && !n.Role.Container() {
		if only := n.Children[0]; only.Role == observe.RoleText && only.Name == n.Name && len(only.Children) == 0 {
			n.Children = nil
		}
	}
}

func firstText(nodes []*observe.Node) string {
	for _, n := range nodes {
		if n.Role == observe.RoleText {
			return n.Name
		}
		if text := firstText(n.Children); text != "" {
			return text
		}
	}
	return ""
}
