package sightbench

import (
	"os"
	"slices"
	"strings"
	"testing"

	"saccade/observe"
)

func TestWebAppsAreDealtInTurn(t *testing.T) {
	if !slices.IsSortedFunc(WebApps, func(a, b App) int { return strings.Compare(a.Name, b.Name) }) {
		t.Error("they are not sorted by name")
	}
	// The restorer is trained on what this file names.
	trained, err := os.ReadFile("apps.go")
	if err != nil {
		t.Fatal(err)
	}
	for i, app := range WebApps {
		if want := []string{"web-tuning", "web-held-out"}[i%2]; app.Part() != want {
			t.Errorf("%s is in %s, want %s", app.Name, app.Part(), want)
		}
		if strings.Contains(string(trained), `"`+app.Name+`"`) {
			t.Errorf("apps.go names %s", app.Name)
		}
	}
}

func TestWhatIsBehindASheetIsUndrawn(t *testing.T) {
	for _, c := range []struct {
		sheet sheet
		scene int
		want  string
	}{
		{sheet{}, 1, "Inbox Settings Save Help"},
		{sheet{"Settings", "Help"}, 0, "Inbox Settings Save Help"},
		{sheet{"Settings", "Help"}, 1, "Settings Save"},
		{sheet{from: "Settings"}, 1, "Settings Save Help"},
		{sheet{from: "Options"}, 1, "an error"},
		{sheet{"Settings", "Inbox"}, 1, "an error"},
	} {
		shot := Shot{Scene: c.scene, Truth: []Fact{
			{Name: "Inbox"}, {Name: "\uf013 Settings"}, {Name: "Blank", Undrawn: true}, {Name: "Save"}, {Name: "Help"},
		}}
		err := (&server{sheet: c.sheet}).amend(&shot)
		var drawn []string
		for _, fact := range shot.Truth {
			if !fact.Undrawn {
				drawn = append(drawn, fact.Name)
			}
		}
		got := strings.Join(drawn, " ")
		if err != nil {
			got = "an error"
		}
		if got != c.want {
			t.Errorf("%+v in scene %d gives %s, want %s", c.sheet, c.scene, got, c.want)
		}
	}
}

func TestAPagesTargetsAreWhatItDraws(t *testing.T) {
	fact := func(role observe.Role, name string, x, y, width int) Fact {
		return Fact{Role: role, Name: name, Bounds: observe.RectAt(x, y, width, 20)}
	}
	all := observe.RectAt(0, 0, 800, 600)
	shot := Shot{web: true, Monitor: observe.Monitor{Bounds: all}, Windows: []observe.Window{{Bounds: all}}, Truth: []Fact{
		fact(observe.RoleText, "See", 10, 10, 35), fact(observe.RoleLink, "the calendar", 45, 10, 90),
		fact(observe.RoleTreeItem, "Chat, group", 10, 50, 200), fact(observe.RoleText, "Chat", 30, 50, 40),
	}}
	var got []string
	for _, target := range shot.targets() {
		if target.kind == Text {
			got = append(got, target.query)
		}
	}
	if want := `"Chat" link "the calendar" text "See"`; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
