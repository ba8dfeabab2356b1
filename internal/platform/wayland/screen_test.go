//go:build linux

package wayland_test

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/observe"
)

var (
	redSquare  = observe.Point{X: 42, Y: 42}
	blueSquare = observe.Point{X: 357, Y: 117}
)

func (r *rig) showsProbe() bool {
	at := r.origin()
	return r.colorAt(at.Add(redSquare)) == 0xff0000 && r.colorAt(at.Add(blueSquare)) == 0x0000ff
}

func TestPicturesAndPointerAgreeOnEveryLayout(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.probe(desktest.GTK3)
	r.capture()
	r.command("create_output")
	r.command("output HEADLESS-2 mode 1500x1200 position -1700 -300")
	for i, transform := range []string{"normal", "90", "180", "270", "flipped", "flipped-90", "flipped-180", "flipped-270"} {
		scale := []float64{1, 1.5, 1.25}[i%3]
		r.command(fmt.Sprintf("output HEADLESS-2 scale %g transform %s", scale, transform))
		r.command(`[title="Fixture"] move absolute position -1650 -270`)
		desktest.Eventually(t, "the probe upright at "+transform, r.showsProbe)
		if m := r.capture()[1].Monitor; m.Name != "HEADLESS-2" || m.Scale != scale || m.Bounds.Origin() != (observe.Point{X: -1700, Y: -300}) {
			t.Errorf("at %s and scale %g the monitor is %+v", transform, scale, m)
		}
		r.clickOn(app, observe.Point{X: 590 - 20*i, Y: 390})
	}
	if err := r.pointer.MoveTo(t.Context(), observe.Point{X: -10, Y: 10}); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a move into the gap gave %v", err)
	}
}

func TestOverlayShowsAtOnceAndTakesNoClicks(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.probe(desktest.GTK3)
	desktest.Eventually(t, "the probe", r.showsProbe)
	overlay, at := must(r.client.Overlay())(t), r.origin()
	box := observe.RectAt(200, 200, 100, 100).Add(at)
	edge := observe.Point{X: box.Left - 1, Y: box.Top + 50}
	for range 5 {
		r.check(overlay.Outline(t.Context(), nil))
		if got := r.colorAt(edge); got != 0xffffff {
			t.Fatalf("cleared, the edge is %06x", got)
		}
		r.check(overlay.Outline(t.Context(), []observe.Rect{box}))
		if got, inside := r.colorAt(edge), r.colorAt(box.Origin()); got != 0xff00ff || inside != 0xffffff {
			t.Fatalf("outlined, the edge is %06x and the inside %06x", got, inside)
		}
	}
	r.clickOn(app, edge.Sub(at))
}

func TestCaptureIsNeverOld(t *testing.T) {
	t.Parallel()
	r := watch(t)
	overlay := must(r.client.Overlay())(t)
	desktest.Eventually(t, "an unchanged frame", func() bool { return r.capture()[0].Unchanged })
	// The first change answers the waiting request, and only the last must show.
	for x := 100; x <= 400; x += 100 {
		r.check(overlay.Outline(t.Context(), []observe.Rect{observe.RectAt(x, 100, 20, 20)}))
	}
	if r.capture()[0].Unchanged || r.colorAt(observe.Point{X: 399, Y: 110}) != 0xff00ff {
		t.Error("the capture lacks the last change")
	}
}

func TestClipboardWithAnApplication(t *testing.T) {
	t.Parallel()
	r, ctx := start(t), t.Context()
	app, board := r.probe(desktest.GTK3), must(r.client.Clipboard())(t)
	taken := must(board.Write(ctx, act.ClipboardSelection, []act.Offer{{Type: act.TextType, Data: []byte("Ärger\n東京")}}))(t)
	r.chord(act.Ctrl, "v")
	app.WaitForValue(t, "text", "Text", "Ärger\n東京")
	<-taken
	r.send("!")
	r.chord(act.Ctrl, "a")
	desktest.Eventually(t, "the selected text", func() bool {
		data, _ := board.Read(ctx, act.PrimarySelection, act.TextType)
		return string(data) == "Ärger\n東京!"
	})
	must(board.Write(ctx, act.ClipboardSelection, []act.Offer{{Type: "image/png", Data: make([]byte, 1<<20)}}))(t)
	if data := must(board.Read(ctx, act.ClipboardSelection, "image/png"))(t); len(data) != 1<<20 {
		t.Errorf("read %d bytes of a megabyte", len(data))
	}
	must(board.Write(ctx, act.ClipboardSelection, nil))(t)
	if types := must(board.Types(ctx, act.ClipboardSelection))(t); len(types) != 0 {
		t.Errorf("cleared, it holds %q", types)
	}
}

func TestFrozenAndDeadCompositor(t *testing.T) {
	t.Parallel()
	r := start(t)
	board, overlay := must(r.client.Clipboard())(t), must(r.client.Overlay())(t)
	calls := map[string]func(context.Context) error{
		"capture": func(ctx context.Context) error { _, err := r.capturer.Capture(ctx); return err },
		"move":    func(ctx context.Context) error { return r.pointer.MoveTo(ctx, observe.Point{}) },
		"key":     func(ctx context.Context) error { return r.keyboard.Key(ctx, "a", true) },
		"types":   func(ctx context.Context) error { _, err := board.Types(ctx, act.ClipboardSelection); return err },
		"outline": func(ctx context.Context) error { return overlay.Outline(ctx, nil) },
		"windows": func(ctx context.Context) error { _, err := r.sway.Windows(ctx); return err },
	}
	expect := func(limit time.Duration, want fault.Code) {
		for name, call := range calls {
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			if err := call(ctx); (err == nil) != (want == "") || (err != nil && !fault.Is(err, want)) {
				t.Errorf("%s gave %v, want %q", name, err, want)
			}
			cancel()
		}
	}
	expect(desktest.Patience, "")
	r.check(syscall.Kill(r.CompositorPID(), syscall.SIGSTOP))
	expect(50*time.Millisecond, fault.Timeout)
	r.check(syscall.Kill(r.CompositorPID(), syscall.SIGCONT))
	expect(desktest.Patience, "")
	r.check(syscall.Kill(r.CompositorPID(), syscall.SIGKILL))
	expect(desktest.Patience, fault.Unavailable)
}

func BenchmarkCaptureUnchanged(b *testing.B) {
	r := watch(b, desktest.Size(1920, 1080))
	r.capture()
	for b.Loop() {
		r.capture()
	}
}
