package step

import (
	"testing"

	"saccade/internal/toolbar"
	"saccade/locate"
	"saccade/observe"
)

func TestAPictureFailsIfAnotherIconsTooltipFitsBetter(t *testing.T) {
	target, err := locate.Parse(`icon "Remove"`)
	if err != nil {
		t.Fatal(err)
	}
	survey, err := toolbar.Take(t.Context(), nil, &observe.Snapshot{}, nil, "Remove")
	if err != nil {
		t.Fatal(err)
	}
	minus := toolbar.Icon{Pictured: true, Odds: 1, Match: locate.Match{Element: observe.Element{Name: "Minus"}, Bounds: observe.RectAt(0, 0, 16, 16)}}
	other := toolbar.Icon{Odds: 1, Match: locate.Match{Bounds: observe.RectAt(30, 0, 16, 16)}}
	for text, want := range map[string]bool{"Remove the selected track": true, "Play": false} {
		stage := &Stage{Runner: &Runner{}, Step: Step{Target: target}, Match: minus.Match}
		s := &tooltipSearch{pursuit: &pursuit{Stage: stage, tooltipMiss: &tooltipMiss{hovered: 2}}, survey: survey, icons: []toolbar.Icon{minus, other}}
		s.tooltips.keep(minus.Match, tooltip{line: "Shrink", text: "Shrink"})
		s.tooltips.keep(other.Match, tooltip{line: text, text: text})
		if got := s.pictureFails(); got != want {
			t.Errorf("beside %q, the minus that says Shrink fails: %v, want %v", text, got, want)
		}
	}
}

func TestWhenALikeIconLeavesADoubt(t *testing.T) {
	for _, c := range []struct {
		name, tooltip, otherPicture, otherTooltip string
		stands                                    bool
	}{
		{"Back", "Go back", "Back", "", true},
		{"Close", "Close the current file", "Close", "", false},
		{"Add", "Add a personal event", "Add", "Use several surnames", false},
		{"Duplicate", "Duplicate the selected objects", "Copy", "Edit pages", true},
		{"Duplicate", "Duplicate the selected objects", "Copy", "", false},
	} {
		survey, err := toolbar.Take(t.Context(), nil, &observe.Snapshot{}, nil, c.name)
		if err != nil {
			t.Fatal(err)
		}
		best := toolbar.Icon{Pictured: true, Odds: 1, Match: locate.Match{Element: observe.Element{Name: c.name}, Bounds: observe.RectAt(0, 0, 16, 16)}}
		other := toolbar.Icon{Pictured: true, Odds: 1, Match: locate.Match{Element: observe.Element{Name: c.otherPicture}, Bounds: observe.RectAt(30, 0, 16, 16)}}
		s := &tooltipSearch{pursuit: &pursuit{Stage: &Stage{Runner: &Runner{}}}, survey: survey, icons: []toolbar.Icon{best, other}}
		s.tooltips.keep(best.Match, tooltip{line: c.tooltip, text: c.tooltip})
		s.tooltips.keep(other.Match, tooltip{line: c.otherTooltip, text: c.otherTooltip})
		if got := s.stands(best); got != c.stands {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheNeighbourOfALikeTooltipGoesNext(t *testing.T) {
	survey, err := toolbar.Take(t.Context(), nil, &observe.Snapshot{}, nil, "Rotate left")
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, y int, odds float64) toolbar.Icon {
		return toolbar.Icon{Odds: odds, Match: locate.Match{Bounds: observe.RectAt(x, y, 16, 16)}}
	}
	read, far, near, skimmed := at(0, 0, 3), at(500, 300, 2), at(30, 0, 1), at(60, 0, 9)
	s := &tooltipSearch{pursuit: &pursuit{Stage: &Stage{Runner: &Runner{}}}, survey: survey, icons: []toolbar.Icon{read, far, near, skimmed}}
	s.tooltips.keep(read.Match, tooltip{line: "Rotate right", text: "Rotate right"})
	s.tooltips.pass(skimmed.Match)
	queue := []toolbar.Icon{far, near, skimmed}
	if s.followLeads(queue); queue[0].Bounds != near.Bounds || queue[2].Bounds != skimmed.Bounds {
		t.Errorf("the queue is %v, %v, %v", queue[0].Bounds, queue[1].Bounds, queue[2].Bounds)
	}
}
