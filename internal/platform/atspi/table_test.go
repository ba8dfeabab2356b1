//go:build linux

package atspi

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/observe"
)

func isCell(n *observe.Node) bool { return n.Role == observe.RoleCell }

func TestHugeTable(t *testing.T) {
	for _, toolkit := range []string{desktest.GTK3, desktest.Qt} {
		t.Run(toolkit, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, desktest.Sway)
			f := r.startForm(t, toolkit, "100000")
			first := r.await(t, observe.RoleCell, "Row 0")
			r.press(t, "Scroll")
			v := r.showing(t, observe.RoleCell, "Row 50001")
			if cells := v.all(isCell); len(cells) > 30 || v.Truncated || v.find(observe.RoleColumnHeader, "Size") == nil {
				t.Errorf("not the visible cells and their headers:\n%v", v)
			}
			if calls := r.client.appsOf(f.PID())[0].calls.Load(); calls > 20000 {
				t.Errorf("it took %d calls", calls)
			}
			if text, _, err := r.client.Text(t.Context(), first.Key, 0, 100); text != "Row 0" || err != nil {
				t.Errorf("the key of a cell that scrolled away gives %q, %v", text, err)
			}
			must(t, r.client.Activate(t.Context(), v.find("", "Row 50001").Key))
			r.until(t, "the selected row", func(v view) bool {
				row := v.find("", "Row 50001")
				return row != nil && row.States.Has(observe.Selected)
			})
		})
	}
}

const sheet = `<?xml version="1.0"?>
<office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet"
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0">
<office:body><office:spreadsheet><table:table table:name="Sums">
<table:table-row><table:table-cell office:value-type="float" office:value="2"/><table:table-cell office:value-type="float" office:value="3"/></table:table-row>
<table:table-row><table:table-cell table:formula="of:=SUM([.A1];[.B1])"/></table:table-row>
</table:table></office:spreadsheet></office:body></office:document>`

func TestSpreadsheet(t *testing.T) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		t.Run(display, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, display)
			file := filepath.Join(r.Home(), "sums.fods")
			must(t, os.WriteFile(file, []byte(sheet), 0o600))
			r.Run(t, "env", "SAL_USE_VCLPLUGIN=gtk3", "soffice", "--norestore", "--nologo", file)
			// The menu bar can come after the sheet, and pushes it down.
			v := r.until(t, "the whole sheet under its menus", func(v view) bool {
				return v.find(observe.RoleCell, "A2") != nil && v.find(observe.RoleMenuItem, "Help") != nil && !v.Truncated
			})
			grid := v.first(func(n *observe.Node) bool { return n.Role == observe.RoleGrid })
			if sum := v.find("", "A2"); len(grid.Children) != 3 || sum.Cell != "A2" || sum.Value != "5" || sum.Formula != "=SUM(A1,B1)" {
				t.Errorf("not the three filled cells:\n%v", v)
			}
			if bars := v.all(func(n *observe.Node) bool { return n.Role == observe.RoleMenuBar }); len(bars) != 1 {
				t.Errorf("%d menu bars", len(bars))
			}

			// Both ends of a cell, since a fresh window misplaces its cells by a row or so.
			for address, corner := range map[string]func(observe.Rect) observe.Point{
				"A3": func(r observe.Rect) observe.Point { return r.Grow(-3).Origin() },
				"C7": func(r observe.Rect) observe.Point { return observe.Point{X: r.Right - 4, Y: r.Bottom - 4} },
			} {
				clickCell(t, r, address, corner)
			}
			if far, err := r.client.Cell(t.Context(), grid.Key, "az500000"); err != nil || far.Cell != "AZ500000" || !far.States.Has(observe.Offscreen) {
				t.Errorf("a far cell is %+v, %v", far, err)
			}
			for address, code := range map[string]fault.Code{"7B": fault.InvalidArgument, "A0": fault.InvalidArgument, "A99999999": fault.NotFound} {
				if _, err := r.client.Cell(t.Context(), grid.Key, address); !fault.Is(err, code) {
					t.Errorf("Cell(%q) = %v, want %s", address, err, code)
				}
			}

			r.click(t, r.await(t, observe.RoleMenuItem, "Format").Bounds.Center(), act.Left)
			r.click(t, r.await(t, observe.RoleMenuItem, "Cells...").Bounds.Center(), act.Left)
			r.until(t, "the dialog", func(v view) bool {
				return v.find(observe.RoleDialog, "Format Cells") != nil && v.find(observe.RoleTab, "Numbers") != nil
			})
		})
	}
}

// clickCell clicks until the cell has the focus, as a window that is starting up may move or lose a
// click. The cell's box is asked anew only if the grid has moved, so a wrong one stays wrong.
func clickCell(t *testing.T, r *rig, address string, corner func(observe.Rect) observe.Point) {
	t.Helper()
	const apart = 2 * time.Second // no double click
	var cell *observe.Node
	var place observe.Rect
	var clicked time.Time
	r.until(t, "the focus on "+address, func(v view) bool {
		if listed := v.find(observe.RoleCell, address); cell != nil && listed != nil && focused(listed) {
			return listed.Key == cell.Key && len(v.all(isCell)) == 4
		}
		grid := v.first(func(n *observe.Node) bool { return n.Role == observe.RoleGrid })
		if grid == nil || time.Since(clicked) < apart {
			return false
		}
		if cell == nil || grid.Bounds != place {
			var err error
			cell, err = r.client.Cell(t.Context(), grid.Key, address)
			must(t, err)
			place = grid.Bounds
		}
		r.click(t, corner(cell.Bounds), act.Left)
		clicked = time.Now()
		return false
	})
}

func TestFormula(t *testing.T) {
	for attribute, want := range map[string]string{`IF(A1\=2\,"\\")`: `=IF(A1=2,"\")`, `SUM(A1\:B1)`: "=SUM(A1:B1)", `SUM(A1\`: "=SUM(A1…"} {
		if got := formulaOf(attribute); got != want {
			t.Errorf("formulaOf(%q) = %q, want %q", attribute, got, want)
		}
	}
}

func TestAddresses(t *testing.T) {
	for want, at := range map[string][2]int{"A1": {0, 0}, "Z9": {8, 25}, "AA10": {9, 26}, "XFD1048576": {1048575, 16383}} {
		if got := cellAddress(at[0], at[1]); got != want {
			t.Errorf("cellAddress%v = %s, want %s", at, got, want)
		}
	}
	for column := range 1 << 15 {
		row := column * 32
		if r, c, ok := parseAddress(cellAddress(row, column)); !ok || r != row || c != column {
			t.Fatalf("%d,%d comes back as %d,%d", row, column, r, c)
		}
	}
}
