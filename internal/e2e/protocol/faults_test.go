package protocol_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
)

func TestBadCallsGetClearErrors(t *testing.T) {
	a := agent.Start(t, agent.Command(t, "serve", "--results", "json"))
	for _, tt := range []struct {
		tool    string
		args    args
		code    saccade.Code
		mention string
	}{
		{"click", args{"taget": "Save"}, "invalid_argument", `"taget"`},
		{"click", args{"target": 7}, "invalid_argument", "target must be of type string"},
		{"click", args{"target": `button "Save`}, "invalid_argument", "quot"},
		{"click", args{"target": "@12"}, "invalid_argument", "@"},
		{"click", args{"target": "@5000,5000"}, "invalid_argument", "monitor"},
		{"click", args{"target": "Save", "button": "thumb"}, "invalid_argument", "thumb"},
		{"click", args{"target": "Save", "via": []string{"magic"}}, "invalid_argument", "magic"},
		{"click", args{"target": "Save", "expect": "hopefully"}, "invalid_argument", "hopefully"},
		{"click", args{"target": "Save", "timeout_ms": -1}, "invalid_argument", "timeout_ms"},
		{"click", args{"target": "e999999999", "timeout_ms": 0}, "not_found", "e999999999"},
		{"type", args{}, "invalid_argument", "text is empty"},
		{"type", args{"text": "a\x00b"}, "invalid_argument", "control"},
		{"type", args{"text": "hello"}, "not_found", "focus"},
		{"press", args{"keys": "ctrl+nosuchkey"}, "invalid_argument", "nosuchkey"},
		{"scroll", args{"direction": "sideways"}, "invalid_argument", "sideways"},
		{"observe", args{"level": "deep"}, "invalid_argument", "deep"},
		{"observe", args{"since": "s999"}, "stale", "s999"},
		{"launch", args{"command": "mousepad"}, "invalid_argument", "array of string"},
		{"launch", args{"command": []string{"no-such-program"}}, "unavailable", "no-such-program"},
		{"launch", args{"app": "No Such Application"}, "not_found", "No Such Application"},
		{"launch", args{"command": []string{"sh", "-c", "echo out of cheese >&2; exit 3"}}, "unavailable", "out of cheese"},
	} {
		got := a.Try(tt.tool, tt.args).Error
		if got == nil || got.Code != tt.code || !strings.Contains(got.Message, tt.mention) || got.Hint == "" {
			t.Errorf("%s %v: got %+v, want %s that mentions %s", tt.tool, tt.args, got, tt.code, tt.mention)
		}
	}
	a.Do("status", nil)
}

// descendants returns the server's processes by name.
func descendants(server *exec.Cmd) map[int]string {
	names := map[int]string{}
	for _, pid := range procfs.Descendants(server.Process.Pid) {
		name, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), "comm"))
		names[pid] = string(bytes.TrimSpace(name))
	}
	return names
}

func TestTheServerOutlivesItsCompositor(t *testing.T) {
	eachPrivateDisplay(t, func(t *testing.T, server *exec.Cmd) {
		a := agent.Start(t, server)
		if started := descendants(server); len(started) > 0 {
			t.Errorf("%v started before the first call", started)
		}
		command, _ := newFixture(t)
		a.Want("launch", args{"command": command}, "confirmed")
		waiting := make(chan agent.Reply)
		go func() {
			reply, _ := a.Call(t.Context(), "wait_for", args{"expect": "appears Nowhere", "timeout_ms": 600000})
			waiting <- reply
		}()
		a.Await("still")

		for pid, name := range descendants(server) {
			if name == "sway" || name == "Xvfb" {
				if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
					t.Fatal(err)
				}
			}
		}
		if reply := <-waiting; reply.Outcome() != "unavailable" || !strings.Contains(reply.Text, "launch the applications again") {
			t.Errorf("the call under way gave %s", reply.Text)
		}
		command, log := newFixture(t)
		a.Want("launch", args{"command": command}, "confirmed")
		a.Want("click", args{"target": "Subscribe"}, "confirmed")
		waitForEvent(t, log, "toggle", "Subscribe")
	})
}

func TestPrivateDesktopLeaksNothing(t *testing.T) {
	host := desktest.Start(t, desktest.Sway)
	eachPrivateDisplay(t, func(t *testing.T, server *exec.Cmd) {
		for _, name := range []string{"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "DISPLAY", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"} {
			server.Env = append(server.Env, name+"="+host.Session().Getenv(name))
		}
		server.Env = append(server.Env, "GDK_BACKEND=wayland")
		a := agent.Start(t, server)
		command, log := newFixture(t)
		a.Want("launch", args{"command": command}, "confirmed")
		if host.Shows(t, waitForEvent(t, log, "ready", "").PID) {
			t.Errorf("the window opened on the host")
		}
		var status saccade.Status
		if err := a.Do("status", nil).Decode(&status); err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(status.Environment, func(entry string) bool { return strings.HasPrefix(entry, "XDG_RUNTIME_DIR=") })
		sockets, started := strings.TrimPrefix(status.Environment[i], "XDG_RUNTIME_DIR="), descendants(server)

		if err := server.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		desktest.Eventually(t, "every process and socket to go", func() bool {
			for pid := range started {
				if stat, err := procfs.ReadStat(pid); err == nil && stat.State != 'Z' {
					return false
				}
			}
			_, err := os.Stat(sockets)
			return os.IsNotExist(err)
		})
	}, "--results", "json")
}

func TestTheHostIsReadOnlyUnlessAllowed(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		app := d.Fixture(t, desktest.GTK3)
		a := agent.Start(t, agent.CommandOn(t, d, "serve"))
		a.Await("appears Increment")
		a.Want("click", args{"target": "Increment"}, "denied")
		a.Want("type", args{"text": "x"}, "denied")
		a.Want("invoke", args{"target": "Increment"}, "denied")
		a.Want("launch", args{"command": []string{"true"}}, "denied")
		a.Want("window", args{"action": "close", "window": "Fixture"}, "denied")
		app.Do(t, "title", "Fixture")
		if clicks := app.Find("click", ""); len(clicks) > 0 {
			t.Errorf("the application got %v", clicks)
		}
	})
}
