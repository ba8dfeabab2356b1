package observe

import (
	"context"
	"slices"
	"testing"
)

// A homeless stage has windows without bounds, whose trees lie wherever they are asked to.
type homeless struct{ *stage }

var homelessLabels = map[string]Rect{"Open": RectAt(10, 10, 60, 30), "Save": RectAt(80, 10, 60, 30), "Quit": RectAt(10, 100, 60, 30)}

func (homeless) Trees(_ context.Context, requests []TreeRequest) (trees []Tree) {
	for _, r := range requests {
		corner := r.Window.Bounds.Origin()
		root := &Node{Key: r.Window.Handle, Role: RoleWindow, Bounds: RectAt(0, 0, 200, 140).Add(corner)}
		root.Children = []*Node{{Key: root.Key + "field", Role: RoleTextbox, Name: "Field", Bounds: RectAt(10, 50, 180, 30).Add(corner)}}
		for name, box := range homelessLabels {
			root.Children = append(root.Children, &Node{Key: root.Key + name, Role: RoleButton, Name: name, Bounds: box.Add(corner)})
		}
		trees = append(trees, Tree{Root: root})
	}
	return trees
}

func (h homeless) show(corners ...Point) {
	h.draw(whole, "")
	for _, corner := range corners {
		for name, box := range homelessLabels {
			h.draw(box.Grow(-8).Add(corner), name)
		}
	}
}

func newHomeless(titles ...string) (homeless, *Observer) {
	h := homeless{newStage()}
	for _, title := range titles {
		h.open(title, Rect{})
	}
	return h, NewObserver(Sources{Capture: h, Windows: h, Tree: h, Sight: h})
}

func TestAWindowWithoutBoundsIsFoundByItsLabels(t *testing.T) {
	h, o := newHomeless("Form")
	id := ""
	for _, corner := range []Point{{300, 200}, {40, 310}, {0, 0}} {
		h.show(corner)
		field := named(t, look(t, o, Normal), "Field")
		if want := RectAt(10, 50, 180, 30).Add(corner); field.Bounds != want || id != "" && field.ID != id {
			t.Errorf("the field, once %s, is %s at %v, want %v", id, field.ID, field.Bounds, want)
		}
		id = field.ID
	}
}

func TestATreeWithNoSurePlaceIsNotUsed(t *testing.T) {
	for name, corners := range map[string][]Point{"off screen": nil, "twins": {{20, 20}, {300, 200}}} {
		h, o := newHomeless("Form")
		h.show(Point{20, 20})
		look(t, o, Normal)
		h.show(corners...)
		snap := look(t, o, Normal)
		if slices.ContainsFunc(append(snap.Elements, snap.Unseen...), func(e Element) bool { return e.From(SourceA11y) }) || len(snap.Degraded) != 1 {
			t.Errorf("%s: got %q, degraded %v", name, lines(snap), snap.Degraded)
		}
	}
}

func TestAWindowIsNotPlacedOnTheOneInFront(t *testing.T) {
	h, o := newHomeless("Back", "Front")
	h.show(Point{300, 200})
	if snap := look(t, o, Normal); snap.Windows[0].Bounds.Empty() || !snap.Windows[1].Bounds.Empty() {
		t.Errorf("the windows are %v", snap.Windows)
	}
}
