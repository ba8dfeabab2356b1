//go:build linux && slow

package input_test

import (
	"os"
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// firefoxSettings leave out the welcome, and resolve no names.
const firefoxSettings = `user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("network.proxy.type", 0);
user_pref("network.dns.disabled", true);
`

// openInFirefox shows a file of testdata in Firefox.
func openInFirefox(t *testing.T, d *desktest.Desktop, file string) *desktest.App {
	t.Helper()
	address, log := servePage(t, file)
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	return &desktest.App{Log: log, Process: d.Run(t, "env", "GNOME_ACCESSIBILITY=1", "firefox", "--no-remote", "--profile", profile, address)}
}

// inEachBrowser runs test on a page in Chromium and in Firefox, on both displays.
func inEachBrowser(t *testing.T, file string, test func(*testing.T, *desktest.App, *agent.Agent)) {
	t.Helper()
	t.Run("chromium", func(t *testing.T) {
		onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) { test(t, openPage(t, d, file), a) })
	})
	t.Run("firefox", func(t *testing.T) {
		onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) { test(t, openInFirefox(t, d, file), a) })
	})
}

func TestControlsThatAPageDressesUpAreKnownInFirefox(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		wantDressedUpControls(t, openInFirefox(t, d, "widgets.html"), a)
	})
}
