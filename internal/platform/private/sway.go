//go:build linux

package private

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/wayland"
)

// swayConfig takes the width, height, scale and Xwayland mode. Windows float,
// as tiles get too narrow to use; sway keeps them within the screen.
const swayConfig = `output HEADLESS-1 mode %dx%d position 0 0 scale %g
xwayland %s
swaybg_command -
swaynag_command -
default_border none
default_floating_border none
focus_follows_mouse no
mouse_warping none
focus_on_window_activation focus
for_window [shell=".*"] floating enable
exec echo "$WAYLAND_DISPLAY" "$DISPLAY"
`

const swaySocket = "sway-ipc.sock"

// startSway returns the variables that lead to the new compositor.
func (d *Desktop) startSway(ctx context.Context) ([]string, error) {
	makeX11SocketDir()
	// GTK 4 seeks cursors among the icons, and ignores XCURSOR_PATH.
	if err := wayland.WriteInvisibleCursors(d.path("data/icons")); err != nil {
		return nil, err
	}
	as := keeper.Caller
	if os.Geteuid() == 0 {
		// sway before 1.8 refuses to run as root.
		as = keeper.MappedNobody
		if d.options.noUserNamespace {
			return d.startSwayAsNobody(ctx)
		}
	}
	env, err := d.runSway(ctx, as, d.path("run"))
	if _, refused := errors.AsType[syscall.Errno](err); refused && as == keeper.MappedNobody {
		return d.startSwayAsNobody(ctx)
	}
	return env, err
}

// startSwayAsNobody serves root where user namespaces are forbidden, as in most
// containers. sway gets a folder of its own, and programs reach it by links.
func (d *Desktop) startSwayAsNobody(ctx context.Context) ([]string, error) {
	dir := d.path("sway")
	authority, wrapper := filepath.Join(dir, "Xauthority"), filepath.Join(dir, "Xwayland")
	// Xwayland admits only its own user, unless it is given a cookie.
	script := fmt.Sprintf("#!/bin/sh\nexec Xwayland \"$@\" -auth %s\n", authority)
	err := errors.Join(
		os.Mkdir(dir, 0o700),
		writeAuthority(authority),
		os.WriteFile(wrapper, []byte(script), 0o700),
		os.Chown(authority, keeper.NobodyID, keeper.NobodyID),
		os.Chown(wrapper, keeper.NobodyID, keeper.NobodyID),
		os.Chmod(d.dir, 0o711),
	)
	if err != nil {
		return nil, err
	}
	env, err := d.runSway(ctx, keeper.Nobody, dir, "WLR_XWAYLAND="+wrapper, "HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir, "TMPDIR="+dir)
	return append(env, "XAUTHORITY="+authority), err
}

// runSway starts sway with its sockets in dir.
func (d *Desktop) runSway(ctx context.Context, as keeper.Identity, dir string, extraEnv ...string) ([]string, error) {
	xwayland := "disable"
	if xwaylandProgram.installed() {
		xwayland = "enable" // on the first X client
	}
	configPath := filepath.Join(dir, "sway.conf")
	if err := os.WriteFile(configPath, fmt.Appendf(nil, swayConfig, d.options.Width, d.options.Height, d.options.Scale, xwayland), 0o600); err != nil {
		return nil, err
	}
	if as == keeper.Nobody {
		if err := errors.Join(os.Chown(configPath, keeper.NobodyID, keeper.NobodyID), os.Chown(dir, keeper.NobodyID, keeper.NobodyID)); err != nil {
			return nil, err
		}
	}
	socket := filepath.Join(dir, swaySocket)
	cursors := filepath.Join(dir, "cursors")
	if err := wayland.WriteInvisibleCursors(cursors); err != nil && !errors.Is(err, os.ErrExist) { // as on a second try
		return nil, err
	}
	env := d.session.With("XDG_RUNTIME_DIR="+dir, "XCURSOR_PATH="+cursors, "SWAYSOCK="+socket,
		"WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "XWAYLAND_NO_GLAMOR=1").With(extraEnv...)
	// Without the flag sway refuses machines with Nvidia's driver, even headless.
	process, line, err := d.run(ctx, swayProgram, as, env, "--unsupported-gpu", "--config", configPath)
	if err != nil {
		return nil, err
	}
	d.compositor = process
	d.watch(swayProgram, process)
	display, x11, _ := strings.Cut(line, " ")
	if as == keeper.Nobody {
		if err := os.Symlink(filepath.Join(dir, display), d.path("run/"+display)); err != nil {
			return nil, err
		}
	}
	vars := []string{
		"WAYLAND_DISPLAY=" + display, "XCURSOR_PATH=" + cursors, "SWAYSOCK=" + socket, "XDG_SESSION_TYPE=wayland", "XDG_CURRENT_DESKTOP=sway",
		"GDK_BACKEND=wayland,x11", "QT_QPA_PLATFORM=wayland;xcb", "MOZ_ENABLE_WAYLAND=1", "ELECTRON_OZONE_PLATFORM_HINT=auto",
	}
	if number, ok := strings.CutPrefix(x11, ":"); ok {
		vars = append(vars, "DISPLAY="+x11)
		err = errors.Join(d.keeper.Sweep(x11Lock(number)), d.keeper.Sweep(x11Socket(number)))
	}
	return vars, err
}
