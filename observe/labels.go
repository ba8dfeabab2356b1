package observe

import (
	"cmp"
	"slices"
	"strings"
)

// How far, in logical pixels, a label may stand from its control.
const (
	labelGapBeside = 160
	labelGapAbove  = 20
	labelGapAfter  = 24
	maxLabelRunes  = 60
)

// foldLabels gives controls the names of their labels, and folds those labels
// into them: first the ones that the tree names, then namesakes that stand
// next to the control.
func foldLabels(parts []*part) {
	byKey := make(map[string]*part, len(parts))
	for _, p := range parts {
		byKey[p.Key] = p
	}
	for _, p := range parts {
		switch label := byKey[p.labelledBy]; {
		case label == nil || label == p || p.folded:
		case p.Role.Field() && !label.folded && p.within(label):
			// Qt names every field in a group box after the box.
			if p.Name == label.Name {
				p.Name, p.given = "", ""
			}
		default:
			adoptLabel(p, label)
			p.given = p.Name
		}
	}
	for _, p := range parts {
		if p.folded || !p.takesLabel() || !p.Label.Empty() || p.Name == "" {
			continue
		}
		if label := nearestLabel(p, parts, func(q *part) bool { return alike(q.Name, p.Name) }); label != nil {
			adoptLabel(p, label)
		}
	}
}

func adoptLabel(p, label *part) {
	name := oneLine(label.Name)
	// Some toolkits name a combo box after its chosen option, and
	// GTK 4 may say the label twice.
	if p.Name == "" || p.Role.Field() && p.Name == p.Value || p.Name == name+" "+name {
		p.Name = name
	}
	if !p.Role.Control() {
		return
	}
	// The parts of a date are labelled like the whole, which is what the name means.
	if whole := p.holder(); whole != nil && whole.Role == RoleGroup && alike(whole.Name, name) && !alike(p.Name, name) && label.Role == RoleText {
		label.folded, whole.Label = true, label.Bounds
		return
	}
	p.alias(name)
	p.opaque = p.opaque || !p.Role.Item()
	// Only a field's label is its own: buttons are also labelled by their row.
	if label.Role == RoleText && p.takesLabel() && label.inView() == p.inView() && !label.within(p) {
		label.folded = true
		p.Label = label.Bounds
		p.addSources(label.Sources)
	}
}

// nameTheRest gives the controls that are still nameless their description,
// or else the label that stands next to them. A description that is a whole
// sentence comes last.
func nameTheRest(parts []*part) {
	for _, p := range parts {
		if !p.fromTree() && p.parent != nil {
			foldMisreading(p, parts)
		}
		if p.folded || !p.Role.Control() || !p.fromTree() {
			continue
		}
		if p.Name == "" && (!p.takesLabel() || !isSentence(p.description)) {
			p.Name = p.description
		}
		if !p.takesLabel() || !p.Label.Empty() || p.Name != "" && p.Name != p.Value {
			continue
		}
		label := nearestLabel(p, parts, func(q *part) bool { return len([]rune(q.Name)) <= maxLabelRunes && strings.Trim(q.Name, ":* ") != "" })
		if after := textAfterSwitch(p, parts); after != nil {
			if side := sideOfSwitch(p, label, after, parts); side != nil {
				adoptLabel(p, side)
			}
		} else if label != nil && !servesAnother(label, p, parts) {
			adoptLabel(p, label)
		} else if p.Name == "" && len(p.Aliases) > 0 {
			p.Name, p.Aliases = p.Aliases[0], p.Aliases[1:]
		}
		p.Name = cmp.Or(p.Name, p.description)
	}
}

// textAfterSwitch returns the text just after a page's switch. Toolkits put a switch's label before it, and pages on either side.
func textAfterSwitch(p *part, parts []*part) *part {
	if p.Role != RoleSwitch || !p.inDocument() {
		return nil
	}
	box := *p
	box.Role = RoleCheckbox
	return nearestLabel(&box, parts, func(q *part) bool { return q.Bounds.Left > p.Bounds.Left && len([]rune(q.Name)) <= maxLabelRunes })
}

// sideOfSwitch picks a switch's label from the text before it, if any, and the one after. It returns nil if the row leaves that open.
func sideOfSwitch(p, before, after *part, parts []*part) *part {
	next := slices.IndexFunc(parts, func(q *part) bool {
		gap, labels := labelGap(after.Bounds, q)
		return q != p && !q.folded && q.takesLabel() && q.Label.Empty() && q.Name == "" && labels && q.Bounds.Left > after.Bounds.Left && gap >= labelGapAfter
	})
	switch {
	case next < 0 && (before == nil || after.Bounds.Left-p.Bounds.Right < p.Bounds.Left-before.Bounds.Right):
		return after
	case next < 0 || textAfterSwitch(parts[next], parts) == nil:
		return before
	case before == nil:
		return after
	}
	return nil
}

// foldMisreading drops what the pixels add to a container of the tree and is
// no thing of its own: its caption, a cell's text, the blank end of a strip taken
// for a field, and the pictures between a status bar's texts taken for words.
func foldMisreading(p *part, parts []*part) {
	switch around := p.parent; {
	case around.Role == RoleGroup && p.Role == RoleText && alike(p.Name, around.Name):
		p.folded, around.Label = true, cmp.Or(around.Label, p.Bounds)
	case (around.Role == RoleTree || around.Role == RoleTable) && p.Role == RoleText:
		// GTK 3 indents a cell's box for an expander that it does not draw.
		p.folded = slices.ContainsFunc(parts, func(q *part) bool {
			return q.fromTree() && !q.folded && q.inView() && q.Bounds.Grow(minShowing).Overlaps(p.Bounds) && sameRow(q.Bounds, p.Bounds) && alike(q.Name, p.Name)
		})
	case around.Role == RoleStatus && p.Role == RoleText:
		p.folded = slices.ContainsFunc(parts, func(q *part) bool { return q.fromTree() && q.Role == RoleText && q.within(around) })
	case around.Role == RoleTabList || around.Role == RoleMenuBar || around.Role == RoleStatus:
		p.folded = p.folded || p.Role.Field() && p.Name == "" && p.Value == ""
	}
}

func isSentence(text string) bool {
	return len([]rune(text)) > maxLabelRunes || strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "...")
}

func (p *part) takesLabel() bool { return p.Role.Field() || p.Role.Checkable() }

func nearestLabel(p *part, parts []*part, fits func(*part) bool) *part {
	var nearest *part
	var least int
	inPage := p.Role.Field() && p.inDocument()
	for _, q := range parts {
		if q.folded || q.Role != RoleText || !q.inView() {
			continue
		}
		gap, ok := labelGap(q.Bounds, p)
		if p.Role.Field() && floatsIn(q.Bounds, p.Bounds) && q.isCloseTo(p) {
			gap, ok = 0, true
		}
		if ok && inPage {
			// What shares a wrapper comes first: an entry of an open list may stand nearer.
			gap += labelGapBeside * p.stepsUpTo(q)
		}
		if ok && (nearest == nil || gap < least) && fits(q) {
			nearest, least = q, gap
		}
	}
	return nearest
}

// stepsUpTo counts the parts around p that do not hold other.
func (p *part) stepsUpTo(other *part) (steps int) {
	for around := p.parent; around != nil && !other.within(around); around = around.parent {
		steps++
	}
	return steps
}

// labelGap ranks a place for p's label: lower is likelier.
func labelGap(label Rect, p *part) (int, bool) {
	box := p.Bounds
	if !p.inView() {
		return 0, false
	}
	const slack = 4 // boxes often overlap by a border
	before, after, above := box.Left-label.Right, label.Left-box.Right, box.Top-label.Bottom
	level := sameRow(label, box) && (box.Height() <= 3*label.Height() || label.Top-box.Top < label.Height())
	switch {
	case level && p.Role.Checkable() && p.Role != RoleSwitch && -slack <= after && after <= labelGapAfter:
		return after, true
	case level && -slack <= before && before <= labelGapBeside:
		return labelGapAfter + before/8, true
	case p.Role.Field() && -slack <= above && above <= labelGapAbove && abs(label.Left-box.Left) <= labelGapAfter:
		return labelGapAfter + labelGapBeside/8 + above, true
	}
	return 0, false
}

// servesAnother reports whether some other control stands closer to label than p.
func servesAnother(label, p *part, parts []*part) bool {
	gap, _ := labelGap(label.Bounds, p)
	between := label.Bounds.Union(p.Bounds)
	return slices.ContainsFunc(parts, func(q *part) bool {
		if q == p || q.folded || !q.Role.Control() || !q.inView() || p.within(q) || q.within(p) {
			return false
		}
		if sameRow(label.Bounds, p.Bounds) && q.Bounds.Center().In(between) {
			return true
		}
		other, ok := labelGap(label.Bounds, q)
		return q.takesLabel() && ok && other < gap
	})
}

func abs(n int) int { return max(n, -n) }
