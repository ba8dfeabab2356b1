package protocol_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// run checks that a command ends with the status, and prints each of the words.
func run(t *testing.T, cmd *exec.Cmd, status int, words ...string) []byte {
	t.Helper()
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Errorf("%v ended with %d, want %d:\n%s", cmd.Args[1:], cmd.ProcessState.ExitCode(), status, out)
	}
	for _, word := range words {
		if !strings.Contains(string(out), word) {
			t.Errorf("%v does not say %q:\n%s", cmd.Args[1:], word, out)
		}
	}
	return out
}

func TestCommandLine(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		app := d.Fixture(t, desktest.GTK3)
		run(t, agent.CommandOn(t, d, "doctor"), 0, "tree: atspi", "ocr: ", "--allow-host-input")
		run(t, agent.CommandOn(t, d, "observe"), 0, `"Locked" disabled`)
		run(t, agent.CommandOn(t, d, "find", "Nowhere"), 1, "not_found")

		var found agent.Reply
		if err := json.Unmarshal(run(t, agent.CommandOn(t, d, "find", "--json", "Open", "dialog"), 0), &found); err != nil || found.Matches[0].Name != "Open dialog" {
			t.Errorf("find --json gave %+v, %v", found.Matches, err)
		}
		run(t, agent.CommandOn(t, d, "call", "click", `{"target": "Subscribe"}`, "--allow-host-input"), 0, "confirmed")
		app.WaitForValue(t, "toggle", "Subscribe", "true")

		picture := filepath.Join(t.TempDir(), "shot.png")
		run(t, agent.CommandOn(t, d, "call", "screenshot", "-o", picture), 0)
		run(t, agent.Command(t, "find", "--image", picture, "Open dialog"), 0, "(ocr)")
	})
}

func TestBadSettingsStopTheServerByName(t *testing.T) {
	file := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(file, []byte("verify:\n  quiet: 100\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, agent.Command(t, "serve", "--config", file), 1, `"verify.quiet"`, "verify.quiet_ms")
	run(t, agent.Command(t, "serve", "--desktop", "mine"), 1, "desktop.kind", "private, host")
	run(t, agent.Command(t, "serve", "--deny-tools", "clik"), 1, `"clik"`)
	run(t, agent.Command(t, "call", "click", "{target}"), 1, "JSON object")
}

func TestDoctorNamesMissingPrograms(t *testing.T) {
	doctor := agent.Command(t, "doctor")
	doctor.Env = append(doctor.Env, "PATH="+t.TempDir())
	run(t, doctor, 1, "desktop: missing", "sway", "remedy")
}

func TestXvfbStandsInForSway(t *testing.T) {
	programs := t.TempDir()
	for _, name := range []string{"Xvfb", "openbox", "dbus-daemon", "sh", "echo"} {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(programs, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	doctor := agent.Command(t, "doctor")
	doctor.Env = append(doctor.Env, "PATH="+programs)
	run(t, doctor, 0, "private desktop, x11, 1280x800", "input: x11")
}

func TestInstalledApplicationsAreListed(t *testing.T) {
	if out := run(t, agent.Command(t, "call", "windows", `{"apps": true, "filter": "MOUSEPAD"}`), 0, `"Mousepad" id `); strings.Contains(string(out), "Chromium") {
		t.Errorf("the filter let through:\n%s", out)
	}
}
