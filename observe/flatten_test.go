package observe

import (
	"fmt"
	"slices"
	"testing"
)

func TestFlattenListsEachThingOnce(t *testing.T) {
	keys := 0
	at := func(role Role, name string, x, y, width, height int, children ...*Node) *Node {
		keys++
		return &Node{Key: fmt.Sprint(keys), Role: role, Name: name, Bounds: RectAt(x, y, width, height), Children: children}
	}
	with := func(n *Node, change func(*Node)) *Node { change(n); return n }
	labelAll := func(n *Node) {
		for _, child := range n.Children {
			child.LabelledBy = n.Key
		}
	}
	for name, c := range map[string]struct {
		tree *Node
		want []string
	}{
		"widgets added backwards": {
			at(RoleGeneric, "", 0, 0, 200, 60, at(RoleButton, "3", 0, 30, 200, 30), at(RoleButton, "2", 100, 0, 100, 30), at(RoleButton, "1", 0, 0, 100, 30)),
			[]string{`button "1"`, `button "2"`, `button "3"`},
		},
		"glyphs of an icon font": {
			at(RoleGeneric, "", 0, 0, 200, 60, at(RoleButton, "\uf33e Mark all read", 0, 0, 99, 30), at(RoleButton, "\uf3e2", 0, 30, 30, 30)),
			[]string{`button "Mark all read"`, "button"},
		},
		"an overlay stays on top": {
			at(RoleGeneric, "", 0, 0, 200, 60, at(RoleButton, "Under", 20, 20, 99, 30), at(RoleButton, "Over", 0, 0, 200, 60)),
			[]string{`button "Under"`, `button "Over"`},
		},
		"a colon is no label": {
			at(RoleDocument, "", 0, 0, 300, 60, at(RoleText, "Seat", 0, 8, 30, 16), at(RoleText, ":", 32, 8, 4, 16), at(RoleCombobox, "", 50, 0, 200, 32)),
			[]string{"document", `text ":"`, `combobox "Seat"`},
		},
		"a label that floats in its field": {
			at(RoleDocument, "", 0, 0, 300, 60, at(RoleCombobox, "", 0, 0, 200, 56), at(RoleText, "Seat", 16, 8, 30, 14)),
			[]string{"document", `combobox "Seat"`},
		},
		"a button named for its label and its choice": {
			at(RoleDocument, "", 0, 0, 300, 99, at(RoleText, "Seat", 0, 0, 30, 14),
				with(at(RoleButton, "Aisle Seat", 0, 20, 200, 32), func(n *Node) { n.States, n.Editing = Collapsed, EditsNothing }),
				with(at(RoleButton, "Seat map", 0, 60, 200, 32), func(n *Node) { n.States = Collapsed })),
			[]string{"document", `combobox "Seat"`, `button "Seat map"`},
		},
		"labels before switches in a row": {
			at(RoleDocument, "", 0, 0, 400, 30, at(RoleText, "Backup", 0, 4, 50, 16), at(RoleSwitch, "", 70, 0, 40, 24), at(RoleText, "Sharing", 120, 4, 50, 16), at(RoleSwitch, "", 190, 0, 40, 24)),
			[]string{"document", `switch "Backup"`, `switch "Sharing"`},
		},
		"labels after switches in a row": {
			at(RoleDocument, "", 0, 0, 400, 30, at(RoleSwitch, "", 0, 0, 40, 24), at(RoleText, "Backup", 60, 4, 50, 16), at(RoleSwitch, "", 120, 0, 40, 24), at(RoleText, "Sharing", 180, 4, 50, 16)),
			[]string{"document", `switch "Backup"`, `switch "Sharing"`},
		},
		"a menu button under a word of its name": {
			at(RoleDocument, "", 0, 0, 300, 99, at(RoleText, "Account", 0, 0, 60, 14), with(at(RoleButton, "Manage Account", 0, 20, 200, 32), func(n *Node) { n.States = Collapsed })),
			[]string{"document", `text "Account"`, `button "Manage Account"`},
		},
		"an entry of a list over a field": {
			at(RoleDocument, "", 0, 0, 300, 60,
				at(RoleGeneric, "", 0, 0, 260, 56, at(RoleText, "Seat", 0, 18, 30, 20), at(RoleCombobox, "", 50, 0, 200, 56)),
				at(RoleGeneric, "", 50, 0, 200, 60, at(RoleText, "Aisle", 60, 8, 30, 14), at(RoleText, "Row", 32, 18, 16, 20))),
			[]string{"document", `combobox "Seat"`, `text "Aisle"`, `text "Row"`},
		},
		"a caption": {
			at(RoleGroup, "Font", 0, 0, 200, 60, at(RoleCheckbox, "Bold", 0, 30, 99, 20), at(RoleText, "Font", 0, 0, 40, 20)),
			[]string{`group "Font"`, `checkbox "Bold"`},
		},
		"a frame around one field": {
			at(RoleGroup, "Scheme", 0, 0, 200, 99, at(RoleCombobox, "", 60, 60, 99, 20), at(RoleText, "Scheme", 0, 0, 40, 20)),
			[]string{`combobox "Scheme"`},
		},
		"a field named after its group box": {
			with(at(RoleGroup, "Window", 0, 0, 200, 60, at(RoleText, "Width", 0, 30, 40, 20), at(RoleSpinButton, "Window", 50, 30, 60, 20)), labelAll),
			[]string{`group "Window"`, `spinbutton "Width"`},
		},
		"a tooltip on a wrapper": {
			with(at(RoleGeneric, "", 0, 0, 32, 32, at(RoleButton, "", 0, 0, 30, 30)), func(n *Node) { n.Description = "Styles (Ctrl+2)" }),
			[]string{`button "Styles"`},
		},
		"a cell of buttons": {
			at(RoleCell, "Pay Delete", 0, 0, 200, 30, at(RoleButton, "Pay", 0, 0, 99, 30), at(RoleButton, "Delete", 100, 0, 99, 30)),
			[]string{`button "Pay"`, `button "Delete"`},
		},
	} {
		parts := flatten(at(RoleWindow, "Title", 0, 0, 500, 500, c.tree), RectAt(0, 0, 500, 500), Point{})
		nameTheRest(parts)
		var got []string
		for _, p := range parts {
			if !p.folded && !p.mute {
				got = append(got, p.String())
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARowOfControlsIsNoModalDialog(t *testing.T) {
	for height, want := range map[int]bool{28: false, 120: true} {
		dialog := &Node{Role: RoleDialog, Name: "Colour", States: Modal, Bounds: RectAt(0, 0, 200, height)}
		if got := newPart(dialog, everywhere, Rect{}).States.Has(Modal); got != want {
			t.Errorf("%d px tall: modal is %v", height, got)
		}
	}
}
