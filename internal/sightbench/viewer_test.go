package sightbench

import (
	"testing"

	"saccade/observe"
)

func TestAViewerMovesTargetsAndKeepsTheirKinds(t *testing.T) {
	whole := observe.RectAt(0, 0, 400, 300)
	shot := &Shot{
		Monitor: observe.Monitor{Bounds: whole, Scale: 2},
		Windows: []observe.Window{{ID: "w1", Bounds: whole}},
		Truth:   []Fact{{Role: observe.RoleButton, Name: "Save", Bounds: observe.RectAt(10, 20, 40, 40), Window: "w1"}},
	}
	shown := shot.Through(Viewer{Zoom: 0.75, Unscaled: true})
	if shown.Monitor.Scale != 1 || shown.Monitor.Bounds != observe.RectAt(0, 0, 600, 450) || shot.Truth[0].Bounds.Left != 10 {
		t.Errorf("shown on %v, and the original has %v", shown.Monitor, shot.Truth)
	}
	// At 60 px, it would no longer count as an icon.
	for _, target := range shown.targets() {
		if target.kind == Icon && target.fact.Bounds == observe.RectAt(15, 30, 60, 60) {
			return
		}
	}
	t.Errorf("no icon among %v", shown.targets())
}
