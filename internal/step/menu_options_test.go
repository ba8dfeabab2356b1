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
		if got := holdsAmongOthers(tt.value, tt.name, entries); got != tt.want {
			t.Errorf("%+v: got %t", tt, got)
		}
	}
}
