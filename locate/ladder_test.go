package locate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

type adder = func(observe.Role, string, int, int) *observe.Element

const (
	button  = observe.RoleButton
	text    = observe.RoleText
	textbox = observe.RoleTextbox
)

func TestSimilarNames(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, d *desk, add adder) {
		add(button, "Remove everything", 0, 0)
		add(button, "Remove", 200, 0)
		add(button, "Remove", 400, 0).States = observe.Covered
		add(button, "Apply", 0, 50)
		add(button, "Apply", 200, 50)
		add(button, "Don't Save", 0, 100)
		add(button, "Invoice 47", 0, 150)
		add(button, "OK", 0, 200)
		add(button, "Ok", 200, 200)
		add(button, "Sign in or register", 0, 250)
		d.expect(t, cases{
			"Remove": "e2", `button "remove"`: "e2", "Apply": "ambiguous e4 e5", `"Apply"[2]`: "e5", `"Apply"[3]`: "not_found e4 e5",
			"Save": "not_found e6", "Invoice 41": "not_found e7", "Invoice 4": "not_found e7", "Remov": "not_found",
			"OK": "e8", "Ok": "e9", "ok": "ambiguous e8 e9", "Sign in or register": "e10", "Don’t save": "e6",
			`textbox "Remove"`: "not_found", `"Remove e*"`: "e1", `"Rem*"`: "ambiguous e1 e2", `"*"`: "not_found",
			`"Save" or "Remove"`: "e2", `"Apply" or "Remove"`: "ambiguous", `"Save" or @812,530`: "@812,530",
		})
		d.expectWith(t, &Ladder{}, Query{Loose: true}, cases{"Apply": "e4 e5", "Sav": "not_found", "Don": "not_found", "4": "not_found"})
	})
}

func TestARowNeverBorrowsItsNeighboursButton(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, d *desk, add adder) {
		add(text, "Invoice 6", 0, 0)
		add(button, "Delete", 100, 0)
		add(text, "Invoice 7", 0, 22)
		add(text, "Invoice 8", 300, 22) // a second column
		add(button, "Delete", 400, 22)
		add(text, "Card 1", 0, 300)
		add(text, "Card 2", 0, 350)
		add(button, "Open", 0, 375)
		d.expect(t, cases{
			`button "Delete" right_of "Invoice 6"`: "e2", `button "Delete" right_of "Invoice 8"`: "e5",
			`button "Delete" right_of "Invoice 7"`: "not_found", `button "Delete" near "Invoice 7"`: "not_found",
			`button "Delete" near "Invoice 6"`: "e2", `"Delete" left_of "Invoice 6"`: "not_found",
			`"Open" below "Card 1"`: "not_found", `"Open" below "Card 2"`: "e8", `"Card 2" above "Open"`: "e7",
			`"Open" near "Card 1"`: "not_found", `"Open" near "Card 2"`: "e8", `"Card 2" below "Card 1"`: "e7",
			`"Invoice 6" left_of "Delete"`: "ambiguous e2 e5", `"Delete" right_of "Invoice 9"`: "not_found",
		})
		_, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, "Delete")})
		if c := fault.From(err).Candidates; len(c) != 2 || c[0].Where != `right_of "Invoice 6"` || c[1].Where != `right_of "Invoice 8"` {
			t.Errorf("candidates %+v", c)
		}
	})
}

func TestRowsOfATree(t *testing.T) {
	d := newDesk()
	for i, name := range []string{"Alice", "Bob"} {
		row := d.tree(observe.RoleListItem, name, 0, 30*i)
		row.Bounds.Right = 500
		if name == "Alice" {
			d.tree(button, "Delete", 400, 0).Parent = row.ID
		}
	}
	row := d.tree(observe.RoleRow, "", 0, 100)
	row.Bounds.Right = 500
	d.tree(observe.RoleCell, "Carol", 0, 100).Parent = row.ID
	d.tree(button, "Delete", 400, 100).Parent = row.ID
	d.expect(t, cases{
		`"Delete" right_of "Alice"`: "e2", `"Delete" in "Alice"`: "e2", `"Delete" in row "Carol"`: "e6", `"Delete" near "Carol"`: "e6",
		`"Delete" right_of "Bob"`: "not_found", `"Delete" near "Bob"`: "not_found", `"Delete" in "Bob"`: "not_found",
		`"Delete" below "Bob"`: "not_found", `listitem below "Alice"`: "e3",
	})
}

func TestFieldsAndTheirLabels(t *testing.T) {
	d := newDesk()
	d.tree(textbox, "Email", 0, 30).Label = observe.RectAt(0, 5, 40, 20)
	password := d.tree(textbox, "Password:", 0, 90)
	password.Label, password.Aliases = observe.RectAt(0, 65, 60, 20), []string{"at least 8 letters"}
	d.tree(textbox, "", 200, 28).Value = "Save"
	d.tree(observe.RoleCombobox, "Language", 200, 90).Value = "English"
	d.read("Both", 60, 200).Bounds.Right = 220
	d.tree(textbox, "", 40, 230)
	d.tree(textbox, "", 150, 232)
	d.expect(t, cases{
		`textbox "Email"`: "e1", `entry below "Email"`: "e1", `textfield below e1`: "e2", `textbox right_of textbox "Email"`: "e3",
		"password": "e2", "At least 8 letters": "e2", "textbox[2]": "e3", "textbox[3]": "e2", `textbox[2] below "Email"`: "e2",
		"English": "e4", "Save": "not_found e3", `textbox below "Both"`: "ambiguous e6 e7", `textbox "Both"`: "not_found e5",
		`field right_of (textbox below e1)`: "e4",
	})
	// A popup over a field must not shift the target to the next one.
	d.elements[0].States = observe.Covered
	d.expect(t, cases{"textbox[1]": "covered", "textbox[2]": "e3"})
}

func TestControlsAgainstTheirNamesakes(t *testing.T) {
	d := newDesk()
	d.tree(observe.RoleHeading, "Sign in", 0, 0)
	d.tree(button, "Sign in", 0, 30)
	item := d.tree(observe.RoleListItem, "Home", 0, 60)
	d.tree(observe.RoleLink, "Home", 0, 60).Parent = item.ID
	d.read("Play", 0, 90)
	d.read("Play", 200, 90).Role = button
	d.tree(textbox, "Search", 0, 120)
	d.tree(button, "Search", 200, 120)
	folder := d.tree(observe.RoleTreeItem, "src", 0, 150)
	folder.Bounds.Bottom = 220
	d.tree(observe.RoleTreeItem, "src", 0, 175).Parent = folder.ID
	d.tree(observe.RoleMenuItem, "File", 0, 250)
	d.tree(button, "Off", 0, 280).States = observe.Disabled
	d.tree(text, "Off", 200, 280)
	d.tree(observe.RoleListItem, "Myfile", 0, 310)
	d.expect(t, cases{
		"Sign in": "e2", `text "Sign in"`: "e1", `label "Sign in"`: "e1", "Home": "e4", "Play": "ambiguous e5 e6", `button "Play"`: "e6",
		"Search": "ambiguous e7 e8", "src": "ambiguous e9 e10", `menu "_File"`: "e11", "Off": "disabled", "My_file": "not_found",
	})
}

func TestWindowPriorityComesBeforeRungs(t *testing.T) {
	d := newDesk()
	d.tree(button, "Save", 0, 0)
	d.tree(button, "Print", 100, 0)
	d.open(observe.Window{Title: "Paint", Kind: observe.KindWindow, PID: 2, Focused: true, Bounds: observe.RectAt(600, 0, 400, 600)})
	d.read("Save", 600, 0)
	d.expect(t, cases{"Save": "e3", "Print": "e2", `"Save" in w1`: "e1", `"Save" in window "notes.txt"`: "e1", `"Save" in "Paint"`: "e3"})
	d.expectWith(t, &Ladder{}, Query{Via: []Rung{A11y}}, cases{"Save": "e1", "@1,1": "not_found", "e3": "not_found"})

	d.open(observe.Window{Title: "Save As", Kind: observe.KindDialog, PID: 1, Owner: "w1", Modal: true, Focused: true, Bounds: observe.RectAt(100, 100, 400, 300)})
	d.tree(button, "Save", 100, 100)
	d.expect(t, cases{"Save": "e4", "Print": "covered", "e3": "e3", `dialog "Save As"`: "w3", "Save As": "not_found w3 e4 e3 e1", "@5,5": "@5,5"})

	d.open(observe.Window{Kind: observe.KindPopup, PID: 1, Owner: "w3", Bounds: observe.RectAt(100, 200, 100, 100)})
	d.tree(observe.RoleMenuItem, "Save", 100, 200)
	d.open(observe.Window{Kind: observe.KindTooltip, PID: 1, Bounds: observe.RectAt(100, 200, 100, 100)})
	d.read("Save", 100, 200)
	d.read("A tip", 100, 220)
	d.expect(t, cases{"Save": "e5", `"Save" in w3`: "e5", `button "Save" in w3`: "e4", "A tip": "not_found", "button[2]": "not_found"})
	d.expectWith(t, &Ladder{}, Query{Loose: true}, cases{"Save": "e5 e4 e1", "A tip": "e7", "Paint": "w2"})
}

func TestAModalDialogYieldsToAnotherApplicationsFocus(t *testing.T) {
	d := newDesk()
	d.open(observe.Window{Title: "Save As", Kind: observe.KindDialog, PID: 1, Owner: "w1", Modal: true, Bounds: observe.RectAt(100, 100, 400, 300)})
	d.read("Documents", 100, 100)
	d.read("Cancel", 200, 100)
	d.open(observe.Window{Title: "Mail", Kind: observe.KindWindow, PID: 3, Bounds: observe.RectAt(600, 300, 400, 300)})
	d.read("Cancel", 600, 300)
	d.open(observe.Window{Title: "Files", Kind: observe.KindWindow, PID: 2, Focused: true, Bounds: observe.RectAt(600, 0, 400, 300)})
	d.read("Documents", 600, 0)
	d.expect(t, cases{"Documents": "e4", "Cancel": "e2"})

	// A portal's dialog is in a process of its own.
	d.open(observe.Window{Title: "Open", Kind: observe.KindDialog, PID: 4, Owner: "w4", Modal: true, Bounds: observe.RectAt(700, 100, 200, 100)})
	d.read("Documents", 700, 100)
	d.expect(t, cases{"Documents": "e5"})
}

func TestWindows(t *testing.T) {
	d := newDesk()
	d.open(observe.Window{Title: "Shell", Kind: observe.KindWindow, Bounds: observe.RectAt(600, 0, 400, 300)})
	d.open(observe.Window{Title: "Shell", Kind: observe.KindWindow, Focused: true, Bounds: observe.RectAt(600, 300, 400, 300)})
	d.open(observe.Window{Title: "Mail — Client", Kind: observe.KindWindow, Hidden: true})
	d.expect(t, cases{
		`window "notes.txt - Editor"`: "w1", `window "Editor"`: "w1", `window "notes"`: "not_found w1", `window "*.txt*"`: "w1",
		`window "Shell"`: "ambiguous w3 w2", "w4": "covered", `window "Mail"`: "covered", `dialog "notes.txt"`: "not_found",
		`+ w2 window "Shell" focused [600,0,1000,300]`: "w2", "w9": "not_found",
	})
	r, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, "Mail").AsWindow()})
	if err != nil || r.Matches[0].Window.ID != "w4" || r.Matches[0].Visible() {
		t.Errorf("a hidden window gave %+v, %v", r.Matches, err)
	}
}

func TestIdsAndPoints(t *testing.T) {
	d := newDesk()
	d.tree(observe.RoleSlider, "Volume", 100, 100)
	d.tree(button, "Off", 0, 0).States = observe.Disabled
	d.tree(observe.RoleCell, "E1", 0, 50)
	d.expect(t, cases{
		"e1": "e1", "E1": "e3", `  ~   e1 slider "Renamed" = "5" focused [1,2,3,4]`: "e1", "e77": "stale", "e78": "not_found",
		`e77 or "Volume"`: "stale", `e78 or "Volume"`: "e1", `"Volume" near e77`: "stale",
		"@90%,50% in e1": "e1@172,110", `@100%,100% in "Volume"`: "e1@179,119", "@5,5 in e1": "e1@105,105", "@500,5 in e1": "invalid_argument",
		"@50%,50% in e2": "disabled", "@40,12 in f3": "@80,24", "@40,12 in f4": "stale", "@-5,5": "invalid_argument", "@50%,50% in w1": "@300,300",
	})
}

func TestWhatIsNotInSight(t *testing.T) {
	d := newDesk()
	d.tree(button, "Far", 0, 900).States = observe.Offscreen
	behind := d.tree(button, "Behind", 300, 300)
	behind.States, behind.CoveredBy = observe.Covered, "w2"
	d.tree(button, "Unmarked", 300, 330)
	d.open(observe.Window{Title: "Clock", Kind: observe.KindWindow, Bounds: observe.RectAt(250, 250, 200, 200)})
	for target, want := range map[string]string{"Far": "scrolled out", "Behind": `w2 window "Clock"`, "Unmarked": `w2 window "Clock"`} {
		r, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, target), Offscreen: true})
		if err == nil {
			err = Check(r.Snapshot, r.Matches[0])
		}
		if !fault.Is(err, fault.Covered) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", target, err)
		}
	}
	d.expectWith(t, &Ladder{}, Query{}, cases{"Far": "not_found", "w1": "w1"})
}

func TestADialogWithinAPageBlocksThePage(t *testing.T) {
	d := newDesk()
	d.tree(button, "Reload", 0, 0)
	page := d.tree(observe.RoleDocument, "", 0, 30)
	d.tree(button, "Buy", 0, 30).Parent = page.ID
	dialog := d.tree(observe.RoleDialog, "Sure?", 100, 100)
	dialog.Parent, dialog.States = page.ID, observe.Modal
	d.tree(button, "Yes", 100, 100).Parent = dialog.ID
	d.expect(t, cases{"Reload": "e1", "Buy": "covered", `"Yes" in dialog "Sure?"`: "e5"})
}

func TestWordsWithinText(t *testing.T) {
	d := newDesk()
	editor := d.tree(textbox, "", 0, 0)
	editor.Value, editor.Bounds.Right = "Thé  quick fox, the quick dog; quicker"+strings.Repeat(" ", 60)+"beyond", 400
	d.read("Total: 1,400.50 due", 0, 100)
	d.tree(text, "A lazy label", 0, 200)
	d.expect(t, cases{
		`text "fox" in e1`: "e1@100,10", `text "quick"[2] in e1`: "e1@180,10", `text "thé quick fox"`: "e1@56,10", "fox": "not_found e1",
		`text "quick"`: `ambiguous text "quick"[1] in e1 text "quick"[2] in e1`, `text "beyond"`: "covered", `text "qui"`: "not_found",
		`text "due"`: "e2@140,110", `text "400"`: "not_found", `"Total:*"`: "e2", `text "lazy"`: "not_found",
		`text "quick" right_of text "fox"`: "e1@180,10",
	})
	d.expectWith(t, &Ladder{}, Query{Loose: true}, cases{"lazy": "e3", "quick": "e1@60,10", "1,400.50": "e2@88,110"})
}

func TestCells(t *testing.T) {
	d := newDesk()
	grid := d.tree(observe.RoleGrid, "Sheet", 0, 0)
	grid.Bounds = observe.RectAt(0, 0, 500, 500)
	for i, value := range []string{"Rent", "A1"} {
		cell := d.tree(observe.RoleCell, fmt.Sprint("A", i+1), 0, 20*i)
		cell.Cell, cell.Value, cell.Parent = cell.Name, value, grid.ID
	}
	d.expect(t, cases{
		`cell "A1"`: "e2", `cell "a2" in w1`: "e3", "Rent": "e2", `cell "Rent"`: "e2", `cell below "Rent"`: "e3", "A1": "ambiguous e2 e3",
		`cell "Z900" in e1`: "covered", `cell "ZZZ1"`: "not_found",
	})
}

func TestRungsAndLooks(t *testing.T) {
	d := newDesk()
	d.tree(button, "Tree", 0, 0)
	fused := d.read("Go", 0, 30)
	fused.Role, fused.Name, fused.Aliases, fused.Sources = button, "Submit", []string{"Go"}, []observe.Source{observe.SourceA11y, observe.SourceOCR}
	d.onlyFull[d.read("Deep", 0, 60).ID] = true
	icon := d.tree(observe.RoleIcon, "trash", 0, 90)
	icon.Aliases, icon.Sources = []string{"bin"}, []observe.Source{observe.SourceIcon}
	d.read("CIose", 0, 120)
	d.tree(button, "FiIe", 0, 150)
	wrong := d.read("Row 41", 0, 180)
	wrong.Name, wrong.Aliases, wrong.Sources = "Row 47", []string{"Row 41"}, fused.Sources
	nameless := d.tree(button, "search", 0, 210)
	nameless.Aliases, nameless.Sources = []string{"magnifier"}, []observe.Source{observe.SourceA11y, observe.SourceIcon}
	blurred := d.read("HeIp", 0, 240)
	blurred.Name, blurred.Sources = "Help", fused.Sources

	for _, tt := range []struct {
		target string
		via    []Rung
		want   string
	}{
		{"Tree", nil, "e1 a11y [a11y] [normal]"},
		{"Submit", nil, "e2 a11y [a11y] [normal]"},
		{"Go", nil, "e2 ocr [a11y ocr] [normal]"},
		{"Deep", nil, "e3 ocr [a11y ocr] [normal full]"},
		{"bin", nil, "e4 template [a11y ocr template] [normal]"},
		{`button "bin"`, nil, "e4 template [a11y ocr template] [normal]"},
		{"Close", nil, "e5 ocr [a11y ocr] [normal]"},
		{"File", nil, "not_found e6  [a11y ocr template] [normal full]"},
		{"Row 41", nil, "not_found e7  [a11y ocr template] [normal full]"},
		{"Search", nil, "e8 template [a11y ocr template] [normal]"},
		{"Help", []Rung{OCR}, "e9 ocr [ocr] [full]"},
		{"Deep", []Rung{A11y}, "not_found e9  [a11y] [normal]"},
		{"Go", []Rung{OCR}, "e2 ocr [ocr] [full]"},
		{"Submit", []Rung{OCR}, "not_found e2  [ocr] [full]"},
		{"Tree", []Rung{OCR, A11y}, "e1 a11y [a11y] [normal]"},
	} {
		d.looks = nil
		r, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, tt.target), Via: tt.via})
		var levels []observe.Level
		for _, look := range d.looks {
			levels = append(levels, look.Level)
		}
		if got := fmt.Sprintf("%s %s %v %v", outcome(r, err), r.Rung, r.Tried, levels); got != tt.want || r.Snapshot == nil {
			t.Errorf("%s via %v: got %q, want %q", tt.target, tt.via, got, tt.want)
		}
	}
	if rungs, err := ParseRungs([]string{"vlm", "a11y", "vlm"}); err != nil || !slices.Equal(rungs, []Rung{A11y, VLM}) {
		t.Errorf("ParseRungs = %v, %v", rungs, err)
	}
	if _, err := ParseRungs([]string{"magic"}); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("an unknown rung gave %v", err)
	}
}

func BenchmarkOne(b *testing.B) {
	d := newDesk()
	for i := range 500 {
		d.tree(text, fmt.Sprint("Invoice ", i), 0, 20*i)
		d.tree(button, "Delete", 100, 20*i)
	}
	for _, target := range []string{"Invoice 7", `button "Delete" right_of "Invoice 7"`, "Delete", "Absent"} {
		b.Run(target, func(b *testing.B) {
			q := Query{Target: mustParse(b, target)}
			for b.Loop() {
				_, _ = new(Ladder).One(b.Context(), d, q)
			}
		})
	}
}

func TestAFieldIsCalledByItsNameBeforeItsValue(t *testing.T) {
	d := newDesk()
	d.tree(textbox, "Left", 0, 0)
	d.tree(observe.RoleCombobox, "Gutter", 0, 50).Value = "Left"
	d.tree(textbox, "Title", 0, 100).Value = "Draft"
	d.expect(t, cases{`field "Left"`: "e1", `combobox "Left"`: "e2", "Left": "ambiguous e1 e2", `textbox "Draft"`: "not_found"})
}

func TestANamelessFieldInPixelsAnswersToWhatItShows(t *testing.T) {
	d := newDesk()
	field := d.read("Search mail", 0, 0)
	field.Role, field.Name, field.Value = textbox, "", "Search mail"
	d.expect(t, cases{`textbox "Search mail"`: "e1", "Search mail": "not_found", `button "Search mail"`: "not_found"})
}

func TestACardDoesNotBorrowFromTheOneBesideIt(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, d *desk, add adder) {
		for i, title := range []string{"Basic", "Family", "Farm"} {
			add(text, title, 150*i, 0)
		}
		add(button, "Choose", 0, 60)
		add(button, "Choose", 300, 60)
		d.expect(t, cases{`"Choose" near "Basic"`: "e4", `"Choose" near "Family"`: "not_found", `"Choose" near "Farm"`: "e5"})
	})
}

func TestAFieldsNameAnchorsWhatIsBesideOnlyTheField(t *testing.T) {
	d := newDesk()
	field := d.tree(textbox, "Value", 0, 30)
	field.Label, field.Bounds.Right = observe.RectAt(0, 5, 40, 20), 240
	d.tree(button, "Send", 150, 70)
	d.tree(button, "Browse", 250, 30)
	d.expect(t, cases{`"Send" below "Value"`: "e2", `button right_of "Value"`: "e3", `textbox below "Value"`: "e1", `"Send" above "Value"`: "not_found"})
}

func TestACandidateIsPlacedByTheNameOfItsRow(t *testing.T) {
	d := newDesk()
	for i, name := range []string{"Alice", "Bob"} {
		d.read(name, 0, 30*i)
		d.read("Member", 100, 30*i)
		d.read(string(rune('1'+i)), 200, 30*i)
		d.read("Delete", 250, 30*i)
	}
	_, err := new(Ladder).One(t.Context(), d, Query{Target: mustParse(t, "Delete")})
	if c := fault.From(err).Candidates; len(c) != 2 || c[0].Where != `right_of "Alice"` || c[1].Where != `right_of "Bob"` {
		t.Errorf("candidates %+v", c)
	}
}

func TestACardsPriceIsNoOtherCardsTitle(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, d *desk, add adder) {
		add(text, "Basic plan", 0, 0)
		add(button, "Choose", 170, 60)
		add(text, "Family plan", 400, 0)
		add(text, "12 euros", 570, 0)
		add(button, "Choose", 570, 60)
		d.expect(t, cases{`"Choose" near "Basic plan"`: "e2", `"Choose" near "Family plan"`: "e5"})
	})
}

func TestLabelsSetToTheRightKeepTheirOwnBoxes(t *testing.T) {
	d := newDesk()
	d.read("Foreign Keys", 64, 0)
	d.tree(observe.RoleCheckbox, "", 190, 0)
	d.read("Full sync", 88, 26)
	d.expect(t, cases{`checkbox near "Foreign Keys"`: "e2", `checkbox near "Full sync"`: "not_found"})
}

func TestABareRoleIsFoundOnEveryRung(t *testing.T) {
	d := newDesk()
	d.tree(observe.RoleIcon, "Logo", 0, 0)
	d.read("B", 0, 30).Role = observe.RoleIcon
	d.tree(observe.RoleIcon, "Logo", 0, 60).Sources = []observe.Source{observe.SourceIcon}
	d.expectWith(t, &Ladder{}, Query{Loose: true}, cases{`icon in w1`: "e1 e2 e3", `icon "Logo"`: "e1"})
}
