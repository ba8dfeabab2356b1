package observe

import (
	"fmt"
	"slices"
	"testing"
)

// scrolledTable opens one of eight columns, each 100 wide, of which the first few are drawn as if it were not scrolled.
func scrolledTable(scrolled, frozen int, fromRight bool, text func(row, column int) string) *stage {
	const width = 500
	s, table := newStage(), &Node{Key: "table", Role: RoleTable, Bounds: Rect{0, 0, width, 200}, Scrolls: true}
	s.open("App", Rect{0, 0, 640, 480}, table)
	mirrored := func(r Rect) Rect {
		if fromRight {
			r.Left, r.Right = width-r.Right, width-r.Left
		}
		return r
	}
	for row := range 4 {
		for column := range 8 {
			box := RectAt(100*column-scrolled, 30*row, 100, 30)
			cell := &Node{Key: fmt.Sprint(row, column), Role: RoleCell, Name: text(row, column), Bounds: mirrored(box)}
			if cell.Bounds.Overlaps(table.Bounds) {
				table.Children = append(table.Children, cell)
			}
			if column < MaxFrozen {
				table.Leading = append(table.Leading, cell)
			}
			words := Rect{box.Left + 30, box.Top + 8, box.Right - 30, box.Bottom - 8}
			if column < frozen {
				s.draw(mirrored(words.Add(Point{X: scrolled})), cell.Name)
			} else if words.Left >= 100*frozen && words.Right <= width {
				s.draw(mirrored(words), cell.Name)
			}
		}
	}
	return s
}

func TestAHeaderMayNotStayWithItsFrozenColumn(t *testing.T) {
	s, table := newStage(), &Node{Key: "table", Role: RoleTable, Bounds: Rect{0, 0, 300, 200}, Scrolls: true}
	s.open("App", Rect{0, 0, 640, 480}, table)
	for row, texts := range [][2]string{{"Parcel", "Owner"}, {"Books", "Ada"}, {"Shoes", "Grace"}} {
		role, drawn := RoleCell, texts[0]
		if row == 0 {
			role, drawn = RoleColumnHeader, texts[1]
		}
		first, second := node(role, texts[0], RectAt(-100, 30*row, 100, 30)), node(role, texts[1], RectAt(0, 30*row, 100, 30))
		table.Children, table.Leading = append(table.Children, second), append(table.Leading, first, second)
		s.draw(second.Bounds.Grow(-8), drawn)
	}
	snap := look(t, s.observer(nil), Normal)
	if e := named(t, snap, "Books"); e.States.Has(Offscreen) {
		t.Errorf("%v is frozen in view", e)
	}
	if slices.ContainsFunc(snap.Elements, func(e Element) bool { return e.Name == "Parcel" }) {
		t.Errorf("a header that has slid away is among %q", lines(snap))
	}
}

func TestFrozenColumns(t *testing.T) {
	distinct := func(row, column int) string { return fmt.Sprintf("Sum %c%d", 'a'+column, row) }
	alike := func(row, column int) string {
		if row == 1 {
			return fmt.Sprint("Sum ", column, column)
		}
		return "None"
	}
	for name, c := range map[string]struct {
		scrolled, frozen int
		text             func(row, column int) string
		// shown is where some columns can be clicked, from the start of the table. An empty span is out of view.
		shown map[int][2]int
	}{
		"none":              {200, 0, distinct, map[int][2]int{2: {0, 100}, 3: {100, 200}}},
		"one":               {200, 1, distinct, map[int][2]int{0: {0, 100}, 2: {}, 3: {100, 200}}},
		"two":               {270, 2, distinct, map[int][2]int{0: {0, 100}, 1: {100, 200}, 3: {}, 4: {200, 230}}},
		"two, one in view":  {100, 2, distinct, map[int][2]int{1: {100, 200}, 2: {}}},
		"hardly scrolled":   {20, 1, distinct, map[int][2]int{0: {0, 100}, 1: {100, 180}}},
		"hardly, and none":  {20, 0, distinct, map[int][2]int{0: {0, 80}, 1: {80, 180}}},
		"repeats, and none": {200, 0, alike, map[int][2]int{2: {0, 100}}},
		"repeats, and one":  {200, 1, alike, map[int][2]int{0: {0, 100}, 2: {}}},
	} {
		for _, fromRight := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", from the right: ", fromRight), func(t *testing.T) {
				snap := look(t, scrolledTable(c.scrolled, c.frozen, fromRight, c.text).observer(nil), Normal)
				for column, span := range c.shown {
					e := named(t, snap, c.text(1, column))
					start, end := e.Bounds.Left, e.Bounds.Right
					if fromRight {
						start, end = 500-end, 500-start
					}
					if hidden := span == [2]int{}; e.States.Has(Offscreen) != hidden || !hidden && (start < span[0] || end > span[1]) {
						t.Errorf("column %d is %v at %v, want it within %v", column, e, e.Bounds, span)
					}
				}
			})
		}
	}
}
