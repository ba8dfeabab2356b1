package step

import (
	"testing"

	"saccade/observe"
	"saccade/verify"
)

func TestAToggleThatLostItsIdIsKnownByNameAndPlace(t *testing.T) {
	for _, role := range []observe.Role{observe.RoleCheckbox, observe.RoleRadio} {
		toggle := func(id, name string, top int, states observe.States) observe.Element {
			return observe.Element{ID: id, Role: role, Name: name, States: states, Bounds: observe.RectAt(10, top, 16, 16)}
		}
		clicked := toggle("e1", "Proxy", 10, 0)
		for name, tt := range map[string]struct {
			other, after observe.Element
			want         bool
		}{
			"flipped":                 {toggle("e2", "Cache", 40, 0), toggle("e9", "Proxy", 10, observe.Checked), true},
			"not flipped":             {toggle("e2", "Cache", 40, 0), toggle("e9", "Proxy", 10, 0), false},
			"another took its place":  {toggle("e2", "Cache", 40, observe.Checked), toggle("e9", "Cache", 10, observe.Checked), false},
			"a namesake moved there":  {toggle("e2", "Proxy", 40, observe.Checked), toggle("e9", "Proxy", 10, observe.Checked), false},
			"one of its name came up": {toggle("e2", "Cache", 40, 0), toggle("e9", "Proxy", 70, observe.Checked), false},
		} {
			readBack := clickReadBack(&observe.Snapshot{Elements: []observe.Element{clicked, tt.other}}, clicked)
			if got, _ := readBack(t.Context(), &observe.Snapshot{Elements: []observe.Element{tt.after}}); (got == verify.Confirmed) != tt.want {
				t.Errorf("%s, %s: got %q", role, name, got)
			}
		}
	}
}
