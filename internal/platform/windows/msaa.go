//go:build windows

package windows

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/observe"
)

var (
	oleacc               = win.NewLazySystemDLL("oleacc.dll")
	accessibleFromWindow = oleacc.NewProc("AccessibleObjectFromWindow")
	accessibleChildren   = oleacc.NewProc("AccessibleChildren")

	accessibleInterface = guid("618736e0-3c3d-11cf-810c-00aa00389b71")
)

// The parts of a window that MSAA describes.
const (
	menuBarObject = 0xFFFFFFFD
	clientObject  = 0xFFFFFFFC
)

// The places of IAccessible's methods.
const (
	accChildCount    = 8
	accName          = 10
	accValue         = 11
	accRole          = 13
	accState         = 14
	accSelect        = 21
	accLocation      = 22
	accDefaultAction = 25
	accPutValue      = 27
)

// accessibleRoles holds MSAA's roles by number. Any other only lays out.
var accessibleRoles = map[int32]observe.Role{
	2: observe.RoleMenuBar, 3: observe.RoleScrollBar, 8: observe.RoleAlert, 11: observe.RoleMenu, 12: observe.RoleMenuItem,
	13: observe.RoleTooltip, 15: observe.RoleDocument, 18: observe.RoleDialog, 20: observe.RoleGroup, 21: observe.RoleSeparator,
	22: observe.RoleToolbar, 23: observe.RoleStatus, 24: observe.RoleTable, 25: observe.RoleColumnHeader, 26: observe.RoleRowHeader,
	28: observe.RoleRow, 29: observe.RoleCell, 30: observe.RoleLink, 33: observe.RoleList, 34: observe.RoleListItem,
	35: observe.RoleTree, 36: observe.RoleTreeItem, 37: observe.RoleTab, 38: observe.RoleTabPanel, 40: observe.RoleImage,
	41: observe.RoleText, 42: observe.RoleTextbox, 43: observe.RoleButton, 44: observe.RoleCheckbox, 45: observe.RoleRadio,
	46: observe.RoleCombobox, 47: observe.RoleCombobox, 48: observe.RoleProgressBar, 51: observe.RoleSlider, 52: observe.RoleSpinButton,
	56: observe.RoleButton, 57: observe.RoleButton, 60: observe.RoleTabList, 62: observe.RoleButton,
}

var accessibleStates = map[int32]observe.States{
	0x1: observe.Disabled, 0x2: observe.Selected, 0x4: observe.Focused, 0x10: observe.Checked, 0x20: observe.Mixed,
	0x200: observe.Expanded, 0x400: observe.Collapsed, 0x800: observe.Busy, 0x10000: observe.Offscreen, 0x20000000: observe.Protected,
}

// An accessible is an object of MSAA's, or with an id other than 0, a simple child of it.
type accessible struct {
	inert
	object *object
	id     int32
}

func accessibleAt(o *object, id int32) accessible { return accessible{object: o, id: id} }

// self is the argument by which IAccessible's methods know the child.
func (a accessible) self() unsafe.Pointer {
	return variant{kind: kindInt, value: uintptr(uint32(a.id))}.byValue()
}

func (a accessible) number(method int) int32 {
	v, _ := result[variant](a.object, method, uintptr(a.self())) // it is then empty
	number, _ := v.take().(int32)
	return number
}

func (a accessible) children() (children []accessible) {
	count, _ := result[int32](a.object, accChildCount) // it then has none
	if a.id != 0 || count <= 0 {
		return nil
	}
	found := make([]variant, min(count, maxNodes))
	if checked(call(accessibleChildren, a.object.address, 0, uintptr(len(found)), uintptr(unsafe.Pointer(&found[0])), uintptr(unsafe.Pointer(&count)))) != nil {
		return nil
	}
	for _, v := range found[:count] {
		if v.kind == kindDispatch {
			children = append(children, accessibleAt(adopt(v.value).as(accessibleInterface), 0))
		} else if id, ok := v.take().(int32); ok {
			children = append(children, accessibleAt(a.object, id))
		}
	}
	return children
}

// accessibleIn returns what MSAA finds in a part of a window, less its child windows.
func (k *walk) accessibleIn(h handle, part uintptr) []*observe.Node {
	var address uintptr
	if checked(call(accessibleFromWindow, uintptr(h), part, uintptr(unsafe.Pointer(accessibleInterface)), uintptr(unsafe.Pointer(&address)))) != nil {
		return nil
	}
	root := k.accessibleNode(accessibleAt(adopt(address), 0), fmt.Sprintf("%v/%x", h, part))
	switch {
	case root == nil:
		return nil
	case root.Role == observe.RoleGeneric || root.Role == observe.RoleDialog || root.Role == observe.RoleMenu:
		return root.Children
	}
	return []*observe.Node{root}
}

// accessibleNode names a node by its path, as MSAA has no lasting ids.
func (k *walk) accessibleNode(a accessible, key string) *observe.Node {
	const windowRole, readOnly, invisible = 9, 0x40, 0x8000
	role, state := a.number(accRole), a.number(accState)
	n := observe.Node{Key: key, Role: observe.RoleGeneric}
	for bit, flag := range accessibleStates {
		if state&bit != 0 {
			n.States |= flag
		}
	}
	if offscreen := n.States.Has(observe.Offscreen); role == 0 || role == windowRole || offscreen && !k.offscreen || !offscreen && state&invisible != 0 || !k.spend() {
		return nil
	}
	if known, ok := accessibleRoles[role]; ok {
		n.Role = known
	}
	if n.Role == observe.RoleTextbox && state&readOnly != 0 {
		n.States |= observe.ReadOnly
	}
	n.Name, _ = a.object.text(accName, uintptr(a.self())) // it may have none
	if n.Role.Field() && !n.States.Has(observe.Protected) {
		n.Value, _ = a.wholeText() // nor this
	}
	var x, y, width, height int32
	if a.object.call(accLocation, uintptr(unsafe.Pointer(&x)), uintptr(unsafe.Pointer(&y)), uintptr(unsafe.Pointer(&width)), uintptr(unsafe.Pointer(&height)), uintptr(a.self())) == nil {
		n.Bounds = k.screens.logical(image.Rect(int(x), int(y), int(x+width), int(y+height)))
	}
	n.Scrolls = n.Role == observe.RoleList || n.Role == observe.RoleTree
	if !slices.Contains(leaves, n.Role) && n.Role != observe.RoleMenuItem {
		for i, child := range a.children() {
			if node := k.accessibleNode(child, fmt.Sprintf("%s/%d", key, i)); node != nil {
				n.Children = append(n.Children, node)
			}
		}
	}
	return k.keep(n, a)
}

func (a accessible) activate() error {
	return orUnsupported(a.object.call(accDefaultAction, uintptr(a.self())))
}

func (a accessible) take(what uintptr) error {
	return orUnsupported(a.object.call(accSelect, what, uintptr(a.self())))
}

const takeFocus, takeSelection = 1, 2

func (a accessible) focus() error  { return a.take(takeFocus) }
func (a accessible) choose() error { return a.take(takeFocus | takeSelection) }

func (a accessible) setText(text string) error {
	return orUnsupported(a.object.putText(text, accPutValue, uintptr(a.self())))
}

func (a accessible) wholeText() (string, error) {
	text, err := a.object.text(accValue, uintptr(a.self()))
	return text, orUnsupported(err)
}
