package sightbench

import (
	"maps"
	"slices"
	"testing"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

var dialogWindow = observe.Window{ID: "w1", Bounds: observe.RectAt(0, 0, 500, 1000)}

// printedDialog returns the widgets of a scene and what a program might print: a row each, with the label to the left.
func printedDialog() (widgets []widget, printed []Fact) {
	widgets = (&dialog{words: &networkWords}).widgets(0)
	for row, w := range widgets {
		printed = append(printed, Fact{
			Role: w.Role, Name: w.Name, States: w.States & observe.Checked,
			Bounds: observe.RectAt(200, 30*row, 200, 20), Label: observe.RectAt(10, 30*row, 100, 20),
		})
	}
	return widgets, printed
}

func TestDialogsAreJudgedByBoxAndState(t *testing.T) {
	widgets, printed := printedDialog()
	truth, err := dialogTruth(widgets, printed, dialogWindow)
	if err != nil {
		t.Fatal(err)
	}
	named := func(name string) Fact {
		return truth[slices.IndexFunc(truth, func(f Fact) bool { return f.Name == name })]
	}
	answers := map[string]struct {
		box    observe.Rect
		states observe.States
	}{
		`field "Retries"`:        {box: named("Retries").Bounds},
		`field "Port"`:           {box: named("Port").Label},
		`field "Greeting"`:       {box: named("Greeting").Label},
		`combobox "Protocol"`:    {box: named("Protocol").Bounds},
		`combobox "Encoding"`:    {box: named("Encoding").Label},
		`checkbox "Keep alive"`:  {named("Keep alive").Bounds, observe.Checked},
		`radio "Active"`:         {named("Active").Bounds, observe.Checked},
		`"Apply"`:                {named("Apply").Bounds, observe.Disabled},
		`"Cancel"`:               {named("Cancel").Bounds, observe.Disabled},
		`field "Proxy"`:          {box: named("Proxy").Bounds},
		`checkbox "Saved sites"`: {box: named("Saved sites").Bounds},
	}
	shot, snapshot := Shot{dialog: true, Truth: truth}, new(observe.Snapshot)
	score, err := shot.score(shot.targets(), snapshot, func(query string) (locate.Match, *observe.Snapshot, error) {
		answer, found := answers[query]
		match := locate.Match{Element: observe.Element{States: answer.states}, Bounds: answer.box, Point: answer.box.Center()}
		_, err := locate.Parse(query)
		switch {
		case err != nil:
		case !found:
			err = fault.New(fault.NotFound, "", "not there")
		case answer.states.Has(observe.Disabled):
			err = fault.New(fault.Disabled, "", "disabled")
		}
		return match, snapshot, err
	})
	want := map[Kind]Tally{
		Text: {Hit: 1, Miss: 15}, Field: {Hit: 1, Miss: 3, Wrong: 1}, TextArea: {Wrong: 1}, DropDown: {Hit: 1, Wrong: 1},
		Toggle: {Hit: 1, Miss: 5}, Decoy: {Hit: 6, Wrong: 1}, BoxDecoy: {Hit: 2, Wrong: 1},
	}
	if err != nil || !maps.Equal(score.Tallies, want) {
		t.Errorf("got %+v, %v; want %+v", score.Tallies, err, want)
	}
}

func TestADialogThatIsNotAsAskedGivesNoTruth(t *testing.T) {
	for name, spoil := range map[string]func(*Fact){
		"another name":   func(f *Fact) { f.Name = "Other" },
		"another state":  func(f *Fact) { f.States = observe.Checked },
		"no box":         func(f *Fact) { f.Bounds = observe.Rect{} },
		"no label":       func(f *Fact) { f.Label = observe.Rect{} },
		"off the window": func(f *Fact) { f.Bounds.Right = dialogWindow.Bounds.Right + 1 },
	} {
		widgets, printed := printedDialog()
		spoil(&printed[slices.IndexFunc(printed, func(f Fact) bool { return f.Role == observe.RoleTextbox })])
		if _, err := dialogTruth(widgets, printed, dialogWindow); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	widgets, printed := printedDialog()
	if _, err := dialogTruth(widgets, printed[1:], dialogWindow); err == nil {
		t.Error("too few: no error")
	}
}

func TestEveryDialogHasDistinctNamesAndOneFocus(t *testing.T) {
	for _, app := range Toolkits {
		for scene := range dialogScenes {
			names, focused := map[string]bool{}, 0
			widgets := app.dialog.widgets(scene)
			for _, w := range widgets {
				if names[w.Name] = true; w.States.Has(observe.Focused) {
					focused++
				}
			}
			if len(names) != len(widgets) || focused != 1 {
				t.Errorf("%s, scene %d: %d names for %d widgets, %d with the focus", app.Name, scene, len(names), len(widgets), focused)
			}
		}
	}
}
