package observe

import (
	"slices"
	"strings"
)

// A page's drop-down is often several nodes, none of which says all of it.

// assembleSelects gives the drop-downs of pages their values, and finds those that are declared as buttons.
func assembleSelects(parts []*part) {
	for _, p := range parts {
		switch {
		case p.folded || !p.inView():
		case p.Role == RoleCombobox && p.Editing == EditsNothing && p.Value == "" && p.inDocument():
			takeOverlaidValue(p, parts)
		case p.Role == RoleButton && p.States.Has(Collapsed|Expanded) && p.inDocument():
			splitSelectName(p, parts)
		}
	}
}

func (p *part) inDocument() bool {
	for ; p != nil; p = p.parent {
		if p.Role == RoleDocument {
			return true
		}
	}
	return false
}

// takeOverlaidValue takes the one text that is laid over an empty input.
func takeOverlaidValue(box *part, parts []*part) {
	over := slices.DeleteFunc(slices.Clone(parts), func(q *part) bool {
		return q.folded || q.Role != RoleText || !q.inView() || q.Bounds.Share(box.Bounds) < inside || !q.isCloseTo(box) ||
			alike(q.Name, box.Name) || floatsIn(q.Bounds, box.Bounds)
	})
	if len(over) == 1 {
		box.Value, over[0].folded = over[0].Name, true
	}
}

// isCloseTo reports whether p is in one wrapper with a field, as an entry of a list that lies over that is not.
func (p *part) isCloseTo(field *part) bool {
	const deepest = 2
	holder := field
	for i := 0; i < deepest && holder.parent != nil && holder.parent.Role != RoleDocument; i++ {
		holder = holder.parent
	}
	return p.parent == field.parent || p.within(holder)
}

// floatsIn reports whether label stands in the top left of a field, or in its border.
func floatsIn(label, field Rect) bool {
	return label.Overlaps(field) && label.Bottom <= field.Center().Y && field.Left <= label.Left && label.Left-field.Left <= maxNotchIndent && field.Height() <= maxFieldHeight
}

// splitSelectName makes a drop-down of a button that is named for a label beside it and for a value, as "Size, Large" or "Large Size".
// The button must open a list, or have the label within it.
func splitSelectName(button *part, parts []*part) {
	valueBeside := func(label string) (value string) {
		if rest, ok := strings.CutPrefix(button.Name, label+", "); ok {
			return rest
		}
		if rest, ok := strings.CutSuffix(button.Name, " "+label); ok && button.Editing == EditsNothing {
			return rest
		}
		return ""
	}
	box := *button
	box.Role = RoleCombobox
	label := nearestLabel(&box, parts, func(q *part) bool {
		return valueBeside(q.Name) != "" && (button.Editing == EditsNothing || q.Bounds.Overlaps(button.Bounds))
	})
	if label == nil {
		return
	}
	whole := button.Name
	button.Role, button.Editing, button.Value = RoleCombobox, EditsNothing, valueBeside(label.Name)
	button.Name, button.given, button.Label, label.folded = label.Name, label.Name, label.Bounds, true
	button.alias(whole)
}
