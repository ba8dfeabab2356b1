//go:build linux && desktops

package desktops_test

import (
	"image/color"
	"slices"
	"testing"
	"time"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// A manager is the client of a compositor's control socket.
type manager interface {
	observe.WindowSource
	observe.LayoutSource
	act.WindowManager
}

// seldom is Eventually for a guest, where polling starves the compositor.
func seldom(t *testing.T, what string, holds func() bool) {
	t.Helper()
	desktest.Eventually(t, what, func() bool { time.Sleep(100 * time.Millisecond); return holds() })
}

// direct tests back ends without a server, at a small part of the contract's
// cost in a guest. With ext it takes the ext protocols.
func direct(t *testing.T, d *desktest.Desktop, m manager, ext bool) {
	app := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"), desktest.NoTree())
	var w observe.Window
	await := func(t *testing.T, holds func() bool) {
		t.Helper()
		defer func() { t.Logf("%+v", w) }()
		seldom(t, "the window", func() bool {
			windows, err := m.Windows(t.Context())
			must(t, err)
			w = append(windows, observe.Window{})[0]
			return holds()
		})
	}
	await(t, func() bool { return w.PID == app.PID() && w.Focused && w.Title == "Fixture" })
	t.Run("layout", func(t *testing.T) {
		layout, err := m.Layout(t.Context())
		if t.Logf("%+v", layout); err != nil || !slices.ContainsFunc(layout.Workspaces, func(w observe.Workspace) bool { return w.Visible }) {
			t.Errorf("no workspace is visible: %v", err)
		}
	})
	placed := observe.RectAt(30, 20, 620, 510)
	isPlaced := func() bool { return w.Bounds == placed && !w.Hidden }
	// Wayfire may add its decoration once more when it restores a window.
	first := w.Bounds.Width()
	isRestored := func() bool { return first <= w.Bounds.Width() && w.Bounds.Width() <= first+20 }
	for _, step := range []struct {
		act.WindowChange
		holds func() bool
	}{
		{act.WindowChange{Action: act.Maximize}, func() bool { return w.Bounds.Width() > 1005 }},
		{act.WindowChange{Action: act.Restore}, isRestored},
		{act.WindowChange{Action: act.Fullscreen}, func() bool { return w.Bounds == observe.RectAt(0, 0, 1024, 768) }},
		{act.WindowChange{Action: act.Restore}, isRestored},
		{act.WindowChange{Action: act.Resize, Width: 620, Height: 510}, func() bool { return w.Bounds.Width() == 620 && w.Bounds.Height() == 510 }},
		{act.WindowChange{Action: act.Center}, func() bool { return w.Bounds.Left == 202 }},
		{act.WindowChange{Action: act.Move, To: placed.Origin()}, isPlaced},
		{act.WindowChange{Action: act.Pin}, isPlaced},
		{act.WindowChange{Action: act.Unpin}, isPlaced},
		{act.WindowChange{Action: act.Minimize}, func() bool { return w.Hidden }},
		{act.WindowChange{Action: act.FocusWindow}, func() bool { return isPlaced() && w.Focused }},
		{act.WindowChange{Action: act.ToWorkspace, Workspace: "2"}, func() bool { return w.Hidden }},
		{act.WindowChange{Action: act.FocusWindow}, func() bool { return isPlaced() && w.Focused }},
	} {
		t.Run(string(step.Action), func(t *testing.T) {
			must(t, m.Change(t.Context(), w, step.WindowChange))
			await(t, step.holds)
		})
	}
	directProtocols(t, d, app, w.Bounds.Origin(), ext)
	t.Run("close", func(t *testing.T) {
		must(t, m.Change(t.Context(), w, act.WindowChange{Action: act.Close}))
		await(t, func() bool { return w.Handle == "" })
	})
}

func directProtocols(t *testing.T, d *desktest.Desktop, app *desktest.App, origin observe.Point, ext bool) {
	client, err := wayland.Connect(t.Context(), d.Session())
	must(t, err)
	defer client.Close()
	t.Run("capture", func(t *testing.T) {
		var capturer observe.Capturer
		if capturer, err = client.Capturer(); ext {
			capturer, err = client.ExtCapturer()
		}
		must(t, err)
		shows := func(x, y int, want color.RGBA) bool {
			frames, err := capturer.Capture(t.Context())
			must(t, err)
			return frames[0].Pixels != nil && frames[0].Pixels.At(origin.X+x, origin.Y+y) == want
		}
		red := color.RGBA{R: 255, A: 255}
		seldom(t, "the red square", func() bool { return shows(40, 40, red) })
		app.Do(t, "hide", "Probe")
		seldom(t, "it to go", func() bool { return !shows(40, 40, red) })
		app.Do(t, "show", "Probe")
		seldom(t, "it to return", func() bool { return shows(119, 119, red) })
	})
	t.Run("input", func(t *testing.T) {
		pointer, err := client.Pointer()
		must(t, err)
		keyboard, err := client.Keyboard()
		must(t, err)
		directInput(t, app, origin, pointer, keyboard, "aÄ東")
	})
	t.Run("clipboard", func(t *testing.T) {
		open := client.Clipboard
		if ext {
			open = client.ExtClipboard
		}
		clipboard, err := open()
		must(t, err)
		for selection, argv := range map[act.Selection][]string{act.ClipboardSelection: {"wl-paste", "-n"}, act.PrimarySelection: {"wl-paste", "-np"}} {
			text := "東京 " + string(selection)
			_, err = clipboard.Write(t.Context(), selection, []act.Offer{{Type: act.TextType, Data: []byte(text)}})
			must(t, err)
			read, err := clipboard.Read(t.Context(), selection, act.TextType)
			if pasted := d.Output(t, argv...); pasted != text || string(read) != text {
				t.Errorf("%q was pasted as %q, and read as %q, %v", text, pasted, read, err)
			}
		}
	})
}

// directInput clicks, scrolls and types in the probe scene at origin.
func directInput(t *testing.T, app *desktest.App, origin observe.Point, pointer act.Pointer, keyboard act.Keyboard, text string) {
	hands := act.NewHands(pointer, keyboard, nil)
	must(t, hands.MoveTo(t.Context(), origin.Add(observe.Point{X: 200, Y: 300})))
	must(t, hands.Click(t.Context(), act.Left, 2, nil))
	if e := app.WaitForCount(t, "release", "Probe", 2)[1]; int(e.X) != 200 || int(e.Y) != 300 {
		t.Errorf("a click at 200,300 arrived as %v", e)
	}
	must(t, pointer.Scroll(t.Context(), -act.Notch, act.Notch))
	if turns := app.WaitForCount(t, "wheel", "Probe", 2); turns[0].DY <= 0 || turns[1].DX >= 0 {
		t.Errorf("scrolls down and left arrived as %v", turns)
	}
	_, err := keyboard.Type(t.Context(), text, nil)
	must(t, err)
	app.WaitForValue(t, "text", "Text", text)
}
