//go:build linux

package wayland_test

import (
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/platform/sway"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// A rig is a sway with every capability connected.
type rig struct {
	*desktest.Desktop
	t        testing.TB
	client   *wayland.Client
	sway     *sway.Client
	capturer *wayland.Capturer
	pointer  *wayland.Pointer
	keyboard *wayland.Keyboard
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// watch connects without adding devices to the seat.
func watch(t testing.TB, options ...desktest.Option) *rig {
	r := &rig{t: t, Desktop: desktest.Start(t, desktest.Sway, append(options, desktest.NoAccessibility())...)}
	r.client = must(wayland.Connect(t.Context(), r.Session()))(t)
	r.sway = must(sway.Connect(t.Context(), r.Session()))(t)
	t.Cleanup(func() { r.client.Close(); r.sway.Close() })
	r.capturer = must(r.client.Capturer())(t)
	return r
}

func start(t testing.TB) *rig {
	r := watch(t)
	r.pointer, r.keyboard = must(r.client.Pointer())(t), must(r.client.Keyboard())(t)
	r.keyboard.Follow(r.sway)
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) command(command string) {
	r.t.Helper()
	must(r.sway.Command(r.t.Context(), command))(r.t)
}

func (r *rig) probe(toolkit string, options ...desktest.FixtureOption) *desktest.App {
	return r.Fixture(r.t, toolkit, append(options, desktest.Scene("probe"))...)
}

func (r *rig) origin() observe.Point {
	return must(r.sway.Windows(r.t.Context()))(r.t)[0].Bounds.Origin()
}

func (r *rig) capture() []observe.Frame {
	r.t.Helper()
	return must(r.capturer.Capture(r.t.Context()))(r.t)
}

// colorAt returns 0xRRGGBB, or -1 where there is no picture.
func (r *rig) colorAt(p observe.Point) int {
	for _, f := range r.capture() {
		if at := f.ToPixels(observe.RectAt(p.X, p.Y, 1, 1)); !at.Empty() {
			bgr := f.Pixels.Row(at.Min.Y, at.Min.X, at.Max.X)
			return int(bgr[2])<<16 | int(bgr[1])<<8 | int(bgr[0])
		}
	}
	return -1
}

// clickOn clicks p in the probe, and returns the press once it has arrived there.
func (r *rig) clickOn(app *desktest.App, p observe.Point) desktest.Event {
	r.t.Helper()
	ctx, n := r.t.Context(), len(app.Find("press", ""))
	r.check(r.pointer.MoveTo(ctx, r.origin().Add(p)))
	r.check(r.pointer.Button(ctx, act.Left, true))
	r.check(r.pointer.Button(ctx, act.Left, false))
	got := app.WaitForCount(r.t, "press", "", n+1)[n]
	if (observe.Point{X: int(got.X), Y: int(got.Y)}) != p {
		r.t.Errorf("clicked %v, but the application got %v", p, got)
	}
	return got
}

func (r *rig) chord(keys ...act.Key) {
	r.t.Helper()
	for _, key := range keys {
		r.check(r.keyboard.Key(r.t.Context(), key, true))
	}
	for i := range keys {
		r.check(r.keyboard.Key(r.t.Context(), keys[len(keys)-1-i], false))
	}
}

func (r *rig) send(text string) {
	r.t.Helper()
	must(r.keyboard.Type(r.t.Context(), text, func() error { return nil }))(r.t)
}
