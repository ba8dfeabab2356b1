package taskbench

// ask shows a zenity dialog, whose answer goes to the file "answer".
func (r *run) ask(options ...string) {
	r.launch("", append([]string{"sh", "-c", `exec zenity "$@" >"$0"`, r.path("answer")}, options...)...)
}

func (r *run) accept() { r.click("OK", `gone button "OK"`) }

func toolTasks() []Task {
	answer := []string{"answer"}
	return []Task{{
		Name: "terminal/command", files: map[string]string{"words": "pear\nfig\napple\n"}, changes: []string{"sorted"},
		script: func(r *run) {
			r.launch("", "xfce4-terminal", "--working-directory", r.dir, "-x", "sh")
			r.do("type", args{"text": "sort words | tr a-z A-Z >sorted; echo $((6*7)) done", "submit": true, "expect": `appears "42 done"`})
			r.witness(fileIs("sorted", "APPLE\nFIG\nPEAR\n"))
		},
		outcome: fileIs("sorted", "APPLE\nFIG\nPEAR\n"),
	}, {
		Name: "terminal/second-tab", changes: []string{"note"},
		script: func(r *run) {
			r.launch("", "xfce4-terminal", "--working-directory", r.dir, "-x", "sh")
			r.menu("File > Open Tab", r.either("appears tab[2]", ""))
			r.do("type", args{"text": "cat >" + r.path("note") + "\n-n ünï\tcode \\n", "submit": true})
			r.press("ctrl+d", "")
		},
		outcome: fileIs("note", "-n ünï\tcode \\n\n"),
	}, {
		Name: "galculator/copy-result", files: map[string]string{"result.txt": ""}, changes: []string{"result.txt"},
		script: func(r *run) {
			r.launch("", "galculator")
			for _, key := range []string{"1", "1", "+", "8", "-", "2"} {
				r.click(`button "`+key+`"`, "")
			}
			shows := r.either(`value textbox[1] = "17"`, `appears "17"`)
			r.click(`button "="`, shows)
			r.menu("Edit > Copy Display Value", "")
			r.launch("", "mousepad", r.path("result.txt"))
			r.menu("Edit > Paste", r.either(shows, shows+` in window "*result.txt*"`))
			r.press("ctrl+s", "")
		},
		outcome: fileIs("result.txt", "17"),
	}, {
		Name: "zenity/form", changes: answer,
		script: func(r *run) {
			r.ask("--forms", "--add-entry=Town", "--add-password=PIN", "--add-combo=Size", "--combo-values=Small|Large|Extra large")
			r.fill("Town", "Århus")
			r.fill("PIN", "0420")
			r.set("Size", "Large")
			r.accept()
		},
		outcome: fileIs("answer", "Århus|0420|Large\n"),
	}, {
		Name: "zenity/checklist", changes: answer,
		script: func(r *run) {
			r.ask("--list", "--checklist", "--column=Pick", "--column=Fruit", "FALSE", "Apple", "TRUE", "Fig", "FALSE", "Lime",
				"FALSE", "Mango", "FALSE", "Melon", "FALSE", "Peach", "FALSE", "Pear", "FALSE", "Plum", "FALSE", "Quince")
			r.click(`checkbox left_of "Fig"`, "")
			r.reveal("Plum", "")
			r.click(`checkbox left_of "Plum"`, "")
			r.accept()
		},
		outcome: fileIs("answer", "Plum\n"),
	}, {
		Name: "zenity/slider", changes: answer,
		script: func(r *run) {
			r.ask("--scale", "--text=Brightness", "--value=10")
			r.set("slider[1]", "65")
			r.accept()
		},
		outcome: fileIs("answer", "65\n"),
	}}
}
