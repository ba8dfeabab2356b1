package taskbench

func editorTasks() []Task {
	notes := map[string]string{"notes.txt": "red fish\nred boat\n", "other.txt": "red herring\n"}
	const foreign = "Ärger Éclair Привет 東京駅\n\t- a\\b \"c\""
	return []Task{{
		Name: "mousepad/save-as", changes: []string{"new.txt"}, files: notes,
		script: func(r *run) {
			r.launch("", "mousepad")
			r.fill(r.either("textbox[1]", ""), foreign)
			r.menu("File > Save As", `appears dialog "Save As"`)
			r.fill(`textbox "Name"`, r.path("new.txt"))
			r.click(`button "Save"`, `gone dialog "Save As"`)
		},
		outcome: fileIs("new.txt", foreign),
	}, {
		Name: "mousepad/replace-all", changes: []string{"notes.txt"}, files: notes,
		script: func(r *run) {
			r.launch("", "mousepad", r.path("notes.txt"))
			r.menu("Search > Find and Replace", `appears "Search for"`)
			r.fill("Search for", "red")
			r.fill("Replace with", "blue")
			r.click(`checkbox "Replace all in"`, "")
			r.click(`button "Replace All"`, "")
			r.click(`button "Close"`, `gone "Search for"`)
			r.menu("File > Save", "")
		},
		outcome: fileIs("notes.txt", "blue fish\nblue boat\n"),
	}, {
		Name: "mousepad/preference",
		script: func(r *run) {
			r.launch("", "mousepad")
			r.menu("Edit > Preferences", `appears "Show line numbers"`)
			r.click("Show line numbers", "")
			r.witness(settingIs(gsettings, "show-line-numbers=true"))
			r.click(`tab "Editor"`, "")
			r.set("Tab width", "3")
			r.witness(settingIs(gsettings, "tab-width=3"))
		},
		outcome: all(settingIs(gsettings, "show-line-numbers=true"), settingIs(gsettings, "tab-width=3")),
	}, {
		Name: "featherpad/change-word", changes: []string{"notes.txt"}, files: notes,
		script: func(r *run) {
			r.launch("", "featherpad", r.path("notes.txt"))
			if r.noTree {
				r.do("click", args{"target": `text "boat"`, "count": 2})
			} else {
				r.do("invoke", args{"target": "textbox[1]", "action": "select_text", "value": "boat"})
			}
			r.do("type", args{"text": "wine\nwhite wine"})
			r.click(`button "Save"`, "")
		},
		outcome: fileIs("notes.txt", "red fish\nred wine\nwhite wine\n"),
	}, {
		Name: "featherpad/open-append", changes: []string{"other.txt"}, files: notes,
		script: func(r *run) {
			r.launch("", "featherpad")
			r.click(`button "Open"`, `appears "File name"`)
			r.enter("File name", r.path("other.txt"), `appears tab "other.txt"`)
			r.press("ctrl+End", "")
			r.do("type", args{"text": "and a kipper\n"})
			r.menu("File > Save", "")
		},
		outcome: fileIs("other.txt", "red herring\nand a kipper\n"),
	}, {
		Name: "featherpad/preference",
		script: func(r *run) {
			r.launch("", "featherpad")
			r.menu("Options > Preferences", `appears dialog "Preferences"`)
			r.set("Tab position", "South")
			r.reveal(`"Close window on closing its last tab"`, "")
			r.click("Close window on closing its last tab", "")
			r.click(`button "Close"`, `gone dialog "Preferences"`)
			r.menu("File > Quit", "")
		},
		outcome: all(settingIs("featherpad/fp.conf", "tabPosition=1"), settingIs("featherpad/fp.conf", "closeWithLastTab=true")),
	}}
}
