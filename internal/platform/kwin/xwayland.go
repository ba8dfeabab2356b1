//go:build linux

package kwin

import (
	"context"
	"math"

	"saccade/internal/platform/x11"
	"saccade/observe"
)

// Windows implements observe.WindowSource. KWin 5 does not tell a script where
// the title bar of an X11 window ends, so there Xwayland is asked too.
func (w *Windows) Windows(ctx context.Context) ([]observe.Window, error) {
	windows, err := w.Script.Windows(ctx)
	if err != nil || w.legacy == nil {
		return windows, err
	}
	twins, _ := w.legacy.Windows(ctx) // if Xwayland has ended, so have its windows
	for i, window := range windows {
		for _, twin := range twins {
			if window.Outer.Empty() && !twin.Outer.Empty() && twin.PID == window.PID && twin.Title == window.Title {
				windows[i] = lessDecoration(window, twin)
			}
		}
	}
	return windows, nil
}

// lessDecoration allows for Xwayland's having a scale of its own.
func lessDecoration(w, twin observe.Window) observe.Window {
	scale := float64(w.Bounds.Width()) / float64(twin.Outer.Width())
	depth := func(a, b int) int { return int(math.Round(float64(a-b) * scale)) }
	inner, outer := twin.Bounds, twin.Outer
	w.Outer, w.Bounds = w.Bounds, observe.Rect{
		Left: w.Bounds.Left + depth(inner.Left, outer.Left), Top: w.Bounds.Top + depth(inner.Top, outer.Top),
		Right: w.Bounds.Right + depth(inner.Right, outer.Right), Bottom: w.Bounds.Bottom + depth(inner.Bottom, outer.Bottom),
	}
	return w
}

// reachXwayland does nothing in a session that has none.
func (w *Windows) reachXwayland(ctx context.Context) {
	if client, err := x11.Connect(ctx, w.kwin.session); err == nil {
		w.xwayland = client
		w.legacy, _ = client.Windows()
	}
}
