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

func newKDE(t *testing.T, suite string) *login {
	l := newLogin(t, "KDE", suite)
	l.WriteFile(t, ".config/kwinrc", "[Desktops]\nNumber=2\n[Windows]\nPlacement=Centered\n")
	l.WriteFile(t, ".config/kdeglobals", "[KDE]\nAnimationDurationFactor=0\n")
	return l
}

func (l *login) startKWin(t *testing.T, flags ...string) {
	// KWin tells the display of its Xwayland to the programs that it starts.
	told := filepath.Join(l.Home(), "display")
	tell := l.WriteFile(t, "tell", "#!/bin/sh\necho $DISPLAY >"+told)
	l.service(t, "org.kde.KWin", append(append([]string{"kwin_wayland", "--virtual", "--no-lockscreen", "--socket", "wayland-0", "--xwayland"}, flags...), tell)...)
	var display []byte
	desktest.Eventually(t, "Xwayland", func() bool { display, _ = os.ReadFile(told); return len(display) > 0 })
	l.Setenv("WAYLAND_DISPLAY=wayland-0", "DISPLAY="+strings.TrimSpace(string(display)))
}

func TestKDE(t *testing.T) {
	l := newKDE(t, "bookworm")
	l.startPipeWire(t)
	l.startKWin(t, "--width", "1280", "--height", "800")
	t.Run("integrate", func(t *testing.T) {
		l.wantRemedy(t, "desktop", "run: saccade integrate")
		l.integrate(t)
		desktest.Eventually(t, "KWin's trust", func() bool { return l.doctor(t, "input") == "kwin" })
	})
	t.Run("contract", func(t *testing.T) {
		contract.Run(t, target(l.Desktop, map[string]string{"capture": "kwin", "input": "kwin", "windows": "kwin", "clipboard": "wayland"}, nil))
	})
}
