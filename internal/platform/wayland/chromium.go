//go:build linux

package wayland

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"saccade/observe"
)

// maxChromiumKey is the last character that Chromium takes from a key. It drops the rest, emoji among them.
const maxChromiumKey = 0xffff

// Follow tells the keyboard where to learn which application has the focus.
// Without that, Chromium and Electron lose characters beyond U+FFFF.
func (k *Keyboard) Follow(windows observe.WindowSource) { k.windows = windows }

func (k *Keyboard) needsSpelling(ctx context.Context, text string) bool {
	if k.windows == nil || !strings.ContainsFunc(text, func(r rune) bool { return r > maxChromiumKey }) {
		return false
	}
	windows, _ := k.windows.Windows(ctx)
	return slices.ContainsFunc(windows, func(w observe.Window) bool { return w.Focused && IsChromium(w.PID) })
}

// IsChromium looks for a file that lies beside every program built on Chromium.
func IsChromium(pid int) bool {
	program, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid))
	if err == nil {
		_, err = os.Stat(filepath.Join(fmt.Sprintf("/proc/%d/root", pid), filepath.Dir(program), "chrome_100_percent.pak"))
	}
	return err == nil
}

// spell enters r as ctrl+shift+u, its code point and a space. The connection must be locked.
func (k *Keyboard) spell(r rune) {
	k.tap(k.keymap.fixed['U'], leftCtrlCode)
	for _, digit := range strconv.FormatInt(int64(r), 16) + " " {
		k.tap(k.keymap.fixed[uint32(digit)])
	}
}
