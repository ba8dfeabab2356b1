package sightbench

import (
	"maps"
	"slices"
	"testing"

	"saccade/observe"
)

func TestScoreTellsHitsMissesAndWrongAnswers(t *testing.T) {
	screen := observe.RectAt(0, 0, 800, 600)
	row := func(n int) observe.Rect { return observe.RectAt(10, 10+40*n, 120, 30) }
	shot := Shot{Monitor: observe.Monitor{Bounds: screen, Scale: 1}, Windows: []observe.Window{{ID: "w1", Bounds: screen, Focused: true}}}
	for n, name := range []string{"Approve", "Reject", "Postpone", "Don't Publish", "Twin", "Twin"} {
		shot.Truth = append(shot.Truth, Fact{Role: observe.RoleButton, Name: name, Bounds: row(n), Window: "w1"})
	}
	snapshot := &observe.Snapshot{Screen: observe.Screen{Monitors: []observe.Monitor{shot.Monitor}}, Windows: shot.Windows}
	for name, box := range map[string]observe.Rect{"Approve": row(0), "Reject": row(9), "Publish": row(3)} {
		snapshot.Elements = append(snapshot.Elements, observe.Element{
			ID: name, Role: observe.RoleText, Name: name, Bounds: box, Spot: box.Center(), Window: "w1",
			Sources: []observe.Source{observe.SourceOCR}, Confidence: 1,
		})
	}

	score, err := shot.Score(t.Context(), snapshot)
	if err != nil {
		t.Fatal(err)
	}
	if got := score.Tallies[Text]; got != (Tally{Hit: 1, Miss: 2, Listed: 1, Wrong: 1}) {
		t.Errorf("text: %+v", got)
	}
	if score.Tallies[NearMiss].Wrong != 1 || score.Tallies[Absent].Wrong != 0 || score.Junk != 1 || score.Elements != 3 {
		t.Errorf("score: %+v", score)
	}
	var sum Score
	sum.Add(score)
	if !maps.Equal(sum.Tallies, score.Tallies) {
		t.Errorf("sum: %+v", sum)
	}
}

func TestNearMisses(t *testing.T) {
	want := []string{"Don't Invoice 41", "Invoice", "Invoice 47", "Invoico 41"}
	if got := nearMisses("Invoice 41"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatIsNotDrawnIsNoTarget(t *testing.T) {
	monitor := observe.Monitor{Bounds: observe.RectAt(0, 0, 400, 300), Scale: 2}
	shot := Shot{Monitor: monitor, Windows: []observe.Window{{ID: "w1", Bounds: monitor.Bounds}}, Truth: []Fact{
		{Role: observe.RoleButton, Name: "Faint", Bounds: observe.RectAt(10, 10, 120, 30), Window: "w1"},
		{Role: observe.RoleButton, Name: "Hidden", Bounds: observe.RectAt(10, 50, 120, 30), Window: "w1"},
		{Role: observe.RoleTextbox, Name: "Bare", Bounds: observe.RectAt(150, 10, 120, 30), Label: observe.RectAt(10, 10, 120, 30), Window: "w1"},
	}}
	px := observe.NewPixels(800, 600)
	px.Row(50, 200, 201)[0]++
	shot.markUndrawn(observe.Frame{Monitor: monitor, Pixels: px})
	var got []string
	for _, target := range shot.targets() {
		if target.fact != nil {
			got = append(got, target.query)
		}
	}
	if want := []string{`"Faint"`, `field "Bare"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
