package atspi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"saccade/observe"
)

// A builder turns cached objects into Nodes. It makes no calls.
type builder struct {
	app     *app
	request observe.TreeRequest
	layout  layout
	seen    int
	tree    observe.Tree
}

func (a *app) build(frame *top, request observe.TreeRequest, loose []*top) observe.Tree {
	frame.layout = layoutOf(frame.object, request, a.toolkit)
	b := &builder{app: a, request: request, layout: frame.layout}
	frame.each(func(o *object) { o.drawn = observe.Rect{} })
	b.tree.Root = b.node(frame.object, scope{})
	if b.tree.Root == nil {
		return observe.Tree{Absent: absentNoFrame}
	}
	if len(b.tree.Root.Children) == 0 {
		b.tree.Absent = absentEmpty
		if a.toolkit == toolkitChromium {
			b.tree.Absent = absentAsleep
		}
	}
	return b.tree
}

// node returns nil for what is not to be listed under o's parent.
func (b *builder) node(o *object, in scope) *observe.Node {
	if b.seen++; b.seen > maxNodes || in.depth > maxDepth || o.stale {
		b.tree.Truncated = true
		return nil
	}
	visible := in.visibility(o, b.app.toolkit)
	if visible == hidden || visible == scrolledOut && !b.request.Offscreen {
		o.menu = nil
		return nil
	}
	b.tree.Truncated = b.tree.Truncated || o.partial
	inside := in.inside(o)
	n := describe(o, in, b.app.name)
	n.Bounds = b.layout.place(o.box, inside.inWeb)
	o.drawn = n.Bounds.Add(observe.Point{}.Sub(b.layout.origin))
	if o.parent == nil {
		n.Bounds = b.request.Window.Bounds
	}
	if visible == scrolledOut {
		n.States |= observe.Offscreen
	}
	if !in.opensMenu(o) {
		n.Children = b.children(o, inside)
	}
	return keep(&o.node, n)
}

func (b *builder) children(o *object, in scope) []*observe.Node {
	var nodes []*observe.Node
	for _, kid := range o.kids {
		if n := b.node(kid, in); n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// keep returns the earlier Node if it equals n, and otherwise stores n in its place.
func keep(earlier **observe.Node, n observe.Node) *observe.Node {
	if old := *earlier; old == nil || !slices.Equal(old.Children, n.Children) || !reflect.DeepEqual(old, &n) {
		*earlier = new(n)
	}
	return *earlier
}

// describe fills in all of a Node but its box and its children.
func describe(o *object, in scope, app string) observe.Node {
	as := roleOf(o, in)
	n := observe.Node{
		Key: o.slot.key(app), Role: as, States: statesOf(&o.facts, as), Scrolls: o.viewport(),
		Name: strings.TrimSpace(plainText(o.name)), Description: o.description, Placeholder: o.placeholder,
	}
	if o.labelledBy != "" {
		n.LabelledBy = slot{path: o.labelledBy}.key(app)
	}
	text := plainText(o.text)
	switch {
	case as.Field():
		n.Value, n.Clipped, n.Selection = cmp.Or(text, o.choice, o.number), o.clipped, o.selection
	case as == observe.RoleProgressBar, as == observe.RoleScrollBar:
		n.Value = o.number
	default:
		n.Name = cmp.Or(n.Name, strings.TrimSpace(text))
	}
	return n
}

func roleOf(o *object, in scope) observe.Role {
	switch {
	case o.parent == nil && o.role.dialog():
		return observe.RoleDialog
	case o.parent == nil:
		return observe.RoleWindow
	case in.opensMenu(o):
		return observe.RoleMenuItem
	case o.sheet:
		return observe.RoleGrid
	}
	return o.role.plain()
}
