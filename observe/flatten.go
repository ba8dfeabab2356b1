package observe

import (
	"cmp"
	"slices"
	"strings"
)

// maxIconSide is the largest picture, in logical pixels, that a name explains.
// A larger one may be a canvas or a chart with text of its own.
const maxIconSide = 96

// structural containers are worth a line even without a name.
var structural = []Role{
	RoleAlert, RoleDialog, RoleDocument, RoleGrid, RoleList, RoleListbox, RoleMenu, RoleMenuBar,
	RoleStatus, RoleTable, RoleTabList, RoleToolbar, RoleTree,
}

// A flattener turns one tree into a list of parts, containers first.
type flattener struct {
	parts, mutes []*part
	// shift is added to every box.
	shift Point
}

// flatten lists what is worth listing below root, which shows within clip.
func flatten(root *Node, clip Rect, shift Point) []*part {
	f := flattener{shift: shift}
	for _, child := range root.Children {
		f.visit(child, nil, clip, Rect{})
	}
	foldLabels(f.parts)
	foldDuplicates(f.parts)
	return append(slices.DeleteFunc(f.parts, func(p *part) bool { return p.folded }), f.mutes...)
}

func (f *flattener) visit(node *Node, parent *part, clip, view Rect) {
	if node.Role == RoleTooltip {
		return
	}
	n := *node
	if !n.Bounds.Empty() {
		n.Bounds = n.Bounds.Add(f.shift)
	}
	p := newPart(&n, clip, view)
	p.parent = parent
	if n.Role == RoleSeparator || n.Role == RoleScrollBar {
		p.Name, p.opaque, p.mute = "", true, true
		f.mutes = append(f.mutes, p)
		return
	}
	if parent != nil && parent.Role.Control() {
		p.States |= parent.States & Disabled
	}
	if n.Scrolls && !n.Bounds.Empty() {
		clip = clip.Intersect(n.Bounds)
		view = clip
	}

	first := len(f.parts)
	f.parts = append(f.parts, p)
	for _, child := range n.Children {
		f.visit(child, p, clip, view)
	}
	var inner []*part
	for _, q := range f.parts[first+1:] {
		if !q.folded {
			inner = append(inner, q)
		}
	}

	if p.Bounds.Empty() && p.inView() {
		for _, q := range inner {
			if q.inView() {
				p.Bounds = p.Bounds.Union(q.Bounds)
			}
		}
	}
	switch {
	case p.Role.Container():
		settleContainer(p, inner)
	case p.Role.Control():
		settleControl(p, inner)
	default:
		settleDisplay(p, inner)
	}
	if p.Bounds.Empty() && p.inView() {
		p.folded = true
	}
	p.given = p.Name
}

func settleContainer(p *part, inner []*part) {
	if p.Role == RoleGeneric || p.Role == RoleWindow {
		p.Role = RoleGroup
	}
	switch {
	case p.Name == "":
		p.folded = !p.States.Has(Focused) || len(inner) > 0
		if slices.Contains(structural, p.Role) && (len(inner) > 0 || p.Role == RoleGrid) {
			p.folded = false
		}
	case len(inner) == 1 && alike(inner[0].Name, p.Name) && !slices.Contains(structural, p.Role):
		p.folded = true
	}
}

func settleControl(p *part, inner []*part) {
	var texts []*part
	for _, q := range inner {
		if q.Role == RoleText || q.Role == RoleHeading {
			texts = append(texts, q)
		}
	}
	// An entry of a list keeps its several texts apart; a button has one face.
	oneFace := !p.Role.Item() || len(texts) == 1 && p.Role != RoleRow
	if p.Role.Field() {
		oneFace = false
	}
	if oneFace {
		words := make([]string, len(texts))
		for i, q := range texts {
			words[i] = oneLine(q.Name)
		}
		if p.Name == "" && p.labelledBy == "" {
			p.Name = strings.Join(words, " ")
		}
		p.alias(strings.Join(words, " "))
		p.alias(words...)
	}

	editable := slices.ContainsFunc(inner, func(q *part) bool { return q.Role == RoleTextbox })
	for _, q := range inner {
		switch {
		case q.Role == RoleText || q.Role == RoleHeading:
			q.folded = oneFace || p.Role.Field() || alike(q.Name, p.Name)
		case q.Role == RoleImage || q.Role == RoleIcon:
			q.folded = !p.Role.Item() || q.Name == "" || alike(q.Name, p.Name)
			p.description = cmp.Or(p.description, q.Name)
		case p.Role == RoleCombobox && !editable && q.Role == RoleButton,
			p.Role == RoleSpinButton && q.Role == RoleTextbox,
			!p.Role.Item() && !q.Role.Field() && (alike(q.Name, p.Name) || q.Name == "" && q.Role == p.Role):
			q.folded = true
			p.States |= q.States & (Focused | Checked | Expanded)
			p.Value = cmp.Or(p.Value, q.Value)
		case p.Role == RoleCell && p.Cell == "" && len(inner) == 1 && (p.Name == "" || alike(q.Name, p.Name)):
			p.folded = true // the cell only holds the control
		}
	}
	holdsMore := slices.ContainsFunc(inner, func(q *part) bool { return !q.folded })
	if p.Role.Item() && holdsMore && p.Role == RoleRow {
		p.Name = "" // browsers repeat all of a row's cells as its name
	}
	if p.Role == RoleCell && p.Name == "" && p.Value == "" && !holdsMore && !p.States.Has(Focused|Checked) {
		p.folded = true
	}
	p.opaque = !holdsMore && (p.Name != "" || p.Role.Field())
}

func settleDisplay(p *part, inner []*part) {
	p.opaque = p.Name != "" || p.Role == RoleProgressBar
	if p.Role == RoleImage || p.Role == RoleIcon {
		p.Name = cmp.Or(p.Name, p.description)
		p.opaque = p.opaque && max(p.whole.Width(), p.whole.Height()) <= maxIconSide
	}
	p.folded = p.Name == "" && p.Role != RoleProgressBar
	for _, q := range inner {
		switch {
		case !alike(q.Name, p.Name):
		case q.Role.Control():
			p.folded = true
		default:
			q.folded = true
		}
	}
}

// foldDuplicates keeps one of several parts with one name in one place.
func foldDuplicates(parts []*part) {
	const overlap = 0.8
	byName := map[string][]*part{}
	for _, p := range parts {
		if p.folded || p.Name == "" || !p.inView() || p.Role.Container() {
			continue
		}
		for _, q := range byName[p.Name] {
			if q.folded {
				continue
			}
			twins := p.Role == q.Role && min(p.Bounds.Share(q.Bounds), q.Bounds.Share(p.Bounds)) >= overlap
			switch {
			case twins && q.States.Has(Disabled), q.Role == RoleText && p.Role.Control() && q.Bounds.Share(p.Bounds) >= overlap:
				q.folded = true
			case twins, p.Role == RoleText && q.Role.Control() && p.Bounds.Share(q.Bounds) >= overlap:
				p.folded = true
				q.States |= p.States & Focused
			}
		}
		byName[p.Name] = append(byName[p.Name], p)
	}
}
