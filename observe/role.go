package observe

import "slices"

// A Role says what kind of thing an element is. The names are ARIA's, with
// text, icon, terminal and window added.
type Role string

// The roles, on every platform.
const (
	RoleAlert            Role = "alert"
	RoleButton           Role = "button"
	RoleCell             Role = "cell"
	RoleCheckbox         Role = "checkbox"
	RoleColumnHeader     Role = "columnheader"
	RoleCombobox         Role = "combobox"
	RoleDialog           Role = "dialog"
	RoleDocument         Role = "document"
	RoleGeneric          Role = "generic" // a container that only lays out
	RoleGrid             Role = "grid"    // a spreadsheet
	RoleGroup            Role = "group"
	RoleHeading          Role = "heading"
	RoleIcon             Role = "icon"
	RoleImage            Role = "img"
	RoleLink             Role = "link"
	RoleList             Role = "list"
	RoleListbox          Role = "listbox"
	RoleListItem         Role = "listitem"
	RoleMenu             Role = "menu"
	RoleMenuBar          Role = "menubar"
	RoleMenuItem         Role = "menuitem" // also an entry of a menu bar, and one with a submenu
	RoleMenuItemCheckbox Role = "menuitemcheckbox"
	RoleMenuItemRadio    Role = "menuitemradio"
	RoleOption           Role = "option"
	RoleProgressBar      Role = "progressbar"
	RoleRadio            Role = "radio"
	RoleRow              Role = "row"
	RoleRowHeader        Role = "rowheader"
	RoleScrollBar        Role = "scrollbar"
	RoleSeparator        Role = "separator"
	RoleSlider           Role = "slider"
	RoleSpinButton       Role = "spinbutton"
	RoleStatus           Role = "status"
	RoleSwitch           Role = "switch"
	RoleTab              Role = "tab"
	RoleTable            Role = "table"
	RoleTabList          Role = "tablist"
	RoleTabPanel         Role = "tabpanel"
	RoleTerminal         Role = "terminal"
	RoleText             Role = "text" // a label or other plain text, held in Name
	RoleTextbox          Role = "textbox"
	RoleToolbar          Role = "toolbar"
	RoleTooltip          Role = "tooltip"
	RoleTree             Role = "tree"
	RoleTreeItem         Role = "treeitem"
	RoleWindow           Role = "window"
)

var (
	fieldRoles = []Role{RoleTextbox, RoleCombobox, RoleSpinButton, RoleSlider, RoleTerminal}
	checkRoles = []Role{RoleCheckbox, RoleRadio, RoleSwitch, RoleMenuItemCheckbox, RoleMenuItemRadio}
	pressRoles = []Role{RoleButton, RoleLink, RoleTab, RoleMenuItem, RoleColumnHeader, RoleRowHeader}
	itemRoles  = []Role{RoleCell, RoleRow, RoleListItem, RoleOption, RoleTreeItem}

	containerRoles = []Role{
		RoleAlert, RoleDialog, RoleDocument, RoleGeneric, RoleGrid, RoleGroup, RoleList, RoleListbox,
		RoleMenu, RoleMenuBar, RoleStatus, RoleTable, RoleTabList, RoleTabPanel, RoleToolbar,
		RoleTooltip, RoleTree, RoleWindow,
	}
	displayRoles = []Role{RoleHeading, RoleIcon, RoleImage, RoleProgressBar, RoleScrollBar, RoleSeparator, RoleText}
)

// Roles returns every role, sorted.
func Roles() []Role {
	all := slices.Concat(fieldRoles, checkRoles, pressRoles, itemRoles, containerRoles, displayRoles)
	slices.Sort(all)
	return all
}

// Field reports whether elements of the role hold a value that a person enters.
func (r Role) Field() bool { return slices.Contains(fieldRoles, r) }

// Checkable reports whether elements of the role are checked or unchecked.
func (r Role) Checkable() bool { return slices.Contains(checkRoles, r) }

// Item reports whether elements of the role are entries of a list, tree or table.
func (r Role) Item() bool { return slices.Contains(itemRoles, r) }

// Control reports whether elements of the role are there to be operated.
func (r Role) Control() bool {
	return r.Field() || r.Checkable() || r.Item() || slices.Contains(pressRoles, r)
}

// Container reports whether elements of the role only hold others.
func (r Role) Container() bool { return slices.Contains(containerRoles, r) }
