package observe

import (
	"context"
	"fmt"
	"image"
	"slices"
	"testing"
)

// A keenStage has a Spotter, which finds a label at each pixel that has green in it. Its Detect is blind to those.
type keenStage struct {
	*stage
	areas []image.Rectangle
}

func (k *keenStage) hide(x, y int, number byte) { k.pixels.Row(y, x, x+1)[1] = number }

func (k *keenStage) Spot(_ context.Context, f Frame, area image.Rectangle, seen []Sighting, wanted func(Patch) bool) ([]Sighting, error) {
	k.areas = append(k.areas, area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if green, box := f.Pixels.Row(y, x, x+1)[1], image.Rect(x, y, x+50, y+14); green != 0 && wanted(Patch{Box: box, Role: RoleText}) {
				seen = append(seen, Sighting{Box: box, Role: RoleText, Text: fmt.Sprint("hidden ", green), Confidence: 0.9})
			}
		}
	}
	return seen, nil
}

func (k *keenStage) observer() *Observer {
	return NewObserver(Sources{Capture: k, Windows: k, Tree: k, Sight: k})
}

func lists(snap *Snapshot, name string) bool {
	return slices.ContainsFunc(snap.Elements, func(e Element) bool { return e.Name == name })
}

func TestASecondLookIsTakenAgainOnlyIfItsAreaChanged(t *testing.T) {
	k := &keenStage{stage: newStage()}
	k.open("Game", RectAt(0, 0, 400, 300))
	k.draw(RectAt(20, 20, 60, 14), "Options")
	k.hide(300, 250, 1)
	o := k.observer()
	named(t, look(t, o, Normal), "hidden 1")
	k.hide(500, 400, 3)
	if look(t, o, Normal); len(k.areas) != 1 {
		t.Errorf("looked at %v", k.areas)
	}
	k.hide(300, 250, 2)
	if snap := look(t, o, Normal); !lists(snap, "hidden 2") || lists(snap, "hidden 1") {
		t.Errorf("saw %q", lines(snap))
	}
}

func TestATreeSparesTheSecondLookUnlessItLeavesMuchOut(t *testing.T) {
	for _, unexplained := range []int{fewestUnexplained - 1, fewestUnexplained} {
		k := &keenStage{stage: newStage()}
		button := RectAt(20, 20, 120, 24)
		k.open("Viewer", RectAt(0, 0, 400, 400), node(RoleButton, "Disconnect", button))
		for i := range unexplained {
			k.draw(RectAt(20, 60+30*i, 60, 14), fmt.Sprint("row ", i))
		}
		k.hide(30, 25, 1)
		k.hide(120, 90, 2)
		snap := look(t, k.observer(), Normal)
		if lists(snap, "hidden 1") || lists(snap, "hidden 2") != (unexplained == fewestUnexplained) {
			t.Errorf("with %d lines left out, saw %q", unexplained, lines(snap))
		}
	}
}

func TestASecondLookFindsNothingInAMaskedWindowInFront(t *testing.T) {
	k := &keenStage{stage: newStage()}
	k.open("Game", RectAt(0, 0, 600, 400))
	k.open("Vault", RectAt(200, 100, 200, 200))
	k.draw(RectAt(20, 20, 60, 14), "Options")
	k.hide(250, 150, 1)
	k.draw(RectAt(500, 350, 60, 14), "Back")
	k.hide(20, 350, 2)
	mask := func(w Window, _ []Window) bool { return w.Title == "Vault" }
	snap := look(t, NewObserver(Sources{Capture: k, Windows: k, Tree: k, Sight: k, Mask: mask}), Normal)
	if lists(snap, "hidden 1") || !lists(snap, "hidden 2") {
		t.Errorf("saw %q", lines(snap))
	}
}
