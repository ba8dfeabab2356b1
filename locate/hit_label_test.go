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

func TestABareNameClicksTheTextAfterACheckBoxAndARoleTheBox(t *testing.T) {
	d := newDesk()
	box := d.read("Cantarell", 40, 10)
	box.Role, box.Label, box.Bounds, box.Words = observe.RoleCheckbox, box.Bounds, observe.RectAt(10, 10, 16, 16), nil
	for target, want := range map[string]observe.Rect{`"Cantarell"`: box.Label, `text "Cantarell"`: box.Label, `"Canta*"`: box.Label, `checkbox "Cantarell"`: box.Bounds, "e1": box.Bounds} {
		for _, text := range []string{target, meaningOf(t, d, target)} { // as given, and as a macro stores it
			found, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, text)})
			if err != nil || !found.Matches[0].Point.In(want) {
				t.Errorf("%s as %s: got %v, %v, want a point in %v", target, text, found.Matches, err, want)
			}
		}
	}
}

func TestSignsThatAreTypedOtherwise(t *testing.T) {
	d := newDesk()
	d.read("400 x 300", 10, 10)
	d.tree(observe.RoleButton, "09∶00", 10, 40)
	d.tree(observe.RoleText, "\uf0e0 Inbox", 10, 70)
	d.expect(t, cases{`"400 × 300"`: "e1", `"09:00"`: "e2", `"Inbox"`: "e3"})
}

func TestAStarForARequiredFieldIsForgiven(t *testing.T) {
	d := newDesk()
	for i, name := range []string{"Email *", "* Phone:", "Rate*2"} {
		d.tree(observe.RoleTextbox, name, 10, 10+30*i)
	}
	d.tree(observe.RoleButton, "Sum*", 10, 100)
	d.expect(t, cases{`field "Email"`: "e1", `"Phone"`: "e2", `"Email *"`: "e1", `"Rate"`: "not_found", `"Sum"`: "not_found"})
}

func TestAnArrowThatAdornsALabelIsForgiven(t *testing.T) {
	d := newDesk()
	for i, label := range []string{"Run history →", "← Overview", "Next →", "Next", "Oslo → Bergen", "Install >", "- Theme", "< 5 MB", "- 3", "Back", "Add"} {
		d.read(label, 10, 10+60*i)
	}
	d.expect(t, cases{`"Run history"`: "e1", `"Overview"`: "e2", `"Next →"`: "e3", `"Next"`: "e4", `"Oslo"`: "not_found"})
	d.expect(t, cases{`"Install"`: "e6", `"Theme"`: "e7", `"5 MB"`: "not_found", `"3"`: "not_found", `"< Back"`: "e10", `"- Add"`: "not_found"})
}

func TestWordsInACheckBoxsLabelDoNotTickIt(t *testing.T) {
	d := newDesk()
	box := d.read("I accept the terms", 40, 10)
	box.Role, box.Label, box.Bounds, box.Words = observe.RoleCheckbox, box.Bounds, observe.RectAt(10, 10, 16, 16), nil
	d.expect(t, cases{`text "terms"`: "not_found", `text "I accept the terms"`: "e1@50,20"})
	if _, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, `text "terms"`), Loose: true}); err != nil {
		t.Errorf("a search that does not act: %v", err)
	}
}

func TestABareTickIsNoOKButton(t *testing.T) {
	d := newDesk()
	tick := d.tree(observe.RoleIcon, "Check", 0, 90)
	tick.Aliases, tick.Sources = []string{"OK"}, []observe.Source{observe.SourceIcon}
	d.expect(t, cases{`"OK"`: "not_found", `icon "OK"`: "e1", `"Check"`: "e1"})
}

func TestAnArrowThatGivesTheDirectionIsNotForgiven(t *testing.T) {
	d := newDesk()
	for i, label := range []string{"Move", "Month", "Next step"} {
		d.read(label, 10, 10+60*i)
	}
	d.expect(t, cases{`"Move >"`: "not_found", `"‹ Month"`: "not_found", `"Next step >"`: "e3"})
}

func TestTheMinusOfAButtonIsNoBullet(t *testing.T) {
	d := newDesk()
	d.tree(observe.RoleButton, "+ Zoom", 10, 10)
	d.tree(observe.RoleButton, "- Zoom", 10, 70)
	d.read("- Row", 10, 130).Role = observe.RoleButton
	d.expect(t, cases{`"Zoom"`: "not_found", `"- Zoom"`: "e2", `"Row"`: "not_found"})
}
