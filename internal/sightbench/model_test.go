package sightbench

import (
	"image"
	"image/draw"
	"path/filepath"
	"testing"

	"saccade/observe"
)

func TestAskScoresAnswersBeforeAndAfterTheChecks(t *testing.T) {
	screen, read, unread := observe.RectAt(0, 0, 400, 300), observe.RectAt(10, 10, 120, 30), observe.RectAt(10, 100, 120, 30)
	shot := Shot{
		Monitor: observe.Monitor{Bounds: screen, Scale: 1}, Windows: []observe.Window{{ID: "w1", Bounds: screen, Focused: true}},
		Truth: []Fact{
			{Role: observe.RoleButton, Name: "Approve", Bounds: read, Window: "w1"},
			{Role: observe.RoleButton, Name: "Postpone", Bounds: unread, Window: "w1"},
		},
		path: filepath.Join(t.TempDir(), "shot"),
	}
	picture := image.NewGray(image.Rect(0, 0, 400, 300))
	draw.Draw(picture, image.Rect(60, 110, 80, 120), image.White, image.Point{}, draw.Src)
	if err := writePNG(shot.path+".png", picture); err != nil {
		t.Fatal(err)
	}
	snapshot := &observe.Snapshot{
		Screen: observe.Screen{Monitors: []observe.Monitor{shot.Monitor}}, Windows: shot.Windows,
		Elements: []observe.Element{{
			ID: "e1", Role: observe.RoleText, Name: "Approve", Bounds: read, Spot: read.Center(), Window: "w1",
			Sources: []observe.Source{observe.SourceOCR}, Confidence: 1,
		}},
	}

	for name, c := range map[string]struct {
		respondent   Respondent
		raw, checked Tally
	}{
		"perfect":  {Perfect, Tally{Hit: 1}, Tally{Hit: 1}},
		"careless": {Careless, Tally{Wrong: 1}, Tally{Miss: 1}},
	} {
		raw, checked, err := shot.Ask(t.Context(), snapshot, c.respondent)
		if err != nil || raw.Tallies[Text] != c.raw || checked.Tallies[Text] != c.checked {
			t.Errorf("%s: text is %+v, then %+v (%v)", name, raw.Tallies[Text], checked.Tallies[Text], err)
		}
	}
}
