package atspi

import (
	"cmp"
	"slices"

	"saccade/observe"
)

// sidewaysViews is how many widths of the view, on each side, an Offscreen request adds of a Qt table.
const sidewaysViews = 3

// A mark says why a cell of a Qt table is read. Qt calls those out of view invisible.
type mark uint8

const (
	// aside is for one that is out of view sideways.
	aside mark = 1 << iota
	// leading is for one of the first columns or rows, and apart for one that is read for no other reason.
	leading
	apart
)

// addColumnsAside adds the cells and headers to the left and right of the view.
func (q *inquiry) addColumnsAside(f *facts, view observe.Rect, down, across []int, columns int) {
	reach := sidewaysViews * view.Width()
	near := q.scan(across[0], columns, func(i int) slot { return cellSlot(f.path, down[0], i) },
		func(box observe.Rect) bool { return box.Right > view.Left-reach && box.Left < view.Right+reach })
	f.addCells(append([]int{headerRow}, down...), near, aside)
}

// addLeading adds the cells of the first columns and rows. Qt's way to freeze those is to lay
// a second view over the table, which it leaves out of the tree.
func (q *inquiry) addLeading(f *facts, down, across []int, rows, columns int) {
	if columns < 2 {
		return
	}
	first := q.firstShown(across, columns, func(i int) slot { return cellSlot(f.path, down[0], i) })
	var top []int
	if f.role == roleTable { // a tree would measure all the rows in between
		top = q.firstShown(down, rows, func(i int) slot { return cellSlot(f.path, i, across[0]) })
	}
	f.addCells(slices.Concat([]int{headerRow}, without(top, down), down), first, apart)
	f.addCells(top, across, apart)
	for _, cell := range f.children {
		if slices.Contains(first, cell.column) || slices.Contains(top, cell.row) {
			f.marks[cell] |= leading
		}
	}
}

// firstShown returns the first rows or columns that are not hidden.
func (q *inquiry) firstShown(inView []int, count int, cell func(int) slot) []int {
	if inView[0] == 0 {
		return inView[:min(len(inView), observe.MaxFrozen)]
	}
	cells := make([]slot, min(count, scanStep))
	for i := range cells {
		cells[i] = cell(i)
	}
	var shown []int
	for i, box := range q.cellBoxes(cells) {
		if !box.Empty() && len(shown) < observe.MaxFrozen {
			shown = append(shown, i)
		}
	}
	return shown
}

func without(all, some []int) []int {
	return slices.DeleteFunc(slices.Clone(all), func(i int) bool { return slices.Contains(some, i) })
}

// leading returns the nodes of a table's leading cells, whether or not the request wants what is out of view.
func (b *builder) leading(table *object, in scope, l layout) (nodes []*observe.Node) {
	far := *b
	far.request.Offscreen = true
	for _, cell := range table.kids {
		if cell.mark()&leading == 0 {
			continue
		}
		if n := far.node(cell, in, l); n != nil {
			nodes = append(nodes, n)
		}
	}
	b.tree.Truncated = far.tree.Truncated
	return nodes
}

// mayShowIn reports whether o is a cell out of view that would be drawn in one of the boxes if it were frozen.
func (o *object) mayShowIn(boxes []observe.Rect, corner observe.Point) bool {
	if o.mark()&leading == 0 || o.drawn.Overlaps(o.parent.drawn) {
		return false
	}
	cell, table := o.drawn.Add(corner), o.parent.drawn.Add(corner)
	row, column := table, table
	row.Top, row.Bottom, column.Left, column.Right = cell.Top, cell.Bottom, cell.Left, cell.Right
	return slices.ContainsFunc(boxes, row.Intersect(table).Overlaps) || slices.ContainsFunc(boxes, column.Intersect(table).Overlaps)
}

// addCells adds those that are not among the children yet, with a mark, and keeps all in reading order.
func (f *facts) addCells(rows, columns []int, why mark) {
	if f.marks == nil {
		f.marks = map[slot]mark{}
	}
	had := len(f.children)
	for _, row := range rows {
		for _, column := range columns {
			cell := cellSlot(f.path, row, column)
			if _, listed := slices.BinarySearchFunc(f.children[:had], cell, inReadingOrder); !listed && len(f.children) < maxChildren {
				f.children, f.marks[cell] = append(f.children, cell), why
			}
		}
	}
	slices.SortFunc(f.children, inReadingOrder)
}

func inReadingOrder(a, b slot) int { return cmp.Or(a.row-b.row, a.column-b.column) }

func (o *object) mark() mark {
	if o.parent == nil {
		return 0
	}
	return o.parent.marks[o.slot]
}
