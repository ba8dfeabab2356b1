package desktest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// quietOffice switches off what LibreOffice shows by chance or only at first.
const quietOffice = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>
`

// OfficeCommand returns the command that starts LibreOffice with GTK 3 and the
// profile folder, which it makes if need be. The program may be killed.
func OfficeCommand(profile string, args ...string) ([]string, error) {
	user := filepath.Join(profile, "user")
	err := errors.Join(os.MkdirAll(user, 0o700), os.WriteFile(filepath.Join(user, "registrymodifications.xcu"), []byte(quietOffice), 0o600))
	return append([]string{"soffice", "-env:UserInstallation=file://" + profile, "--norestore", "--nologo", "--nolockcheck"}, args...), err
}

// BrowserCommand returns the command that shows a page on loopback in Chromium,
// which can reach nothing else.
func BrowserCommand(profile, url string) []string {
	command := []string{
		"chromium", "--user-data-dir=" + profile, "--ozone-platform-hint=auto", "--window-size=1000,700",
		"--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-extensions",
		"--disable-dev-shm-usage", "--password-store=basic", "--no-proxy-server", "--test-type",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	for _, other := range []string{"chromium-browser", "google-chrome"} {
		if _, err := exec.LookPath(command[0]); err != nil {
			command[0] = other
		}
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox")
	}
	return append(command, url)
}
