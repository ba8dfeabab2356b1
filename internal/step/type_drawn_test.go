package step

import (
	"testing"

	"saccade/observe"
)

func TestAFieldThatIsRedrawnForEditingHasNotLeft(t *testing.T) {
	text := func(name string, x, y int) observe.Element {
		return observe.Element{ID: name, Role: observe.RoleText, Name: name, Window: "w1", Bounds: observe.RectAt(x, y, 40, 12)}
	}
	label := text("Scale", 600, 104)
	field := observe.Element{ID: "e1", Role: observe.RoleTextbox, Name: "Scale", Window: "w1", Label: label.Bounds, Bounds: observe.RectAt(650, 100, 60, 20)}
	before := &observe.Snapshot{Elements: []observe.Element{label, field, text("Select", 0, 700), text("Rotate", 100, 700), text("Menu", 200, 700)}}

	if leftForAnotherScene(field, field.Bounds.Center(), before, &observe.Snapshot{Elements: []observe.Element{label}}) {
		t.Error("new hints in a status bar passed for another scene")
	}
	if !leftForAnotherScene(field, field.Bounds.Center(), before, &observe.Snapshot{}) {
		t.Error("the label went too, and that passed for the same scene")
	}
}
