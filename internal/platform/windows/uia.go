//go:build windows

package windows

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strconv"

	win "golang.org/x/sys/windows"

	"saccade/observe"
)

var hasProvider = win.NewLazySystemDLL("uiautomationcore.dll").NewProc("UiaHasServerSideProvider")

// The places of methods in UI Automation's interfaces.
const (
	automationFromHandle    = 6
	automationFromPoint     = 7
	automationCacheRequest  = 20
	automationTrueCondition = 21
	requestAddProperty      = 3
	arrayLength             = 3
	arrayItem               = 4
	elementSetFocus         = 3
	elementRuntimeID        = 4
	elementFindAllCached    = 8
	elementCachedValue      = 13
	elementPattern          = 14
)

// A property is one of an element's, or of its patterns'.
type property uintptr

const (
	runtimeID       property = 30000
	boundingBox     property = 30001
	controlType     property = 30003
	elementName     property = 30005
	hasFocus        property = 30008
	isEnabled       property = 30010
	className       property = 30012
	helpText        property = 30013
	isPassword      property = 30019
	nativeWindow    property = 30020
	isOffscreen     property = 30022
	canScroll       property = 30034
	hasText         property = 30040
	textValue       property = 30045
	valueIsReadOnly property = 30046
	rangeValue      property = 30047
	expandState     property = 30070
	isSelected      property = 30079
	toggleState     property = 30086
)

var properties = []property{
	runtimeID, boundingBox, controlType, elementName, hasFocus, isEnabled, className, helpText, isPassword, nativeWindow,
	isOffscreen, canScroll, hasText, textValue, valueIsReadOnly, rangeValue, expandState, isSelected, toggleState,
}

// controlRoles is indexed by control type less firstControlType. A thumb and a title bar have no role, and are left out.
var controlRoles = []observe.Role{
	observe.RoleButton, observe.RoleGroup, observe.RoleCheckbox, observe.RoleCombobox, observe.RoleTextbox,
	observe.RoleLink, observe.RoleImage, observe.RoleListItem, observe.RoleList, observe.RoleMenu,
	observe.RoleMenuBar, observe.RoleMenuItem, observe.RoleProgressBar, observe.RoleRadio, observe.RoleScrollBar,
	observe.RoleSlider, observe.RoleSpinButton, observe.RoleStatus, observe.RoleTabList, observe.RoleTab,
	observe.RoleText, observe.RoleToolbar, observe.RoleTooltip, observe.RoleTree, observe.RoleTreeItem,
	observe.RoleGeneric, observe.RoleGroup, "", observe.RoleTable, observe.RoleCell,
	observe.RoleDocument, observe.RoleButton, observe.RoleGroup, observe.RoleGeneric, observe.RoleGeneric,
	observe.RoleColumnHeader, observe.RoleTable, "", observe.RoleSeparator, observe.RoleGeneric,
	observe.RoleToolbar,
}

const firstControlType = 50000

// leaves hold nothing that is worth a round trip.
var leaves = []observe.Role{
	observe.RoleCheckbox, observe.RoleRadio, observe.RoleImage, observe.RoleProgressBar, observe.RoleScrollBar,
	observe.RoleSlider, observe.RoleSeparator, observe.RoleTextbox, observe.RoleTerminal,
}

// automation is the client, with the request that fetches every property in one round trip.
type automation struct{ client, request, anything *object }

func newAutomation() (*automation, error) {
	// CUIAutomation8 gives up on a hung provider, which CUIAutomation never does.
	as := guid("30cbe57d-d9d0-452a-ab13-7ac5ac4825ee")
	client, err := create(guid("e22ad333-b25f-460c-83d0-0581107395c9"), as)
	if err != nil {
		return nil, err
	}
	a := &automation{client, client.get(automationCacheRequest), client.get(automationTrueCondition)}
	if a.request == nil || a.anything == nil {
		return nil, errNoObject
	}
	for _, p := range properties {
		_ = a.request.call(requestAddProperty, uintptr(p)) // one that is unknown reads as unsupported
	}
	return a, nil
}

func keyOf(id []int32) string { return fmt.Sprint(id) }

// keyAt returns the key of the element at a device pixel.
func (a *automation) keyAt(p image.Point) string {
	id, _ := result[uintptr](a.client.get(automationFromPoint, packed(p)), elementRuntimeID) // no node has the empty id
	return keyOf(takeArray[int32](id))
}

// An element is one of UI Automation's, with its properties cached.
type element struct{ *object }

// cached returns a property, and whether the element has it.
func cached[T any](e element, p property) (value T, has bool) {
	const noDefault = 1
	if v, err := result[variant](e.object, elementCachedValue, uintptr(p), noDefault); err == nil {
		value, has = v.take().(T)
	}
	return value, has
}

// value returns a property, or its zero.
func value[T any](e element, p property) T {
	v, _ := cached[T](e, p)
	return v
}

// automated returns what UI Automation finds in a window.
func (k *walk) automated(h handle) []*observe.Node {
	if k.automation == nil {
		return nil
	}
	window := element{k.automation.client.get(automationFromHandle, uintptr(h))}
	k.connections = append(k.connections, window)
	return k.elementsIn(window)
}

// elementsIn fetches one level, so that what is out of view or over the limits
// is never asked for. A whole subtree of a spreadsheet would not end.
func (k *walk) elementsIn(parent element) (nodes []*observe.Node) {
	const children = 2
	defer runtime.KeepAlive(k.automation)
	found := parent.get(elementFindAllCached, children, k.automation.anything.address, k.automation.request.address)
	count, _ := result[int32](found, arrayLength) // none, if it has gone
	for i := range uintptr(count) {
		e := element{found.get(arrayItem, i)}
		n, ok := k.describe(e)
		if !ok {
			continue
		}
		if !k.spend() {
			break
		}
		if !slices.Contains(leaves, n.Role) {
			n.Children = k.elementsIn(e)
		}
		nodes = append(nodes, k.keep(n, e))
	}
	return nodes
}

func (k *walk) describe(e element) (n observe.Node, listed bool) {
	n = observe.Node{
		Key: keyOf(value[[]int32](e, runtimeID)), Role: observe.RoleGeneric, Name: value[string](e, elementName),
		Description: value[string](e, helpText), States: e.states(), Scrolls: value[bool](e, canScroll),
	}
	if i := int(value[int32](e, controlType)) - firstControlType; i >= 0 && i < len(controlRoles) {
		n.Role = controlRoles[i]
	}
	if box := value[[]float64](e, boundingBox); len(box) == 4 && !math.IsInf(box[0], 0) {
		n.Bounds = k.screens.logical(boxOf(box))
	}
	// An owned window counts as its owner's child, but has a tree of its own and may be masked.
	h := handle(uint32(value[int32](e, nativeWindow)))
	if n.Role == "" || h != 0 && h.root() == h || k.nodes[n.Key] != nil || n.States.Has(observe.Offscreen) && !k.offscreen {
		return n, false
	}

	readOnly, hasValue := cached[bool](e, valueIsReadOnly)
	_, toggles := cached[int32](e, toggleState)
	switch class := value[string](e, className); {
	case class == "TermControl" || h != 0 && h.root().class() == "ConsoleWindowClass" && n.Role == observe.RoleDocument:
		n.Role = observe.RoleTerminal
	case n.Role == observe.RoleDocument && hasValue && !readOnly:
		n.Role, n.States = observe.RoleTextbox, n.States|observe.Multiline
	case n.Role == observe.RoleMenuItem && toggles:
		n.Role = observe.RoleMenuItemCheckbox
	case class == "ToggleSwitch":
		n.Role = observe.RoleSwitch
	case n.Role == observe.RoleRadio && n.States.Has(observe.Selected):
		n.States ^= observe.Selected | observe.Checked
	case n.Role == observe.RoleTextbox && h != 0 && h.info().style&editMultiline != 0:
		n.States |= observe.Multiline
	}
	if n.Role == observe.RoleTextbox && readOnly {
		n.States |= observe.ReadOnly
	}
	if n.Role.Field() || n.Role == observe.RoleCell || n.Role == observe.RoleProgressBar {
		e.addContent(&n)
	}
	return n, true
}

func boxOf(box []float64) image.Rectangle {
	return image.Rect(int(box[0]), int(box[1]), int(box[0]+box[2]), int(box[1]+box[3]))
}

func (e element) states() (states observe.States) {
	for p, state := range map[property]observe.States{hasFocus: observe.Focused, isPassword: observe.Protected, isOffscreen: observe.Offscreen, isSelected: observe.Selected} {
		if value[bool](e, p) {
			states |= state
		}
	}
	if enabled, known := cached[bool](e, isEnabled); known && !enabled {
		states |= observe.Disabled
	}
	states |= map[int32]observe.States{1: observe.Checked, 2: observe.Mixed}[value[int32](e, toggleState)]
	if state, ok := cached[int32](e, expandState); ok {
		states |= map[int32]observe.States{0: observe.Collapsed, 1: observe.Expanded, 2: observe.Expanded}[state]
	}
	return states
}

func (e element) addContent(n *observe.Node) {
	if n.States.Has(observe.Protected) {
		return
	}
	text, hasValue := cached[string](e, textValue)
	if number, ok := cached[float64](e, rangeValue); ok {
		text = cmp.Or(text, strconv.FormatFloat(number, 'g', -1, 64))
	}
	if n.Value = text; !value[bool](e, hasText) {
		return
	}
	if !hasValue {
		n.Value, _ = e.document().text(rangeText, 2*observe.MaxValue+1) // it is then known from pixels
	}
	if n.States.Has(observe.Focused) {
		selected, _ := e.pattern(textPattern).get(textSelection).get(arrayItem, 0).text(rangeText, observe.MaxValue) // then nothing is
		n.Selection = plainBreaks.Replace(selected)
	}
}

// orUnsupported tells a missing pattern, after which nothing was done, from a failure.
func orUnsupported(err error) error {
	// E_NOTIMPL, UIA_E_ELEMENTNOTENABLED, UIA_E_NOTSUPPORTED, UIA_E_INVALIDOPERATION and DISP_E_MEMBERNOTFOUND
	if code, ok := errors.AsType[hresult](err); ok && slices.Contains([]hresult{errNoObject, 0x80004001, 0x80040200, 0x80040204, 0x80131509, 0x80020003}, code) {
		return errors.ErrUnsupported
	}
	return err
}
