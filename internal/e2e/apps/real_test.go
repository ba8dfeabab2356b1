package apps_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/locate"
)

func TestAQtEditorSavesThroughItsMenuAndDialog(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, file := agent.On(t, d), filepath.Join(t.TempDir(), "notes.txt")
		a.Want("launch", args{"app": "FeatherPad"}, "confirmed")
		onQt5 := strings.Contains(d.Output(t, "sh", "-c", `ldd "$(command -v featherpad)"`), "libQt5")
		if posted := d.Output(t, "xprop", "-root", "AT_SPI_BUS"); onQt5 && !strings.Contains(posted, "unix:") {
			t.Errorf("Qt 5 had to race for the bus's address: %s", posted)
		}
		if reply := a.Want("type", args{"target": "textbox[1]", "text": "Grüße"}, "confirmed"); reply.Rung != locate.A11y {
			t.Errorf("the editor has no tree")
		}

		// Text meant for the editor must not answer a prompt that has come up.
		a.Want("press", args{"keys": "ctrl+q", "expect": `appears button "Cancel"`}, "confirmed")
		a.Want("type", args{"text": "two words"}, "invalid_argument")
		a.Want("click", args{"target": "Cancel", "expect": `gone button "Cancel"`}, "confirmed")

		a.Want("click", args{"target": "File"}, "changed")
		a.Want("click", args{"target": "Save As", "expect": `appears textbox "File name"`}, "confirmed")
		a.Want("type", args{"target": "File name", "text": file, "replace": true, "submit": true, "expect": `gone textbox "File name"`}, "confirmed")
		desktest.Eventually(t, "the saved file", func() bool {
			saved, _ := os.ReadFile(file)
			return strings.TrimSuffix(string(saved), "\n") == "Grüße"
		})
	})
}
