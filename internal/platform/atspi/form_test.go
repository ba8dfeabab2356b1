//go:build linux

package atspi

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/observe"
)

// TestForm takes one running form through every check, since starting it is most of the cost.
func TestForm(t *testing.T) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		for _, toolkit := range desktest.Toolkits {
			t.Run(display+"/"+toolkit, func(t *testing.T) {
				t.Parallel()
				r := newRig(t, display)
				f := formTest{r, r.startForm(t, toolkit), toolkit}
				t.Run("content", f.content)
				t.Run("text", f.text)
				t.Run("offscreen", f.offscreen)
				t.Run("unchanged", f.unchanged)
				t.Run("popups", f.popups)
				t.Run("changes", f.changes)
				t.Run("invoke", f.invoke)
				t.Run("geometry", f.geometry)
				if toolkit != desktest.Chromium {
					t.Run("dialog", f.dialog)
					t.Run("twins", f.twins)
				}
			})
		}
	}
}

func TestScaled(t *testing.T) {
	for _, c := range []struct {
		display  string
		scale    float64
		toolkits []string
	}{
		{desktest.Sway, 1.5, desktest.Toolkits},
		{desktest.X11, 1.5, []string{desktest.Qt, desktest.Chromium}}, // GTK has no fractions there
		{desktest.X11, 2, []string{desktest.GTK3, desktest.GTK4}},
	} {
		for _, toolkit := range c.toolkits {
			t.Run(fmt.Sprintf("%s/%g/%s", c.display, c.scale, toolkit), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, c.display, desktest.Scale(c.scale), desktest.Size(int(800*c.scale), int(600*c.scale)))
				formTest{r, r.startForm(t, toolkit), toolkit}.geometry(t)
			})
		}
	}
}

type formTest struct {
	*rig
	form
	toolkit string
}

func (f formTest) look(t *testing.T) view { return f.showing(t, observe.RoleButton, "Probe") }

func (f formTest) content(t *testing.T) {
	v := f.until(t, "the focus", func(v view) bool { return len(v.all(focused)) == 1 && v.find("", "Item 0") != nil })
	check := func(what string, holds bool) {
		t.Helper()
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}
	is := func(n *observe.Node, states observe.States) bool {
		return n != nil && n.States&^observe.Focused == states
	}
	check("the root is the whole window", v.Root.Role == observe.RoleWindow && v.Root.Bounds == v.request.Window.Bounds)
	check("all was read and nothing pops up", !v.Truncated && v.Absent == "" && len(v.Popups) == 0)
	check("a label is there once", len(v.all(func(n *observe.Node) bool { return n.Name == "Ready" })) == 1)
	check("a button is enabled", is(v.find(observe.RoleButton, "Probe"), 0))
	check("a button is disabled", is(v.find(observe.RoleButton, "Off"), observe.Disabled))
	check("a box is unchecked", is(v.find(observe.RoleCheckbox, "Agree"), 0))
	check("a text has two lines", is(v.valued(observe.RoleTextbox, "one two\nthree"), observe.Multiline))
	check("a slider has its number", v.valued(observe.RoleSlider, "30") != nil)
	check("GTK 4 apart, a combo box has its choice", f.toolkit == desktest.GTK4 || v.valued(observe.RoleCombobox, "Green") != nil)

	name := v.valued(observe.RoleTextbox, "Ada")
	check("a field is editable", is(name, 0))
	if name != nil {
		label := v.first(func(n *observe.Node) bool { return n.Key == name.LabelledBy })
		check("a field has its label", name.Name == "Name" || label != nil && label.Name == "Name")
		check("Qt apart, a field has its placeholder", f.toolkit == desktest.Qt || name.Placeholder == "Your name")
	}

	passwords := v.all(func(n *observe.Node) bool { return n.States.Has(observe.Protected) })
	check("each password is marked", len(passwords) == map[bool]int{false: 1, true: 2}[f.toolkit == desktest.GTK4])
	for _, n := range passwords {
		text, total, err := f.client.Text(t.Context(), n.Key, 0, 100)
		check("a password has no content", n.Role == observe.RoleTextbox && n.Value == "" && text == "" && total == 0 && err == nil)
	}
	check("no password shows", !strings.Contains(v.String(), "hunter2"))

	for _, name := range []string{"New", "First", "Red", "Rename", "Item 39"} {
		check(name+" is out of sight", v.find("", name) == nil)
	}
	check("no class stands for a name", !strings.Contains(v.String(), "Gtk"))
	if f.toolkit != desktest.Chromium {
		check("the second page is hidden", v.find("", "Front") != nil && v.find("", "Back") == nil)
		check("the first tab is selected", is(v.find(observe.RoleTab, "Near"), observe.Selected) && is(v.find(observe.RoleTab, "Far"), 0))
		check("a menu bar has entries", v.find(observe.RoleMenuItem, "File") != nil)
	}
	check("the list has a viewport", slices.ContainsFunc(v.all(func(n *observe.Node) bool { return n.Scrolls }), func(n *observe.Node) bool {
		inside := view{Tree: observe.Tree{Root: n}}
		return inside.find("", "Item 0") != nil && inside.find("", "Probe") == nil
	}))
	if t.Failed() {
		t.Log(v)
	}
}

func focused(n *observe.Node) bool { return n.States.Has(observe.Focused) }

func (f formTest) text(t *testing.T) {
	v := f.look(t)
	all, _, err := f.client.Text(t.Context(), v.Root.Key, 0, 1<<20)
	must(t, err)
	for _, want := range []string{"Ready", "Ada", "one two\nthree", "Item 39"} {
		if strings.Count(all, want) != 1 || strings.Contains(all, "hunter2") || strings.Contains(all, embedded) {
			t.Errorf("want %q once and no password in %q", want, all)
		}
	}
	if f.toolkit == desktest.Chromium && !strings.Contains(all, "\nBefore a link after.\n") {
		t.Errorf("a paragraph is not one line in %q", all)
	}
	notes := v.valued(observe.RoleTextbox, "one two\nthree")
	if part, total, err := f.client.Text(t.Context(), notes.Key, 4, 3); part != "two" || total != 13 || err != nil {
		t.Errorf("Text = %q, %d, %v", part, total, err)
	}
	one, err := f.client.TextBounds(t.Context(), notes.Key, 0, 3)
	must(t, err)
	wrapped, err := f.client.TextBounds(t.Context(), notes.Key, 4, 13)
	must(t, err)
	if !notes.Bounds.Grow(1).Contains(one) || wrapped.Left <= one.Left || wrapped.Top != one.Top || wrapped.Bottom != one.Bottom {
		t.Errorf(`in %v, "one" is at %v and "two" at %v`, notes.Bounds, one, wrapped)
	}
}

func (f formTest) offscreen(t *testing.T) {
	request := f.look(t).request
	request.Offscreen = true
	var v view
	desktest.Eventually(t, "the last item", func() bool {
		v = view{f.client.Trees(t.Context(), []observe.TreeRequest{request})[0], request}
		return v.find(observe.RoleButton, "Item 39") != nil
	})
	if !v.find("", "Item 39").States.Has(observe.Offscreen) || v.find("", "Item 0").States.Has(observe.Offscreen) || v.find("", "New") != nil {
		t.Errorf("the wrong things are off screen:\n%v", v)
	}
	if v := f.look(t); v.find("", "Item 39") != nil || v.Truncated {
		t.Errorf("what is off screen outlasted the request for it:\n%v", v)
	}
}

func (f formTest) unchanged(t *testing.T) {
	// Until it has settled, the application may send events of its own.
	f.until(t, "a look that costs one call", func(v view) bool {
		a := f.client.appsOf(v.request.Window.PID)[0]
		moved := v.request
		moved.Dirty = nil
		calls := a.calls.Load()
		same := f.client.Trees(t.Context(), []observe.TreeRequest{moved})[0]
		step := observe.Point{X: 7, Y: 9}
		moved.Window.Bounds = moved.Window.Bounds.Add(step)
		there := view{f.client.Trees(t.Context(), []observe.TreeRequest{moved})[0], moved}
		return a.calls.Load() == calls+2 && same.Root == v.Root &&
			there.find("", "Probe").Bounds == v.find("", "Probe").Bounds.Add(step)
	})
}

// agrees waits until the kept tree equals that of a new Client.
func (f formTest) agrees(t *testing.T, what string, holds func(view) bool) view {
	t.Helper()
	f.until(t, what, holds)
	var fresh view
	defer func() {
		if t.Failed() {
			t.Logf("a new client sees:\n%v", fresh)
		}
	}()
	return f.until(t, "what a new client sees after "+what, func(v view) bool {
		client := connect(t, f.Desktop)
		defer client.Close()
		fresh = view{client.Trees(t.Context(), []observe.TreeRequest{v.request})[0], v.request}
		return reflect.DeepEqual(v.Tree, fresh.Tree)
	})
}

func (f formTest) changes(t *testing.T) {
	before := f.look(t)
	f.press(t, "Relabel")
	after := f.agrees(t, "a new label", func(v view) bool { return v.find("", "Changed to something longer") != nil })
	if before.find("", "Item 1") != after.find("", "Item 1") {
		t.Error("a node that did not change lost its pointer")
	}
	f.press(t, "Add")
	f.agrees(t, "a new button", func(v view) bool { return v.find("", "Added") != nil })
	f.press(t, "Hide")
	f.agrees(t, "a hidden button", func(v view) bool { return v.Root != nil && v.find("", "Victim") == nil })
	f.press(t, "Scroll")
	f.agrees(t, "a scroll", func(v view) bool { return v.find("", "Item 0") == nil && v.find("", "Item 21") != nil })
	if f.toolkit == desktest.Chromium {
		// Its boxes follow its pixels late, and nothing appears or vanishes here to prompt an event.
		for _, nudge := range []string{"Slide", "Creep"} {
			was := f.look(t).find("", "Probe").Bounds
			f.press(t, nudge)
			f.agrees(t, "a small move", func(v view) bool { return v.find("", "Probe").Bounds != was })
		}
	} else {
		must(t, f.client.Select(t.Context(), f.await(t, observe.RoleTab, "Far").Key))
		f.awaitReport(t, "page=1")
		f.agrees(t, "another page", func(v view) bool { return v.find("", "Back") != nil && v.find("", "Front") == nil })
	}
	f.click(t, f.look(t).valued(observe.RoleTextbox, "Ada").Bounds.Center(), act.Left)
	f.agrees(t, "a move of the focus", func(v view) bool {
		return slices.Equal(v.all(focused), []*observe.Node{v.valued(observe.RoleTextbox, "Ada")})
	})
	f.click(t, f.await(t, observe.RoleCheckbox, "Agree").Bounds.Center(), act.Left)
	f.agrees(t, "a tick", func(v view) bool {
		box := v.find(observe.RoleCheckbox, "Agree")
		return box != nil && box.States.Has(observe.Checked)
	})
}

func (f formTest) invoke(t *testing.T) {
	ctx, v := t.Context(), f.look(t)
	must(t, f.client.SetNumber(ctx, v.valued(observe.RoleSlider, "30").Key, 45))
	f.awaitReport(t, "slider=45")
	if err := f.client.SetNumber(ctx, v.valued(observe.RoleSlider, "30").Key, 450); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a number out of range: %v", err)
	}
	if err := f.client.Activate(ctx, v.find(observe.RoleButton, "Off").Key); !fault.Is(err, fault.Disabled) {
		t.Errorf("a disabled button: %v", err)
	}
	if f.toolkit != desktest.Chromium { // it cannot
		must(t, f.client.SetText(ctx, v.valued(observe.RoleTextbox, "Ada").Key, "Ärger 東京"))
		f.awaitReport(t, "name=Ärger 東京")
	}

	// The first actions of a GTK 4 text view paste and delete.
	notes := v.valued(observe.RoleTextbox, "one two\nthree")
	if err := f.client.Activate(ctx, notes.Key); err != nil && (f.toolkit != desktest.GTK4 || !fault.Is(err, fault.Unavailable)) {
		t.Fatal(err)
	}
	selected := "two"
	if err := f.client.SelectText(ctx, notes.Key, 4, 7); f.toolkit == desktest.GTK4 && fault.Is(err, fault.Unavailable) {
		selected = "" // GTK 4.8 selects in a text view, and 4.18 refuses
	} else {
		must(t, err)
	}
	f.until(t, "the selection", func(v view) bool {
		n := v.valued(observe.RoleTextbox, "one two\nthree")
		return n != nil && n.Selection == selected && (focused(n) || f.toolkit == desktest.GTK4)
	})
}

func (f formTest) geometry(t *testing.T) {
	placed := func(where string, holds func(observe.Rect) bool) observe.Window {
		var drawn observe.Rect
		defer func() {
			if t.Failed() {
				t.Logf("it is drawn at %v", drawn)
			}
		}()
		return f.until(t, "the probe's true box in a window "+where, func(v view) bool {
			probe := v.find(observe.RoleButton, "Probe")
			drawn = f.magenta(t)
			return probe != nil && holds(v.request.Window.Bounds) && drawn.Grow(2).Contains(probe.Bounds) && probe.Bounds.Grow(2).Contains(drawn)
		}).request.Window
	}
	first := placed("that floats", func(observe.Rect) bool { return true })
	must(t, f.manager.Change(t.Context(), first, act.WindowChange{Action: act.Move, To: observe.Point{X: 31, Y: 43}}))
	placed("that has moved", func(r observe.Rect) bool { return r.Origin() != first.Bounds.Origin() })
	fill := map[string]act.WindowAction{desktest.Sway: act.Tile, desktest.X11: act.Maximize}[f.Display()]
	must(t, f.manager.Change(t.Context(), first, act.WindowChange{Action: fill}))
	placed("that fills the screen", func(r observe.Rect) bool { return r.Width() > first.Bounds.Width() })
}

func (f formTest) dialog(t *testing.T) {
	f.press(t, "Ask")
	v := f.showing(t, observe.RoleButton, "Answer")
	if v.Root.Role != observe.RoleDialog || !v.Root.States.Has(observe.Modal) && f.toolkit != desktest.Qt { // Qt 6.4 does not say
		t.Errorf("not a modal dialog:\n%v", v)
	}
	f.press(t, "Answer")
	desktest.Eventually(t, "the dialog to close", func() bool { return len(f.requests(t)) == 1 })
}

func (f formTest) twins(t *testing.T) {
	first := f.look(t).request.Window
	f.press(t, "Twin")
	f.until(t, "the twin", func(v view) bool {
		if isFirst := v.request.Window.Handle == first.Handle; v.Root != nil && isFirst == (v.find("", "Other") != nil) {
			t.Fatalf("a window has its twin's tree:\n%v", v)
		}
		return v.find("", "Other") != nil
	})
}
