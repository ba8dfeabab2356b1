//go:build linux

package atspi

import (
	"context"
	"errors"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
	"saccade/observe"
)

func TestConnectNeedsALocalBus(t *testing.T) {
	for _, env := range [][]string{
		nil,
		{"DBUS_SESSION_BUS_ADDRESS=autolaunch:"},
		{"DBUS_SESSION_BUS_ADDRESS=unix:path=" + t.TempDir() + "/none"},
	} {
		if _, err := Connect(t.Context(), session.Session{Env: env}); !fault.Is(err, fault.Unavailable) {
			t.Errorf("with %q: %v", env, err)
		}
	}
}

func TestEnableStartsNoScreenReader(t *testing.T) {
	t.Parallel()
	client := connect(t, desktest.Start(t, desktest.Sway))
	must(t, client.withLauncher(t.Context(), func(launcher dbus.BusObject) error {
		must(t, launcher.SetProperty("org.a11y.Status.IsEnabled", dbus.MakeVariant(false)))
		must(t, client.Enable(t.Context()))
		for name, want := range map[string]bool{"IsEnabled": true, "ScreenReaderEnabled": false} {
			if got, err := launcher.GetProperty("org.a11y.Status." + name); err != nil || got.Value() != want {
				t.Errorf("%s = %v, %v", name, got, err)
			}
		}
		return nil
	}))
}

func TestApplicationsThatFail(t *testing.T) {
	t.Parallel()
	r := newRig(t, desktest.Sway)
	frozen := r.startForm(t, desktest.GTK3)
	busy := r.Fixture(t, desktest.Qt)
	mute := r.Fixture(t, desktest.GTK3, desktest.NoTree())
	of := func(pid int, holds func(view) bool) view {
		t.Helper()
		return r.until(t, "the expected tree", func(v view) bool { return v.request.Window.PID == pid && holds(v) })
	}
	healthy := func(v view) bool { return v.Root != nil && v.Err == nil }
	before := of(frozen.PID(), healthy)

	t.Run("off the bus", func(t *testing.T) {
		v := of(mute.PID(), func(view) bool { return true })
		if v.Root != nil || v.Err != nil || !strings.Contains(v.Absent, "ACCESSIBILITY_ENABLED=1") {
			t.Errorf("no remedy in %v", v)
		}
		if err := r.client.Ping(t.Context(), v.request.Window); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("Ping: %v", err)
		}
	})
	t.Run("stopped", func(t *testing.T) {
		must(t, syscall.Kill(frozen.PID(), syscall.SIGSTOP))
		of(frozen.PID(), func(v view) bool { return fault.Is(v.Err, fault.Timeout) && v.Root == nil })
		a := r.client.appsOf(frozen.PID())[0]
		desktest.Eventually(t, "calls to stop", func() bool {
			calls := a.calls.Load()
			of(busy.PID(), healthy)
			return a.calls.Load() == calls
		})
		if err := r.client.Activate(t.Context(), before.find("", "Probe").Key); !fault.Is(err, fault.Timeout) || fault.From(err).InputSent {
			t.Errorf("Activate: %v", err)
		}
		must(t, syscall.Kill(frozen.PID(), syscall.SIGCONT))
		of(frozen.PID(), healthy)
		if strings.Contains(frozen.Stderr(), "got Probe") {
			t.Error("the refused action happened after all")
		}
	})
	t.Run("blocked main loop", func(t *testing.T) {
		w := of(busy.PID(), healthy).request.Window
		must(t, r.client.Ping(t.Context(), w))
		busy.Do(t, "block", "60000")
		// Qt serves D-Bus on a thread of its own, which must not count as an answer.
		desktest.Eventually(t, "a ping to go unanswered", func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
			defer cancel()
			return errors.Is(r.client.Ping(ctx, w), context.DeadlineExceeded)
		})
	})
	t.Run("bad keys", func(t *testing.T) {
		name := r.client.appsOf(frozen.PID())[0].name
		for key, code := range map[string]fault.Code{
			"": fault.InvalidArgument, "org.a11y.Bus/x": fault.InvalidArgument, name + "/a b": fault.InvalidArgument,
			name + "/a#x": fault.InvalidArgument, name + "/org/a11y/atspi/accessible/99999": fault.Stale, ":9.999/a": fault.Stale,
		} {
			if err := r.client.Focus(t.Context(), key); !fault.Is(err, code) {
				t.Errorf("Focus(%q) = %v, want %s", key, err, code)
			}
		}
	})
	pidOf := func(name string) (pid int) {
		var found uint32
		must(t, r.client.link.Load().daemon.call(t.Context(), daemonPath, busName+".GetConnectionUnixProcessID", name).into(&found))
		return int(found)
	}
	t.Run("dead registry", func(t *testing.T) {
		must(t, syscall.Kill(pidOf(registryName), syscall.SIGKILL))
		desktest.Eventually(t, "the next registry to hear what events are wanted", func() bool {
			var wanted []struct{ Name, Class string }
			err := r.client.link.Load().conn.Object(registryName, "/org/a11y/atspi/registry").Call(registryName+".GetRegisteredEvents", 0).Store(&wanted)
			return err == nil && len(wanted) > 0
		})
	})
	t.Run("dead bus", func(t *testing.T) {
		bus, requests := pidOf(busName), r.requests(t)
		stat, err := procfs.ReadStat(bus)
		must(t, err)
		must(t, syscall.Kill(stat.Parent, syscall.SIGSTOP)) // its launcher, whose end starts a new bus
		must(t, syscall.Kill(bus, syscall.SIGKILL))
		desktest.Eventually(t, "errors", func() bool {
			return fault.Is(r.client.Trees(t.Context(), []observe.TreeRequest{before.request})[0].Err, fault.Unavailable)
		})
		for _, tree := range r.client.Trees(t.Context(), requests) {
			if tree.Err == nil {
				t.Errorf("no error in %+v", tree)
			}
		}

		must(t, syscall.Kill(stat.Parent, syscall.SIGCONT))
		desktest.Eventually(t, "a new bus", func() bool { return r.client.link.Load().serial > 0 })
		key := of(r.Fixture(t, desktest.GTK3).PID(), healthy).find("", "Inert").Key
		must(t, r.client.Focus(t.Context(), key))
		if err := r.client.Focus(t.Context(), strings.Replace(key, serialMark+"1", "", 1)); !fault.Is(err, fault.Stale) {
			t.Errorf("the same key of the first bus gives %v", err)
		}
	})
}

func BenchmarkTrees(b *testing.B) {
	for _, toolkit := range desktest.Toolkits {
		b.Run(toolkit, func(b *testing.B) {
			r := newRig(b, desktest.Sway)
			app := r.Fixture(b, toolkit)
			v := r.showing(b, observe.RoleButton, "Increment")
			v.request.Dirty = nil
			look := func(c *Client) { must(b, c.Trees(b.Context(), []observe.TreeRequest{v.request})[0].Err) }
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					c := connect(b, r.Desktop)
					look(c)
					c.Close()
				}
			})
			b.Run("unchanged", func(b *testing.B) {
				for b.Loop() {
					look(r.client)
				}
			})
			b.Run("label", func(b *testing.B) {
				a := r.client.appsOf(app.PID())[0]
				calls := a.calls.Load()
				for b.Loop() {
					b.StopTimer()
					app.Do(b, "increment")
					v.request = r.requests(b)[0]
					b.StartTimer()
					look(r.client)
				}
				b.ReportMetric(float64(a.calls.Load()-calls)/float64(b.N), "calls/op")
			})
		})
	}
}
