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
	// title is the name of the root.
	title  string
	behind burial
	seats  seating
}

// flatten lists what is worth listing below root, which shows within clip.
func flatten(root *Node, clip Rect, shift Point) []*part {
	return flattener{shift: shift}.flatten(root, clip)
}

func (f flattener) flatten(root *Node, clip Rect) []*part {
	f.title = root.Name
	for _, child := range ordered(root, nil) {
		f.visit(child, nil, clip, Rect{})
	}
	f.muteRulers()
	assembleSelects(f.parts)
	foldLabels(f.parts)
	foldDuplicates(f.parts)
	return append(slices.DeleteFunc(f.parts, func(p *part) bool { return p.folded }), f.mutes...)
}

// ordered returns the children of the node that p stands for. Documents and
// tables are in reading order as they are.
func ordered(n *Node, p *part) []*Node {
	for ; p != nil; p = p.parent {
		if p.Role == RoleDocument || p.Role == RoleTable || p.Role == RoleTree {
			return n.Children
		}
	}
	return byPosition(n.Children)
}

// muteRulers keeps a spreadsheet's row numbers and column letters, which the
// tree has as blank strips along the grid, from being read as loose words.
func (f *flattener) muteRulers() {
	for _, grid := range f.parts {
		if grid.Role != RoleGrid {
			continue
		}
		g := grid.Bounds
		for _, p := range f.parts {
			b := p.Bounds
			above := b.Left == g.Left && b.Right == g.Right && b.Bottom == g.Top
			beside := b.Top == g.Top && b.Bottom == g.Bottom && (b.Right == g.Left || b.Left == g.Right)
			if p.blank && (above || beside) {
				ruler := *p
				ruler.folded, ruler.opaque, ruler.mute = false, true, true
				f.mutes = append(f.mutes, &ruler)
			}
		}
	}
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
	p.bury(f.behind[node])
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
	body := f.bodyOf(&n, clip)
	if seats, frozen := f.seats[node]; frozen {
		for _, s := range seats {
			f.visit(s.node, p, clip.Intersect(s.view), clip.Intersect(s.view))
		}
		n.Children = nil
	}
	for _, child := range ordered(&n, p) {
		if body == clip || !child.Role.Item() {
			f.visit(child, p, clip, view)
		} else {
			f.visit(child, p, body, body)
		}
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
		p.blank = p.Role == RoleGeneric && p.Name == "" && len(n.Children) == 0
		settleContainer(p, inner)
		p.folded = p.folded || p.Role == RoleGroup && p.Name == f.title && len(inner) > 0
	case p.Role.Control():
		settleControl(p, inner)
	default:
		settleDisplay(p, inner)
	}
	if p.Bounds.Empty() && p.inView() {
		p.folded = true
	}
	p.given = p.Name
	// What is drawn on a small control is a picture, which reads as nonsense.
	if p.Name == "" && p.labelledBy == "" && p.description != "" && p.iconic() {
		p.Name, p.opaque = p.description, true
	}
}

// bodyOf returns what the headers of a scrolling table leave of clip. Its cells slide under them.
func (f *flattener) bodyOf(table *Node, clip Rect) Rect {
	const border = 6
	if !table.Scrolls {
		return clip
	}
	body := clip
	for _, child := range table.Children {
		if child.States.Has(Offscreen) || child.Bounds.Empty() {
			continue
		}
		switch box := child.Bounds.Add(f.shift); {
		case child.Role == RoleColumnHeader && abs(box.Top-table.Bounds.Top) <= border:
			body.Top = max(body.Top, box.Bottom)
		case child.Role == RoleRowHeader && abs(box.Left-table.Bounds.Left) <= border:
			body.Left = max(body.Left, box.Right)
		}
	}
	return body
}

func settleContainer(p *part, inner []*part) {
	if p.Role == RoleGeneric || p.Role == RoleWindow {
		p.Role = RoleGroup
	}
	inner = foldCaption(p, inner)
	if len(inner) == 1 && p.Name != "" && inner[0].Role == RoleGroup && inner[0].Name == "" {
		inner[0].folded, p.States = true, p.States|inner[0].States&Focused // it was only listed for having the focus
		inner = nil
	}
	if len(inner) == 1 {
		lendName(p, inner[0])
	}
	// LibreOffice's combo boxes are a named panel of an entry and an arrow.
	if p.Role == RoleGroup && len(inner) == 2 && inner[0].Role.Field() && inner[0].Name == "" && inner[1].Name == "" && inner[1].iconic() {
		inner[0].Name, inner[0].given, inner[0].Label = p.Name, p.Name, p.Label
		p.Name = ""
	}
	p.opaque = p.Role == RoleStatus && p.Name != "" && len(inner) == 0
	switch {
	case p.Name == "":
		p.folded = !p.States.Has(Focused) || len(inner) > 0
		if slices.Contains(structural, p.Role) && (len(inner) > 0 || p.Role == RoleGrid) {
			p.folded = false
		}
	case p.Role == RoleGroup && p.Label.Empty() && wrapsGroup(inner):
		p.folded = true
	case len(inner) == 1 && alike(inner[0].Name, p.Name) && (p.Role == RoleToolbar || !slices.Contains(structural, p.Role)):
		p.folded = true
	}
}

// wrapsGroup reports whether parts are one group and its contents.
func wrapsGroup(parts []*part) bool {
	return len(parts) > 1 && parts[0].Role == RoleGroup && parts[0].Name != "" && parts[len(parts)-1].within(parts[0])
}

// foldCaption folds the text that only repeats the name of a group with other
// contents, and returns those.
func foldCaption(group *part, inner []*part) []*part {
	i := slices.IndexFunc(inner, func(q *part) bool {
		return q.Role == RoleText && q.holder() == group && q.inView() && alike(q.Name, group.Name)
	})
	if i < 0 || group.Role != RoleGroup || len(inner) == 1 {
		return inner
	}
	inner[i].folded, group.Label = true, inner[i].Bounds
	return slices.Delete(inner, i, i+1)
}

// lendName names the one control in a container after it: a field after its
// captioned frame, and a button after the wrapper that has its tooltip.
func lendName(container, only *part) {
	switch {
	case only.Name != "" || only.labelledBy != "":
	case only.Role.Field() && !container.Label.Empty():
		only.Name, only.given, only.Label = container.Name, container.Name, container.Label
	case (only.iconic() || only.Role == RoleSwitch) && container.whole.Area() <= 2*only.whole.Area():
		only.Name = cmp.Or(container.Name, container.description)
		only.given, only.opaque = only.Name, only.Name != ""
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
			if !p.Role.Field() {
				p.description = cmp.Or(p.description, q.Name)
			}
		case p.Role == RoleCombobox && !editable && q.Role == RoleButton,
			p.Role.Field() && q.Role == RoleGroup && q.Name == "",
			p.Role == RoleSpinButton && q.Role == RoleTextbox,
			!p.Role.Item() && !q.Role.Field() && (alike(q.Name, p.Name) || q.Name == "" && q.Role == p.Role):
			q.folded = true
			p.States |= q.States & (Focused | Checked | Expanded)
			p.Value = cmp.Or(p.Value, q.Value)
		case p.Role == RoleCombobox && q.Role == RoleTextbox:
			p.Value = cmp.Or(q.Value, p.Value)
		case p.Role == RoleCell && p.Cell == "" && len(inner) == 1 && (p.Name == "" || alike(q.Name, p.Name)):
			p.folded = true // the cell only holds the control
			if q.Role == RoleCell && p.inView() == q.inView() {
				q.Bounds, q.whole = p.Bounds, p.whole // GTK misplaces the parts of a cell
			}
		}
	}
	holdsMore := slices.ContainsFunc(inner, func(q *part) bool { return !q.folded })
	if p.Role.Item() && holdsMore && p.Role == RoleRow {
		p.Name = "" // browsers repeat all of a row's cells as its name
	}
	if p.Role == RoleCell && p.Cell == "" && holdsMore && alike(p.Name, namesOf(inner)) {
		p.folded = true // browsers name a cell after the controls in it
	}
	// The other cells of a selected row show where the focus is.
	inUse := p.States.Has(Checked) || p.States&(Focused|Selected) == Focused
	if p.Role == RoleCell && p.Name == "" && p.Value == "" && !holdsMore && !inUse {
		p.folded = true
	}
	if p.Role == RoleMenuItem && p.Name == "" && p.description == "" && !holdsMore && p.States.Has(Disabled) {
		p.folded = true // a spacer or a spinner
	}
	p.opaque = !holdsMore && (p.Name != "" || p.Role.Field())
}

func namesOf(parts []*part) string {
	var names []string
	for _, p := range parts {
		if !p.folded {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, " ")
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
