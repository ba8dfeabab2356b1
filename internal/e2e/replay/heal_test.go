//go:build linux

package replay_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// fillForm works by ids, points and the focus, none of which will last.
func fillForm(t *testing.T, a *agent.Agent) {
	t.Helper()
	a.Want("click", args{"target": pointOn(t, a, `button "Increment"`), "expect": `appears "Count: 1"`}, "confirmed")
	a.Want("click", args{"target": idOf(t, a, `textbox "Email"`)}, agent.Sent...)
	a.Want("type", args{"text": "ann@example.com"}, "confirmed")
	a.Want("click", args{"target": "No such button", "timeout_ms": 0}, "not_found")
	a.Want("invoke", args{"target": idOf(t, a, `combobox "Colour"`), "value": "Blue"}, "confirmed")
	a.Want("click", args{"target": idOf(t, a, `button "Open dialog"`), "expect": `appears button "OK"`}, "confirmed")
	a.Want("click", args{"target": idOf(t, a, `button "OK"`), "expect": `gone button "OK"`}, "confirmed")
}

func formHeals(t *testing.T, display, toolkit string) {
	t.Helper()
	d, h := desktest.Start(t, display), home(t.TempDir())
	var task args
	t.Run("record", func(t *testing.T) {
		a := h.serve(t, d)
		open(t, d, false, fixture(toolkit))
		task = record(t, a, func() { fillForm(t, a) })
		a.Do("macro", with(task, args{"action": "save", "name": "sign_up", "parameters": []string{"email", "colour=Blue"}}))
		// What was acknowledged outlives the server.
		if err := a.Command.Process.Kill(); err != nil {
			t.Fatal(err)
		}
	})
	if t.Failed() {
		return
	}
	if manifest, err := os.ReadFile(filepath.Join(h.macros(), "sign_up.yaml")); err != nil || strings.Contains(string(manifest), "ann@") {
		t.Errorf("the manifest holds typed text, or is missing: %v\n%s", err, manifest)
	}

	a := h.serve(t, d)
	app := open(t, d, true, fixture(toolkit))
	reshape(a, "Fixture", 1010, 720)
	wantRefusal(t, a.Try("replay", task), "invalid_argument", "text is needed")
	wantAll(t, a, "macro_sign_up", args{"email": `bob "{{x}}"@example.com`, "colour": "Green"})
	app.WaitForValue(t, "text", "Email", `bob "{{x}}"@example.com`)
	app.WaitForValue(t, "select", "Colour", "Green")
	wantClicks(t, app, "Increment", "Open dialog", "OK")
}

func TestAFormIsFilledAgainLargerAndDark(t *testing.T) {
	t.Parallel()
	formHeals(t, desktest.Sway, desktest.GTK3)
}

func rowsHeal(t *testing.T, display string, options ...desktest.FixtureOption) {
	t.Helper()
	d := desktest.Start(t, display)
	a := home(t.TempDir()).serve(t, d)
	app := d.Fixture(t, desktest.GTK3, append(options, desktest.Scene("rows"))...)
	point := pointOn(t, a, `"Open" right_of "Bravo"`)
	task := record(t, a, func() { a.Want("click", args{"target": point, "timeout_ms": 2000}, agent.Sent...) })
	app.Do(t, "recycle")
	a.Await(`appears "Bravo" below "Charlie"`)
	wantAll(t, a, "replay", task)

	a.Do("macro", with(task, args{"action": "save", "name": "open_row", "parameters": []string{"row=Bravo"}}))
	wantAll(t, a, "macro_open_row", args{"row": "Delta"})
	wantRefusal(t, a.Try("macro_open_row", args{"row": `Echo" or "Alpha`}), "not_found", "step 1")

	// With one button left, it is still not the one that was meant.
	for _, row := range []string{"Bravo", "Charlie", "Delta"} {
		app.Do(t, "delete", row)
		a.Await(`gone "` + row + `"`)
	}
	wantRefusal(t, a.Try("replay", task), "not_found", "step 1")
	wantClicks(t, app, "Open#Bravo", "Open#Bravo", "Open#Delta")
}

func TestAStepFollowsItsRow(t *testing.T) {
	t.Parallel()
	rowsHeal(t, desktest.X11)
}

func TestANamelessButtonIsKnownByItsPicture(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.Sway)
	a := home(t.TempDir()).serve(t, d)
	script, err := filepath.Abs("testdata/shapes.py")
	if err != nil {
		t.Fatal(err)
	}
	shapes := func(names ...string) func(string) []string {
		return func(log string) []string { return append([]string{"/usr/bin/python3", "-B", script, log}, names...) }
	}
	var task args
	t.Run("record", func(t *testing.T) {
		a := a.With(t)
		app := open(t, d, false, shapes("stairs", "hook", "comb"))
		id := idOf(t, a, "button[2]")
		a.Await("still")
		task = record(t, a, func() { a.Want("click", args{"target": id, "timeout_ms": 2000}, agent.Sent...) })
		wantClicks(t, app, "hook")
		a.Do("macro", with(task, args{"action": "save", "name": "hook"}))
	})
	t.Run("dark and reordered", func(t *testing.T) {
		a := a.With(t)
		app := open(t, d, true, shapes("comb", "kite", "stairs", "hook"))
		reshape(a, "Shapes", 700, 300)
		again := record(t, a, func() { wantAll(t, a, "macro_hook", args{}) })
		wantAll(t, a, "replay", again)
		wantClicks(t, app, "hook", "hook")
	})
	for name, tt := range map[string]struct {
		shapes []string
		code   string
	}{"gone": {[]string{"stairs", "kite", "comb"}, "not_found"}, "twice": {[]string{"hook", "hook", "comb"}, "ambiguous"}} {
		t.Run(name, func(t *testing.T) {
			a := a.With(t)
			app := open(t, d, false, shapes(tt.shapes...))
			a.Await("appears button[3]")
			a.Await("still")
			wantRefusal(t, a.Try("replay", task), tt.code, "step 1")
			wantClicks(t, app)
		})
	}
}
