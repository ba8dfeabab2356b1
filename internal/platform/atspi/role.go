package atspi

import "saccade/observe"

// role is an AtspiRole.
type role uint32

const (
	roleInvalid      role = 0
	roleAlert        role = 2
	roleColorChooser role = 9
	roleComboBox     role = 11
	roleDialog       role = 16
	roleFileChooser  role = 19
	roleDateEditor   role = 12
	roleFiller       role = 20
	roleFontChooser  role = 22
	roleFrame        role = 23
	roleLabel        role = 29
	roleLayeredPane  role = 30
	roleList         role = 31
	roleListItem     role = 32
	roleMenu         role = 33
	roleMenuBar      role = 34
	roleMenuItem     role = 35
	rolePageTab      role = 37
	rolePageTabList  role = 38
	rolePanel        role = 39
	rolePassword     role = 40
	rolePopupMenu    role = 41
	roleRootPane     role = 46
	roleScrollBar    role = 48
	roleScrollPane   role = 49
	roleTable        role = 55
	roleTableCell    role = 56
	roleText         role = 61
	roleToggleButton role = 62
	roleToolTip      role = 64
	roleViewport     role = 68
	roleWindow       role = 69
	roleEntry        role = 79
	roleSpreadsheet  role = 92
	roleDocumentWeb  role = 95
	roleListBox      role = 98
	roleStatic       role = 116
)

// plainRoles translates the roles whose meaning needs no context. Those left
// out only lay out.
var plainRoles = map[role]observe.Role{
	1:                observe.RoleText, // accelerator label
	roleAlert:        observe.RoleAlert,
	3:                observe.RoleImage, // animation
	5:                observe.RoleGroup, // calendar
	7:                observe.RoleCheckbox,
	8:                observe.RoleMenuItemCheckbox,
	roleColorChooser: observe.RoleGroup,
	10:               observe.RoleColumnHeader,
	roleComboBox:     observe.RoleCombobox,
	roleDateEditor:   observe.RoleGroup,
	13:               observe.RoleListItem, // desktop icon
	15:               observe.RoleSlider,   // dial
	roleDialog:       observe.RoleDialog,
	roleFileChooser:  observe.RoleGroup,
	roleFontChooser:  observe.RoleGroup,
	26:               observe.RoleImage, // icon
	27:               observe.RoleImage,
	roleLabel:        observe.RoleText,
	roleList:         observe.RoleList,
	roleListItem:     observe.RoleListItem,
	roleMenu:         observe.RoleMenu,
	roleMenuBar:      observe.RoleMenuBar,
	roleMenuItem:     observe.RoleMenuItem,
	rolePageTab:      observe.RoleTab,
	rolePageTabList:  observe.RoleTabList,
	rolePassword:     observe.RoleTextbox,
	rolePopupMenu:    observe.RoleMenu,
	42:               observe.RoleProgressBar,
	43:               observe.RoleButton,
	44:               observe.RoleRadio,
	45:               observe.RoleMenuItemRadio,
	47:               observe.RoleRowHeader,
	roleScrollBar:    observe.RoleScrollBar,
	50:               observe.RoleSeparator,
	51:               observe.RoleSlider,
	52:               observe.RoleSpinButton,
	54:               observe.RoleStatus,
	roleTable:        observe.RoleTable,
	roleTableCell:    observe.RoleCell,
	57:               observe.RoleColumnHeader,
	58:               observe.RoleRowHeader,
	59:               observe.RoleMenuItem, // tear-off
	60:               observe.RoleTerminal,
	roleText:         observe.RoleTextbox,
	roleToggleButton: observe.RoleButton,
	63:               observe.RoleToolbar,
	roleToolTip:      observe.RoleTooltip,
	65:               observe.RoleTree,
	66:               observe.RoleTree,      // tree table
	74:               observe.RoleSeparator, // ruler
	77:               observe.RoleTextbox,   // edit bar
	roleEntry:        observe.RoleTextbox,
	80:               observe.RoleImage, // chart
	82:               observe.RoleDocument,
	83:               observe.RoleHeading,
	87:               observe.RoleGroup, // form
	88:               observe.RoleLink,
	90:               observe.RoleRow,
	91:               observe.RoleTreeItem,
	roleSpreadsheet:  observe.RoleDocument,
	93:               observe.RoleDocument, // presentation
	94:               observe.RoleDocument, // text
	roleDocumentWeb:  observe.RoleDocument,
	96:               observe.RoleDocument, // email
	roleListBox:      observe.RoleListbox,
	99:               observe.RoleGroup,
	100:              observe.RoleImage,       // image map
	101:              observe.RoleAlert,       // notification
	102:              observe.RoleAlert,       // info bar
	103:              observe.RoleProgressBar, // level bar
	110:              observe.RoleGroup,       // landmark
	roleStatic:       observe.RoleText,
	121:              observe.RoleList,   // description list
	129:              observe.RoleButton, // with a menu
	130:              observe.RoleSwitch,
}

func (r role) plain() observe.Role {
	if known, ok := plainRoles[r]; ok {
		return known
	}
	return observe.RoleGeneric
}

// dialog reports whether a top level of this role is a dialog.
func (r role) dialog() bool {
	return r == roleDialog || r == roleAlert || r == roleFileChooser || r == roleColorChooser || r == roleFontChooser
}
