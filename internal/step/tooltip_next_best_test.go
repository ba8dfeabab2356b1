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
