package observe

import (
	"image"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/sheet"
)

// cellAt returns the cell at a column and a row, by their indices, as if it were empty.
func (d *drawnSheet) cellAt(at image.Point) Element {
	cell := d.cellIn(d.Box(at), sheet.Address(d.Columns[at.X].Number, d.Rows[at.Y].Number))
	if d.HasCurrent && d.Current == at {
		cell.States = Selected
	}
	return cell
}

func (d *drawnSheet) cellIn(box image.Rectangle, address string) Element {
	return Element{
		Role: RoleCell, Name: address, Cell: address, Bounds: d.frame.ToDesktop(box), View: d.frame.ToDesktop(d.Body()),
		Sources: []Source{SourceOCR}, Confidence: 1, sheet: d,
	}
}

// cell returns the one at an address, of those that are not listed.
func (d *drawnSheet) cell(address string) (*part, error) {
	column, row, ok := sheet.ParseAddress(address)
	if !ok {
		return nil, fault.New(fault.NotFound, `give an address such as "B7"`, "%s is no cell", Quote(address))
	}
	x, left, right, placed := placeIn(d.Columns, column)
	y, top, bottom, rowPlaced := placeIn(d.Rows, row)
	switch at := image.Pt(x, y); {
	case !placed || !rowPlaced:
		return nil, fault.New(fault.NotFound, "show its row and column", "the headers of cell %s are hidden", address)
	case x < 0 || y < 0:
		cell := d.cellIn(image.Rect(left, top, right, bottom), address)
		cell.States = Offscreen
		return &part{Element: cell}, nil
	case d.IsOverlaid(at):
		cell := d.cellAt(at)
		cell.States = Covered
		return &part{Element: cell}, nil
	default:
		return &part{Element: d.cellAt(at)}, nil
	}
}

// placeIn returns the index and the sides of a column or row. For one that is scrolled away, the index is -1 and the sides are a guess.
func placeIn(bands []sheet.Band, number int) (index, from, to int, ok bool) {
	index, shows := slices.BinarySearchFunc(bands, number, func(b sheet.Band, n int) int { return b.Number - n })
	first, last := bands[0], bands[len(bands)-1]
	size := (last.To - first.From) / len(bands)
	switch {
	case shows:
		return index, bands[index].From, bands[index].To, true
	case index == len(bands):
		from = last.To + size*(number-last.Number-1)
	case index == 0 || bands[index-1].Number == index && bands[index].Number > index+2: // the first ones may be frozen
		from = first.From - size*(bands[index].Number-number)
	default:
		return 0, 0, 0, false
	}
	return -1, from, from + size, true
}
