package atspi

import (
	"regexp"
	"slices"
	"strings"

	"saccade/observe"
)

// Component libraries hide the real input, and draw the control with other elements.

// iconWord matches what a font of icons turns into the box of a toggle, where that starts the toggle's name.
var iconWord = regexp.MustCompile(`^(check_box|indeterminate_check_box|radio_button|toggle)(_[a-z]+)* `)

// withoutIconWord keeps a toggle's name from changing with its state.
func withoutIconWord(name string) string {
	if word := iconWord.FindString(name); strings.Contains(word, "_") {
		return name[len(word):]
	}
	return name
}

// switches reports whether o is a page's switch. A button that stays pressed has the same role, and is not checkable.
func (s scope) switches(o *object) bool {
	return s.inWeb && o.role == roleToggleButton && o.state.has(stateCheckable)
}

// hiddenInLabel reports whether o is a toggle without a size, in a label that shows.
func (s scope) hiddenInLabel(o *object) bool {
	return s.inLabel && o.complete && !o.state.has(stateShowing) && o.state.has(stateCheckable)
}

// shadowsList reports whether o is a list without a size that speaks for the one drawn after it. Its few options are in false places.
func (s scope) shadowsList(o *object) bool {
	if !s.inWeb || o.role != roleListBox || o.parent == nil || min(o.box.Width(), o.box.Height()) > 1 {
		return false
	}
	siblings := o.parent.kids
	return slices.ContainsFunc(siblings[slices.Index(siblings, o)+1:], func(next *object) bool {
		return slices.ContainsFunc(o.kids, func(option *object) bool { return option.name != "" && next.says(option.name) })
	})
}

// face returns the label that is drawn and clicked in the place of an input too small to see, or nil.
func (s scope) face(o *object) *object {
	const speck, deepest = 4, 5
	tiny := o.state.has(stateShowing) && min(o.box.Width(), o.box.Height()) <= speck
	if !s.inWeb || o.parent == nil || !s.hiddenInLabel(o) && (!tiny || !o.state.has(stateCheckable) && o.role != roleComboBox) {
		return nil
	}
	isFace := func(label *object) bool {
		return label.role == roleLabel && !label.stale && label.state.has(stateShowing) && !label.box.Empty()
	}
	above := o.parent
	for range deepest {
		if isFace(above) {
			return above
		}
		if above = above.parent; above == nil {
			break
		}
	}
	siblings := o.parent.kids
	if next := slices.Index(siblings, o) + 1; next < len(siblings) && isFace(siblings[next]) && o.name != "" && siblings[next].says(o.name) {
		return siblings[next]
	}
	return nil
}

// says reports whether text is one of the texts in o.
func (o *object) says(text string) (found bool) {
	o.each(func(d *object) {
		found = found || d.role == roleStatic && strings.TrimSpace(d.name) == strings.TrimSpace(text)
	})
	return found
}

// drawnAt returns where a toggle with a face is drawn: around its input if that was put somewhere in the
// label, else in the start that the label's text leaves free, else all over the label.
func (o *object) drawnAt() observe.Rect {
	const narrowest = 12
	box, at := o.face.box, o.box.Origin()
	if at.In(box) && at.X > box.Left+narrowest {
		return observe.RectAt(at.X, at.Y, 1, 1).Grow(narrowest / 2).Intersect(box)
	}
	o.face.each(func(d *object) {
		if d.role == roleStatic && !d.box.Empty() && strings.TrimSpace(d.name) != "" {
			box.Right = min(box.Right, d.box.Left)
		}
	})
	if box.Width() < narrowest {
		return o.face.box
	}
	return box
}

// findBareSelect makes n a combo box if o is one in all but its role: a box after a label that holds only a text at one end and a sign at the other.
func (b *builder) findBareSelect(n *observe.Node, o *object, in scope) {
	const lowest, tallest, largestSign, padding = 22, 60, 20, 24
	box := n.Bounds
	if !in.inWeb || n.Role != observe.RoleGeneric || box.Height() < lowest || box.Height() > tallest || box.Width() < 2*box.Height() {
		return
	}
	at := slices.Index(o.parent.kids, o)
	if at < 1 {
		return
	}
	label, labelled := b.webLabels[o.parent.kids[at-1].path]
	if !labelled {
		return
	}
	parts := leaves(n.Children)
	if len(parts) != 2 {
		return
	}
	text, sign := parts[0], parts[1]
	if text.Role == observe.RoleText && text.Bounds.Left-box.Left <= padding && sign.Role == observe.RoleImage && box.Right-sign.Bounds.Right <= padding &&
		max(sign.Bounds.Width(), sign.Bounds.Height()) <= largestSign && sign.Bounds.Left-text.Bounds.Right > padding {
		n.Role, n.Value, n.Editing, n.LabelledBy = observe.RoleCombobox, text.Name, observe.EditsNothing, slot{path: label}.key(b.app.id)
	}
}

// leaves lists what nodes hold, looking through those that only lay out.
func leaves(nodes []*observe.Node) (all []*observe.Node) {
	for _, n := range nodes {
		if n.Role == observe.RoleGeneric {
			all = append(all, leaves(n.Children)...)
		} else {
			all = append(all, n)
		}
	}
	return all
}

// readChoice gives a page's drop-down the texts that it shows as its value, less a label that floats in it.
func readChoice(n *observe.Node, in scope) {
	if !in.inWeb || n.Role != observe.RoleCombobox || n.Editing != observe.EditsNothing {
		return
	}
	var texts []string
	for _, part := range leaves(n.Children) {
		if part.Role.Field() {
			return
		}
		if part.Role == observe.RoleText && part.Name != "" {
			texts = append(texts, part.Name)
		}
	}
	if label := slices.Index(texts, n.Name); label >= 0 {
		n.Value = strings.Join(slices.Delete(texts, label, label+1), " ")
	} else if n.Value == "" {
		n.Value = strings.Join(texts, " ")
	}
}
