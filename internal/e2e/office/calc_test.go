//go:build linux && slow

package office

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func cellsOf(r agent.Reply) (names []string) {
	for _, e := range r.Elements {
		if e.Role == observe.RoleCell {
			names = append(names, e.Name)
		}
	}
	return names
}

func TestCalc(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		command, err := desktest.OfficeCommand(t.TempDir(), "--calc")
		if err != nil {
			t.Fatal(err)
		}
		d.Run(t, command...)
		awaitStart(a, `appears cell "A1"`)
		enter := func(a *agent.Agent, cell, text, verdict string) agent.Reply {
			return a.Want("type", args{"target": `cell "` + cell + `"`, "text": text, "submit": true}, verdict)
		}

		t.Run("lying geometry", func(t *testing.T) {
			a := a.With(t)
			a.Want("click", args{"target": `cell "A3"`}, "confirmed")
			a.Want("type", args{"text": "here", "submit": true}, "confirmed") // the file shows where
		})
		t.Run("text that arrives changed", func(t *testing.T) {
			a := a.With(t)
			enter(a, "B1", "Apple", "confirmed")
			for _, c := range []struct{ cell, typed, real string }{{"C1", "007", `"7"`}, {"B2", "App", `"Apple"`}} {
				if note := enter(a, c.cell, c.typed, "mismatch").Note; !strings.Contains(note, c.real) {
					t.Errorf("the note %q lacks %s", note, c.real)
				}
			}
			if note := a.Want("type", args{"target": `cell "B3"`, "text": "Ap"}, "mismatch").Note; !strings.Contains(note, `"Apple"`) {
				t.Errorf("the note %q lacks the completed word", note)
			}
			a.Do("press", args{"keys": "Escape"})
			a.Want("type", args{"target": `cell "C2"`, "text": "=SUM(C1:C1)*6", "submit": true}, "changed", "confirmed")
		})
		t.Run("huge tree", func(t *testing.T) {
			a := a.With(t)
			seen := a.Do("observe", args{})
			if got, want := cellsOf(seen), []string{"B1", "C1", "B2", "C2", "A3", "C3"}; !slices.Equal(got, want) || seen.Truncated || len(seen.Degraded) > 0 {
				t.Errorf("cells %v, truncated %t, degraded %v; want just %v", got, seen.Truncated, seen.Degraded, want)
			}
			if loose := seen.Named("D"); len(loose) > 0 {
				t.Errorf("a column's letter is listed as %v", loose)
			}
			a.Want("click", args{"target": `cell "B90"`}, "confirmed")
			if got := cellsOf(a.Do("observe", args{})); !slices.Equal(got, []string{"B90"}) {
				t.Errorf("far down, the cells are %v", got)
			}
		})
		t.Run("slow dialog", func(t *testing.T) {
			a := a.With(t)
			a.Want("click", args{"target": `menuitem "Format"`}, "changed")
			opened := a.Want("click", args{"target": `menuitem "Cells"`}, "changed")
			if !slices.ContainsFunc(opened.Diff.Added, func(e observe.Element) bool { return e.Role == observe.RoleDialog && e.Name == "Format Cells" }) {
				t.Errorf("the diff lacks the dialog: %v", opened.Diff.Added)
			}
			a.Want("click", args{"target": `button "Cancel"`, "expect": `gone dialog "Format Cells"`}, "confirmed")
		})
		t.Run("a blank cell gets the focus back", func(t *testing.T) {
			a := a.With(t)
			desktest.Eventually(t, "B90 to be listed", func() bool { return slices.Equal(cellsOf(a.Do("observe", args{})), []string{"B90"}) })
			a.Want("type", args{"text": "back", "replace": true, "submit": true}, "confirmed")
			a.Want("press", args{"keys": "ctrl+z", "expect": `value cell "B90" = ""`}, "confirmed")
		})
		t.Run("what the file holds", func(t *testing.T) {
			a, file := a.With(t), filepath.Join(d.Home(), "sheet.csv")
			a.Want("press", args{"keys": "ctrl+s", "expect": `appears dialog "Save"`}, "confirmed")
			a.Want("type", args{"target": `textbox "Name"`, "text": file, "replace": true, "submit": true}, "confirmed")
			a.Want("click", args{"target": `"Use Text CSV Format*"`, "expect": `appears button "OK"`}, "confirmed")
			a.Want("click", args{"target": `button "OK"`, "expect": `appears window "sheet.csv"`}, "confirmed")
			if got, err := os.ReadFile(file); string(got) != ",Apple,7\n,Apple,42\nhere,,\n" {
				t.Errorf("the file holds %q, %v", got, err)
			}
		})
		noScreenReader(t, d)
	})
}

func TestHugeList(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, logged := agent.On(t, d), scene(t, d, "rows")
		awaitStart(a, `appears cell "Row 1"`)
		inView := func(one string) {
			t.Helper()
			seen := a.Do("observe", args{})
			if cells := cellsOf(seen); len(cells) > 25 || !slices.Contains(cells, one) || seen.Truncated || len(seen.Degraded) > 0 {
				t.Errorf("want one screenful with %s; got %v, truncated %t, degraded %v", one, cells, seen.Truncated, seen.Degraded)
			}
		}
		inView("Row 10")
		a.Want("click", args{"target": "Row 60"}, "confirmed")
		logged("Row 60")
		a.Want("press", args{"keys": "End", "expect": `appears "Row 100000"`}, "confirmed")
		inView("Row 99995")
		a.Want("click", args{"target": "Row 99995"}, "confirmed")
		logged("Row 99995")
	})
}
