//go:build linux

package gnome

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
	"saccade/observe"
)

const (
	uuid         = "windows@saccade"
	logOut       = "log out and in again"
	runIntegrate = "run: saccade integrate; then " + logOut
	// firstWithModules is the release from which an extension is an ES module.
	firstWithModules = 45
)

//go:embed extension
var sources embed.FS

// An Extension lists and changes windows, knows the cursor, and draws outlines.
type Extension struct{ remote.Script }

func (s *Shell) script() remote.Script {
	service := s.bus.Service(BusName, "/org/gnome/Shell/Extensions/Saccade", BusName+".Extensions.Saccade")
	return func(ctx context.Context, request string) (answer string, err error) {
		if err = service.Call(ctx, "Ask", request).Store(&answer); err != nil && ctx.Err() == nil {
			err = fault.New(fault.Unavailable, "unlock the screen, or run: saccade doctor --desktop host",
				"saccade's GNOME Shell extension does not answer: %w", err)
		}
		return answer, err
	}
}

// Extension returns the extension, or says how to get it running.
func (s *Shell) Extension(ctx context.Context) (Extension, error) {
	const active, failed, outOfDate = 1, 3, 4
	e := Extension{s.script()}
	_, _, err := e.Cursor(ctx)
	if err == nil {
		return e, nil
	}
	var info remote.Options
	s.extensions().Call(ctx, "GetExtensionInfo", uuid).Store(&info) //nolint:errcheck // It then counts as unknown.
	allowed := true
	_ = s.extensions().Get(ctx, "UserExtensionsEnabled", &allowed)
	_, missing := os.Stat(s.folder())
	problem, remedy := "is switched off", "run: gnome-extensions enable "+uuid
	switch state := remote.Option[float64](info, "state"); {
	case state == active:
		return e, err
	case len(info) == 0 && missing != nil:
		problem, remedy = "is not installed", runIntegrate
	case !allowed:
		remedy = "run: gsettings set org.gnome.shell disable-user-extensions false"
	case len(info) == 0:
		problem, remedy = "is installed but not loaded yet", logOut
	case state == failed || state == outOfDate:
		problem, remedy = "does not fit this GNOME Shell", runIntegrate
	case remote.Option[bool](info, "enabled") && s.locked(ctx):
		return e, nil // it comes back when the screen is unlocked
	}
	return e, fault.New(fault.Unavailable, remedy, "saccade's GNOME Shell extension %s", problem)
}

func (s *Shell) locked(ctx context.Context) (locked bool) {
	_ = s.bus.Service(BusName, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver").Call(ctx, "GetActive").Store(&locked)
	return locked
}

// Outline implements act.Overlay.
func (e Extension) Outline(ctx context.Context, boxes []observe.Rect) error {
	return e.Ask(ctx, remote.Request{Do: "outline", Boxes: boxes}, nil)
}

func (s *Shell) folder() string { return remote.DataPath(s.session, "gnome-shell/extensions", uuid) }

// Install writes the extension for this release of the Shell and enables it. It returns what to tell the user.
func (s *Shell) Install(ctx context.Context) (string, error) {
	release, err := s.release(ctx)
	if err != nil {
		return "", err
	}
	head := "extension/module.js"
	if release < firstWithModules {
		head = "extension/legacy.js"
	}
	imports, _ := sources.ReadFile(head)
	body, _ := sources.ReadFile("extension/service.js")
	metadata := fmt.Sprintf(`{"uuid": %q, "name": "saccade", "description": "Lets saccade list and arrange windows.", "shell-version": ["%d"]}`+"\n", uuid, release)
	if err := errors.Join(os.MkdirAll(s.folder(), 0o755),
		os.WriteFile(filepath.Join(s.folder(), "metadata.json"), []byte(metadata), 0o644),
		os.WriteFile(filepath.Join(s.folder(), "extension.js"), slices.Concat(imports, body), 0o644)); err != nil {
		return "", err
	}
	if err := s.enable(ctx); err != nil {
		return "", fault.New(fault.Unavailable, logOut+", then run: gnome-extensions enable "+uuid, "installed %s, but cannot enable it: %w", s.folder(), err)
	}
	return fmt.Sprintf("Installed the GNOME Shell extension in %s.\nLog out and in again to load it.", s.folder()), nil
}

// enable goes through the settings for an extension that the Shell has not loaded, and so does not know.
func (s *Shell) enable(ctx context.Context) error {
	var known bool
	if err := s.extensions().Call(ctx, "EnableExtension", uuid).Store(&known); err == nil && known {
		return nil
	}
	gsettings := func(verb string, value ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "gsettings", append([]string{verb, "org.gnome.shell", "enabled-extensions"}, value...)...)
		cmd.Env = s.session.Env
		return cmd.Output()
	}
	text, err := gsettings("get")
	if err != nil {
		return err
	}
	list, err := dbus.ParseVariant(strings.TrimSpace(string(text)), dbus.SignatureOf([]string{}))
	if enabled, _ := list.Value().([]string); err == nil && !slices.Contains(enabled, uuid) {
		_, err = gsettings("set", dbus.MakeVariant(append(enabled, uuid)).String())
	}
	return err
}

// Remove undoes Install.
func (s *Shell) Remove(ctx context.Context) (string, error) {
	s.extensions().Call(ctx, "DisableExtension", uuid)
	return "Removed " + s.folder() + ".", os.RemoveAll(s.folder())
}
