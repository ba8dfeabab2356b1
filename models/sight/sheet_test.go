package sight_test

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/internal/sheet"
	"saccade/observe"
)

const (
	stripWidth, headerTop    = 40, 20
	columnWidth, rowHeight   = 80, 20
	sheetWidth, sheetHeight  = 520, 260
	firstRowTop, fontOfCells = headerTop + rowHeight, 13
)

// A ledger draws a spreadsheet that shows these columns and rows.
type ledger struct {
	*canvas
	columns, rows []int
}

func newLedger(t *testing.T, scale float64, ruled bool, columns, rows []int) ledger {
	l := ledger{newCanvas(t, sheetWidth, sheetHeight, scale, gray(255)), columns, rows}
	l.fill(0, 0, sheetWidth, firstRowTop, gray(238))
	l.fill(0, 0, stripWidth, sheetHeight, gray(238))
	across, down := stripWidth, rowHeight
	if ruled {
		across, down = sheetWidth, sheetHeight
	}
	for i := range len(columns) + 1 {
		l.fill(stripWidth+i*columnWidth-1, headerTop, 1, down, gray(200))
	}
	for i := range len(rows) + 1 {
		l.fill(0, firstRowTop+i*rowHeight-1, across, 1, gray(200))
	}
	for i, n := range columns {
		name := sheet.Address(n, 1)
		l.centred(stripWidth+i*columnWidth+columnWidth/2, firstRowTop-5, name[:len(name)-1])
	}
	for i, n := range rows {
		l.centred(stripWidth/2, firstRowTop+i*rowHeight+15, strconv.Itoa(n))
	}
	return l
}

func (l ledger) widthOf(text string) int { return l.text(0, -100, fontOfCells, black, text) }

func (l ledger) centred(x, baseline int, text string) {
	l.text(x-l.widthOf(text)/2, baseline, fontOfCells, black, text)
}

// write puts text in the cell at a column and a row on screen, from 0: a number on its right, and else on its left.
func (l ledger) write(column, row int, text string) {
	x := stripWidth + column*columnWidth + 2
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		x += columnWidth - 5 - l.widthOf(text)
	} else if width := l.widthOf(text); width > columnWidth {
		l.fill(x, firstRowTop+row*rowHeight, width, rowHeight-1, gray(255))
	}
	l.text(x, firstRowTop+row*rowHeight+15, fontOfCells, black, text)
}

func (l ledger) observer() *observe.Observer {
	return observe.NewObserver(observe.Sources{Capture: l.canvas, Sight: eyes, SightBudget: math.MaxInt64 / 2})
}

// lookAtSheet returns the values of the cells, the names of all else, and a way to any cell.
func lookAtSheet(t *testing.T, o *observe.Observer) (cells map[string]string, loose []string, cell func(string) (observe.Element, error)) {
	t.Helper()
	snap, err := o.Look(t.Context(), observe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var grid observe.Element
	cells = map[string]string{}
	for _, e := range snap.Elements {
		switch e.Role {
		case observe.RoleGrid:
			grid = e
		case observe.RoleCell:
			cells[e.Cell] = e.Value
		default:
			loose = append(loose, e.Name)
		}
	}
	return cells, loose, func(address string) (observe.Element, error) { return o.Cell(t.Context(), snap, grid, address) }
}

func upTo(first, last int) (all []int) {
	for n := first; n <= last; n++ {
		all = append(all, n)
	}
	return all
}

func TestASpreadsheetIsReadByAddress(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, ruled := range []bool{true, false} {
			l := newLedger(t, scale, ruled, upTo(1, 6), upTo(1, 11))
			l.write(0, 0, "Pears")
			l.write(1, 0, "5")
			l.write(2, 0, "Paid")
			l.write(0, 2, "Delivered by sea freight")
			l.write(4, 9, "-12.5")
			cells, loose, cell := lookAtSheet(t, l.observer())
			want := map[string]string{"A1": "Pears", "B1": "5", "C1": "Paid", "A3": "Delivered by sea freight", "E10": "-12.5"}
			if !maps.Equal(cells, want) || len(loose) > 0 {
				t.Errorf("ruled %t: the cells are %v, beside %q", ruled, cells, loose)
			}
			middle := observe.Point{X: stripWidth + 3*columnWidth + columnWidth/2, Y: firstRowTop + 6*rowHeight + rowHeight/2}
			if blank, err := cell("D7"); err != nil || !blank.Spot.In(observe.RectAt(middle.X, middle.Y, 1, 1).Grow(2)) || blank.States != 0 {
				t.Errorf("ruled %t: D7 is %+v, %v", ruled, blank, err)
			}
		}
	})
}

func TestCellsThatDoNotShowAreNotPlaced(t *testing.T) {
	l := newLedger(t, 1, true, []int{2, 3, 4, 6, 7, 8}, []int{40, 41, 42, 43, 57, 63, 64, 65, 66, 67, 68})
	l.write(3, 4, "Late")
	cells, _, cell := lookAtSheet(t, l.observer())
	if !maps.Equal(cells, map[string]string{"F57": "Late"}) {
		t.Errorf("the cells are %v", cells)
	}
	for _, hidden := range []string{"E41", "C50"} {
		if e, err := cell(hidden); !fault.Is(err, fault.NotFound) {
			t.Errorf("%s is %+v, %v", hidden, e, err)
		}
	}
	for address, away := range map[string]func(box, view observe.Rect) bool{
		"A41": func(box, view observe.Rect) bool { return box.Right <= view.Left },
		"Z41": func(box, view observe.Rect) bool { return box.Left >= view.Right },
		"C2":  func(box, view observe.Rect) bool { return box.Bottom <= view.Top },
		"C69": func(box, view observe.Rect) bool { return box.Top >= view.Bottom },
	} {
		if e, err := cell(address); err != nil || !e.States.Has(observe.Offscreen) || !away(e.Bounds, e.View) {
			t.Errorf("%s is %+v, %v", address, e, err)
		}
	}
}

func TestAMenuOverASheetIsNoCells(t *testing.T) {
	for name, corner := range map[string]observe.Point{"on the cells": {X: 150, Y: 67}, "on the corner": {X: 0, Y: 0}, "on the lines": {X: 119, Y: 59}} {
		t.Run(name, func(t *testing.T) {
			l := newLedger(t, 1, true, upTo(1, 6), upTo(1, 11))
			for row := range 11 {
				l.write(1, row, strconv.Itoa(row+101)) // it would pass for the row numbers
			}
			l.write(4, 9, "Pears")
			o := l.observer()
			lookAtSheet(t, o)
			l.box(corner.X, corner.Y, 161, 101, gray(180), color.White)
			for i, entry := range []string{"Cut", "Copy", "Paste"} {
				l.text(corner.X+24, corner.Y+24+28*i, 14, black, entry)
			}
			cells, loose, cell := lookAtSheet(t, o)
			for address, value := range cells {
				if _, row, _ := sheet.ParseAddress(address); value != "Pears" && value != strconv.Itoa(row+100) || value == "Pears" && address != "E10" {
					t.Errorf("%s holds %q", address, value)
				}
			}
			if cells["E10"] == "" {
				t.Errorf("the cells are %v", cells)
			}
			listed := map[string]bool{}
			for _, name := range loose {
				listed[name] = true
			}
			if !listed["Cut"] || !listed["Copy"] || !listed["Paste"] {
				t.Errorf("beside the cells there are %q", loose)
			}
			if under, err := cell("B4"); err == nil && !under.States.Has(observe.Covered|observe.Offscreen) {
				t.Errorf("B4 is %+v", under)
			}
		})
	}
}

func TestATableOfLettersIsNoSheet(t *testing.T) {
	l := newLedger(t, 1, true, upTo(1, 6), nil)
	for row, name := range []string{"Oslo", "Rome", "Bern", "Riga"} {
		l.fill(0, firstRowTop+(row+1)*rowHeight-1, sheetWidth, 1, gray(200))
		l.text(3, firstRowTop+row*rowHeight+15, fontOfCells, black, name)
		l.write(0, row, strconv.Itoa(row+11))
	}
	if cells, _, _ := lookAtSheet(t, l.observer()); len(cells) > 0 {
		t.Errorf("the cells are %v", cells)
	}
}

func TestButtonsInATableWithSuchHeadersStayButtons(t *testing.T) {
	l := newLedger(t, 1, true, upTo(1, 6), upTo(1, 11))
	x, y := stripWidth+columnWidth+6, firstRowTop+2*rowHeight
	l.box(x, y+1, 60, rowHeight-3, gray(118), gray(235))
	l.text(x+16, y+14, 12, black, "Wipe")
	cells, loose, cell := lookAtSheet(t, l.observer())
	if under, _ := cell("B3"); len(cells) > 0 || len(loose) != 1 || loose[0] != "Wipe" || !under.States.Has(observe.Covered) {
		t.Errorf("the cells are %v beside %q, and B3 is %v", cells, loose, under.States)
	}
}

func TestACellOfAnotherTabHasAnotherID(t *testing.T) {
	l := newLedger(t, 1, true, upTo(1, 6), upTo(1, 11))
	o := l.observer()
	idAfter := func(values ...string) string {
		*l.canvas = *newLedger(t, 1, true, l.columns, l.rows).canvas
		for row, value := range values {
			l.write(0, row, value)
		}
		_, _, cell := lookAtSheet(t, o)
		e, err := cell("B2")
		if err != nil {
			t.Fatal(err)
		}
		return e.ID
	}
	first := idAfter("Pears", "Plums", "Limes")
	if edited := idAfter("Pears", "Dates", "Limes"); edited != first {
		t.Errorf("after one entry it is %s, and was %s", edited, first)
	}
	if other := idAfter("Oslo", "Rome"); other == first {
		t.Errorf("on another tab it is still %s", other)
	}
}

func TestTextThatIsCutOffIsNotJoinedToTheNextEntry(t *testing.T) {
	l := newLedger(t, 1, false, upTo(1, 6), upTo(1, 11))
	l.write(0, 0, "Long customer name")
	l.fill(stripWidth+columnWidth-1, firstRowTop, columnWidth, rowHeight, gray(255))
	l.write(1, 0, "Bern")
	l.write(3, 3, "Bern")
	if cells, _, _ := lookAtSheet(t, l.observer()); cells["B1"] != "Bern" || !strings.HasSuffix(cells["A1"], "…") {
		t.Errorf("the cells are %v", cells)
	}
}

func TestACellBehindAWindowIsCoveredAndKeepsItsID(t *testing.T) {
	for name, dialog := range map[string]observe.Rect{"on some cells": observe.RectAt(110, 70, 160, 90), "on all": observe.RectAt(0, 0, sheetWidth, sheetHeight)} {
		t.Run(name, func(t *testing.T) {
			l := newLedger(t, 1, true, upTo(1, 6), upTo(1, 11))
			l.write(1, 3, "Pears")
			o := observe.NewObserver(observe.Sources{Capture: inWindow(l.canvas), Windows: l.canvas, Sight: eyes, SightBudget: math.MaxInt64 / 2})
			look := func() (cell observe.Element, grids int) {
				snap, err := o.Look(t.Context(), observe.Options{})
				if err != nil {
					t.Fatal(err)
				}
				for _, e := range slices.Concat(snap.Elements, snap.Unseen) {
					if e.Role == observe.RoleGrid {
						grids++
					} else if e.Cell == "B4" {
						cell = e
					}
				}
				return cell, grids
			}
			before, _ := look()
			l.fill(dialog.Left, dialog.Top, dialog.Width(), dialog.Height(), gray(220))
			l.windows = slices.Insert(l.windows, 0, observe.Window{Handle: "dialog", Kind: observe.KindDialog, Bounds: dialog})
			if after, grids := look(); before.Value != "Pears" || after.ID != before.ID || !after.States.Has(observe.Covered) || grids != 1 {
				t.Errorf("%s is now %s, %v, in %d grids", before, after, after.States, grids)
			}
		})
	}
}
