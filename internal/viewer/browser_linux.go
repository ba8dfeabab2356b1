package viewer

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/session"
)

var browsers = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "brave", "brave-browser", "microsoft-edge", "firefox", "firefox-esr",
}

// firefoxProfile shows the page without a welcome, tabs or a toolbar.
var firefoxProfile = map[string]string{
	"user.js": `user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.tabs.inTitlebar", 0);
user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
`,
	"chrome/userChrome.css": "#navigator-toolbox { visibility: collapse !important; } :root { min-width: 0 !important; }\n",
}

func findBrowser(chosen string) (string, error) {
	if chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fault.New(fault.Unavailable, "correct the setting desktop.browser", "%w", err)
		}
		return path, nil
	}
	for _, name := range browsers {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.Unavailable, "install Chromium or Firefox, or get an address from: saccade desktop view --place hidden", "the viewer's window needs a browser")
}

// browserCommand returns a browser with a new profile, so that it is a process of its own and ends with its window.
func (v *Viewer) browserCommand(path string, host session.Session) (keeper.Command, error) {
	// Any user can read a command line, so the token goes in a file.
	profile := filepath.Join(v.dir, "browser")
	files := map[string]string{"open.html": fmt.Sprintf(`<!doctype html><meta http-equiv="refresh" content="0;url=%s">`, v.Address)}
	start := "file://" + filepath.Join(profile, "open.html")
	args := []string{path, "--user-data-dir=" + profile, "--app=" + start, "--no-first-run", "--disable-background-networking", "--password-store=basic"}
	if host.Getenv("WAYLAND_DISPLAY") != "" {
		args = append(args, "--ozone-platform=wayland")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox", "--test-type") // it refuses root otherwise; the second drops the warning bar
	}
	if strings.Contains(filepath.Base(path), "firefox") {
		args = []string{path, "--no-remote", "--profile", profile, start}
		maps.Copy(files, firefoxProfile)
	}
	for name, text := range files {
		name = filepath.Join(profile, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			return keeper.Command{}, err
		}
	}
	return keeper.Command{Path: path, Args: args, Env: host.With("TMPDIR=" + v.dir).Env, Dir: "/"}, nil
}
