package observe

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// A meteredStage notes what an Observer has it do.
type meteredStage struct {
	*stage
	searched image.Rectangle
	dirty    map[string][]Rect
}

func (m *meteredStage) Detect(ctx context.Context, f Frame, area image.Rectangle) ([]Patch, error) {
	m.searched = m.searched.Union(area)
	return m.stage.Detect(ctx, f, area)
}

func (m *meteredStage) Trees(ctx context.Context, requests []TreeRequest) []Tree {
	for _, r := range requests {
		m.dirty[r.Window.Handle] = r.Dirty
	}
	return m.stage.Trees(ctx, requests)
}

func TestAChangeCostsOnlyItsOwnWindowAndSurroundings(t *testing.T) {
	m := &meteredStage{stage: newStage(), dirty: map[string][]Rect{}}
	m.open("Aside", RectAt(400, 0, 240, 480), node(RoleButton, "Far", RectAt(410, 10, 60, 20)))
	m.open("Behind", RectAt(0, 0, 400, 480), node(RoleButton, "Under", RectAt(20, 20, 60, 20)))
	m.open("Front", RectAt(0, 0, 300, 480))
	// Tall shapes in brick bond, so that every edge of an area cuts one.
	for n := range 160 {
		m.draw(RectAt(n%16*40, n/16*44+n%2*22, 30, 40), fmt.Sprint("brick ", n))
	}
	o := NewObserver(Sources{Capture: m, Windows: m, Tree: m, Sight: m})
	asideID := named(t, look(t, o, Normal), "Far").Window
	aside := o.fusion.windows[asideID]

	m.searched = image.Rectangle{}
	changed := RectAt(0, 0, 30, 40)
	m.draw(changed, "another")
	named(t, look(t, o, Normal), "another")
	if !m.searched.In(image.Rect(0, 0, 320, 240)) {
		t.Errorf("%v was searched", m.searched)
	}
	if len(m.dirty["Aside"])+len(m.dirty["Behind"]) > 0 {
		t.Errorf("other windows were told of the change: %v", m.dirty)
	}
	if aside == nil || o.fusion.windows[asideID] != aside {
		t.Error("the window aside was fused again")
	}

	// The stacking turns out otherwise, with no change of pixels.
	m.windows[0], m.windows[1] = m.windows[1], m.windows[0]
	if look(t, o, Normal); !slices.Contains(m.dirty["Behind"], changed) {
		t.Errorf("the window that showed the change was told %v", m.dirty["Behind"])
	}
}

func TestShelvesMissNoBoxThatIsLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	anywhere := func() Rect { return RectAt(0, random.IntN(2000)-1000, 10, 1+random.IntN(1<<random.IntN(11))) }
	var s shelves
	for range 300 {
		s.add(anywhere())
		box := anywhere()
		near := s.near(box)
		for i, other := range s.boxes {
			if other.Overlaps(box) && !slices.Contains(near, i) || !slices.IsSorted(near) {
				t.Fatalf("near %v are %v, and number %d is %v", box, near, i, other)
			}
		}
	}
}
