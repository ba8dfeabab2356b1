package locate

import (
	"testing"

	"saccade/observe"
)

// labelled adds a control that has taken a line of text as its label.
func (d *desk) labelled(role observe.Role, label string, x, y int, box observe.Rect) {
	e := d.read(label, x, y)
	e.Role, e.Label, e.Bounds, e.Words = role, e.Bounds, box, nil
}

func TestANameSpansTheLinesOfALabel(t *testing.T) {
	d := newDesk()
	d.read("Use the mail command", 10, 10)
	d.read("rather than SMTP", 10, 32)
	d.read("Scientific", 300, 10)
	d.read("Tools", 320, 32)
	d.read("Part", 10, 100)
	d.labelled(observe.RoleTextbox, "number", 10, 122, observe.RectAt(100, 110, 100, 24))
	d.labelled(observe.RoleCheckbox, "Ask before closing", 30, 200, observe.RectAt(10, 202, 16, 16))
	d.read("several tabs", 30, 222)
	d.labelled(observe.RoleCheckbox, "Smooth images", 30, 244, observe.RectAt(10, 246, 16, 16))
	d.read("when zoomed", 146, 244)
	d.expect(t, cases{
		`"Use the mail command rather than SMTP"`: "e1", `"Scientific Tools"`: "e3", `textbox "Part number"`: "e6", `"Part number"`: "e6",
		`checkbox "Ask before closing several tabs"`: "e7", `checkbox "Smooth images when zoomed"`: "e9",
		`"Use the mail command rather"`: "not_found", `"several tabs Smooth images"`: "not_found", `checkbox "Part number"`: "not_found",
	})
}

func TestRowsAndEntriesSpellNoName(t *testing.T) {
	d := newDesk()
	d.read("Print", 10, 10)
	d.read("Preview", 10, 32)
	for i, row := range []string{"bin", "old", "photos", "tmp"} {
		d.read(row, 200, 10+22*i)
	}
	d.read("Open", 10, 200)
	d.read("Recent", 54, 200)
	d.read("Delete", 10, 300)
	d.read("all", 10, 350)
	for _, name := range []string{"Print Preview", "bin old", "old photos", "photos tmp", "Open Recent", "Delete all"} {
		d.expect(t, cases{`"` + name + `"`: "not_found"})
	}
	d.read("Drop", 348, 200)
	d.read("Account settings", 300, 222)
	d.read("deploy failed", 400, 400)
	d.read("tests passed", 400, 422)
	d.expect(t, cases{`text "Print Preview"`: "not_found", `"Drop account settings"`: "not_found", `text "failed tests"`: "not_found"})
	d.open(observe.Window{Kind: observe.KindPopup, Owner: "w1", Bounds: observe.RectAt(400, 0, 200, 100)})
	d.read("Delete", 410, 10)
	d.read("backups", 410, 32)
	d.expect(t, cases{`"Delete backups"`: "not_found"})
}

func TestWordsAreFoundAcrossTheEndOfALine(t *testing.T) {
	d := newDesk()
	d.read("The file could not", 10, 10)
	d.read("be saved, as the disk", 10, 32)
	d.read("is full.", 10, 54)
	d.expect(t, cases{`text "could not be saved"`: "e1@118,20", `text "not be saved, as the disk is full"`: "e1@142,20", `text "could not be opened"`: "not_found"})
}

func TestTextOnItsSideIsNoLineOfALongerName(t *testing.T) {
	d := newDesk()
	sideways := func(text string, box observe.Rect) {
		e := d.read(text, box.Left, box.Top)
		e.Bounds, e.Words = box, []observe.Word{{Text: text, Bounds: box}}
	}
	sideways("Documents", observe.RectAt(7, 20, 12, 75))
	d.read("2024", 80, 40)
	sideways("Open File", observe.RectAt(8, 200, 14, 62))
	sideways("Files and Projects", observe.RectAt(8, 289, 14, 115))
	d.expect(t, cases{`"Documents 2024"`: "not_found", `"Open File Files and Projects"`: "not_found"})
}
