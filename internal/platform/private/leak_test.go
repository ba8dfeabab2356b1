//go:build linux

package private_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
)

const ownerVar = "TEST_DESKTOP_OWNER"

func TestMain(m *testing.M) {
	if display := os.Getenv(ownerVar); display != "" {
		if err := own(display); err != nil {
			log.Fatal(err)
		}
		return
	}
	os.Exit(m.Run())
}

// own plays a program that uses saccade as a library. It opens a window, an X
// client and a stubborn daemon, prints its session and closes at the end of its input.
func own(display string) error {
	ctx, cancel := context.WithTimeout(context.Background(), desktest.Patience)
	defer cancel()
	options := private.Options{Display: display}
	if slices.Contains(os.Args, "no-user-namespace") {
		options.ForbidUserNamespace()
	}
	d, err := private.Start(ctx, options)
	if err != nil {
		return err
	}
	launcher := launch.New(d.Session())
	events := filepath.Join(os.Getenv("HOME"), "events")
	if _, err := launcher.Launch(ctx, desktest.FixtureCommand(desktest.GTK3, events)); err != nil {
		return err
	}
	p, err := launcher.Launch(ctx, []string{"sh", "-c", `xprop -root && touch "$HOME/saved" && trap "" TERM HUP && setsid -f env -i sleep 1000`})
	if err != nil {
		return err
	}
	if <-p.Done(); p.ExitCode() != 0 {
		return fmt.Errorf("status %d: %s", p.ExitCode(), p.Stderr())
	}
	if _, err := desktest.Log(events).Wait(ctx, "ready", ""); err != nil {
		return err
	}
	if err := json.NewEncoder(os.Stdout).Encode(d.Session()); err != nil {
		return err
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	return d.Close()
}

// traces are what a desktop has on the machine while it runs.
type traces struct {
	dir  string
	pids []int
	// files have names that the next desktop may take.
	files map[string]time.Time
}

func tracesOf(s session.Session) traces {
	tr := traces{dir: s.Getenv(session.PrivateVar), files: map[string]time.Time{}}
	number := strings.TrimPrefix(s.Getenv("DISPLAY"), ":")
	for _, path := range []string{"/tmp/.X11-unix/X" + number, "/tmp/.X" + number + "-lock"} {
		if info, err := os.Stat(path); err == nil {
			tr.files[path] = info.ModTime()
		}
	}
	return tr
}

func (tr traces) left() []string {
	var left []string
	if _, err := os.Stat(tr.dir); err == nil {
		left = append(left, tr.dir)
	}
	for path, made := range tr.files {
		if info, err := os.Stat(path); err == nil && info.ModTime().Equal(made) {
			left = append(left, path)
		}
	}
	for _, pid := range procfs.PIDs() {
		environ, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		stat, err := procfs.ReadStat(pid)
		if err == nil && stat.State != 'Z' && (slices.Contains(tr.pids, pid) || strings.Contains(string(environ), tr.dir+"/")) {
			left = append(left, strconv.Itoa(pid))
		}
	}
	return left
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestNothingLeaks(t *testing.T) {
	type run struct {
		display, variant string
		uid              int
	}
	me := os.Getuid()
	runs := []run{{private.Sway, "killed", me}, {private.X11, "killed", me}, {private.Sway, "closed", me}, {private.X11, "closed", me}}
	if me == 0 {
		runs = append(runs, run{private.Sway, "no-user-namespace", me}, run{private.Sway, "killed", keeper.NobodyID}, run{private.X11, "killed", keeper.NobodyID})
	}
	for _, r := range runs {
		t.Run(fmt.Sprintf("%s/%s/uid%d", r.display, r.variant, r.uid), func(t *testing.T) {
			t.Parallel()
			home := must(os.MkdirTemp("", "home"))
			defer os.RemoveAll(home)
			if err := os.Chown(home, r.uid, -1); err != nil {
				t.Fatal(err)
			}
			// One socket stands for the host's display and buses.
			hostSocket := filepath.Join(home, "wayland-0")
			host := must(net.ListenUnix("unix", &net.UnixAddr{Name: hostSocket}))
			defer host.Close()
			if err := os.Chmod(hostSocket, 0o777); err != nil {
				t.Fatal(err)
			}

			owner := exec.Command("/proc/self/exe", r.variant)
			owner.Dir, owner.Stderr = home, t.Output()
			owner.Env = []string{
				ownerVar + "=" + r.display, "HOME=" + home, "PATH=" + os.Getenv("PATH"),
				"XDG_RUNTIME_DIR=" + home, "WAYLAND_DISPLAY=" + hostSocket, "GDK_BACKEND=wayland", "SWAYSOCK=" + hostSocket,
				"DBUS_SESSION_BUS_ADDRESS=unix:path=" + hostSocket, "DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + hostSocket,
				"AT_SPI_BUS_ADDRESS=unix:path=" + hostSocket,
			}
			owner.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if r.uid != me {
				owner.SysProcAttr.Credential = &syscall.Credential{Uid: keeper.NobodyID, Gid: keeper.NobodyID}
			}
			stdin, stdout := must(owner.StdinPipe()), must(owner.StdoutPipe())
			defer stdin.Close()
			if err := owner.Start(); err != nil {
				t.Fatal(err)
			}
			var s session.Session
			if err := json.NewDecoder(stdout).Decode(&s); err != nil {
				t.Fatal(err, owner.Wait())
			}
			traces := tracesOf(s)
			traces.pids = procfs.Descendants(owner.Process.Pid)
			if len(traces.pids) < 8 || len(traces.files) != 2 {
				t.Errorf("too little is running for a desktop: %v", traces)
			}
			if uid := must(os.Stat(filepath.Join(home, "saved"))).Sys().(*syscall.Stat_t).Uid; int(uid) != r.uid {
				t.Errorf("a program saved its file as user %d", uid)
			}

			if r.variant == "closed" {
				stdin.Close()
			} else if err := syscall.Kill(-owner.Process.Pid, syscall.SIGKILL); err != nil {
				t.Error(err)
			}
			if err := owner.Wait(); r.variant == "closed" && (err != nil || exists(traces.dir)) {
				t.Errorf("after Close: %v, left %v", err, traces.left())
			}
			defer func() { t.Log("left:", traces.left()) }()
			desktest.Eventually(t, "the desktop to vanish", func() bool { return traces.left() == nil })

			// The first connection in the queue must be this one.
			defer must(net.DialUnix("unix", &net.UnixAddr{Name: filepath.Join(home, "test")}, host.Addr().(*net.UnixAddr))).Close()
			first := must(host.Accept())
			defer first.Close()
			if filepath.Base(first.RemoteAddr().String()) != "test" {
				t.Error("something connected to the host")
			}
		})
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
