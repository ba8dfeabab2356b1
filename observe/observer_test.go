package observe

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

var whole = RectAt(0, 0, 640, 480)

func wantLines(t *testing.T, snap *Snapshot, want ...string) {
	t.Helper()
	if got := lines(snap); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestEvidenceAboutOneControlIsOneElement(t *testing.T) {
	s := newStage()
	s.open("Form", whole, node(RoleGeneric, "", whole,
		node(RoleButton, "", RectAt(10, 10, 80, 30), node(RoleText, "Save", RectAt(20, 15, 40, 14))),
		node(RoleText, "Email", RectAt(10, 68, 40, 14)),
		node(RoleTextbox, "", RectAt(70, 60, 200, 30)),
		node(RoleLink, "Help", RectAt(10, 110, 40, 14)),
		node(RoleText, "Help", RectAt(10, 110, 40, 14)),
		node(RoleList, "", RectAt(10, 200, 300, 200)),
	))
	s.draw(RectAt(20, 15, 40, 14), "Save")
	s.draw(RectAt(10, 68, 40, 14), "Email")
	s.draw(RectAt(20, 220, 60, 14), "notes.txt")
	o := s.observer(nil)

	// A container explains nothing, and a leaf's pixels are not read.
	wantLines(t, look(t, o, Normal), `button "Save" [a11y]`, `textbox "Email" [a11y]`, `link "Help" [a11y]`, `text "notes.txt" [ocr]`)
	if s.recognized != 1 {
		t.Errorf("read %d patches, want only the file's name", s.recognized)
	}
	wantLines(t, look(t, o, Full), `button "Save" [a11y ocr]`, `textbox "Email" [a11y ocr]`, `link "Help" [a11y]`, `text "notes.txt" [ocr]`)
}

func TestMovedTextIsNotReadAgainAndKeepsItsID(t *testing.T) {
	s := newStage()
	s.open("List", whole)
	o := s.observer(nil)
	show := func(first int) *Snapshot {
		s.draw(whole, "")
		for row := range 10 {
			s.draw(RectAt(20, 20+30*row, 70, 14), fmt.Sprint("Invoice ", first+row))
		}
		return look(t, o, Normal)
	}
	before, after := show(1), show(3)
	if s.recognized != 12 {
		t.Errorf("read %d crops, want 12", s.recognized)
	}
	diff := Compare(before, after)
	if len(diff.Added) != 2 || len(diff.Removed) != 2 || slices.ContainsFunc(diff.Changed, func(c Change) bool { return !c.OnlyMoved() }) {
		t.Errorf("a scroll by two rows gave %+v", diff)
	}
	if diff := Compare(after, show(50)); len(diff.Changed) > 0 {
		t.Errorf("other invoices took over the ids: %+v", diff.Changed)
	}
}

func TestRecycledRowsGetNewIDs(t *testing.T) {
	s := newStage()
	o := s.observer(nil)
	show := func(status string, rows ...string) *Snapshot {
		nodes := []*Node{node(RoleText, status, RectAt(10, 400, 80, 14)), node(RoleButton, "Refresh", RectAt(100, 395, 60, 24))}
		for i, row := range rows {
			nodes = append(nodes, node(RoleText, row, RectAt(10, 15+40*i, 80, 14)), node(RoleButton, "Delete", RectAt(100, 10+40*i, 60, 24)))
		}
		s.windows = nil
		s.open("Rows", whole, nodes...)
		return look(t, o, Normal)
	}
	before := show("2 rows", "Invoice 41", "Invoice 47")
	after := show("1 row", "Invoice 47")
	for old, now := range map[string]string{"Delete": "Delete", "Invoice 41": "Invoice 47"} {
		if id := named(t, before, old).ID; named(t, after, now).ID == id {
			t.Errorf("%s names another row now", id)
		} else if was, issued := o.Retired(id); !issued || was == "" {
			t.Errorf("nothing is known of %s", id)
		}
	}
	if named(t, before, "Refresh").ID != named(t, after, "Refresh").ID || named(t, before, "2 rows").ID != named(t, after, "1 row").ID {
		t.Errorf("what is in no row lost its id")
	}
}

func TestAnApplicationIsForgottenWithItsLastWindow(t *testing.T) {
	s := newStage()
	o := s.observer(nil)
	open := func(title string, pid, x int) {
		s.open(title, RectAt(x, 0, 200, 200), node(RoleButton, title+" OK", RectAt(x+10, 10, 80, 30)))
		s.windows[0].PID = pid
	}
	open("Editor", 1, 0)
	alone := func() int { look(t, o, Normal); return len(o.ids.tree) }
	records := alone()

	open("Other", 2, 200)
	look(t, o, Normal)
	if s.windows = s.windows[1:]; alone() != records {
		t.Errorf("%d records are kept, want %d", len(o.ids.tree), records)
	}

	open("Find", 1, 400)
	was := named(t, look(t, o, Normal), "Find OK").ID
	s.windows = s.windows[1:]
	look(t, o, Normal)
	open("Find", 1, 400)
	if now := named(t, look(t, o, Normal), "Find OK").ID; now != was {
		t.Errorf("the button of a dialog that came back went from %s to %s", was, now)
	}
}

func TestWindowsInFrontCoverAndCut(t *testing.T) {
	s := newStage()
	s.open("Back", whole, node(RoleButton, "Under", RectAt(20, 20, 60, 30)), node(RoleButton, "Half", RectAt(130, 100, 100, 30)))
	s.open("Front", RectAt(0, 0, 200, 300))
	s.draw(RectAt(203, 200, 30, 14), "Save") // all that shows of "Don't Save"
	snap := look(t, s.observer(nil), Full)

	wantLines(t, snap, `button "Half" [a11y]`)
	if under := named(t, snap, "Under"); !under.States.Has(Covered) || under.CoveredBy != snap.Windows[0].ID {
		t.Errorf("got %+v, want it covered", under)
	}
	if spot := named(t, snap, "Half").Spot; !spot.In(RectAt(200, 100, 30, 30)) {
		t.Errorf("%v is not on the visible part", spot)
	}
}

func TestAMaskedWindowIsNeverRead(t *testing.T) {
	s := newStage()
	s.open("Vault", RectAt(0, 0, 300, 300), node(RoleText, "secret", RectAt(20, 20, 60, 14)))
	s.draw(RectAt(20, 100, 60, 14), "secret")
	o := s.observer(func(w Window, _ []Window) bool { return w.Title == "Vault" })
	if snap := look(t, o, Full); len(snap.Windows)+len(snap.Elements)+len(s.asked)+s.recognized > 0 {
		t.Errorf("got %+v, after asking for the trees of %v", snap, s.asked)
	}
	if shown := Differences(o.Frames()[0].Pixels, NewPixels(640, 480), s.pixels.Bounds()); len(shown) > 0 {
		t.Errorf("its pixels show at %v", shown)
	}
}

func TestAPopupIsFoundByItsLabels(t *testing.T) {
	s := newStage()
	s.open("Editor", whole, node(RoleButton, "Beneath", RectAt(310, 210, 60, 20)))
	tree := s.trees["Editor"]
	tree.Popups = []Popup{{Root: node(RoleMenu, "", RectAt(0, 0, 120, 60),
		node(RoleMenuItem, "Cut", RectAt(0, 0, 120, 30)), node(RoleMenuItem, "Copy", RectAt(0, 30, 120, 30)))}}
	s.trees["Editor"] = tree
	s.draw(RectAt(324, 208, 24, 14), "Cut")
	s.draw(RectAt(324, 238, 34, 14), "Copy")
	o := s.observer(nil)
	snap := look(t, o, Normal)

	if spot := named(t, snap, "Copy").Spot; !spot.In(RectAt(324, 238, 34, 14)) || snap.Windows[0].Kind != KindPopup {
		t.Errorf("Copy is at %v, in %+v", spot, snap.Windows[0])
	}
	if !named(t, snap, "Beneath").States.Has(Covered) {
		t.Errorf("the button under the menu is not covered")
	}

	// It scrolls, and its tree does not say so.
	s.draw(RectAt(324, 208, 24, 14), "Undo")
	s.draw(RectAt(324, 238, 34, 14), "Redo")
	wantLines(t, look(t, o, Normal), `text "Undo" [ocr]`, `text "Redo" [ocr]`)
}

func TestAPopupIsFollowedWhenItMovesUnannounced(t *testing.T) {
	for _, labels := range [][]string{{"Cut"}, {"Cut", "Copy"}, {"Cut", "Copy", "Paste", "Undo"}} {
		s := newStage()
		s.open("Editor", whole, node(RoleButton, "Elsewhere", RectAt(10, 400, 60, 20)))
		menu := node(RoleMenu, "", RectAt(0, 0, 120, 30*len(labels)))
		for i, label := range labels {
			menu.Children = append(menu.Children, node(RoleMenuItem, label, RectAt(0, 30*i, 120, 30)))
		}
		tree := s.trees["Editor"]
		tree.Popups = []Popup{{Root: menu}}
		s.trees["Editor"] = tree
		drawAt := func(top int) {
			s.draw(whole, "")
			for i, label := range labels {
				s.draw(RectAt(324, top+30*i, 34, 14), label)
			}
		}
		o := s.observer(nil)
		for _, top := range []int{308, 108, 138} {
			drawAt(top)
			if cut := named(t, look(t, o, Normal), "Cut"); cut.Role != RoleMenuItem || !cut.Spot.In(RectAt(300, top, 120, 14)) {
				t.Errorf("of %d items drawn from y=%d, the first is %v at %v", len(labels), top, cut, cut.Spot)
			}
		}

		s.draw(whole, "")
		offered := slices.ContainsFunc(look(t, o, Normal).Elements, func(e Element) bool { return e.Role == RoleMenuItem })
		if want := len(labels) == 1; offered != want {
			t.Errorf("with none of %d labels readable, items are offered: %t", len(labels), offered)
		}
	}
}

func TestAnIncrementalLookEqualsAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newStage()
	s.open("Canvas", whole)
	o := s.observer(nil)
	places := func(snap *Snapshot) (list []string) {
		for _, e := range snap.Elements {
			list = append(list, fmt.Sprint(e.Name, e.Bounds))
		}
		return list
	}
	for step := range 60 {
		for range 1 + random.IntN(4) {
			cell := RectAt(80*random.IntN(8), 24*random.IntN(20), 80, 24)
			s.draw(cell, "")
			if random.IntN(4) > 0 {
				s.draw(RectAt(cell.Left+4, cell.Top+4, 20+random.IntN(50), 8+random.IntN(9)), fmt.Sprint("text ", random.IntN(40)))
			}
		}
		if random.IntN(3) == 0 {
			look(t, o, Minimal) // must not use up the news of the change
		}
		if kept, fresh := places(look(t, o, Normal)), places(look(t, s.observer(nil), Normal)); !slices.Equal(kept, fresh) {
			t.Fatalf("step %d:\nkept  %v\nfresh %v", step, kept, fresh)
		}
	}
}

func TestDifferencesHoldEveryChangedPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{1, 5, 1000} {
		a, b := NewPixels(333, 211), NewPixels(333, 211)
		points := make([]image.Point, count)
		for i := range points {
			points[i] = image.Pt(random.IntN(333), random.IntN(211))
			b.Row(points[i].Y, points[i].X, points[i].X+1)[random.IntN(3)] = 1
		}
		regions := Differences(a, b, a.Bounds())
		for _, p := range points {
			if !slices.ContainsFunc(regions, p.In) || count == 1 && regions[0].Size() != image.Pt(1, 1) {
				t.Fatalf("%v is not tightly within %v", p, regions)
			}
		}
	}
}
