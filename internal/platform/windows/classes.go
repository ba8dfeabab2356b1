//go:build windows

package windows

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/observe"
)

var controlID = user32.NewProc("GetDlgCtrlID")

// The messages and styles of the standard controls.
const (
	messageGetText    = 0x000D
	messageTextLength = 0x000E
	messageCommand    = 0x0111
	editGetSelection  = 0x00B0
	editSetSelection  = 0x00B1
	editReplace       = 0x00C2
	editPasswordChar  = 0x00D2
	buttonGetCheck    = 0x00F0
	buttonClick       = 0x00F5
	comboShow         = 0x014F
	comboIsShown      = 0x0157

	editMultiline = 0x0004
	editPassword  = 0x0020
	editReadOnly  = 0x0800
)

// messageLimit is how long a control has to answer one message.
const messageLimit = time.Second

// standardClass finds the control that a class is built on, as in "WindowsForms10.BUTTON.app.0".
var standardClass = regexp.MustCompile(`^(?:windowsforms\d+\.)?(?:rich)?(button|edit|static|combobox)(?:\d\w*)?(?:\.|$)`)

// withoutAutomation reads what is in a window through MSAA, and its child windows one by one.
func (k *walk) withoutAutomation(parent handle) []*observe.Node {
	nodes := k.accessibleIn(parent, clientObject)
	var label *observe.Node
	for _, h := range parent.descendants() {
		if h.parent() != parent || h.info().style&styleVisible == 0 || !k.spend() {
			continue
		}
		n := k.childWindow(h, label)
		if nodes, label = append(nodes, n), nil; n.Role == observe.RoleText {
			label = n
		}
	}
	return nodes
}

// childWindow reads a child window. By convention a field's label is the one before it.
func (k *walk) childWindow(h handle, label *observe.Node) *observe.Node {
	info, c := h.info(), standard{handle: h}
	n := observe.Node{Key: h.String(), Role: observe.RoleGeneric, Bounds: k.screens.logical(rectangle(info.window))}
	if found := standardClass.FindStringSubmatch(strings.ToLower(h.class())); found != nil {
		c.class = found[1]
	}
	if info.style&styleDisabled != 0 {
		n.States |= observe.Disabled
	}
	if focus := k.stamp.focus; k.stamp.window.Focused && c.class != "" && (h == focus || c.class == "combobox" && focus.parent() == h) {
		n.States |= observe.Focused
	}
	switch c.class {
	case "button":
		c.describeButton(&n, info.style)
	case "edit":
		c.describeEdit(&n, info.style)
		// Nameless, it would take a word of the menu bar for its label.
		if n.States.Has(observe.Multiline) && info.window.Top <= h.root().info().client.Top {
			n.Description = "Editor"
		}
	case "static":
		const kindMask, noPrefix = 0x1F, 0x80
		if slices.Contains([]uint32{0, 1, 2, 11, 12}, info.style&kindMask) { // the kinds that show text
			if n.Role, n.Name = observe.RoleText, c.caption(); info.style&noPrefix == 0 {
				n.Name = withoutMnemonic.Replace(n.Name)
			}
		}
	case "combobox":
		n.Value = c.caption()
		for _, inner := range h.descendants() {
			if strings.EqualFold(inner.class(), "edit") {
				standard{handle: inner}.describeEdit(&n, inner.info().style)
			}
		}
		n.Role = observe.RoleCombobox
		if n.States |= observe.Collapsed; c.ask(comboIsShown) != 0 {
			n.States ^= observe.Collapsed | observe.Expanded
		}
	default:
		// Siblings are listed topmost first. Without a title bar one may let clicks through, as a tab control does.
		const captioned, mdiChild = 0x00C00000, 0x40
		n.InFront = info.style&captioned == captioned || info.extra&mdiChild != 0
		if k.automation != nil && succeeds(hasProvider, uintptr(h)) == nil {
			n.Children = k.automated(h)
		}
		if len(n.Children) == 0 {
			n.Children = k.withoutAutomation(h)
		}
	}
	if n.Role.Field() && label != nil {
		n.LabelledBy = label.Key
	}
	return k.keep(n, c)
}

var withoutMnemonic = strings.NewReplacer("&&", "&", "&", "")

// A standard is a child window, which is operated through the messages of its class.
type standard struct {
	inert
	handle
	class string
}

// ask answers 0 for a control that is too slow.
func (c standard) ask(message uintptr) uintptr {
	answer, _ := c.send(messageLimit, message, 0, 0)
	return answer
}

func (c standard) units(limit uintptr) ([]uint16, error) {
	text := make([]uint16, min(c.ask(messageTextLength), limit)+1)
	length, err := c.send(messageLimit, messageGetText, uintptr(len(text)), uintptr(unsafe.Pointer(&text[0])))
	return text[:min(int(length), len(text))], err
}

// caption returns more than a node keeps, even if every character takes two units.
func (c standard) caption() string {
	text, _ := c.units(2*observe.MaxValue + 2) // it is then known from pixels
	return win.UTF16ToString(text)
}

func (c standard) describeButton(n *observe.Node, style uint32) {
	const kindMask = 0xF
	n.Name = withoutMnemonic.Replace(c.caption())
	switch style & kindMask {
	case 2, 3, 5, 6:
		n.Role = observe.RoleCheckbox
	case 4, 9:
		n.Role = observe.RoleRadio
	case 7: // a group box, which is only drawn around its siblings
		return
	default:
		n.Role = observe.RoleButton
	}
	n.States |= map[uintptr]observe.States{1: observe.Checked, 2: observe.Mixed}[c.ask(buttonGetCheck)]
}

func (c standard) describeEdit(n *observe.Node, style uint32) {
	n.Role = observe.RoleTextbox
	for bit, state := range map[uint32]observe.States{editMultiline: observe.Multiline, editPassword: observe.Protected, editReadOnly: observe.ReadOnly} {
		if style&bit != 0 {
			n.States |= state
		}
	}
	if n.States.Has(observe.Protected) || c.ask(editPasswordChar) != 0 {
		n.States |= observe.Protected
		return
	}
	n.Value = c.caption()
	selection := uint32(c.ask(editGetSelection))
	if start, end := selection&0xffff, selection>>16; start < end {
		text, _ := c.units(uintptr(end)) // then nothing is known to be selected
		n.Selection, _ = clip(win.UTF16ToString(text[min(int(start), len(text)):]))
	}
}

func (c standard) wholeText() (string, error) {
	if c.class == "" {
		return "", errors.ErrUnsupported
	}
	text, err := c.units(maxText)
	return win.UTF16ToString(text), err
}

func (c standard) activate() error {
	if c.class != "button" {
		return errors.ErrUnsupported
	}
	const kindMask, defaultButton = 0xF, 1
	if c.info().style&kindMask <= defaultButton {
		// A dialog that is not active ignores a button's click message.
		return c.parent().post(messageCommand, call(controlID, uintptr(c.handle))&0xffff, uintptr(c.handle))
	}
	return c.post(buttonClick, 0, 0)
}

// focus has no message, so the caller clicks.
func (c standard) focus() error { return errors.ErrUnsupported }

// setText replaces a selection of all, as a multi-line control tells its owner nothing of new text.
func (c standard) setText(text string) error {
	if c.class != "edit" || c.info().style&editReadOnly != 0 {
		return errors.ErrUnsupported
	}
	const undoable = 1
	_, err := c.send(messageLimit, editSetSelection, 0, ^uintptr(0))
	if err == nil {
		_, err = c.send(messageLimit, editReplace, undoable, uintptr(unsafe.Pointer(wide(windowsBreaks.Replace(text)))))
	}
	return err
}

func (c standard) setExpanded(expanded bool) error {
	if c.class != "combobox" {
		return errors.ErrUnsupported
	}
	return c.post(comboShow, map[bool]uintptr{true: 1}[expanded], 0)
}

// selectText leaves out rich edit controls, which count a line break in their own way.
func (c standard) selectText(start, end int) error {
	whole, err := c.wholeText()
	runes := []rune(plainBreaks.Replace(whole))
	if err != nil || !strings.EqualFold(c.handle.class(), "edit") || end > len(runes) {
		return errors.ErrUnsupported
	}
	offset := func(characters int) uintptr {
		return uintptr(len(utf16.Encode([]rune(windowsBreaks.Replace(string(runes[:characters]))))))
	}
	_, err = c.send(messageLimit, editSetSelection, offset(start), offset(end))
	return err
}
