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
)

// addColumnsAside adds the cells and headers to the left and right of the view.
func (q *inquiry) addColumnsAside(f *facts, view observe.Rect, down, across []int, columns int) {
	reach := sidewaysViews * view.Width()
	near := q.scan(across[0], columns, func(i int) slot { return cellSlot(f.path, down[0], i) },
		func(box observe.Rect) bool { return box.Right > view.Left-reach && box.Left < view.Right+reach })
	f.addCells(append([]int{headerRow}, down...), near, aside)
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
