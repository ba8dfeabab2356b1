package observe

import (
	"cmp"
	"context"
	"slices"
)

// frozenMargin allows for the lines between cells and around them.
const frozenMargin = 3

// A seat is a child of a table, with the box in which it can show.
type seat struct {
	node *Node
	view Rect
}

// A seating holds, in reading order, the children of tables that have frozen columns or rows.
type seating map[*Node][]seat

// seatFrozen works out from the pixels which tables below n have frozen columns or rows.
func (o *Observer) seatFrozen(ctx context.Context, l *layer, n *Node) {
	if n.States.Has(Offscreen) {
		return
	}
	for _, child := range n.Children {
		o.seatFrozen(ctx, l, child)
	}
	if len(n.Leading) == 0 {
		return
	}
	body := new(flattener).bodyOf(n, n.Bounds)
	var freezes []freeze
	for _, a := range axesOf(n) {
		if z := o.freezeAlong(ctx, l, n, body, a); z.edge != 0 {
			freezes = append(freezes, z)
		}
	}
	if len(freezes) > 0 {
		if l.seats == nil {
			l.seats = seating{}
		}
		l.seats[n], l.flattened = seatsOf(n, body, freezes), false
	}
}

// An axis is the direction in which a table's columns, or its rows, follow each other.
type axis Point

func axesOf(table *Node) []axis {
	axes := []axis{{X: 1}}
	if table.Leading[len(table.Leading)-1].Bounds.Right < table.Leading[0].Bounds.Right {
		axes[0].X = -1
	}
	if table.Role == RoleTable {
		axes = append(axes, axis{Y: 1})
	}
	return axes
}

// span returns where r begins and ends, counted along a from the start of body.
func (a axis) span(r, body Rect) (start, end int) {
	switch {
	case a.X > 0:
		return r.Left - body.Left, r.Right - body.Left
	case a.X < 0:
		return body.Right - r.Right, body.Right - r.Left
	}
	return r.Top - body.Top, r.Bottom - body.Top
}

func (a axis) move(r Rect, by int) Rect { return r.Add(Point{a.X * by, a.Y * by}) }

// moves reports whether n slides when its table is scrolled along a.
func (a axis) moves(n *Node) bool { return a.X != 0 || n.Role != RoleColumnHeader }

// A freeze says which cells stay at the start of a table that is scrolled along an axis.
type freeze struct {
	axis
	// scrolled is by how much, and edge is where the frozen cells end.
	scrolled, edge int
	// sure is where those end that are known to be frozen. The pixels of the others fit either way.
	sure int
	// headless holds the edges of the columns whose headers do not stay with them.
	headless []int
}

// freezeAlong seeks the texts of each leading column or row where they would be in a table that is not scrolled.
func (o *Observer) freezeAlong(ctx context.Context, l *layer, table *Node, body Rect, a axis) freeze {
	z, strips := freeze{axis: a}, map[int][]*Node{}
	var ends []int
	for _, cell := range table.Leading {
		if !a.moves(cell) {
			continue
		}
		start, end := a.span(cell.Bounds, body)
		if i := slices.IndexFunc(ends, near(end)); i >= 0 {
			end = ends[i]
		} else {
			ends = append(ends, end)
		}
		z.scrolled, strips[end] = max(z.scrolled, -start), append(strips[end], cell)
	}
	slices.Sort(ends)
	if z.scrolled <= frozenMargin {
		return z
	}
	_, length := a.span(body, body)
	for _, end := range ends[:min(len(ends), MaxFrozen)] {
		edge := end + z.scrolled
		if edge >= length {
			break
		}
		t := o.pollOf(ctx, l, table, body, strips[end], z)
		if t.headerLeft {
			z.headless = append(z.headless, edge)
		}
		switch {
		case t.stayed > t.left:
			z.edge, z.sure = edge, edge
		case t.stayed+t.either > t.left:
			z.edge = edge
		}
	}
	return z
}

// near is needed as a header is wider than its cells by the line between them.
func near(edge int) func(int) bool {
	return func(other int) bool { return abs(other-edge) <= frozenMargin }
}

// seatsOf puts a table's frozen cells where they are drawn, and has the others slide under them.
func seatsOf(table *Node, body Rect, freezes []freeze) (seats []seat) {
	listed := make(map[string]bool, len(table.Children))
	for _, child := range table.Children {
		listed[child.Key] = true
	}
	unlisted := slices.DeleteFunc(slices.Clone(table.Leading), func(n *Node) bool { return listed[n.Key] })
	for _, child := range slices.Concat(unlisted, table.Children) {
		n, view := *child, body
		if n.Role == RoleColumnHeader {
			view = table.Bounds
		}
		for _, z := range freezes {
			if z.moves(child) {
				view = z.seat(&n, view, body)
			}
		}
		if n.Bounds != child.Bounds {
			n.States &^= Offscreen // its view tells
		}
		if listed[n.Key] || n.Bounds.Overlaps(view) {
			seats = append(seats, seat{&n, view})
		}
	}
	slices.SortStableFunc(seats, func(a, b seat) int {
		return cmp.Or(cmp.Compare(rank(a.node), rank(b.node)), a.node.Bounds.Top-b.node.Bounds.Top)
	})
	return seats
}

// rank puts headers before the rows that have slid above them.
func rank(n *Node) int {
	if n.Role == RoleColumnHeader {
		return 0
	}
	return 1
}

// seat moves n if it is frozen, and returns what is left to it of view.
func (z freeze) seat(n *Node, view, body Rect) Rect {
	switch _, end := z.span(n.Bounds, body); {
	case n.Role == RoleColumnHeader && slices.ContainsFunc(z.headless, near(end+z.scrolled)):
	case end+z.scrolled <= z.sure+frozenMargin:
		n.Bounds = z.move(n.Bounds, z.scrolled)
		return view
	case end+z.scrolled <= z.edge+frozenMargin:
		n.Bounds = cmp.Or(n.Bounds.Intersect(z.move(n.Bounds, z.scrolled)), n.Bounds)
		return z.beyond(view, body, z.sure)
	}
	return z.beyond(view, body, z.edge)
}

// beyond returns the part of view that is clear of the first length pixels of body.
func (a axis) beyond(view, body Rect, length int) Rect {
	if length == 0 {
		return view
	}
	start, _ := a.span(view, body)
	return view.Intersect(a.move(view, length+frozenMargin-start))
}
