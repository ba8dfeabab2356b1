//go:build linux

package wayland_test

import (
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

func TestInvisibleCursorsLeaveCapturesClean(t *testing.T) {
	for _, toolkit := range []string{desktest.GTK3, desktest.Chromium} {
		t.Run(toolkit, func(t *testing.T) {
			t.Parallel()
			r, dir := start(t), t.TempDir()
			r.check(wayland.WriteInvisibleCursors(dir))
			log := filepath.Join(t.TempDir(), "events")
			r.Run(t, append([]string{"env", "XCURSOR_PATH=" + dir}, desktest.FixtureCommand(toolkit, log, desktest.Scene("probe"))...)...)
			must(desktest.Log(log).Wait(t.Context(), "ready", ""))(t)
			desktest.Eventually(t, "the probe", func() bool { return len(must(r.sway.Windows(t.Context()))(t)) > 0 && r.showsProbe() })
			at := r.origin().Add(observe.Point{X: 300, Y: 300})
			r.check(r.pointer.MoveTo(t.Context(), at))
			must(desktest.Log(log).Do(t.Context(), "focus", "Text"))(t)
			desktest.Eventually(t, "white under the pointer", func() bool {
				for i := range 16 {
					if r.colorAt(at.Add(observe.Point{X: i / 2, Y: i})) != 0xffffff {
						return false
					}
				}
				return true
			})
		})
	}
}
