package locate

import (
	"testing"

	"saccade/observe"
)

func TestALabelBesideADoubtfulTextAreaKeepsItsName(t *testing.T) {
	d := newDesk()
	label := d.read("Log", 10, 10)
	area := d.read("Log", 10, 40)
	area.Role, area.States, area.Label, area.Words = observe.RoleTextbox, observe.Multiline, label.Bounds, nil
	d.expect(t, cases{`"Log"`: "e1", `field "Log"`: "e2", `text "Log"`: "e1"})
}

func TestALabelWithAColonIsNoIcon(t *testing.T) {
	d := newDesk()
	icon := d.tree(observe.RoleIcon, "Close", 0, 90)
	icon.Aliases, icon.Sources = []string{"X"}, []observe.Source{observe.SourceIcon}
	d.expect(t, cases{`"X"`: "e1", `"X:"`: "not_found"})
}
