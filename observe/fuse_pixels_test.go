package observe

import (
	"fmt"
	"image"
	"slices"
	"testing"
)

func TestAFieldKnownFromPixelsUnderALeafOfTheTree(t *testing.T) {
	label, text, middle := RectAt(10, 109, 42, 12), RectAt(68, 109, 28, 12), RectAt(150, 103, 20, 24)
	for name, test := range map[string]struct {
		tree    []*Node
		content States
		want    []string
	}{
		"a picture":          {[]*Node{node(RoleImage, "Cursor", middle)}, 0, []string{"img Cursor=", "textbox Email=ada"}},
		"a control":          {[]*Node{node(RoleButton, "Chat", middle)}, 0, []string{"button Chat=", "text Email:=", "text ada="}},
		"a password":         {[]*Node{node(RoleButton, "Chat", middle)}, Protected, []string{"button Chat=", "text Email:="}},
		"the tree's caption": {[]*Node{node(RoleText, "Email:", label), node(RoleImage, "Logo", middle)}, 0, []string{"text Email:=", "img Logo=", "text ada="}},
	} {
		sighting := func(role Role, text string, box Rect, states States) Sighting {
			return Sighting{Role: role, Text: text, Box: image.Rect(box.Left, box.Top, box.Right, box.Bottom), States: states, Confidence: 0.9}
		}
		l := &layer{parts: flatten(node(RoleWindow, "", whole, test.tree...), whole, Point{})}
		l.merge(compose(Frame{Monitor: Monitor{Scale: 1}}, []Sighting{
			sighting(RoleText, "Email:", label, 0), sighting(RoleTextbox, "", RectAt(60, 100, 200, 30), 0), sighting(RoleText, "ada", text, test.content),
		}, nil))
		l.placeParts(nil)
		var got []string
		for _, p := range l.parts {
			got = append(got, fmt.Sprintf("%s %s=%s", p.Role, p.Name, p.Value))
			if p.Role == RoleTextbox && (p.Spot.In(middle) || !p.Spot.In(p.Bounds)) {
				t.Errorf("%s: the field would be clicked at %v", name, p.Spot)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAnEmptyPaneBesideATreeIsNoTextArea(t *testing.T) {
	label := RectAt(10, 10, 50, 12)
	l := &layer{parts: flatten(node(RoleWindow, "", whole, node(RoleText, "Preview", label)), whole, Point{})}
	seen := compose(Frame{Monitor: Monitor{Scale: 1}}, []Sighting{
		{Role: RoleText, Text: "Preview", Box: image.Rect(label.Left, label.Top, label.Right, label.Bottom), Confidence: 0.9},
		{Role: RoleTextbox, Box: image.Rect(10, 30, 210, 130), States: Multiline, Confidence: 0.9},
	}, nil)
	if len(seen) != 1 || seen[0].Role != RoleTextbox {
		t.Fatalf("from pixels alone it should pass for one: %+v", seen)
	}
	if l.merge(seen); len(l.parts) != 1 || l.parts[0].Role != RoleText {
		t.Errorf("got %d parts, want only the label", len(l.parts))
	}
}
