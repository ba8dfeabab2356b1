package observe

import (
	"slices"
	"testing"
)

var paneBox = Rect{0, 40, 400, 300}

// innerWindow returns one with a row for each text, from the given row down.
func innerWindow(title string, row int, texts ...string) *Node {
	n := &Node{Key: title, Role: RoleGeneric, Name: title, Bounds: paneBox}
	for i, text := range texts {
		n.Children = append(n.Children, &Node{Key: title + text, Role: RoleButton, Name: text, Bounds: RectAt(10, 50+40*(row+i), 200, 30)})
	}
	return n
}

func (s *stage) drawPane(n *Node) {
	for _, child := range n.Children {
		s.draw(child.Bounds.Grow(-8), child.Name)
	}
}

func coveredKeys(snap *Snapshot) (keys []string) {
	for _, e := range snap.Unseen {
		if e.Role == RoleButton && e.States&(Covered|Offscreen) == Covered {
			keys = append(keys, e.Key)
		}
	}
	return keys
}

func TestOverlappingPanes(t *testing.T) {
	focused := func(n *Node) *Node { n.States |= Focused; return n }
	inFront := func(n *Node) *Node { n.InFront = true; return n }
	for name, c := range map[string]struct {
		a, b    *Node
		stacks  bool
		drawn   string
		covered []string
	}{
		"the earlier one is drawn":            {innerWindow("a", 0, "Save"), innerWindow("b", 0, "Erase"), false, "a", []string{"bErase"}},
		"the later one is drawn":              {innerWindow("a", 0, "Save"), innerWindow("b", 0, "Erase"), false, "b", []string{"aSave"}},
		"one shows through the other":         {innerWindow("a", 0, "Save"), innerWindow("b", 1, "Erase"), false, "ab", nil},
		"one unread text is no proof":         {innerWindow("a", 0, "Save"), innerWindow("b", 0), false, "", nil},
		"a sheet without words":               {innerWindow("a", 0, "Save", "Erase"), innerWindow("b", 0), false, "", []string{"aSave", "aErase"}},
		"pixels outweigh the focus":           {focused(innerWindow("a", 0, "Save")), innerWindow("b", 0, "Erase"), true, "b", []string{"aSave"}},
		"twins are told by the focus":         {innerWindow("a", 0, "Save"), focused(innerWindow("b", 0, "Save")), true, "b", []string{"aSave"}},
		"a known order outweighs the focus":   {inFront(innerWindow("a", 0, "Save")), focused(innerWindow("b", 0, "Save")), true, "a", []string{"bSave"}},
		"twins are told by what differs":      {innerWindow("a", 0, "Save", "Erase"), innerWindow("b", 0, "Save", "Print"), true, "a", []string{"bSave", "bPrint"}},
		"twins that nothing tells are pixels": {innerWindow("a", 0, "Save"), innerWindow("b", 0, "Save"), true, "a", []string{"aSave", "bSave"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage()
			s.open("App", Rect{0, 0, 640, 480}, &Node{Key: "area", Role: RoleGeneric, Bounds: paneBox, Stacks: c.stacks, Children: []*Node{c.a, c.b}})
			for _, title := range c.drawn {
				s.drawPane(map[rune]*Node{'a': c.a, 'b': c.b}[title])
			}
			snap := look(t, s.observer(nil), Normal)
			if got := coveredKeys(snap); !slices.Equal(got, c.covered) {
				t.Errorf("covered are %q, want %q", got, c.covered)
			}
			for _, n := range []*Node{c.a, c.b} {
				for _, child := range n.Children {
					listed := slices.ContainsFunc(snap.Elements, func(e Element) bool { return e.Name == child.Name })
					if n.Name == c.drawn && !listed {
						t.Errorf("%q is drawn, but not among %q", child.Name, lines(snap))
					}
				}
			}
		})
	}
}

func TestAWindowInFrontIsNoEvidenceAboutPanes(t *testing.T) {
	s := newStage()
	page, tools := innerWindow("a", 0, "Save", "Erase"), innerWindow("b", 4, "Compose")
	s.open("App", Rect{0, 0, 640, 480}, page, tools)
	s.drawPane(tools)
	s.open("Dialog", Rect{0, 40, 150, 130})
	if got := coveredKeys(look(t, s.observer(nil), Normal)); got != nil {
		t.Errorf("%q show beside the dialog", got)
	}
}

func TestCellsUnderTheHeadersAreOutOfView(t *testing.T) {
	s := newStage()
	table := node(RoleTable, "", Rect{0, 0, 300, 200},
		node(RoleColumnHeader, "Name", Rect{40, 1, 300, 25}), node(RoleRowHeader, "2", Rect{1, 15, 40, 45}),
		node(RoleCell, "above", Rect{40, -5, 300, 25}), node(RoleCell, "left", Rect{-60, 45, 40, 75}), node(RoleCell, "half", Rect{0, 5, 70, 35}))
	table.Scrolls = true
	s.open("App", Rect{0, 0, 640, 480}, table)
	snap := look(t, s.observer(nil), Normal)
	for _, name := range []string{"above", "left"} {
		if e := named(t, snap, name); !e.States.Has(Offscreen) {
			t.Errorf("%v is in view", e)
		}
	}
	if e := named(t, snap, "half"); !e.Spot.In(Rect{40, 25, 70, 35}) {
		t.Errorf("%v is clicked at %v", e, e.Spot)
	}
}

func TestWhatIsDrawnOtherwiseThanNamedIsNotCovered(t *testing.T) {
	face := Rect{18, 58, 202, 72}
	for name, draw := range map[string]func(*stage, *Node){
		"other words": func(s *stage, _ *Node) { s.draw(face, "OK") },
		"misread":     func(s *stage, _ *Node) { s.draw(face, "Dlsrn1ss") },
		"faint":       func(_ *stage, button *Node) { button.States |= Disabled },
		"under a pane of its own": func(s *stage, button *Node) {
			*button = *node(RoleGeneric, "", paneBox, innerWindow("c", 0, "One", "Two", "Three", "Four", "Five", "Six"), innerWindow("d", 0, "Dismiss"))
			s.draw(face, "Dismiss")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage()
			page, overlay := innerWindow("a", 0, "Dismiss"), innerWindow("b", 0)
			overlay.Children = []*Node{node(RoleText, "Draft", Rect{300, 50, 390, 80})}
			s.open("App", Rect{0, 0, 640, 480}, page, overlay)
			s.drawPane(overlay)
			draw(s, page.Children[0])
			if e := named(t, look(t, s.observer(nil), Normal), "Dismiss"); e.States.Has(Covered) || e.Key == "" {
				t.Errorf("%v is covered", e)
			}
		})
	}
}

func TestWhatSticksOutOfItsHolder(t *testing.T) {
	for drawn, covered := range map[string][]string{"Erase": nil, "Export": {"aErase"}} {
		s := newStage()
		carousel, outside := innerWindow("a", 0, "Save", "Erase"), innerWindow("b", 1, "Export").Children[0]
		carousel.Bounds.Bottom = 85
		if s.open("App", Rect{0, 0, 640, 480}, carousel); drawn == outside.Name {
			s.trees["App"].Root.Children = []*Node{carousel, outside}
		}
		s.draw(outside.Bounds.Grow(-8), drawn)
		if got := coveredKeys(look(t, s.observer(nil), Normal)); !slices.Equal(got, covered) {
			t.Errorf("with %q drawn, covered are %q, want %q", drawn, got, covered)
		}
	}
}

func TestTabsUnderTheArrowsOfTheirBar(t *testing.T) {
	for left, shows := range map[int]bool{240: true, 266: false, 290: false, 320: false} {
		s := newStage()
		s.open("App", Rect{0, 0, 640, 480}, node(RoleTabList, "", Rect{0, 0, 300, 26}, node(RoleTab, "Last", RectAt(left, 0, 80, 26)),
			node(RoleButton, "Left", Rect{269, 0, 285, 26}), node(RoleButton, "Right", Rect{284, 0, 300, 26})))
		if e := named(t, look(t, s.observer(nil), Normal), "Last"); e.States.Has(Covered) == shows || shows && e.Spot.X >= 269 {
			t.Errorf("%v is clicked at %v", e, e.Spot)
		}
	}
}

func TestAnIconButtonUnderASheet(t *testing.T) {
	box := Rect{90, 50, 120, 80}
	for name, c := range map[string]struct {
		ink     Rect
		row     int
		covered bool
	}{
		"nothing is in its place":     {Rect{}, 1, true},
		"the sheet's words cross it":  {Rect{}, 0, true},
		"it shows through the sheet":  {box.Grow(-9), 1, false},
		"it is a swatch of one color": {box, 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage()
			page, sheet := node(RoleGeneric, "", paneBox, node(RoleButton, "Trash", box)), innerWindow("b", c.row, "Remind me later")
			s.open("App", Rect{0, 0, 640, 480}, page, sheet)
			s.drawPane(sheet)
			s.texts = append(s.texts, make([]string, 100)...) // for a strong ink
			s.draw(c.ink, "#")
			if e := named(t, look(t, s.observer(nil), Normal), "Trash"); e.States.Has(Covered) != c.covered {
				t.Errorf("got %v, want covered=%v", e, c.covered)
			}
		})
	}
}
