//go:build windows

package windows_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	win "golang.org/x/sys/windows"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func launch(t *testing.T, a *agent.Agent, with args) {
	t.Helper()
	a.Want("launch", with, "confirmed")
	windows := a.Do("windows", args{}).Windows
	i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.App == "notepad" })
	if i < 0 {
		t.Fatal("Notepad has no window")
	}
	endWith(t, windows[i].PID)
}

func TestNotepad(t *testing.T) {
	const letter = "Dear Zoe,\nthe total is $42 (net)."
	path, a := filepath.Join(t.TempDir(), "letter.txt"), newProfile(t).serve(t)
	launch(t, a, args{"command": []string{"notepad"}})
	a.Want("type", args{"text": letter}, "confirmed")
	a.Want("click", args{"target": "File", "expect": `appears "Save as*"`}, "confirmed")
	a.Want("click", args{"target": "Save as*", "expect": `appears button "Cancel"`}, "confirmed")
	a.Want("type", args{"text": path, "replace": true}, "confirmed")
	a.Want("click", args{"target": `button "Save"`, "expect": `appears window "letter*"`}, "confirmed")
	if saved, err := os.ReadFile(path); string(saved) != strings.ReplaceAll(letter, "\n", "\r\n") {
		t.Errorf("the file holds %q, %v", saved, err)
	}
}

func TestStartMenu(t *testing.T) {
	document, script := filepath.Join(t.TempDir(), "two words.txt"), filepath.Join(t.TempDir(), "shortcut.vbs")
	shortcut := filepath.Join(must(win.KnownFolderPath(win.FOLDERID_Programs, win.KF_FLAG_CREATE)), "Test Jotter.lnk")
	must(0, os.WriteFile(document, []byte("from a shortcut"), 0o600))
	must(0, os.WriteFile(script, fmt.Appendf(nil, "Set s = CreateObject(\"WScript.Shell\").CreateShortcut(\"%s\")\ns.TargetPath = \"%s\"\ns.Arguments = \"\"\"%s\"\"\"\ns.Save\n",
		shortcut, must(exec.LookPath("notepad")), document), 0o600))
	must(exec.Command("cscript", script).Output())
	defer os.Remove(shortcut)

	a := unguarded(t)
	launch(t, a, args{"app": "Test Jotter"})
	a.Await(`value textbox[1] = "from a shortcut"`)
}

func TestEachRungClicks(t *testing.T) {
	app, a := form(t), unguarded(t)
	a.Await(`appears button "Increment"`)
	click := func(target, rung, name string, count int) {
		t.Helper()
		if got := a.Want("click", args{"target": target, "via": []string{rung}}, agent.Sent...).Rung; string(got) != rung {
			t.Errorf("%s was found by %s", target, got)
		}
		app.WaitForCount(t, "click", name, count)
	}
	click(`button "Increment"`, "a11y", "Increment", 1)
	click(`button "Older"`, "a11y", "Older", 1)
	click("Increment", "ocr", "Increment", 2)

	logo := app.Box(t, "Logo").Sub(app.Box(t, "Increment").Min)
	box := observe.RectAt(logo.Min.X, logo.Min.Y, logo.Dx(), logo.Dy()).Add(a.Do("find", args{"target": `button "Increment"`}).Matches[0].Bounds.Origin())
	a.Do("template", args{"action": "save", "name": "logo", "region": []int{box.Left, box.Top, box.Right, box.Bottom}})
	a.Want("window", args{"action": "move", "window": "Fixture", "x": 311, "y": 207}, agent.Sent...)
	click(`template "logo"`, "template", "Logo", 1)

	// So it was UI Automation that knew the first.
	older := unguarded(t, "SACCADE_BACKENDS__TREE=msaa")
	older.Await(`appears button "Older"`)
	older.Want("click", args{"target": "Increment", "via": []string{"a11y"}, "timeout_ms": 500}, "not_found")
}

func TestControlsWithoutThePointer(t *testing.T) {
	app, a := form(t), unguarded(t, "SACCADE_BACKENDS__TREE=msaa")
	desktest.Eventually(t, "the tree", func() bool { return !a.Try("find", args{"target": "Subscribe", "via": []string{"a11y"}}).Failed })
	pointer := *a.Do("observe", args{"level": "minimal"}).Cursor
	for _, name := range []string{"Older", "Inert"} {
		a.Want("invoke", args{"target": name}, agent.Sent...)
		app.WaitFor(t, "click", name)
	}
	a.Want("invoke", args{"target": "Subscribe", "action": "toggle", "value": "true"}, "confirmed")
	app.WaitForValue(t, "toggle", "Subscribe", "true")
	a.Want("invoke", args{"target": `textbox "Email"`, "action": "set_text", "value": "zoë@example.org"}, "confirmed")
	app.WaitForValue(t, "text", "Email", "zoë@example.org")
	if now := *a.Do("observe", args{"level": "minimal"}).Cursor; now != pointer {
		t.Errorf("the pointer went from %v to %v", pointer, now)
	}
	a.Want("click", args{"target": "Locked", "timeout_ms": 3000}, "disabled")
}

func TestAPasswordIsInNoResult(t *testing.T) {
	const password = "hunter-4711"
	app, a := form(t), unguarded(t)
	shown := a.Want("type", args{"target": `textbox "Password"`, "text": password}, agent.Sent...).Text
	app.WaitForValue(t, "text", "Password", password)
	for _, tool := range []string{"observe", "ui_tree", "read_text", "history"} {
		shown += a.Do(tool, args{}).Text
	}
	if strings.Contains(shown, password) {
		t.Error("a result holds the password")
	}
}

func TestAHungApplicationHoldsUpNoOther(t *testing.T) {
	hung, a := form(t, desktest.Title("Hung")), unguarded(t)
	a.Want("window", args{"action": "move", "window": "Hung", "x": 760, "y": 300}, agent.Sent...)
	hung.Do(t, "block", "600000")
	well := form(t, desktest.Title("Well"))
	desktest.Eventually(t, "the hung application to be named", func() bool {
		seen := a.Do("observe", args{})
		i := slices.IndexFunc(seen.Windows, func(w observe.Window) bool { return w.Title == "Hung" })
		return len(seen.Named("Subscribe")) > 0 && slices.ContainsFunc(seen.Degraded, func(d observe.Degradation) bool {
			return d.Window == seen.Windows[i].ID && strings.Contains(d.Reason, "not responding")
		})
	})
	a.Want("click", args{"target": `button "Increment" in window "Well"`, "expect": `appears "Count: 1"`}, "confirmed")
	well.WaitFor(t, "click", "Increment")
}

// No single look can wait for this tree, and its first reading stops short of the check box.
func TestASlowTreeArrivesWhole(t *testing.T) {
	app, a := form(t), unguarded(t, "SACCADE_BACKENDS__TREE=msaa")
	app.Do(t, "lag", "2700")
	if first := a.Do("observe", args{}); !strings.Contains(first.Text, "look again") {
		t.Errorf("the first look is degraded by %v", first.Degraded)
	}
	desktest.Eventually(t, "the whole tree", func() bool { return !a.Try("find", args{"target": "Subscribe", "via": []string{"a11y"}}).Failed })
}

func TestCommands(t *testing.T) {
	a := unguarded(t, "TEST_API_TOKEN=withheld-value")
	var out struct {
		ExitCode int `json:"exit_code"`
		Stdout   string
	}
	must(0, a.Do("run_command", args{"shell": `echo "a b" %TEST_API_TOKEN%& exit 3`}).Decode(&out))
	if out.ExitCode != 3 || !strings.HasPrefix(out.Stdout, `"a b"`) || strings.Contains(out.Stdout, "withheld") || strings.Contains(out.Stdout, "redacted") {
		t.Errorf("the command gave %+v", out)
	}
	must(0, a.Do("run_command", args{"shell": "echo café"}).Decode(&out))
	if out.Stdout != "café\r\n" {
		t.Errorf("text in the console's code page gave %q", out.Stdout)
	}
	batch := filepath.Join(t.TempDir(), "greet.bat")
	must(0, os.WriteFile(batch, []byte("@echo %1\r\n"), 0o600))
	if got := a.Try("run_command", args{"command": []string{batch, "a&hostname"}}).Outcome(); got != "invalid_argument" {
		t.Errorf("a second command in a batch file's argument gave %s", got)
	}
}
