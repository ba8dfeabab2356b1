//go:build linux && soak

package soak

import (
	"cmp"
	"slices"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/session"
	"saccade/observe"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

var displays = []string{desktest.Sway, desktest.X11}

// attach returns an Engine in this process that has not looked at d yet. The caller closes it.
func attach(t testing.TB, d *desktest.Desktop) *saccade.Engine {
	t.Helper()
	var s saccade.Settings
	s.Desktop.Kind, s.State.Dir = "host", d.Home()
	s.OCR.BudgetMS = int(desktest.Patience.Milliseconds())
	for _, name := range []string{
		session.PrivateVar, "WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "SWAYSOCK",
		"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP",
	} {
		t.Setenv(name, d.Session().Getenv(name))
	}
	engine, err := saccade.Open(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

// whole looks until nothing is left unread for want of time.
func whole(t testing.TB, engine *saccade.Engine, level observe.Level) *observe.Snapshot {
	t.Helper()
	var seen saccade.Observation
	desktest.Eventually(t, "a whole observation", func() bool {
		var err error
		if seen, err = engine.Observe(t.Context(), saccade.Observe{Level: level}); err != nil {
			t.Fatal(err)
		}
		return !slices.ContainsFunc(seen.Degraded, func(d observe.Degradation) bool { return !d.Lasting })
	})
	return seen.Snapshot
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
