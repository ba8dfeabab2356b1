//go:build linux && desktops

package desktops_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/platform/kwin"
	"saccade/internal/platform/remote"
	"saccade/observe"
)

// TestKDE6 calls the back ends directly: without a graphics device KWin 6 gives no picture, so no server starts.
func TestKDE6(t *testing.T) {
	l := newKDE(t, "trixie")
	l.trustThisProcess(t)
	l.startKWin(t, "--width", "1280", "--height", "800")
	t.Run("capture", func(t *testing.T) {
		l.wantRemedy(t, "desktop", "have KWin composite with OpenGL, or use a private desktop")
		t.Skip("KWin 6 needs a graphics device for it")
	})
	bus, client, seat := l.connect(t)
	ctx, compositor := t.Context(), kwin.New(bus, l.Session())
	windows, fake := checked(compositor.Windows(ctx))(t), checked(client.FakeInput(kwin.Trust))(t)
	defer windows.Close()
	devices := func(context.Context) (remote.Devices, error) { return fake, nil }
	clipboard := checked(client.Clipboard())(t)
	hands := act.NewHands(&remote.Pointer{Seat: seat, Devices: devices, Actual: windows}, &remote.Keyboard{
		Seat: seat, Devices: devices, Clipboard: clipboard, Windows: windows,
		State: func(context.Context) remote.KeyState { return remote.KeyState{Layout: compositor.Layout(ctx)} },
	}, nil)

	for name, options := range map[string][]desktest.FixtureOption{"native": nil, "xwayland": {desktest.Xwayland()}} {
		t.Run(name, func(t *testing.T) {
			app := l.Fixture(t, desktest.GTK3, options...)
			var w observe.Window
			await := func(t *testing.T, holds func() bool) {
				desktest.Eventually(t, "the window", func() bool {
					all := append(checked(windows.Windows(ctx))(t), observe.Window{PID: app.PID()})
					w = all[slices.IndexFunc(all, func(w observe.Window) bool { return w.PID == app.PID() })]
					return holds()
				})
			}
			await(t, func() bool { return w.Focused && w.Title == "Fixture" })
			change := func(c act.WindowChange, done func() bool) {
				t.Run(string(c.Action), func(t *testing.T) {
					checked(0, windows.Change(ctx, w, c))(t)
					await(t, done)
				})
			}
			change(act.WindowChange{Action: act.Resize, Width: 760, Height: 600}, func() bool { return w.Bounds.Width() == 760 && w.Bounds.Height() == 600 })
			change(act.WindowChange{Action: act.Move, To: observe.Point{X: 70, Y: 90}}, func() bool { return w.Bounds == observe.RectAt(70, 90, 760, 600) })
			t.Run("click and type", func(t *testing.T) {
				field := app.Box(t, "Email")
				checked(0, hands.MoveTo(ctx, w.Bounds.Origin().Add(observe.Point{X: field.Min.X + 20, Y: field.Min.Y + field.Dy()/2})))(t)
				checked(0, hands.Click(ctx, act.Left, 1, nil))(t)
				app.WaitFor(t, "focus", "Email")
				// The focus may move while the clipboard is being borrowed.
				if sent, err := hands.Type(ctx, "東", func() error {
					if held, _ := clipboard.Read(ctx, act.ClipboardSelection, act.TextType); string(held) == "東" {
						return errors.New("the focus has moved")
					}
					return nil
				}); sent > 0 || err == nil {
					t.Errorf("a paste that was stopped sent %d characters, with the error %v", sent, err)
				}
				for _, text := range []string{"Plain: ", offKeyboard} {
					checked(hands.Type(ctx, text, nil))(t)
				}
				app.WaitForValue(t, "text", "Email", "Plain: "+offKeyboard)
			})
			change(act.WindowChange{Action: act.Maximize}, func() bool { return w.Bounds.Width() == 1280 })
			change(act.WindowChange{Action: act.Restore}, func() bool { return w.Bounds.Width() == 760 })
			change(act.WindowChange{Action: act.Minimize}, func() bool { return w.Hidden })
			change(act.WindowChange{Action: act.FocusWindow}, func() bool { return w.Focused && !w.Hidden })
			change(act.WindowChange{Action: act.ToWorkspace, Workspace: "2"}, func() bool { return w.Hidden })
			change(act.WindowChange{Action: act.Pin}, func() bool { return !w.Hidden })
			change(act.WindowChange{Action: act.Close}, func() bool { return w.Handle == "" })
		})
	}
}
