//go:build linux && desktops

package desktops_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
)

func newKDE(t testing.TB, suite string) *login {
	l := newLogin(t, "KDE", suite)
	l.WriteFile(t, ".config/kwinrc", "[Desktops]\nNumber=2\n[Windows]\nPlacement=Centered\n")
	l.WriteFile(t, ".config/kdeglobals", "[KDE]\nAnimationDurationFactor=0\n")
	// KWin 6 sees only the entries that a menu lists, and the menu comes with plasmashell.
	l.WriteFile(t, ".config/menus/applications.menu", "<Menu><Name>Applications</Name><DefaultAppDirs/><Include><All/></Include></Menu>")
	return l
}

func (l *login) startKWin(t testing.TB, flags ...string) {
	// KWin tells the display of its Xwayland to the programs that it starts.
	told := filepath.Join(l.Home(), "display")
	os.Remove(told)
	tell := l.WriteFile(t, "tell", "#!/bin/sh\necho $DISPLAY >"+told)
	l.service(t, "org.kde.KWin", append(append([]string{"kwin_wayland", "--virtual", "--no-lockscreen", "--socket", "wayland-0", "--xwayland"}, flags...), tell)...)
	var display []byte
	desktest.Eventually(t, "Xwayland", func() bool { display, _ = os.ReadFile(told); return len(display) > 0 })
	l.Setenv("WAYLAND_DISPLAY=wayland-0", "DISPLAY="+strings.TrimSpace(string(display)))
}

// integrateKWin waits until KWin has read the desktop entry.
func (l *login) integrateKWin(t testing.TB) {
	l.integrate(t)
	desktest.Eventually(t, "KWin's trust", func() bool { return l.doctor(t, "input") == "kwin" })
}

const kdePortal = "/usr/lib/x86_64-linux-gnu/libexec/xdg-desktop-portal-kde"

func TestKDE(t *testing.T) {
	l := newKDE(t, "bookworm")
	l.startPipeWire(t)
	t.Run("one monitor", func(t *testing.T) {
		l.startKWin(t, "--width", "1280", "--height", "800")
		t.Run("integrate", func(t *testing.T) {
			l.wantRemedy(t, "desktop", "run: saccade integrate")
			l.integrateKWin(t)
		})
		t.Run("contract", func(t *testing.T) {
			contract.Run(t, target(l.Desktop, map[string]string{"capture": "kwin", "input": "kwin", "windows": "kwin", "clipboard": "wayland"}, nil))
		})
		t.Run("chromium", l.chromium)
		t.Run("secrets", l.secrets)
		l.startPortals(t, "kde", kdePortal)
		// A virtual output feeds no screen cast, so the portal's pixels cannot be tested.
		t.Run("portal input", func(t *testing.T) {
			a := l.serve(t, "SACCADE_BACKENDS__INPUT=portal")
			t.Run("click", func(t *testing.T) { l.clickOnEachMonitor(t, a.With(t)) })
			t.Run("type", func(t *testing.T) {
				app, a := l.Fixture(t, desktest.GTK3, desktest.Scene("probe")), a.With(t)
				contract.FindProbe(t, a)
				typeExactly(t, a, app, "Keys, 1\n"+offKeyboard)
			})
		})
		t.Run("untrusted", func(t *testing.T) {
			l.integrate(t, "--remove")
			desktest.Eventually(t, "KWin's distrust", func() bool { return strings.HasPrefix(l.doctor(t, "capture"), "portal") })
			l.wantRemedy(t, "input", "allow it in the dialog; or run: saccade integrate")
		})
	})
	t.Run("two monitors", func(t *testing.T) {
		l.startKWin(t, "--width", "960", "--height", "640", "--scale", "2", "--output-count", "2")
		l.integrateKWin(t)
		l.clickOnEachMonitor(t, l.serve(t))
	})
	t.Run("layouts", func(t *testing.T) {
		l.WriteFile(t, ".config/kxkbrc", "[Layout]\nUse=true\nLayoutList=de,fr,ru\n")
		l.startKWin(t, "--width", "1280", "--height", "800")
		l.integrateKWin(t)
		l.layouts(t, func(t *testing.T, index int) {
			checked(0, l.bus.Object("org.kde.KWin", "/Layouts").Call("org.kde.KeyboardLayouts.setLayout", 0, uint32(index)).Err)(t)
		})
	})
}
