package atspi

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

var (
	addressPattern = regexp.MustCompile(`^([A-Z]{1,4})([1-9][0-9]{0,7})$`)
	// escaped matches how LibreOffice protects punctuation in an attribute.
	escaped = regexp.MustCompile(`\\([\\;=,:])`)
)

// cellAddress returns an address such as "B7" for a position counted from 0.
func cellAddress(row, column int) string {
	letters := ""
	for column++; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters + strconv.Itoa(row+1)
}

func parseAddress(address string) (row, column int, ok bool) {
	parts := addressPattern.FindStringSubmatch(strings.ToUpper(address))
	if parts == nil {
		return 0, 0, false
	}
	for _, letter := range parts[1] {
		column = column*26 + int(letter-'A') + 1
	}
	row, _ = strconv.Atoi(parts[2]) // the pattern admits only numbers
	return row - 1, column - 1, true
}

// readSheetCell asks as little as it can, since a screen holds a thousand cells, most of them blank.
func (q *inquiry) readSheetCell(f *facts) {
	states := q.call(f.path, accessible+".GetState")
	text := q.call(f.path, textIface+".GetText", int32(0), int32(-1))
	f.box = q.box(f.path)
	f.state, f.role, f.complete = stateOf(answer[[]uint32](q, states)), roleTableCell, true
	f.text = answer[string](q, text)
	if characters := []rune(f.text); len(characters) > observe.MaxValue {
		f.text, f.clipped = string(characters[:observe.MaxValue]), true
	}
	if f.text == "" && !f.state.has(stateFocused) {
		return
	}
	if formula := answer[map[string]string](q, q.call(f.path, accessible+".GetAttributes"))["Formula"]; formula != "" {
		f.formula = formulaOf(formula)
	}
}

// formulaOf undoes the escapes of LibreOffice's attribute. Its GTK bridge cuts
// the attribute at the first colon or semicolon, which leaves the escape
// dangling; such a formula ends in an ellipsis so that it cannot pass for whole.
func formulaOf(attribute string) string {
	if dangling := len(attribute) - len(strings.TrimRight(attribute, `\`)); dangling%2 == 1 {
		attribute = attribute[:len(attribute)-1] + "…"
	}
	return "=" + strings.TrimPrefix(escaped.ReplaceAllString(attribute, "$1"), "=")
}

// Cell implements [observe.CellSource]. The grid must be in a tree that Trees
// has returned. A cell that is out of view is Offscreen.
func (c *Client) Cell(ctx context.Context, grid, address string) (*observe.Node, error) {
	row, column, ok := parseAddress(address)
	if !ok {
		return nil, fault.New(fault.InvalidArgument, `give a column and a row, as in "B7"`,
			"%s is not the address of a cell", observe.Quote(address))
	}
	var node observe.Node
	err := c.withTarget(ctx, grid, func(t *target) error {
		table, err := t.listed()
		if err != nil {
			return err
		}
		rows := int(answer[int32](t.inquiry, t.property(t.path, tableIface, "NRows")))
		columns := int(answer[int32](t.inquiry, t.property(t.path, tableIface, "NColumns")))
		if row >= rows || column >= columns {
			return fault.New(fault.NotFound, "give an address within the grid",
				"no cell %s in a grid of %d rows and %d columns", cellAddress(row, column), rows, columns)
		}
		cell := &object{slot: cellSlot(t.path, row, column), parent: &table}
		cell.facts = t.read(probe{slot: cell.slot, inSheet: table.sheet, offscreen: true})
		if !cell.complete {
			return fault.New(fault.NotFound, "scroll it into view", "the grid does not describe cell %s", cellAddress(row, column))
		}
		node = describe(cell, scope{toolkit: t.toolkit, inSheet: table.sheet}, t.app.id)
		node.Cell, node.Bounds = cellAddress(row, column), table.layout.place(cell.box)
		if !cell.state.has(stateShowing) || !cell.box.Overlaps(table.box) {
			node.States |= observe.Offscreen
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &node, nil
}
