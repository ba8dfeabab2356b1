package observe

import (
	"image"
	"slices"
	"strings"
	"testing"
)

// buttons draws a row of icons. Each is its names joined by slashes, those that it only resembles after a tilde.
func buttons(x, y int, icons ...string) (seen []Sighting) {
	for i, icon := range icons {
		names, resembles, _ := strings.Cut(icon, "~")
		all := strings.Split(names, "/")
		seen = append(seen, Sighting{
			Role: RoleIcon, Text: all[0], Aliases: all[1:], Resembles: strings.Fields(resembles),
			Box: image.Rect(x+36*i, y, x+36*i+17, y+20), Confidence: 0.9,
		})
	}
	return seen
}

func wantComposed(t *testing.T, seen []Sighting, want string) {
	t.Helper()
	var got []string
	for _, e := range compose(Frame{Monitor: Monitor{Scale: 1}}, seen, nil) {
		got = append(got, strings.Join(append([]string{e.Name}, e.Aliases...), "/"))
	}
	if strings.Join(got, ",") != want {
		t.Errorf("got %q, want %q", strings.Join(got, ","), want)
	}
}

func TestIconsAreNamedByTheUsualOrderOfAToolbar(t *testing.T) {
	logo := buttons(0, 0, "", "Open", "Save")
	logo[0].Box.Max.X += 3
	for name, test := range map[string]struct {
		seen []Sighting
		want string
	}{
		"its place alone is not enough": {buttons(0, 0, "Cut", "", "Paste"), "Cut,,Paste"},
		"the drawing must agree":        {buttons(0, 0, "Undo", "~Redo"), "Undo,Redo"},
		"two doubtful ones":             {buttons(0, 0, "~Undo", "~Redo"), "Undo,Redo"},
		"in the wrong order":            {buttons(0, 0, "~Redo", "Undo"), ",Undo"},
		"too far apart":                 {slices.Concat(buttons(0, 0, "Undo"), buttons(90, 0, "~Redo")), "Undo,"},
		"a named icon keeps its name":   {buttons(0, 0, "Cut", "Delete", "Paste"), "Cut,Delete,Paste"},
		"a name that is taken":          {slices.Concat(buttons(0, 0, "Cut", "~Copy"), buttons(0, 50, "Clone/Copy")), "Cut,/Copy,Clone/Copy"},
		"the first page":                {buttons(0, 0, "Document", "Open", "Save"), "New document/New/Document,Open,Save"},
		"a square logo is no page":      {logo, ",Open,Save"},
		"in place, it is not contested": {slices.Concat(buttons(0, 0, "Open", "Save"), buttons(0, 50, "~Save")), "Open,Save,"},
		"a look-alike on the same bar":  {buttons(0, 0, "Open", "Save", "Save/Save as"), "Open,Save,Save as"},
		"one on another bar is a rival": {slices.Concat(buttons(0, 0, "Open", "Save"), buttons(300, 0, "Save")), "Open,Save,Save"},
		"the look-alike comes first":    {buttons(0, 0, "Open", "Save/Save as", "Save"), "Open,Save/Save as,Save"},
		"both in place":                 {buttons(0, 0, "Open", "Save", "Open", "Save"), "Open,Save,Open,Save"},
	} {
		t.Run(name, func(t *testing.T) { wantComposed(t, test.seen, test.want) })
	}
}

func TestASmallFrameIsAButtonOrPartOfAnIcon(t *testing.T) {
	frame := Sighting{Role: RoleButton, Box: image.Rect(1, 1, 29, 29), Confidence: 0.9}
	whole := Sighting{Role: RoleIcon, Text: "Open", Box: image.Rect(0, 0, 30, 30)}
	wantComposed(t, []Sighting{frame, whole}, "Open")
	wantComposed(t, []Sighting{frame, whole, whole}, "Open")
	wantComposed(t, []Sighting{frame, whole, {Role: RoleIcon, Text: "Add", Box: image.Rect(8, 8, 22, 22)}}, "Add")
	label := Sighting{Role: RoleText, Text: "Age:", Box: image.Rect(-40, 9, -6, 21)}
	field := Sighting{Role: RoleTextbox, Box: image.Rect(0, 2, 30, 28), Confidence: 0.9}
	wantComposed(t, []Sighting{label, field, whole}, "Age")
}

func TestThinIconsInOnePlaceEndARowOfButtons(t *testing.T) {
	thin := Sighting{Role: RoleIcon, Box: image.Rect(70, 0, 72, 20)}
	wantComposed(t, slices.Concat(buttons(0, 0, "Open", "Save"), []Sighting{thin, thin}, buttons(300, 0, "Save")), "Open,Save,,,Save")
}
