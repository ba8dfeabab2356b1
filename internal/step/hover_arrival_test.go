package step

import (
	"slices"
	"testing"

	"saccade/locate"
	"saccade/observe"
)

func TestAnArrivalTellsAChangeFromAPointerThatIsDrawn(t *testing.T) {
	text := func(name string, top int) observe.Element {
		box := observe.RectAt(40, top, 28, 10)
		return observe.Element{Role: observe.RoleText, Name: name, Bounds: box, Words: []observe.Word{{Text: name, Bounds: box}}}
	}
	icon := func(name string, top int) observe.Element {
		return observe.Element{Role: observe.RoleIcon, Name: name, Bounds: observe.RectAt(46, top-3, 16, 16)}
	}
	box := func(name string, top int) observe.Element {
		return observe.Element{Role: observe.RoleCheckbox, Name: name, Bounds: observe.RectAt(47, top-2, 14, 14), Label: observe.RectAt(66, top, 70, 10)}
	}
	type elements = []observe.Element
	type areas = []observe.Rect
	pointer, word, list := observe.RectAt(54, 105, 12, 19), observe.RectAt(46, 100, 22, 10), observe.RectAt(46, 0, 22, 200)
	for name, tt := range map[string]struct {
		before, after elements
		redrawn       areas
		want          bool
	}{
		"a word in bold":            {elements{text("Edit", 100)}, elements{text("Edit", 100)}, areas{word}, true},
		"a word that is now unread": {elements{text("Go", 100)}, nil, areas{word}, true},
		"a word under the pointer":  {elements{text("Edit", 100), text("Cut", 116)}, elements{text("Ec", 100), text("Cl", 116)}, areas{pointer}, true},
		"a word with its tooltip":   {elements{text("Edit", 100)}, elements{text("Edit", 170)}, areas{pointer}, true},
		"a box under the pointer":   {elements{box("Wrap", 100)}, nil, areas{pointer}, true},
		"an icon under the pointer": {elements{icon("Add", 100), icon("Add", 140)}, elements{icon("Cursor", 100), icon("Add", 140)}, areas{pointer}, true},
		"another word":              {elements{text("Edit", 100)}, elements{text("Drop", 100)}, areas{word}, false},
		"a list that has scrolled":  {elements{text("10", 100), text("8", 70)}, elements{text("30", 100), text("28", 70)}, areas{list}, false},
		"a box with another label":  {elements{box("Wrap", 100)}, elements{box("Hide", 100)}, areas{observe.RectAt(66, 100, 70, 10)}, false},
		"an icon that has moved":    {elements{icon("Add", 100)}, elements{icon("Add", 140)}, areas{list}, false},
		"a neighbour in its place":  {elements{icon("Add", 100), icon("Delete", 140)}, elements{icon("Delete", 100)}, areas{list}, false},
	} {
		target := tt.before[0]
		got := arrival{
			Match:  locate.Match{Element: target, Bounds: target.Bounds, Point: target.Bounds.Center()},
			before: &observe.Snapshot{Elements: tt.before}, after: &observe.Snapshot{Elements: tt.after},
			reshaped: func(box observe.Rect) bool { return !box.Empty() && slices.ContainsFunc(tt.redrawn, box.Overlaps) },
		}.foundTarget()
		if got != tt.want {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}
