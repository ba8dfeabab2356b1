//go:build linux

package sway_test

import (
	"encoding/json"
	"slices"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/internal/platform/sway"
	"saccade/observe"
)

type rig struct {
	*desktest.Desktop
	*sway.Client
	t testing.TB
	// app, if set, gets to draw itself before each change, however loaded the machine.
	app *desktest.App
}

func start(t testing.TB) rig {
	d := desktest.Start(t, desktest.Sway, desktest.NoAccessibility())
	c, err := sway.Connect(t.Context(), d.Session())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return rig{Desktop: d, Client: c, t: t}
}

func (r rig) list() []observe.Window {
	windows, err := r.Windows(r.t.Context())
	if err != nil {
		r.t.Fatal(err)
	}
	return windows
}

func (r rig) window(title string) observe.Window {
	windows := r.list()
	if i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.Title == title }); i >= 0 {
		return windows[i]
	}
	return observe.Window{}
}

// do makes the change to the window "A" and waits for its outcome.
func (r rig) do(change act.WindowChange, outcome func(observe.Window) bool) {
	r.t.Helper()
	if r.app != nil && !r.window("A").Hidden {
		r.app.Do(r.t, "title", "A")
	}
	if err := r.Change(r.t.Context(), r.window("A"), change); err != nil {
		r.t.Fatalf("%+v: %v", change, err)
	}
	desktest.Eventually(r.t, string(change.Action), func() bool { return outcome(r.window("A")) })
}

func (r rig) command(command string) {
	if _, err := r.Command(r.t.Context(), command); err != nil {
		r.t.Fatal(err)
	}
}

func TestEveryAction(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.Fixture(t, desktest.GTK3, desktest.Title("A"), desktest.Scene("rows"))
	r.app = app
	r.command("border normal 4")
	r.Fixture(t, desktest.GTK3, desktest.Title("B"), desktest.Scene("rows"))
	screen, spot := observe.RectAt(0, 0, 1280, 800), observe.RectAt(50, 60, 700, 600)
	only := func(a act.WindowAction) act.WindowChange { return act.WindowChange{Action: a} }
	inSpot := func(w observe.Window) bool { return w.Bounds == spot && !w.Hidden }
	hidden := func(w observe.Window) bool { return w.Hidden }
	onTop := func(w observe.Window) bool { return w.Focused && !w.Hidden && r.list()[0] == w }

	r.do(only(act.FocusWindow), onTop)
	r.do(act.WindowChange{Action: act.Move, To: spot.Origin()}, func(w observe.Window) bool { return w.Bounds.Origin() == spot.Origin() })
	r.do(act.WindowChange{Action: act.Resize, Width: 700, Height: 600}, inSpot)
	r.do(only(act.Maximize), func(w observe.Window) bool { return w.Outer == screen })
	r.do(only(act.Restore), inSpot)
	r.do(only(act.Fullscreen), func(w observe.Window) bool { return w.Bounds == screen && r.window("B").Hidden })
	r.do(only(act.Restore), inSpot)
	r.do(only(act.Minimize), hidden)
	r.do(only(act.Restore), inSpot)
	r.do(only(act.Center), func(w observe.Window) bool { return w.Outer.Center().X == 640 })
	r.do(only(act.Tile), func(w observe.Window) bool { return w.Outer == screen && r.list()[1] == w })
	r.do(only(act.Minimize), hidden)
	r.do(only(act.FocusWindow), func(w observe.Window) bool { return w.Outer == screen && w.Focused })
	r.do(only(act.Pin), onTop)
	r.command("workspace 5")
	r.do(only(act.Unpin), func(w observe.Window) bool { return !w.Hidden && r.window("B").Hidden })
	r.do(act.WindowChange{Action: act.ToWorkspace, Workspace: "1"}, hidden)
	r.command(`[title="B"] fullscreen enable`)
	r.do(only(act.FocusWindow), onTop)

	w := r.window("A")
	r.do(only(act.Kill), func(w observe.Window) bool { return w.Handle == "" })
	<-app.Process.Done()
	if err := r.Change(t.Context(), w, only(act.Close)); !fault.Is(err, fault.Stale) {
		t.Errorf("closing a window that is gone gave %v", err)
	}
}

func TestWorkspaceNamesStayText(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.Fixture(t, desktest.GTK3, desktest.Title("A"), desktest.Scene("rows"))
	r.command("set $mod Mod4")
	for _, name := range []string{"mail; kill", `a", kill, "b`, "it's $mod", "[urgent] 東京", "$$5"} {
		r.do(act.WindowChange{Action: act.ToWorkspace, Workspace: name}, func(w observe.Window) bool { return w.Hidden })
		type workspace struct{ Name string }
		var got []workspace
		reply, _ := r.Query(t.Context(), "get_workspaces")
		if err := json.Unmarshal(reply, &got); err != nil || !slices.Contains(got, workspace{name}) {
			t.Errorf("asked for %q, got %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "0", "Next", "a\nkill", `a\`} {
		if err := r.Change(t.Context(), r.window("A"), act.WindowChange{Action: act.ToWorkspace, Workspace: name}); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("the workspace %q gave %v", name, err)
		}
	}
}

func TestXwaylandDialogHasItsOwner(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.Fixture(t, desktest.GTK3, desktest.Title("A"), desktest.Xwayland()).Do(t, "dialog")
	desktest.Eventually(t, "the dialog", func() bool { return r.window("Confirm").Handle != "" })
	if top := r.list()[0]; top.Kind != observe.KindDialog || top.OwnerHandle != r.window("A").Handle || top.App == "" {
		t.Errorf("on top is %+v", top)
	}
}

func BenchmarkWindows(b *testing.B) {
	r := start(b)
	r.Fixture(b, desktest.GTK3)
	for b.Loop() {
		r.list()
	}
}

func TestSizeSurvivesALateAnswer(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.Fixture(t, desktest.GTK3, desktest.Title("A"), desktest.Scene("rows"))
	w := r.window("A")
	app.Do(t, "block", "100")
	for _, width := range []int{900, 700} {
		if err := r.Change(t.Context(), w, act.WindowChange{Action: act.Resize, Width: width, Height: 500}); err != nil {
			t.Fatal(err)
		}
	}
	app.Do(t, "title", "A")
	if got := r.window("A").Bounds; got.Width() != 700 {
		t.Errorf("the window ended at %v", got)
	}
}
