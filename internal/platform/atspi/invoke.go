package atspi

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"saccade/internal/fault"
	"saccade/observe"
)

// scrollAnywhere is the AtspiScrollType that scrolls as little as possible.
const scrollAnywhere uint32 = 6

// The names that toolkits give to actions, in lower case and best first.
var (
	clickActions  = []string{"click", "press", "toggle", "check", "uncheck", "jump", "open", "showmenu", "activate", "select", "dodefault"}
	expandActions = []string{"expand or contract", "listitem.toggle-expand", "showmenu", "open", "press", "click", "activate", "toggle"}
)

func cannot(what string) error {
	return fault.New(fault.Unavailable, "use the pointer or the keyboard instead",
		"the element cannot %s through the accessibility tree", what)
}

// operate runs do on an enabled object, and turns its false into an error that says what failed.
func (c *Client) operate(ctx context.Context, key, what string, do func(t *target) bool) error {
	return c.withTarget(ctx, key, func(t *target) error {
		if !t.state.has(stateEnabled | stateSensitive) {
			return fault.New(fault.Disabled, "do first what enables it", "the element is disabled")
		}
		if !do(t) {
			return cannot(what)
		}
		return nil
	})
}

// Activate implements [act.Invoker]. A click only focuses a text field, whose
// actions would edit or submit it.
func (c *Client) Activate(ctx context.Context, key string) error {
	return c.operate(ctx, key, "be activated", func(t *target) bool {
		as := t.role(t.path).plain()
		switch {
		case as == observe.RoleTextbox, as == observe.RoleSpinButton, as == observe.RoleTerminal:
			return t.focus()
		case as == observe.RoleTab, as.Item(): // their "activate" is a double click
			return t.perform([]string{"click"}) || t.choose()
		}
		return t.perform(clickActions)
	})
}

// Focus implements [act.Invoker].
func (c *Client) Focus(ctx context.Context, key string) error {
	return c.operate(ctx, key, "take the focus", (*target).focus)
}

func (t *target) focus() bool {
	return t.state.has(stateFocused) || t.did(componentIface+".GrabFocus") || t.perform([]string{"setfocus"})
}

// ScrollIntoView implements [act.Invoker].
func (c *Client) ScrollIntoView(ctx context.Context, key string) error {
	return c.withTarget(ctx, key, func(t *target) error {
		if !t.did(componentIface+".ScrollTo", scrollAnywhere) {
			return cannot("be scrolled into view")
		}
		return nil
	})
}

// SetText implements [act.Invoker].
func (c *Client) SetText(ctx context.Context, key, text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fault.New(fault.InvalidArgument, "leave those bytes out", "the text holds a NUL or is not UTF-8")
	}
	return c.operate(ctx, key, "have its text set", func(t *target) bool {
		return t.can.has(hasEditableText) && t.state.has(stateEditable) && !t.state.has(stateReadOnly) &&
			t.did(editableIface+".SetTextContents", text)
	})
}

// SetNumber implements [act.Invoker].
func (c *Client) SetNumber(ctx context.Context, key string, value float64) error {
	return c.withTarget(ctx, key, func(t *target) error { return t.setNumber(value) })
}

// Select implements [act.Invoker].
func (c *Client) Select(ctx context.Context, key string) error {
	return c.operate(ctx, key, "be selected", (*target).choose)
}

func (t *target) choose() bool {
	if t.state.has(stateSelected) {
		return true
	}
	parent := t.parent(t.path)
	if !parent.null() && t.abilities(parent.Path).has(hasSelection) {
		index := t.indexOf(t.path)
		if t.didTo(parent.Path, selectionIface+".SelectChild", index) {
			return true
		}
	}
	if t.slot.cell && t.slot.row != headerRow && t.didTo(t.slot.path, tableIface+".AddRowSelection", int32(t.slot.row)) {
		return true
	}
	return t.perform([]string{"select", "press", "toggle"})
}

// SetExpanded implements [act.Invoker].
func (c *Client) SetExpanded(ctx context.Context, key string, expanded bool) error {
	return c.operate(ctx, key, "be expanded or collapsed", func(t *target) bool {
		if !t.state.has(stateExpandable|stateExpanded) && t.role(t.path) != roleComboBox {
			return false
		}
		return t.state.has(stateExpanded) == expanded || t.perform(expandActions)
	})
}

// SelectText implements [act.Invoker].
func (c *Client) SelectText(ctx context.Context, key string, start, end int) error {
	return c.withTarget(ctx, key, func(t *target) error {
		if !t.can.has(hasText) {
			return cannot("have text selected")
		}
		if own, limited := t.ownOffsets(); limited && end > own {
			return fault.New(fault.Unavailable, "double-click a word, or press ctrl+a, or Home, End and the arrows with shift",
				"the accessibility tree does not place the caret within an editor's paragraphs and links")
		}
		if err := t.checkRange(start, end); err != nil {
			return err
		}
		from, to := int32(start), int32(end)
		var done bool
		switch {
		case start == end:
			done = t.did(textIface+".SetCaretOffset", from)
		case answer[int32](t.inquiry, t.call(t.path, textIface+".GetNSelections")) > 0:
			done = t.did(textIface+".SetSelection", int32(0), from, to)
		default:
			done = t.did(textIface+".AddSelection", from, to)
		}
		if !done { // as in the text views of GTK 4.18
			return fault.New(fault.Unavailable, "double-click a word, or press Home, End and the arrows, with shift to select",
				"the application does not move this caret or selection through the accessibility tree")
		}
		return nil
	})
}

func (t *target) checkRange(start, end int) error {
	length := int(answer[int32](t.inquiry, t.property(t.path, textIface, "CharacterCount")))
	if start < 0 || end < start || end > length {
		return fault.New(fault.InvalidArgument, "give offsets within the text",
			"characters %d to %d are not within a text of %d", start, end, length)
	}
	return nil
}

// perform runs the first of the named actions that the object has.
func (t *target) perform(wanted []string) bool {
	if !t.can.has(hasAction) {
		return false
	}
	const maxActions = 64
	count := answer[int32](t.inquiry, t.property(t.path, actionIface, "NActions"))
	var names []string
	for i := range min(count, maxActions) {
		names = append(names, strings.ToLower(answer[string](t.inquiry, t.call(t.path, actionIface+".GetName", i))))
	}
	for _, name := range wanted {
		if index := slices.Index(names, name); index >= 0 {
			return t.doAction(int32(index))
		}
	}
	return false
}
