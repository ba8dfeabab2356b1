//go:build linux && slow

package replay_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAFormHealsInEachToolkit(t *testing.T) {
	for toolkit, display := range map[string]string{desktest.GTK3: desktest.X11, desktest.GTK4: desktest.Sway, desktest.Qt: desktest.X11, desktest.Chromium: desktest.Sway} {
		t.Run(toolkit, func(t *testing.T) { formHeals(t, display, toolkit) })
	}
}

func TestAStepFollowsItsRowWithoutATree(t *testing.T) { rowsHeal(t, desktest.Sway, desktest.NoTree()) }

func TestAPointOnACanvasMovesWithItsWindow(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a := home(t.TempDir()).serve(t, d)
	app := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
	a.Await(`focused textbox "Text"`)
	task := record(t, a, func() {
		a.Want("drag", args{"from": `@450,200 in window "Fixture"`, "to": `@500,330 in window "Fixture"`}, agent.Sent...)
	})
	a.Want("window", args{"action": "move", "window": "Fixture", "x": 20, "y": 250}, "confirmed")
	wantAll(t, a, "replay", task)
	for _, event := range []string{"press", "release"} {
		if both := app.WaitForCount(t, event, "Probe", 2); both[0].X != both[1].X || both[0].Y != both[1].Y {
			t.Errorf("recorded %s, replayed %s", both[0], both[1])
		}
	}
}

func TestAPointOnNothingIsRefusedOnAControl(t *testing.T) {
	d, h := desktest.Start(t, desktest.X11), home(t.TempDir())
	a := h.serve(t, d)
	app := d.Fixture(t, desktest.GTK3)
	a.Await(`appears button "Increment"`)
	at := a.Do("find", args{"target": `button "Increment"`}).Matches[0].Bounds.Center()
	corner := a.Do("windows", args{}).Windows[0].Bounds.Origin()
	at.X, at.Y = at.X-corner.X, at.Y-corner.Y
	h.write(t, "blank.yaml", `steps: [{do: click, bare: true, target: '`+at.String()+` in window "Fixture"'}]`)
	wantRefusal(t, a.Try("macro_blank", args{}), "stale", "Increment")
	wantClicks(t, app)
}

func TestKeysGoToTheWindowThatHadThem(t *testing.T) {
	d := desktest.Start(t, desktest.X11)
	a := home(t.TempDir()).serve(t, d, "SACCADE_HISTORY__KEEP_TEXT=true")
	meant := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"), desktest.Title("Meant"))
	a.Await(`focused textbox "Text"`)
	task := record(t, a, func() {
		a.Do("run_steps", args{"chain": "type:one;press:Enter"})
	})
	other := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"), desktest.Title("Other"))
	a.Await(`focused window "Other"`)
	wantAll(t, a, "replay", task)
	meant.WaitForValue(t, "text", "Text", "one\none\n")
	if keys := other.Find("keydown", ""); len(keys) > 0 {
		t.Errorf("the other window got %v", keys)
	}
}
