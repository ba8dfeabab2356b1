package step

import (
	"testing"

	"saccade/observe"
)

func TestAFaceThatHasComeApartFromItsArrowStillDropsDown(t *testing.T) {
	for name, tt := range map[string]struct {
		value, sign string
		gap         int
		want        bool
	}{
		"words and an arrow":     {"Send a card", "Down", 0, true},
		"a number that it steps": {"12 cm", "Down", 0, false},
		"another button":         {"Send a card", "Search", 0, false},
		"an arrow further on":    {"Send a card", "Down", 8, false},
	} {
		field := observe.Element{Role: observe.RoleTextbox, Value: tt.value, Bounds: observe.Rect{Right: 200, Bottom: 26}}
		button := observe.Element{Role: observe.RoleButton, Name: tt.sign, Bounds: observe.Rect{Left: 200 + tt.gap, Right: 222 + tt.gap, Bottom: 26}}
		if got := dropsDown(&observe.Snapshot{Elements: []observe.Element{field, button}}, field); got != tt.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
