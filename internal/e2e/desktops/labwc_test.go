//go:build linux && desktops

package desktops_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
	"saccade/internal/platform/wayland"
)

// announce is what a compositor runs once it is up, to pass on its variables.
const announce = "env >$HOME/env.new && mv $HOME/env.new $HOME/env"

// startCompositor starts a compositor that runs the script "announce" of the home folder.
func startCompositor(t *testing.T, d *desktest.Desktop, argv ...string) {
	t.Helper()
	d.WriteFile(t, "announce", "#!/bin/sh\n"+announce)
	// With no graphics hardware the pointer would be drawn into the captures.
	cursors := filepath.Join(d.Home(), ".icons")
	must(t, wayland.WriteInvisibleCursors(cursors))
	d.Setenv("XCURSOR_PATH=" + cursors)
	if os.Getenv(guestVar) != "" {
		// Frames are dear in the emulator.
		d.WriteFile(t, ".config/glib-2.0/settings/keyfile", "[org/gnome/desktop/interface]\nenable-animations=false\ncursor-blink=false\n")
		d.Setenv("GSETTINGS_BACKEND=keyfile")
	}
	compositor := d.Run(t, argv...)
	var variables []byte
	desktest.Eventually(t, "the compositor", func() bool {
		select {
		case <-compositor.Done():
			t.Fatalf("the compositor ended with status %d", compositor.ExitCode())
		default:
		}
		variables, _ = os.ReadFile(filepath.Join(d.Home(), "env"))
		return variables != nil
	})
	for entry := range strings.SplitSeq(string(variables), "\n") {
		switch name, _, _ := strings.Cut(entry, "="); name {
		case "WAYLAND_DISPLAY", "DISPLAY", "XDG_CURRENT_DESKTOP", "HYPRLAND_INSTANCE_SIGNATURE", "WAYFIRE_SOCKET":
			d.Setenv(entry)
		}
	}
}

// startLabwc starts the installed labwc, or else that of the guest's root.
func startLabwc(t *testing.T, env ...string) *desktest.Desktop {
	d := desktest.Bare(t, "labwc")
	d.Setenv(append(env, "WLR_RENDERER=pixman")...)
	argv := []string{"labwc", "--startup", filepath.Join(d.Home(), "announce")}
	if _, err := exec.LookPath("labwc"); err != nil {
		argv = append([]string{"bwrap", "--ro-bind", filepath.Join(guestDir(t), "root"), "/", "--bind", "/tmp", "/tmp", "--dev", "/dev", "--proc", "/proc"}, argv...)
	}
	startCompositor(t, d, argv...)
	return d
}

var headless = []string{"WLR_BACKENDS=headless", "WLR_HEADLESS_OUTPUTS=1"}

// lacking returns the cases with one reason for them all.
func lacking(reason string, cases ...string) map[string]string {
	lacks := map[string]string{}
	for _, name := range cases {
		lacks[name] = reason
	}
	return lacks
}

var beyondToplevel = []string{"bounds", "float", "resize", "move", "center", "workspace", "pin", "kill", "layout"}

func TestLabwc(t *testing.T) {
	t.Run("toplevel", func(t *testing.T) {
		// A compositor inherits the variables of the one that it was started from.
		outer := "SWAYSOCK=" + desktest.Start(t, desktest.Sway).Session().Getenv("SWAYSOCK")
		contract.Run(t, target(startLabwc(t, append(headless, outer)...),
			map[string]string{"capture": "wayland", "input": "wayland", "windows": "toplevel", "clipboard": "wayland"},
			lacking("foreign-toplevel has no geometry, process or workspace", beyondToplevel...)))
	})
	t.Run("last resorts", func(t *testing.T) {
		contract.Run(t, target(startLabwc(t, headless...),
			map[string]string{"capture": "grim", "windows": "ext"},
			lacking("ext-foreign-toplevel-list only lists", append(beyondToplevel, "maximize", "fullscreen", "minimize", "focus", "close")...),
			"SACCADE_BACKENDS__CAPTURE=grim", "SACCADE_BACKENDS__WINDOWS=ext"))
	})
}
