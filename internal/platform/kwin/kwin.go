//go:build linux

// Package kwin reaches KDE Plasma's compositor on Wayland: screenshots for
// pixels, a script for windows, and the desktop entry by which KWin trusts saccade.
package kwin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"saccade/internal/platform/remote"
	"saccade/internal/platform/session"
)

// BusName is KWin's name on the session bus.
const BusName = "org.kde.KWin"

// Trust is the remedy for whatever KWin keeps from a program that it does not trust.
const Trust = "run: saccade integrate"

// A KWin is a running compositor.
type KWin struct {
	bus     *remote.Bus
	session session.Session
}

// New returns the KWin that runs on the bus.
func New(bus *remote.Bus, s session.Session) *KWin { return &KWin{bus, s} }

// Layout returns the keyboard layout in use. KWin tells it only if there are several.
func (k *KWin) Layout(ctx context.Context) int {
	var layout uint32
	if k.bus.Service(BusName, "/Layouts", "org.kde.KeyboardLayouts").Call(ctx, "getLayout").Store(&layout) != nil {
		return remote.UnknownLayout
	}
	return int(layout)
}

// HasKlipper reports whether Plasma's clipboard manager is running.
func (k *KWin) HasKlipper(ctx context.Context) bool { return k.bus.Has(ctx, "org.kde.klipper") }

func (k *KWin) entry() string { return remote.DataPath(k.session, "applications/saccade-kwin.desktop") }

// Install writes the desktop entry that has KWin trust this program. It returns what to tell the user.
func (k *KWin) Install(context.Context) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	// KWin splits Exec as QProcess does, after the entry's own escapes are undone.
	command := `"` + strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `"""`).Replace(program) + `"`
	entry := "[Desktop Entry]\nType=Application\nName=saccade\nNoDisplay=true\nExec=" + command + `
X-KDE-Wayland-Interfaces=org_kde_kwin_fake_input,org_kde_kwin_keystate
X-KDE-DBUS-Restricted-Interfaces=org.kde.KWin.ScreenShot2
`
	if err := errors.Join(os.MkdirAll(filepath.Dir(k.entry()), 0o755), os.WriteFile(k.entry(), []byte(entry), 0o644)); err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote %s.\nKWin now lets %s see the screen and send input without asking.", k.entry(), program), nil
}

// Remove undoes Install.
func (k *KWin) Remove(context.Context) (string, error) {
	if err := os.Remove(k.entry()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return "Removed " + k.entry() + ".", nil
}
