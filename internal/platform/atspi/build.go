package atspi

import (
	"reflect"
	"slices"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// A builder turns the cached objects of one window into Nodes. It makes no calls.
type builder struct {
	app     *app
	request observe.TreeRequest
	frame   *object
	base    layout
	// onScreen means that the toolkit's screen coordinates are true.
	onScreen bool
	// webLabels maps each label of a web page to the text in it.
	webLabels map[dbus.ObjectPath]dbus.ObjectPath
	// popped holds the popups that are listed. GTK lists some in two places.
	popped map[dbus.ObjectPath]bool
	// options holds the entries of a combo box's open submenus, which GTK 3 may list again as menus of their own.
	options map[dbus.ObjectPath]bool
	// seen and focused count the objects so far.
	seen, focused int
	tree          observe.Tree
}

// built is a whole tree, and what it was built for.
type built struct {
	window    observe.Window
	scale     float64
	offscreen bool
	tree      observe.Tree
}

// treeOf builds the frame's tree, unless the last one still holds. late means that something is left unread.
func (a *app) treeOf(frame *top, request observe.TreeRequest, loose []*top, late bool) observe.Tree {
	alone, was := len(loose) == 0 && !late, frame.built
	if alone && was != nil && was.window == request.Window && was.scale == request.Scale && was.offscreen == request.Offscreen {
		return was.tree
	}
	tree := a.build(frame, request, loose)
	if frame.built = nil; alone && !tree.Truncated && tree.Absent == "" {
		frame.built = &built{request.Window, request.Scale, request.Offscreen, tree}
	}
	return tree
}

func (a *app) build(frame *top, request observe.TreeRequest, loose []*top) observe.Tree {
	b := &builder{
		app: a, request: request, frame: frame.object, base: layoutOf(frame.object, request.Window.Bounds, a.toolkit),
		webLabels: map[dbus.ObjectPath]dbus.ObjectPath{}, popped: map[dbus.ObjectPath]bool{}, options: map[dbus.ObjectPath]bool{},
	}
	// A Wayland window in the desktop's corner agrees with the screen by chance.
	b.onScreen = b.base.knowsPlace(b.frame) && (!a.client.wayland || frame.surface() != observe.Point{} && a.toolkit == toolkitATK)
	frame.each(func(o *object) {
		o.drawn, o.layout, o.open = observe.Rect{}, layout{}, false
		if a.toolkit == toolkitQt {
			o.alignHeaders()
		}
		if o.role == roleLabel && len(o.kids) > 0 {
			if i := slices.IndexFunc(o.kids, func(kid *object) bool { return kid.role == roleStatic }); i >= 0 {
				b.webLabels[o.path] = o.kids[i].path
			}
		}
	})
	in := scope{toolkit: a.toolkit}
	b.tree.Root = b.node(b.frame, in, b.base)
	if b.tree.Root == nil {
		return observe.Tree{Absent: absentNoFrame, Truncated: b.tree.Truncated}
	}
	for _, t := range loose {
		b.popup(t.object, in, b.base, false)
	}
	switch {
	case b.tree.Truncated:
	case a.toolkit == toolkitChromium && frame.lacksPage(0):
		b.tree.Absent = absentAsleep
	case !saysAnything(b.tree.Root):
		b.tree.Absent = absentEmpty
	}
	if b.tree.Absent != "" {
		frame.each(func(o *object) { o.stale = true }) // no event tells of a tree that wakes
	}
	return b.tree
}

// node returns nil for what is not to be listed under o's parent.
func (b *builder) node(o *object, in scope, l layout) *observe.Node {
	if b.seen++; b.seen > maxNodes || in.depth > maxDepth || o.stale {
		b.tree.Truncated = true
		return nil
	}
	if !b.lists(o, in) {
		return nil
	}
	visible := in.visibility(o)
	b.tree.Truncated = b.tree.Truncated || o.partial
	if in.popsUp(o) {
		b.popup(o, in, l, false)
		return nil
	}
	l = l.enter(o, in, b.request.Scale)
	n := describe(o, in, b.app.id)
	n.Bounds = l.place(o.box)
	if o.face = in.face(o); o.face != nil && n.Role.Checkable() {
		n.Bounds = l.place(o.drawnAt())
	} else if o.face != nil {
		n.Bounds = l.place(o.face.box)
	}
	if visible == scrolledOut && o.slot.cell && o.box.Empty() {
		n.Bounds = l.place(o.parent.cellEstimate(o.slot))
	}
	o.drawn, o.layout = n.Bounds.Add(observe.Point{}.Sub(b.base.origin)), l
	if o == b.frame && !b.request.Window.Bounds.Empty() {
		n.Bounds = b.request.Window.Bounds
	}
	if visible == scrolledOut {
		n.States |= observe.Offscreen
	}
	if in.toolkit == toolkitGTK4 && !b.request.Window.Focused {
		n.States &^= observe.Focused // each of its windows keeps a focus of its own
	}
	if text, ok := b.webLabels[o.labelledBy]; ok {
		n.LabelledBy = slot{path: text}.key(b.app.id)
	}
	switch {
	case in.opensMenu(o):
		if b.popup(o, in, l, true); o.open {
			n.States |= observe.Expanded
		}
	case !in.holdsPage(o):
		before := b.focused
		n.Children = b.children(o, in.inside(o), l)
		if o.marks != nil {
			n.Leading = b.leading(o, in.inside(o), l)
		}
		absorbText(&n, in)
		readChoice(&n, in)
		b.findBareSelect(&n, o, in)
		if slices.ContainsFunc(o.kids, in.holdsPage) {
			n.Bounds = observe.Rect{}
			for _, tab := range n.Children {
				n.Bounds = n.Bounds.Union(tab.Bounds)
			}
		}
		if b.focused > before && !n.Role.Field() { // a table claims the focus along with its cell
			n.States &^= observe.Focused
		}
	}
	if n.States.Has(observe.Focused) {
		b.focused++
	}
	blankCell := in.inSheet && o.slot.cell && n.Value == "" && n.Formula == "" && !n.States.Has(observe.Focused)
	if blankCell || visible == shown && n.Bounds.Empty() && len(n.Children) == 0 {
		return nil
	}
	return keep(&o.node, n)
}

func (b *builder) children(o *object, in scope, l layout) []*observe.Node {
	var nodes []*observe.Node
	for _, kid := range o.kids {
		if kid.mark()&apart != 0 {
			continue
		}
		if n := b.node(kid, in, l); n != nil {
			nodes = append(nodes, n)
		}
		if kid.role != rolePageTabList || !b.lists(kid, in) {
			continue
		}
		// A notebook that hides its tabs still shows a page.
		inList := in.inside(kid)
		for _, tab := range kid.kids {
			if inList.holdsPage(tab) && b.lists(tab, inList) {
				nodes = append(nodes, b.children(tab, inList.inside(tab), kid.layout)...)
			}
		}
	}
	return nodes
}

// lists reports whether o is read, and as visible as the request wants.
func (b *builder) lists(o *object, in scope) bool {
	visible := in.visibility(o)
	return !o.stale && (visible == shown || visible == scrolledOut && b.request.Offscreen)
}

// holdsPage reports whether o is a tab whose child is its page. The page is
// listed after the tab list, since a click on the tab's inside must not land on it.
func (s scope) holdsPage(o *object) bool {
	return s.toolkit == toolkitATK && !s.inWeb && o.role == rolePageTab &&
		slices.ContainsFunc(o.kids, func(kid *object) bool { return !o.box.Contains(kid.box) })
}

// keep returns the earlier Node if it equals n, and otherwise stores n in its place.
func keep(earlier **observe.Node, n observe.Node) *observe.Node {
	if old := *earlier; old == nil || !slices.Equal(old.Children, n.Children) || !reflect.DeepEqual(old, &n) {
		*earlier = new(n)
	}
	return *earlier
}
