package atspi

import (
	"slices"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// popupOwner returns the index of the window that loose popups belong to, or -1.
func popupOwner(frames []match, requests []observe.TreeRequest) int {
	owner := -1
	for i, frame := range frames {
		if frame.top != nil && (owner < 0 || requests[i].Window.Focused) {
			owner = i
		}
	}
	return owner
}

// loose lists the open popups that are in no window's tree.
func (a *app) loose() []*top {
	var loose []*top
	for _, t := range a.tops {
		popup := t.stray || t.role == roleWindow || t.role == roleMenu || t.role == rolePopupMenu ||
			a.toolkit == toolkitChromium && (t.name == "" || t.role != roleFrame)
		if popup && t.complete && t.window.Handle == "" {
			loose = append(loose, t)
		}
	}
	return loose
}

// followLeads climbs from each unknown object that has shown itself, to a
// popup that nothing lists or to a known object that has gained a child
// without saying so. It reports whether that left something to read.
func (a *app) followLeads(q *inquiry) bool {
	if len(a.leads) == 0 {
		return false
	}
	known := map[dbus.ObjectPath]*object{}
	for _, t := range a.tops {
		t.each(func(o *object) { known[o.path] = o })
	}
	found := false
	climbed := map[dbus.ObjectPath]bool{rootPath: true, nullPath: true}
	for _, path := range a.leads {
		var below dbus.ObjectPath
		for depth := 0; known[path] == nil && !climbed[path] && depth < maxDepth; depth++ {
			climbed[path] = true
			parent := pathOf(q.parent(path))
			if q.isStrayPopup(path, parent) {
				t := &top{object: &object{slot: slot{path: path}, stale: true}, stray: true}
				a.tops, found = append(a.tops, t), true
				for _, other := range a.tops { // its place is reckoned from where the frame is now
					other.doubt(a.pass)
				}
				break
			}
			below, path = path, parent
		}
		if o := known[path]; o != nil && below != "" {
			if o.windowed && o.can.has(hasTable) {
				row, column := q.position(path, below, o.sheet)
				o = o.kid(cellSlot(path, row, column))
			}
			if o != nil {
				o.doubt(a.pass)
				o.doubtAncestors(a.pass)
				found = true
			}
		}
	}
	if q.err == nil {
		a.leads = nil
	}
	return found
}

func (q *inquiry) isStrayPopup(path, parent dbus.ObjectPath) bool {
	if q.toolkit == toolkitGTK4 || q.toolkit == toolkitChromium { // theirs are all listed
		return false
	}
	top := parent == rootPath || parent == nullPath
	switch q.role(path) {
	case roleMenu, rolePopupMenu:
		// Under an entry of another menu, it is that entry's submenu.
		above := q.role(parent)
		top = top || !above.holdsMenuItems() && above != roleMenuItem && above != roleComboBox
	case roleWindow, roleList:
	default:
		return false
	}
	return top && q.state(path).has(stateShowing)
}

// popup adds o to the tree's popups if it shows anything. With asEntry, o is a
// menu entry and the popup is its children.
func (b *builder) popup(o *object, in scope, l layout, asEntry bool) {
	o.open = false
	var items observe.Rect
	reference := o // the object whose screen coordinates locate the popup
	for _, kid := range o.kids {
		if kid.complete && in.toolkit.present(kid.state) && !kid.box.Empty() {
			items = items.Union(kid.box)
			if asEntry {
				reference = kid
			}
		}
	}
	if items.Empty() || b.popped[o.path] || slices.ContainsFunc(o.kids, func(kid *object) bool { return b.options[kid.path] }) {
		return
	}
	b.popped[o.path] = true
	for _, kid := range o.kids {
		b.options[kid.path] = asEntry && in.inCombo
	}
	box := o.box
	switch {
	case asEntry, in.toolkit == toolkitGTK4, in.popover(o): // the box is the entry's, or includes margins
		box = items
	case in.inWeb: // Chromium gives a select's list the box of the select, and its options too little width
		box = items
		box.Right = max(box.Right, o.box.Right)
	}

	placed := b.onScreen
	switch {
	case in.inWeb:
	case in.toolkit == toolkitQt, in.toolkit == toolkitChromium, in.toolkit == toolkitATK && b.onScreen:
		// Qt and Chromium know where they asked for a popup even on Wayland,
		// but the compositor may have moved it.
		l = b.base
		l.corner = l.corner.Add(b.frame.surface()).Sub(reference.surface())
	default:
		l, placed = b.base, false
		l.origin = l.origin.Add(b.guess(o, in, l, box, b.opener(o, asEntry)).Sub(l.place(box).Origin()))
	}

	at := len(b.tree.Popups) // ahead of its submenus
	root := observe.Node{Key: o.slot.key(b.app.id), Role: observe.RoleMenu, Bounds: l.place(box)}
	if asEntry {
		root.Key += menuSuffix
	}
	if root.Children = b.children(o, in.inside(o), l); !slices.ContainsFunc(root.Children, saysAnything) {
		return
	}
	switch {
	case in.inCombo, o.role == roleList, o.role == roleListBox:
		root.Role = observe.RoleListbox
	case !asEntry && !o.role.holdsMenuItems() && !slices.ContainsFunc(root.Children, hasMenuItem):
		root.Role = observe.RoleGroup
	}
	root.Scrolls = in.viewport(o)
	o.open = true
	b.tree.Popups = slices.Insert(b.tree.Popups, at, observe.Popup{Root: keep(&o.menu, root), Placed: placed})
}

// guess returns where GTK usually puts the corner of a popup whose box is box under l.
func (b *builder) guess(o *object, in scope, l layout, box observe.Rect, opener *object) observe.Point {
	popup := l.place(box)
	centred := func(on observe.Rect) observe.Point { return on.Center().Sub(popup.Center().Sub(popup.Origin())) }
	if opener == nil || opener.drawn.Empty() {
		return centred(b.request.Window.Bounds)
	}
	from := opener.drawn.Add(b.base.origin)
	inset := observe.Point{} // of the content, past a popover's arrow and padding
	popover := in.toolkit == toolkitGTK4 || in.popover(o)
	if popover {
		inset = popup.Origin().Sub(l.place(o.box).Origin())
	}
	entry := opener.role == roleMenu || opener.role == roleMenuItem
	switch {
	case entry && opener.parent != nil && opener.parent.role != roleMenuBar:
		return observe.Point{X: from.Right, Y: from.Top}.Add(inset)
	case !entry && popover:
		return observe.Point{X: centred(from).X, Y: from.Bottom + inset.Y}
	case opener.role == roleComboBox: // the chosen option lies over the box
		if i := slices.IndexFunc(o.kids, func(kid *object) bool { return kid.name == opener.choice }); i >= 0 {
			return observe.Point{X: from.Left, Y: from.Center().Y - (l.place(o.kids[i].box).Center().Y - popup.Top)}
		}
	}
	return observe.Point{X: from.Left, Y: from.Bottom + inset.Y}
}

// opener returns what the popup o hangs from, or nil if that is unknown.
func (b *builder) opener(o *object, asEntry bool) *object {
	if asEntry {
		return o
	}
	opener := o.parent
	b.frame.each(func(other *object) {
		if other.path == o.attachedTo {
			opener = other
		}
	})
	if opener == b.frame {
		return nil
	}
	return opener
}

func saysAnything(n *observe.Node) bool {
	return n.Role.Control() || n.Role == observe.RoleText || slices.ContainsFunc(n.Children, saysAnything)
}

func hasMenuItem(n *observe.Node) bool {
	return n.Role == observe.RoleMenuItem || slices.ContainsFunc(n.Children, hasMenuItem)
}
