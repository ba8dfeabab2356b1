//go:build linux && desktops

package desktops_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
)

// byPortal returns the settings that leave only the portals, with a state folder of their own.
func byPortal(t *testing.T) []string {
	return []string{"SACCADE_STATE__DIR=" + t.TempDir(),
		"SACCADE_BACKENDS__CAPTURE=portal", "SACCADE_BACKENDS__INPUT=portal", "SACCADE_BACKENDS__CLIPBOARD=wayland,portal"}
}

// answered has a observe while user clicks the targets in the desktop's dialog.
func answered(t *testing.T, a, user *agent.Agent, targets ...string) agent.Reply {
	t.Helper()
	done := make(chan agent.Reply, 1)
	go func() {
		for {
			reply, _ := a.Call(t.Context(), "observe", agent.Args{"level": "minimal"})
			if !strings.Contains(reply.Text, "has not shared its screen yet") {
				done <- reply
				return
			}
		}
	}()
	for _, target := range targets {
		user.Want("click", agent.Args{"target": target, "timeout_ms": 60000}, delivered...)
	}
	return <-done
}

func wantNoDialog(t *testing.T, user *agent.Agent) {
	t.Helper()
	if windows := user.Do("windows", agent.Args{}).Windows; len(windows) > 0 {
		t.Errorf("the desktop shows %v", windows)
	}
}

func wantDenied(t *testing.T, reply agent.Reply, why string) {
	t.Helper()
	if reply.Outcome() != "denied" || !strings.Contains(reply.Text, why) {
		t.Errorf("got %s, want denied, saying %q", reply.Text, why)
	}
}

// TestPortal leaves GNOME only its portals. A second server, which goes through Mutter, stands in for the user.
func TestPortal(t *testing.T) {
	l := newGnome(t, "trixie")
	l.startIntegratedShell(t, "1280x800")
	t.Run("missing", func(t *testing.T) {
		l.wantRemedy(t, "desktop", "install xdg-desktop-portal and xdg-desktop-portal-gnome, then run: systemctl --user restart xdg-desktop-portal", byPortal(t)...)
	})
	l.startPortals(t, "gnome", "/usr/libexec/xdg-desktop-portal-gnome")
	user, settings := l.serve(t), byPortal(t)
	const allow, share = `"Allow Remote Interaction"`, `button "Share"`

	t.Run("doctor does not ask", func(t *testing.T) {
		l.wantRemedy(t, "capture", "allow it in the dialog, and have it remembered", settings...)
		wantNoDialog(t, user.With(t))
	})
	t.Run("refusal", func(t *testing.T) {
		a := l.serve(t, settings...)
		wantDenied(t, answered(t, a, user.With(t), `button "Cancel"`), "prompt")
		for _, tool := range []string{"observe", "screenshot", "observe"} {
			wantDenied(t, a.Try(tool, agent.Args{}), "prompt")
		}
		wantNoDialog(t, user.With(t))
	})
	t.Run("no interaction", func(t *testing.T) {
		a := l.serve(t, settings...)
		if reply := answered(t, a, user.With(t), share); reply.Failed {
			t.Fatal(reply.Text)
		}
		wantDenied(t, a.Try("move", agent.Args{"target": "@300,300"}), "Allow Remote Interaction")
	})
	t.Run("three runs, one prompt", func(t *testing.T) {
		for run, targets := range [][]string{{allow, share}, nil, nil} {
			a := l.serve(t, settings...)
			if run == 0 {
				answered(t, a, user.With(t), targets...)
			}
			a.Want("move", agent.Args{"target": "@300,300"}, delivered...)
			wantNoDialog(t, user.With(t))
			a.Close()
		}
	})
	t.Run("contract", func(t *testing.T) {
		contract.Run(t, target(l.Desktop, map[string]string{"capture": "portal", "input": "portal", "clipboard": "portal"},
			map[string]string{"primary": "the portal does not share the primary selection"}, settings...))
	})
	t.Run("scaled", func(t *testing.T) {
		l.arrange(t, logicalLayout, 1.25)
		defer l.arrange(t, logicalLayout, 1)
		l.clickOnEachMonitor(t, l.serve(t, settings...))
	})
	t.Run("read-only", func(t *testing.T) {
		a := agent.Start(t, l.command(t, settings, "serve", "--results", "json"))
		if reply := answered(t, a, user.With(t), share); reply.Failed {
			t.Fatal(reply.Text)
		}
		again := agent.Start(t, l.command(t, settings, "serve", "--results", "json"))
		again.Do("observe", agent.Args{"level": "minimal"})
	})
	t.Run("screenshot", func(t *testing.T) {
		a := l.serve(t, "SACCADE_BACKENDS__CAPTURE=screenshot")
		if reply := answered(t, a, user.With(t), "Allow"); reply.Failed {
			t.Fatal(reply.Text)
		}
		l.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
		contract.FindProbe(t, a)
		home, _ := filepath.Glob(filepath.Join(l.Home(), "*.png"))
		pictures, _ := os.ReadDir(filepath.Join(l.Home(), "Pictures"))
		if len(home)+len(pictures) > 0 {
			t.Errorf("screenshots were left: %v %v", home, pictures)
		}
	})
}

// clickOnEachMonitor clicks by name, through the tree and through pixels, in the far corner of each monitor.
func (l *login) clickOnEachMonitor(t *testing.T, a *agent.Agent) {
	app := l.Fixture(t, desktest.GTK3, desktest.Title("Names"), desktest.Scene("names"), desktest.Shadows())
	a.Await(`appears "Remove everything"`)
	clicks := 0
	for _, m := range a.Do("observe", agent.Args{"level": "minimal"}).Screen.Monitors {
		// A window may change size with the monitor.
		a.Want("window", agent.Args{"action": "move", "window": "Names", "x": m.Bounds.Left + 20, "y": 100}, "confirmed")
		box := a.Do("windows", agent.Args{}).Windows[0].Bounds
		a.Want("window", agent.Args{"action": "move", "window": "Names", "x": m.Bounds.Right - box.Width() - 20, "y": m.Bounds.Bottom - box.Height() - 20}, "confirmed")
		for _, rung := range []string{"a11y", "ocr"} {
			a.Want("click", agent.Args{"target": "Don't Save", "via": []string{rung}}, delivered...)
			clicks++
			app.WaitForCount(t, "click", "Don't Save", clicks)
		}
	}
}
