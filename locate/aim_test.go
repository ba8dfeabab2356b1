package locate

import (
	"fmt"
	"testing"

	"saccade/observe"
)

// meaningOf returns the lasting form of a target, or "" if it has none.
func meaningOf(t *testing.T, d *desk, text string) string {
	t.Helper()
	target := mustParse(t, text)
	found, err := new(Ladder).One(t.Context(), d, Query{Target: target})
	if err != nil {
		t.Fatal(err)
	}
	meaning, ok := Aim{Target: target, Match: found.Matches[0], Snapshot: found.Snapshot}.Meaning(t.Context(), nil, "")
	if !ok {
		return ""
	}
	return meaning.Target.String()
}

func TestMeanings(t *testing.T) {
	const in = ` in window "notes.txt - Editor"`
	centred := func(d *desk, text string, x, y int) { d.read(text, x-4*len(text), y) }
	for name, tt := range map[string]struct {
		lay          func(*desk)
		target, want string
	}{
		"the only button keeps its row": {func(d *desk) {
			d.tree(observe.RoleText, "Invoice 7", 0, 0)
			d.tree(observe.RoleButton, "Delete", 100, 0)
		}, "Delete", `button "Delete" right_of "Invoice 7"` + in},
		"twins have none": {func(d *desk) {
			d.tree(observe.RoleButton, "Delete", 0, 0)
			d.tree(observe.RoleButton, "Delete", 0, 100)
		}, "e2", ""},
		"a time is no part of a row": {func(d *desk) {
			d.tree(observe.RoleText, "9:41", 0, 0)
			d.tree(observe.RoleText, "Backup", 100, 0)
			d.tree(observe.RoleButton, "Open", 200, 0)
		}, "@210,5", `button "Open" right_of "Backup"` + in},
		"a caption among icons stands alone": {func(d *desk) {
			centred(d, "Archive", 60, 100)
			centred(d, "a.txt", 180, 100)
			centred(d, "report.txt", 300, 100)
		}, "e3", `"report.txt"` + in},
		"even columns under a header are a row": {func(d *desk) {
			centred(d, "Name", 60, 70)
			centred(d, "Ann", 60, 100)
			centred(d, "Paid", 180, 100)
			centred(d, "Delete", 300, 100)
		}, "Delete", `"Delete" right_of "Ann" right_of ("Paid" right_of "Ann")` + in},
		"a wildcard stays": {func(d *desk) { d.tree(observe.RoleLink, "Inbox (3)", 0, 0) }, `link "Inbox*"`, `link "Inbox*"` + in},
		"a cell that was named by its content": {func(d *desk) {
			cell := d.tree(observe.RoleCell, "A1", 0, 0)
			cell.Cell, cell.Value = "A1", "Pears"
		}, `cell "Pears"`, `cell "Pears"` + in},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk()
			tt.lay(d)
			if got := meaningOf(t, d, tt.target); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func BenchmarkMeaning(b *testing.B) {
	d := newDesk()
	for row := range 250 {
		for column, text := range []string{fmt.Sprint("Invoice ", row), "Paid", "871.00"} {
			d.tree(observe.RoleText, text, 100*column, 22*row)
		}
		d.tree(observe.RoleButton, "Delete", 300, 22*row)
	}
	found, err := new(Ladder).One(b.Context(), d, Query{Target: mustParse(b, "e40")})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, ok := (Aim{Match: found.Matches[0], Snapshot: found.Snapshot}).Meaning(b.Context(), nil, ""); !ok {
			b.Fatal("the button has no description")
		}
	}
}
