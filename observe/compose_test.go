package observe

import (
	"fmt"
	"image"
	"slices"
	"testing"
)

func TestCompose(t *testing.T) {
	at := func(role Role, text string, x, y, width, height int) Sighting {
		return Sighting{Role: role, Text: text, Box: image.Rect(x, y, x+width, y+height), Confidence: 0.9}
	}
	text := func(words string, x, y int) Sighting { return at(RoleText, words, x, y, 7*len(words), 12) }
	field := func(x, y int) Sighting { return at(RoleTextbox, "", x, y, 200, 30) }
	bullets := at(RoleText, "", 108, 12, 40, 6)
	bullets.States = Protected
	selection := field(10, 18)
	selection.Confidence = 0.6

	for name, test := range map[string]struct {
		seen []Sighting
		want []string
	}{
		"a label on the left":                     {[]Sighting{text("Name:", 0, 9), field(100, 0), text("Ada", 108, 9)}, []string{"textbox Name=Ada"}},
		"a line that was read twice":              {[]Sighting{text(".keep", 0, 0), text(".keepassxc", 0, 0), text(".keepassxc", 0, 1)}, []string{"text .keepassxc="}},
		"a word that fills its frame is no field": {[]Sighting{at(RoleTextbox, "", 0, 0, 82, 30), text("Controls", 19, 9)}, []string{"text Controls="}},
		"a placeholder may all but fill a field":  {[]Sighting{at(RoleTextbox, "", 0, 0, 102, 30), text("Postal code", 7, 9)}, []string{"textbox =Postal code"}},
		"a choice with two arrows": {
			[]Sighting{text("Mode:", 0, 9), field(50, 0), text("Default", 58, 9), at(RoleIcon, "Sort", 234, 10, 8, 10)},
			[]string{"combobox Mode=Default"},
		},
		"a choice with one small arrow over another": {
			[]Sighting{text("Mode", 0, 0), field(0, 18), text("Default", 8, 27), at(RoleIcon, "", 184, 27, 6, 5), at(RoleIcon, "Down", 184, 34, 6, 5)},
			[]string{"combobox Mode=Default"},
		},
		"a choice under a label that has floated": {
			[]Sighting{at(RoleTextbox, "", 0, 10, 200, 56), at(RoleText, "Mode", 14, 5, 28, 9), text("Default", 14, 32), at(RoleIcon, "Down", 178, 35, 10, 5)},
			[]string{"combobox Mode=Default"},
		},
		"steppers under a label that has floated": {
			[]Sighting{
				at(RoleTextbox, "", 0, 10, 200, 56), at(RoleText, "Count", 14, 5, 28, 9), text("12", 14, 32),
				at(RoleIcon, "Up", 178, 24, 10, 5), at(RoleIcon, "Down", 178, 46, 10, 5),
			},
			[]string{"textbox Count=12", "icon Up=", "icon Down="},
		},
		"the first line of a low text area": {
			[]Sighting{text("Notes", 0, 0), at(RoleTextbox, "", 0, 20, 300, 56), text("Call back", 10, 28)},
			[]string{"text Notes=", "textbox Notes=Call back", "text Call back="},
		},
		"a number with two arrows": {
			[]Sighting{text("Size:", 0, 9), field(50, 0), text("12 pt", 58, 9), at(RoleIcon, "Sort", 234, 10, 8, 10)},
			[]string{"textbox Size=12 pt", "icon Sort="},
		},
		"a label does not reach past the check box under it": {
			[]Sighting{text("Screen:", 0, 2), at(RoleCheckbox, "", 0, 18, 14, 14), text("Remember size", 20, 19), field(180, 0)},
			[]string{"text Screen:=", "checkbox Remember size=", "textbox ="},
		},
		"a label above":          {[]Sighting{text("Email", 0, 0), field(0, 18)}, []string{"textbox Email="}},
		"a far text is no label": {[]Sighting{text("Inbox", 0, 9), field(150, 0)}, []string{"text Inbox=", "textbox ="}},
		"unless it is in a form": {
			[]Sighting{text("City", 0, 9), field(150, 0), text("Street", 0, 49), field(150, 40)},
			[]string{"textbox City=", "textbox Street="},
		},
		"a label that runs into its field": {
			[]Sighting{field(60, 0), {Role: RoleText, Text: "Search: query", Box: image.Rect(0, 9, 104, 21), Words: []SeenWord{
				{Text: "Search:", Box: image.Rect(0, 9, 55, 21)}, {Text: "query", Box: image.Rect(64, 9, 104, 21)},
			}}},
			[]string{"textbox Search=query"},
		},
		"the title over a table's headers stays": {
			[]Sighting{text("Files:", 0, 0), field(0, 18), text("Name", 4, 27), field(200, 18), text("Size", 204, 27), field(400, 18), text("Date", 404, 27)},
			[]string{"text Files:=", "textbox Files=Name", "text Size=", "text Date="},
		},
		"so does a tool button over a list's header": {
			[]Sighting{at(RoleIcon, "Check", 0, 0, 16, 14), text("Mark read", 22, 0), field(20, 18), text("Headline", 24, 27)},
			[]string{"icon Check=", "text Mark read=", "textbox Mark read=Headline"},
		},
		"a number that fills a spin button": {
			[]Sighting{
				text("Bits", 0, 9), at(RoleTextbox, "", 40, 0, 52, 30), text("2048", 52, 9), at(RoleIcon, "Minus", 102, 14, 12, 2), at(RoleIcon, "Add", 136, 9, 12, 12),
			},
			[]string{"textbox Bits=2048", "icon Minus=", "icon Add="},
		},
		"a sentence before a bar stays":    {[]Sighting{text("Ready.", 0, 3), at(RoleTextbox, "", 50, 0, 300, 18)}, []string{"text Ready.=", "textbox Ready.="}},
		"a field indented below its label": {[]Sighting{text("Code", 0, 0), field(10, 18)}, []string{"textbox Code="}},
		"a selected row below its heading": {
			[]Sighting{text("Places", 0, 0), selection, text("Music", 20, 27)},
			[]string{"text Places=", "text Music="},
		},
		"the selected first row of a list": {
			[]Sighting{text("Kinds:", 8, 0), selection, text("Date", 16, 27), text("Time", 16, 57), text("Text", 16, 87)},
			[]string{"text Kinds:=", "text Date=", "text Time=", "text Text="},
		},
		"a long field full of text": {
			[]Sighting{text("Run", 0, 9), at(RoleTextbox, "", 40, 0, 264, 30), text("make all check install clean package", 46, 9)},
			[]string{"textbox Run=make all check install clean package"},
		},
		"a menu is no label": {
			[]Sighting{text("Edit", 0, 0), text("View", 46, 0), field(0, 20)},
			[]string{"text Edit=", "text View=", "textbox ="},
		},
		"a block of colour is no field": {[]Sighting{text("Spacing", -45, 27), selection}, []string{"text Spacing="}},
		"nor is a toolbar's button": {
			[]Sighting{at(RoleIcon, "Down", 0, 7, 16, 16), text("Next", 22, 9), field(66, 0)},
			[]string{"icon Down=", "text Next=", "textbox ="},
		},
		"a tall field with a button in it": {
			[]Sighting{text("Path:", 0, 19), at(RoleTextbox, "", 50, 0, 400, 50), at(RoleTextbox, "", 415, 15, 24, 20)},
			[]string{"textbox Path="},
		},
		"a short field in a group's frame": {
			[]Sighting{at(RoleTextbox, "", 0, 0, 400, 60), text("Lines:", 10, 24), at(RoleTextbox, "", 60, 15, 40, 30), text("3", 66, 24)},
			[]string{"textbox Lines=3"},
		},
		"a label that touches its field": {[]Sighting{text("Email", 0, 0), field(0, 11)}, []string{"textbox Email="}},
		"a lone ring may be an icon beside a text": {
			[]Sighting{at(RoleRadio, "", 0, 0, 14, 14), text("Tags", 20, 1)},
			[]string{"radio Tags=", "text Tags="},
		},
		"two rings are radio buttons": {
			[]Sighting{at(RoleRadio, "", 0, 0, 14, 14), text("Yes", 20, 1), at(RoleRadio, "", 0, 24, 14, 14), text("No", 20, 25)},
			[]string{"radio Yes=", "radio No="},
		},
		"a full square on a toolbar is an icon": {
			[]Sighting{at(RoleIcon, "Play", 0, 0, 14, 14), {Role: RoleCheckbox, Text: "Stop", States: Checked, Box: image.Rect(30, 0, 44, 14)}},
			[]string{"icon Play=", "icon Stop="},
		},
		"a label at the foot of its field": {[]Sighting{text("Owner:", 0, 19), field(100, 0)}, []string{"textbox Owner="}},
		"a label over a field outranks one at its foot": {
			[]Sighting{text("Notes", 100, 0), at(RoleTextbox, "", 100, 20, 200, 40), text("Files:", 0, 46)},
			[]string{"text Files:=", "textbox Notes="},
		},
		"a level label outranks one at the foot": {
			[]Sighting{text("Notes:", 0, 14), at(RoleTextbox, "", 100, 0, 200, 40), text("Attached:", 0, 29)},
			[]string{"text Attached:=", "textbox Notes="},
		},
		"a number before its buttons": {
			[]Sighting{text("Sum:", 0, 9), field(50, 0), text("0.00", 130, 9), at(RoleIcon, "Add", 225, 8, 14, 14)},
			[]string{"textbox Sum=0.00", "icon Add="},
		},
		"a toolbar's last button stays a target": {
			[]Sighting{text("Print", 0, 9), text("Reports", 70, 9), field(130, 0)},
			[]string{"text Print=", "text Reports=", "textbox Reports="},
		},
		"a label serves one field": {[]Sighting{text("Size:", 0, 9), field(50, 0), field(260, 0)}, []string{"textbox Size=", "textbox ="}},
		"a password":               {[]Sighting{text("PIN:", 0, 9), field(100, 0), bullets, text("oo", 150, 9)}, []string{"textbox PIN="}},
		"bullets are not text":     {[]Sighting{bullets}, nil},
		"central text is a button": {[]Sighting{field(0, 0), text("Save", 86, 9)}, []string{"button Save="}},
		"a field full of text": {
			[]Sighting{text("Width:", 0, 9), at(RoleTextbox, "", 50, 0, 54, 30), text("500 px", 56, 9)},
			[]string{"textbox Width=500 px"},
		},
		"a drop-down list": {
			[]Sighting{text("Paper:", 0, 9), at(RoleButton, "", 60, 0, 200, 30), text("A4", 70, 9), at(RoleIcon, "Down", 240, 12, 10, 6)},
			[]string{"combobox Paper=A4"},
		},
		"a highlight in a field": {
			[]Sighting{field(0, 0), at(RoleTextbox, "", 7, 6, 30, 18), text("note", 8, 9)},
			[]string{"textbox =note"},
		},
		"rows of a table": {
			[]Sighting{field(0, 0), text("Rent", 8, 9), field(0, 29), text("Food", 8, 38)},
			[]string{"text Rent=", "text Food="},
		},
		"a pressed button with an icon": {
			[]Sighting{at(RoleTextbox, "", 0, 0, 80, 30), at(RoleIcon, "List", 8, 8, 14, 14), text("Day", 40, 9)},
			[]string{"icon List=", "text Day="},
		},
		"a field with an icon has room to spare": {
			[]Sighting{field(0, 0), at(RoleIcon, "List", 8, 8, 14, 14), text("Day", 40, 9)},
			[]string{"textbox =Day", "icon List="},
		},
		"a check box just after its label": {
			[]Sighting{text("Blink", 0, 1), at(RoleCheckbox, "", 44, 0, 14, 14)},
			[]string{"text Blink=", "checkbox Blink="},
		},
		"a row with several check boxes": {
			[]Sighting{text("Owner", 0, 1), at(RoleCheckbox, "", 44, 0, 14, 14), at(RoleCheckbox, "", 94, 0, 14, 14)},
			[]string{"text Owner=", "checkbox =", "checkbox ="},
		},
		"a file that is being renamed": {
			[]Sighting{text("a.txt", 22, 0), at(RoleIcon, "Document", 2, 21, 12, 14), at(RoleTextbox, "", 20, 17, 200, 22), text("b.txt", 22, 22), text("c.txt", 22, 44)},
			[]string{"text a.txt=", "icon Document=", "textbox =b.txt", "text c.txt="},
		},
		"a small field with a hint": {
			[]Sighting{text("Name", 22, 0), at(RoleTextbox, "", 20, 17, 200, 22), text("Ada", 22, 22), text("As in the passport", 22, 44)},
			[]string{"textbox Name=Ada", "text As in the passport="},
		},
		"a spin button with its arrows inside": {
			[]Sighting{text("Scale:", 0, 9), at(RoleTextbox, "", 50, 0, 56, 28), text("1.0", 57, 9), at(RoleIcon, "Up", 88, 5, 10, 6), at(RoleIcon, "Down", 88, 17, 10, 6)},
			[]string{"textbox Scale=1.0", "icon Up=", "icon Down="},
		},
		"the tabs after the current one": {
			[]Sighting{text("General", 0, 9), {Role: RoleTextbox, Box: image.Rect(60, 0, 260, 30), Confidence: 0.6}, text("Borders", 70, 9), text("Indentation", 135, 9)},
			[]string{"text General=", "text Borders=", "text Indentation="},
		},
		"a date that fills its field": {
			[]Sighting{text("Due", 0, 9), at(RoleTextbox, "", 30, 0, 130, 30), text("mm / dd / yyyy", 35, 9), at(RoleIcon, "Calendar", 140, 8, 14, 14)},
			[]string{"textbox Due=mm / dd / yyyy", "icon Calendar="},
		},
		"an empty box under a ticked one, after a button for help": {
			[]Sighting{
				{Role: RoleCheckbox, States: Checked, Box: image.Rect(70, 0, 84, 14)},
				text("Sync", 12, 41), at(RoleIcon, "Help", 46, 40, 14, 14), at(RoleCheckbox, "Square", 70, 40, 14, 14),
			},
			[]string{"checkbox =", "text Sync=", "icon Help=", "checkbox Sync="},
		},
		"units after their fields": {
			[]Sighting{
				text("Size:", 0, 9), at(RoleTextbox, "", 50, 0, 90, 30), text("80", 58, 9), text("columns", 146, 9),
				at(RoleTextbox, "", 220, 0, 90, 30), text("24", 228, 9), text("rows", 316, 9),
			},
			[]string{"textbox Size=80", "text columns=", "textbox =24", "text rows="},
		},
		"spin buttons that touch are no table": {
			[]Sighting{
				text("Top", 0, 9), at(RoleTextbox, "", 50, 0, 130, 30), text("5", 58, 9), at(RoleIcon, "Minus", 120, 14, 12, 2), at(RoleIcon, "Add", 154, 9, 12, 12),
				text("Left", 0, 39), at(RoleTextbox, "", 50, 30, 130, 30), text("7", 58, 39), at(RoleIcon, "Minus", 120, 44, 12, 2), at(RoleIcon, "Add", 154, 39, 12, 12),
				text("Gap", 0, 69), at(RoleTextbox, "", 50, 60, 130, 30), text("9", 58, 69), at(RoleIcon, "Minus", 120, 74, 12, 2), at(RoleIcon, "Add", 154, 69, 12, 12),
			},
			[]string{"textbox Top=5", "icon Minus=", "icon Add=", "textbox Left=7", "icon Minus=", "icon Add=", "textbox Gap=9", "icon Minus=", "icon Add="},
		},
		"a spin button that its number fills": {
			[]Sighting{text("Copies:", 0, 6), at(RoleTextbox, "", 80, 0, 27, 24), text("10", 86, 6), at(RoleIcon, "Up", 109, 5, 8, 4), at(RoleIcon, "Down", 109, 14, 8, 4)},
			[]string{"textbox Copies=10", "icon Up=", "icon Down="},
		},
		"a path fills its field, and a caption its button": {
			[]Sighting{
				text("Folder", 0, 9), at(RoleTextbox, "", 60, 0, 120, 30), at(RoleText, "/srv/scans/new", 66, 9, 108, 12),
				text("Backup", 0, 69), at(RoleTextbox, "", 60, 60, 120, 30), at(RoleText, "Import/Export", 66, 69, 108, 12),
				text("Data", 0, 129), at(RoleTextbox, "", 60, 120, 120, 30), at(RoleText, "导入/导出", 66, 129, 108, 12),
			},
			[]string{"textbox Folder=/srv/scans/new", "text Backup=", "button Import/Export=", "text Data=", "button 导入/导出="},
		},
		"a combo box with an icon to clear it": {
			[]Sighting{
				text("Named:", 0, 9), field(50, 0), text("notes", 58, 9), at(RoleIcon, "Clear", 228, 8, 16, 14),
				at(RoleButton, "", 250, 0, 24, 30), at(RoleIcon, "Down", 257, 12, 10, 6),
			},
			[]string{"combobox Named=notes", "icon Clear="},
		},
		"a check box":             {[]Sighting{at(RoleCheckbox, "Stop", 0, 0, 14, 14), text("Wrap", 20, 1)}, []string{"checkbox Wrap="}},
		"a check box in a form":   {[]Sighting{text("Wrap:", 0, 1), at(RoleCheckbox, "", 150, 0, 14, 14)}, []string{"checkbox Wrap="}},
		"a lone ring is an icon":  {[]Sighting{at(RoleRadio, "Record", 0, 0, 14, 14)}, []string{"icon Record="}},
		"an icon in a frame":      {[]Sighting{at(RoleButton, "", 0, 0, 32, 32), at(RoleIcon, "Print", 8, 8, 16, 16)}, []string{"button Print="}},
		"rows from left to right": {[]Sighting{text("two", 90, 0), text("three", 0, 30), text("one", 0, 2)}, []string{"text one=", "text two=", "text three="}},
	} {
		var got []string
		for _, e := range compose(Frame{Monitor: Monitor{Scale: 1}}, test.seen, nil) {
			got = append(got, fmt.Sprintf("%s %s=%s", e.Role, e.Name, e.Value))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestIconsAreNamedByTheirSurroundings(t *testing.T) {
	icon := func(x int, name string, aliases ...string) Sighting {
		return Sighting{Role: RoleIcon, Text: name, Aliases: aliases, Box: image.Rect(x, 0, x+16, 16)}
	}
	doubtful := func(x int, resembles ...string) Sighting {
		s := icon(x, "")
		s.Resembles = resembles
		return s
	}
	certain := icon(100, "Reload")
	certain.Confidence = 1
	small := icon(0, "Close")
	small.Box = small.Box.Inset(4)
	below := func(s Sighting) Sighting {
		s.Box = s.Box.Add(image.Pt(0, 30))
		return s
	}
	text := func(x int, words string) Sighting {
		return Sighting{Role: RoleText, Text: words, Box: image.Rect(x, 2, x+50, 14)}
	}
	for name, test := range map[string]struct {
		seen []Sighting
		want string
	}{
		"a doubtful icon contests another's name": {[]Sighting{doubtful(0, "Reload", "Redo"), icon(100, "Reload")}, "[Reload] Reload[] "},
		"alone it has none":                       {[]Sighting{doubtful(0, "Reload"), icon(100, "Print")}, "[] Print[] "},
		"a label that names its icon replaces it": {[]Sighting{icon(0, "Home"), text(22, "Home")}, "Home[] "},
		"a folder in a list is no Open button":    {[]Sighting{icon(0, "Folder", "Open"), text(22, "Music")}, "Folder[] Music[] "},
		"a cross before Delete closes nothing":    {[]Sighting{icon(0, "Close"), text(22, "Delete")}, "Delete[] "},
		"a tab's cross may be near the next tab":  {[]Sighting{small, text(22, "Drafts")}, "Close[] Drafts[] "},
		"a name beyond doubt is not contested":    {[]Sighting{doubtful(0, "Reload"), certain}, "[] Reload[] "},
		"a sidebar's picture yields to a button": {
			[]Sighting{icon(0, "Home"), text(22, "ada"), icon(200, "Home"), below(icon(0, "Delete")), below(text(22, "Wastebasket"))},
			"ada[] Home[] Delete[] Wastebasket[] ",
		},
		"a large cross stays with the title that it ends": {
			[]Sighting{text(0, "Inbox"), icon(54, "Close"), text(82, "Drafts"), icon(136, "Close")}, "Inbox[] Close[] Drafts[] Close[] ",
		},
		"but not with the button before its own":        {[]Sighting{text(0, "Redo"), icon(66, "Close"), text(87, "Delete")}, "Redo[] Delete[] "},
		"an icon that only stands near a text does not": {[]Sighting{icon(0, "Home"), text(22, "ada"), icon(200, "Home")}, "Home[] ada[] Home[] "},
		"only a cross after a title closes a tab": {
			[]Sighting{text(0, "Inbox"), icon(80, "Close", "Close tab"), icon(120, "Add", "New tab"), icon(200, "Close", "Close tab")},
			"Inbox[] Close[Close tab] Add[New tab] Close[] ",
		},
	} {
		got := ""
		for _, e := range compose(Frame{Monitor: Monitor{Scale: 1}}, test.seen, nil) {
			got += fmt.Sprintf("%s%v ", e.Name, e.Aliases)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
