package locate

import (
	"testing"

	"saccade/observe"
)

func TestOnlyPlainTextFromPixelsStandsForAnEntry(t *testing.T) {
	for _, tt := range []struct {
		drawn       observe.Role
		asked, name string
		want        bool
	}{
		{observe.RoleText, "listitem", "Delete", true},
		{observe.RoleText, "heading", "Delete", true},
		{observe.RoleButton, "listitem", "Delete", false},
		{observe.RoleButton, "cell", "Delete", false},
		{observe.RoleText, "cell", "B7", false},
	} {
		e := observe.Element{Role: tt.drawn, Name: tt.name, Sources: []observe.Source{observe.SourceOCR}}
		if got, _ := playsRole(&e, &selector{role: tt.asked, name: tt.name}); got != tt.want {
			t.Errorf("%+v: got %t", tt, got)
		}
	}
}
