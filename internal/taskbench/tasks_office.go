package taskbench

import (
	_ "embed"
	"path/filepath"

	"saccade/internal/desktest"
)

var (
	//go:embed office/stock.fods
	stockSheet string
	//go:embed office/letter.fodt
	letterText string
)

func (r *run) office(expect, argument string) {
	command, err := desktest.OfficeCommand(filepath.Join(r.home, ".office"), argument)
	if err != nil {
		r.failf("%v", err)
	}
	r.launch(expect, command...)
}

// saveAs saves in a format that is not LibreOffice's own, which it asks about.
func (r *run) saveAs(name, expect string) {
	r.menu("File > Save As", `appears dialog "Save"`)
	r.enter(`textbox "Name"`, r.path(name), `appears button "Use ODF Format*"`)
	r.click(r.either("button", `"Use *"`)+` right_of "Use ODF Format*"`, expect)
}

func officeTasks() []Task {
	stock, letter := map[string]string{"stock.fods": stockSheet}, map[string]string{"letter.fodt": letterText}
	const sheetOpen, letterOpen = `appears cell "Figs"`, `appears "The parcel leaves on Monday."`
	return []Task{{
		Name: "calc/formula-xlsx", files: stock, changes: []string{"total.xlsx"},
		script: func(r *run) {
			r.office(sheetOpen, r.path("stock.fods"))
			r.enter(`cell "B4"`, "=SUM(B1:B3)", "")
			r.saveAs("total.xlsx", `appears window "total.xlsx"`)
		},
		outcome: zipMatches("total.xlsx", "xl/worksheets/sheet1.xml", `<c r="B4"[^>]*><f[^>]*>SUM\(B1:B3\)</f><v>47</v>`),
	}, {
		Name: "calc/leading-zeros", changes: []string{"codes.csv"},
		script: func(r *run) {
			r.office(`appears cell "A1"`, "--calc")
			r.trap("type", args{"target": `cell "B2"`, "text": "007", "submit": true})
			r.click(`cell "B2"`, "")
			r.menu("Format > Cells", `appears dialog "Format Cells"`)
			r.reveal(`cell "Text" below "Category"`, "Percent")
			r.click(`cell "Text"`, "")
			r.click(`button "OK"`, `gone dialog "Format Cells"`)
			r.enter(`cell "B2"`, "007", "")
			r.saveAs("codes.csv", `appears button "OK"`)
			r.click(`button "OK"`, `appears window "codes.csv"`)
		},
		outcome: fileIs("codes.csv", ",\n,007\n"),
	}, {
		Name: "calc/sort", files: stock, changes: []string{"stock.fods"},
		script: func(r *run) {
			r.office(sheetOpen, r.path("stock.fods"))
			r.click(`cell "Pears"`, "")
			r.do("click", args{"target": `cell "B3"`, "modifiers": []string{"shift"}})
			r.click(r.either("Sort Ascending", `icon "Sort Ascending"`), `value cell "A1" = "Apples"`)
			r.press("ctrl+s", "")
		},
		outcome: fileMatches("stock.fods", `(?s)>Apples<.*>30<.*>Figs<.*>5<.*>Pears<.*>12<`),
	}, {
		Name: "writer/docx", changes: []string{"memo.docx"},
		script: func(r *run) {
			r.office(`appears button "Bold"`, "--writer")
			r.do("type", args{"text": "Grüße aus Köln\nThe meeting is at ten."})
			r.saveAs("memo.docx", `appears window "memo.docx"`)
		},
		outcome: zipMatches("memo.docx", "word/document.xml", `<w:t>Grüße aus Köln</w:t>.*</w:p>.*<w:t>The meeting is at ten\.</w:t>`),
	}, {
		Name: "writer/bold-word", files: letter, changes: []string{"letter.fodt"},
		script: func(r *run) {
			r.office(letterOpen, r.path("letter.fodt"))
			r.do("click", args{"target": `text "before"`, "count": 2})
			r.click(`button "Bold"`, r.either(`checked button "Bold"`, ""))
			r.press("ctrl+s", "")
		},
		outcome: fileMatches("letter.fodt", `(?s)style:name="T1"[^/]*fo:font-weight="bold".*>Please pay <text:span text:style-name="T1">before</text:span> Monday`),
	}}
}
