package atspi

import (
	"slices"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

const (
	// offscreenRows is how many rows beyond each end of the view an Offscreen request adds.
	offscreenRows = 100
	// scanStep is how many rows or columns are measured in one round.
	scanStep = 16
	// maxGap is how many hidden rows or columns in a row end a scan.
	maxGap = 64
)

// managesCells reports whether a table of this role makes its cells on demand.
// A web table has real rows, which are read like any other children.
func (r role) managesCells(t toolkit) bool { return t != toolkitChromium && t != toolkitGTK4 }

// readTable lists the headers and cells that are in view. It starts from the
// cell under a point, since a table may have millions of rows, and GTK gives
// no box for those out of view.
func (q *inquiry) readTable(f *facts, p probe) {
	rowCount := q.property(f.path, tableIface, "NRows")
	columns := int(answer[int32](q, q.property(f.path, tableIface, "NColumns")))
	rows := int(answer[int32](q, rowCount))
	f.sheet, f.windowed = p.inSheet, true
	view := f.box
	if !p.view.Empty() {
		view = view.Intersect(p.view)
	}
	row, column := q.cellInView(f.path, view)
	across := q.scan(column, columns, func(i int) slot { return cellSlot(f.path, row, i) },
		func(box observe.Rect) bool { return box.Right > view.Left && box.Left < view.Right })
	if len(across) == 0 {
		for i := range min(columns, maxGap) {
			across = append(across, i)
		}
	}
	if len(across) == 0 {
		return
	}
	down := q.scan(row, rows, func(i int) slot { return cellSlot(f.path, i, across[0]) },
		func(box observe.Rect) bool { return box.Bottom > view.Top && box.Top < view.Bottom })
	if p.offscreen && !f.sheet && len(down) > 0 {
		first, last := max(down[0]-offscreenRows, 0), min(down[len(down)-1]+1+offscreenRows, rows)
		down = down[:0]
		for i := first; i < last; i++ {
			down = append(down, i)
		}
		f.partial = len(down) < rows
	}
	if !f.sheet {
		f.children = q.headers(f.path, across)
	}
	for _, row := range down {
		if len(f.children) >= maxChildren {
			f.partial = true
			break
		}
		for _, column := range across {
			f.children = append(f.children, cellSlot(f.path, row, column))
		}
	}
}

func (q *inquiry) headers(table dbus.ObjectPath, columns []int) []slot {
	replies := make([]reply, len(columns))
	for i, column := range columns {
		replies[i] = q.call(table, tableIface+".GetColumnHeader", int32(column))
	}
	headers := make([]ref, len(replies))
	for i, r := range replies {
		headers[i] = answer[ref](q, r)
	}
	return q.slots(headers)
}

// cellInView returns the position of some visible cell, or else of the first.
func (q *inquiry) cellInView(table dbus.ObjectPath, view observe.Rect) (row, column int) {
	for _, y := range []int{view.Center().Y, view.Top + view.Height()/4, view.Top + view.Height()/8} {
		for _, x := range []int{view.Center().X, view.Left + view.Width()/8} {
			hit := answer[ref](q, q.call(table, componentIface+".GetAccessibleAtPoint", int32(x), int32(y), windowCoords))
			if hit.null() || hit.Path == table {
				continue
			}
			if row, column := q.position(table, hit.Path); row >= 0 && column >= 0 {
				return row, column
			}
		}
	}
	return 0, 0
}

func (q *inquiry) position(table, cell dbus.ObjectPath) (row, column int) {
	index := answer[int32](q, q.call(cell, accessible+".GetIndexInParent"))
	rowAt := q.call(table, tableIface+".GetRowAtIndex", index)
	column = int(answer[int32](q, q.call(table, tableIface+".GetColumnAtIndex", index)))
	return int(answer[int32](q, rowAt)), column
}

// scan returns, in order, the rows or columns around start whose cells are in view.
func (q *inquiry) scan(start, count int, cell func(int) slot, inView func(observe.Rect) bool) []int {
	var found []int
	for _, direction := range []int{-1, 1} {
		next, gap := start+min(direction, 0), 0
		for gap < maxGap && len(found) < maxChildren && 0 <= next && next < count && q.err == nil {
			var indexes []int
			var cells []slot
			for ; len(cells) < scanStep && 0 <= next && next < count; next += direction {
				indexes, cells = append(indexes, next), append(cells, cell(next))
			}
			for i, box := range q.cellBoxes(cells) {
				switch {
				case box.Empty():
					gap++
				case inView(box):
					found, gap = append(found, indexes[i]), 0
				default:
					gap = maxGap
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

func (q *inquiry) cellBoxes(cells []slot) []observe.Rect {
	replies := make([]reply, len(cells))
	for i, cell := range cells {
		replies[i] = q.cellAt(cell)
	}
	for i, r := range replies {
		replies[i] = q.call(pathOf(answer[ref](q, r)), componentIface+".GetExtents", windowCoords)
	}
	boxes := make([]observe.Rect, len(cells))
	for i, r := range replies {
		boxes[i] = answer[extents](q, r).rect()
	}
	return boxes
}

func (q *inquiry) cellAt(s slot) reply {
	return q.call(s.path, tableIface+".GetAccessibleAt", int32(s.row), int32(s.column))
}
