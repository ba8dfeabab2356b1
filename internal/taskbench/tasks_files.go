package taskbench

import (
	"archive/zip"
	"strings"
	"testing/fstest"
)

// zipOf returns a zip file of the given names and contents.
func zipOf(files map[string]string) string {
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	var out strings.Builder
	archive := zip.NewWriter(&out)
	_, _ = archive.AddFS(tree), archive.Close() // both ends are in memory
	return out.String()
}

func fileTasks() []Task {
	folder := map[string]string{"report.txt": "final\n", "reports.txt": "index\n", "budget.txt": "sums\n", "Archive/": "", "Drafts/": ""}
	bundle := map[string]string{"bundle.zip": zipOf(map[string]string{"alpha.txt": "first\n", "beta.txt": "second\n"}), "out/": ""}
	return []Task{{
		Name: "thunar/rename-move", files: folder, changes: []string{"report.txt", "Archive/summary.txt"},
		script: func(r *run) {
			r.launch("", "thunar", r.dir)
			r.click("report.txt", "")
			r.menu("Edit > Rename", `appears "Enter the new name"`)
			r.enter("Enter the new name", "summary.txt", `gone "Enter the new name"`)
			r.witness(fileIs("summary.txt", "final\n"))
			r.menu("Edit > Cut", "")
			r.do("click", args{"target": "Archive", "count": 2, "expect": `appears window "Archive"`})
			r.menu("Edit > Paste", `appears "summary.txt"`)
		},
		outcome: all(fileIs("Archive/summary.txt", "final\n"), absent("report.txt")),
	}, {
		Name: "thunar/drag", files: folder, changes: []string{"budget.txt", "Drafts/budget.txt"},
		script: func(r *run) {
			r.launch("", "thunar", r.dir)
			r.do("drag", args{"from": "budget.txt", "to": "Drafts"})
		},
		outcome: all(fileIs("Drafts/budget.txt", "sums\n"), absent("budget.txt")),
	}, {
		Name: "thunar/context-delete", files: folder, changes: []string{"reports.txt"},
		script: func(r *run) {
			r.launch("", "thunar", r.dir)
			r.do("click", args{"target": "reports.txt", "button": "right", "expect": `appears menuitem "Delete"`})
			r.click("Delete", `appears button "Delete"`)
			r.click("Delete", `gone button "Delete"`)
			r.witness(absent("reports.txt"))
		},
		outcome: absent("reports.txt"),
	}, {
		Name: "thunar/preference", files: folder,
		script: func(r *run) {
			r.launch("", "thunar", r.dir)
			r.menu("Edit > Preferences", `appears "Sort folders before files"`)
			r.click("Sort folders before files", "")
		},
		outcome: settingIs("xfce4/xfconf/xfce-perchannel-xml/thunar.xml", `name="misc-folders-first" type="bool" value="false"`),
	}, {
		Name: "xarchiver/extract-one", files: bundle, changes: []string{"out/beta.txt"},
		script: func(r *run) {
			r.launch(`appears "beta.txt"`, "xarchiver", r.path("bundle.zip"))
			r.click("beta.txt", "")
			r.click(r.either(`button "Extract"`, `icon "Extract files"`), `appears "Extract to"`)
			r.fill("Extract to", r.path("out"))
			r.click(`button "Extract"`, `gone "Extract to"`)
		},
		outcome: fileIs("out/beta.txt", "second\n"),
	}}
}
