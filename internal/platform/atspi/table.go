package atspi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

const (
	// offscreenRows is how many rows beyond each end of the view an Offscreen request adds.
	offscreenRows = 100
	// headerRow is the row of the column headers, which Qt makes anew each time, like cells.
	headerRow = -1
	// scanStep is how many rows or columns are measured in one round.
	scanStep = 16
	// maxGap is how many hidden rows or columns in a row end a scan.
	maxGap = 64
)

// readTable lists the headers and cells that are in view. It starts from the
// cell under a point, since a table may have millions of rows, and GTK gives
// no box for those out of view.
func (q *inquiry) readTable(f *facts, p probe) {
	rowCount := q.property(f.path, tableIface, "NRows")
	columns := int(answer[int32](q, q.property(f.path, tableIface, "NColumns")))
	rows := int(answer[int32](q, rowCount))
	f.sheet, f.windowed = p.inSheet, true
	if rows <= 0 || columns <= 0 {
		f.children = headers(f.path, firstIndexes(columns))
		return
	}
	view := f.box
	if !p.view.Empty() {
		view = view.Intersect(p.view)
	}
	row, column := q.cellInView(f.path, view, f.sheet)
	across := q.scan(column, columns, func(i int) slot { return cellSlot(f.path, row, i) },
		func(box observe.Rect) bool { return box.Right > view.Left && box.Left < view.Right })
	if len(across) == 0 {
		across = firstIndexes(columns)
	}
	down := q.scan(row, rows, func(i int) slot { return cellSlot(f.path, i, across[0]) },
		func(box observe.Rect) bool { return box.Bottom > view.Top && box.Top < view.Bottom })
	if q.toolkit == toolkitQt && len(down) > 0 {
		f.box = q.besideRowHeaders(f, down[0], columns)
		corners := q.cellBoxes([]slot{cellSlot(f.path, down[0], across[0]), cellSlot(f.path, down[len(down)-1], across[len(across)-1])})
		clear := besideScrollBars(f.box, corners[0], corners[1], down[0] > 0, across[0] > 0)
		if clear.Bottom < f.box.Bottom && q.role(pathOf(q.parent(f.path))) == roleComboBox {
			clear.Bottom = f.box.Bottom // its rows may be too wide, but it never scrolls sideways
		}
		f.box = clear
	}
	inView := slices.Clone(down)
	if p.offscreen && !f.sheet && len(down) > 0 {
		first, last := max(down[0]-offscreenRows, 0), min(down[len(down)-1]+1+offscreenRows, rows)
		down = down[:0]
		for i := first; i < last; i++ {
			down = append(down, i)
		}
		f.partial = len(down) < rows
	}
	if !f.sheet {
		f.children = headers(f.path, across)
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
	if q.toolkit != toolkitQt || f.sheet || len(inView) == 0 {
		return
	}
	if p.offscreen && len(across) < columns {
		q.addColumnsAside(f, view, inView, across, columns)
	}
	q.addLeading(f, inView, across, rows, columns)
}

// besideRowHeaders returns a Qt table's box without its row headers, which its cells slide under.
// Among its children, they and the column headers count as one more column and row.
func (q *inquiry) besideRowHeaders(f *facts, row, columns int) observe.Rect {
	const border = 6
	box, path := f.box, q.childAt(f.path, (row+1)*(columns+1))
	if path == nullPath || q.role(path).plain() != observe.RoleRowHeader {
		return box
	}
	switch header := q.box(path); {
	case header.Empty() || header.Width() >= box.Width()-border:
	case header.Left <= box.Left+border:
		box.Left = header.Right
	case header.Right >= box.Right-border:
		box.Right = header.Left
	}
	return box
}

// besideScrollBars takes from a Qt table's box the strips where its scroll bars, which it does not list,
// lie over cells. first and last are the cells in view. A strip is only taken where more can be scrolled into view.
func besideScrollBars(box, first, last observe.Rect, scrolledDown, scrolledAcross bool) observe.Rect {
	const bar = 22 // the widest among common styles
	if min(box.Width(), box.Height()) < 3*bar {
		return box
	}
	below, right := last.Bottom >= box.Bottom, last.Right >= box.Right
	left := last.Left < min(box.Left, first.Left) // laid out from the right
	if below && (right || left || scrolledAcross) {
		box.Bottom -= bar
	}
	if right && (below || scrolledDown) {
		box.Right -= bar
	}
	if left && (below || scrolledDown) {
		box.Left += bar
	}
	return box
}

// alignHeaders moves a Qt table's column headers over their cells. Qt reports
// them as if the table were never scrolled sideways, nor laid out from the right.
func (o *object) alignHeaders() {
	for _, header := range o.kids {
		if !header.slot.cell || header.slot.row != headerRow {
			return // they come first
		}
		for _, cell := range o.kids {
			// A wider cell spans columns, and a narrower one is indented.
			if cell.slot.row == headerRow || cell.slot.column != header.slot.column || cell.box.Empty() || cell.box.Width() > header.box.Width() {
				continue
			}
			if cell.box.Left < header.box.Left || cell.box.Right > header.box.Right {
				header.box = header.box.Add(observe.Point{X: cell.box.Right - header.box.Right})
			}
			break
		}
	}
}

// cellEstimate returns where a cell of the table would be if all rows were
// like those in view. GTK gives no box for the others, and without one the
// cells of a row could not be told to stand side by side.
func (o *object) cellEstimate(cell slot) observe.Rect {
	var first, last *object
	for _, kid := range o.kids {
		if kid.slot.column == cell.column && kid.slot.row != headerRow && !kid.box.Empty() {
			first, last = cmp.Or(first, kid), kid
		}
	}
	if first == nil {
		return observe.Rect{}
	}
	pitch := first.box.Height()
	if last != first {
		pitch = (last.box.Top - first.box.Top) / (last.slot.row - first.slot.row)
	}
	return first.box.Add(observe.Point{Y: (cell.row - first.slot.row) * pitch})
}

// firstIndexes stands in for the columns in view where no cell tells which they are.
func firstIndexes(count int) []int {
	var indexes []int
	for i := range min(count, maxGap) {
		indexes = append(indexes, i)
	}
	return indexes
}

func headers(table dbus.ObjectPath, columns []int) []slot {
	slots := make([]slot, len(columns))
	for i, column := range columns {
		slots[i] = cellSlot(table, headerRow, column)
	}
	return slots
}

// cellInView returns the position of some visible cell, or else of the first.
func (q *inquiry) cellInView(table dbus.ObjectPath, view observe.Rect, sheet bool) (row, column int) {
	coords := windowCoords
	if q.toolkit == toolkitQt { // see askBox
		coords, view = screenCoords, view.Add(q.askScreenBox(q.top)().Origin())
	}
	for _, y := range []int{view.Center().Y, view.Top + view.Height()/4, view.Top + view.Height()/8} {
		for _, x := range []int{view.Center().X, view.Left + view.Width()/8} {
			hit := answer[ref](q, q.call(table, componentIface+".GetAccessibleAtPoint", int32(x), int32(y), coords))
			if hit.null() || hit.Path == table {
				continue
			}
			if row, column := q.position(table, hit.Path, sheet); row >= 0 && column >= 0 {
				return row, column
			}
		}
	}
	return 0, 0
}

func (q *inquiry) position(table, cell dbus.ObjectPath, sheet bool) (row, column int) {
	if sheet { // far down a sheet the index overflows, but the name ends in the address
		name := q.name(cell)
		if row, column, ok := parseAddress(name[strings.LastIndex(name, " ")+1:]); ok {
			return row, column
		}
	}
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
	asked := make([]func() observe.Rect, len(cells))
	for i, r := range replies {
		asked[i] = q.askBox(pathOf(answer[ref](q, r)))
	}
	boxes := make([]observe.Rect, len(cells))
	for i, box := range asked {
		boxes[i] = box()
	}
	return boxes
}

func (q *inquiry) cellAt(s slot) reply {
	if s.row == headerRow {
		return q.call(s.path, tableIface+".GetColumnHeader", int32(s.column))
	}
	return q.call(s.path, tableIface+".GetAccessibleAt", int32(s.row), int32(s.column))
}
