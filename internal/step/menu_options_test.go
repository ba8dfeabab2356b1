package step

import (
	"testing"

	"saccade/observe"
)

func TestAnOptionOfSeveralWordsIsNotSeveralOptions(t *testing.T) {
	for _, tt := range []struct {
		value, name string
		ticked      observe.States
		want        bool
	}{
		{"Bold, Italic", "Bold", 0, true},
		{"Bold, Italic", "Regular", 0, false},
		{"Bold, Condensed", "Bold", 0, false},
		{"Bold Italic", "Bold", 0, false},
		{"Bold Italic", "Bold", observe.Selected, true},
		{"Bold", "Bold", observe.Selected, false},
	} {
		entries := map[string]observe.Element{"e1": {Name: "Regular"}, "e2": {Name: "Bold", Key: "k", States: tt.ticked}, "e3": {Name: "Italic"}}
		if got := holdsAmongOthers(tt.value, tt.name, entries, true); got != tt.want {
			t.Errorf("%+v: got %t", tt, got)
		}
	}
}

func TestChipsOverAListAreSeveralOptions(t *testing.T) {
	entries := map[string]observe.Element{
		"e1": {Name: "Ribbon", Bounds: observe.RectAt(8, 40, 50, 12)}, "e2": {Name: "Card", Bounds: observe.RectAt(8, 70, 40, 12)},
	}
	if !holdsAmongOthers("Ribbon Card", "Card", entries, false) {
		t.Error("a click on Card would take it out")
	}
	entries["e3"] = observe.Element{Name: "Ribbon Card", Bounds: observe.RectAt(8, 100, 90, 12)}
	if holdsAmongOthers("Ribbon Card", "Card", entries, false) {
		t.Error("an option of two words is taken for two")
	}
}
