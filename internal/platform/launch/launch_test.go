//go:build linux

package launch_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/fault"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/session"
	"saccade/observe"
)

const scriptVar = "TEST_LAUNCH_SCRIPT"

var noDesktop = session.Session{Env: []string{"NO_AT_BRIDGE=1"}}

func TestMain(m *testing.M) {
	if script := os.Getenv(scriptVar); script != "" {
		if _, err := launch.New(noDesktop).Launch(context.Background(), []string{"sh", "-c", script}); err != nil {
			panic(err)
		}
		return
	}
	os.Exit(m.Run())
}

func shell(t *testing.T, script string) act.Process {
	t.Helper()
	p, err := launch.New(noDesktop).Launch(t.Context(), []string{"sh", "-c", script})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
}

func TestExit(t *testing.T) {
	for _, c := range []struct {
		script, stderr string
		code           int
	}{
		{`echo out; cat; echo "$NO_AT_BRIDGE/$ACCESSIBILITY_ENABLED/$QT_LINUX_ACCESSIBILITY_ALWAYS_ON" >&2; exit 3`, "/1/1\n", 3},
		{`seq 200000 >&2`, "199999\n200000\n", 0},
		{`kill -TERM 0`, "", 143},
	} {
		p := shell(t, c.script)
		<-p.Done()
		if got := p.Stderr(); p.ExitCode() != c.code || !strings.HasSuffix(got, c.stderr) || len(got) > 4096 || strings.Contains(got, "out") {
			t.Errorf("%s: status %d, standard error %q", c.script, p.ExitCode(), got)
		}
	}
}

func TestBadCommands(t *testing.T) {
	junk := filepath.Join(t.TempDir(), "junk")
	write(t, junk, "not a program")
	for _, c := range []struct {
		argv    []string
		code    fault.Code
		mention string
	}{
		{nil, fault.InvalidArgument, "empty"},
		{[]string{"true", "a\x00b"}, fault.InvalidArgument, "NUL"},
		{[]string{"true", strings.Repeat("a", 1<<20)}, fault.InvalidArgument, "limit"},
		{[]string{"no-such-program"}, fault.Unavailable, `"no-such-program"`},
		{[]string{"ls -l"}, fault.Unavailable, "its own item"},
		{[]string{filepath.Dir(junk)}, fault.Unavailable, "directory"},
		{[]string{junk}, fault.Unavailable, "exec format"},
	} {
		_, err := launch.New(noDesktop).Launch(t.Context(), c.argv)
		if !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.mention) {
			t.Errorf("got %v, want %s with %q", err, c.code, c.mention)
		}
	}
}

func TestOwnsFollowsADaemon(t *testing.T) {
	p := shell(t, `setsid -f env -i sh -c 'echo $$ >&2; exec sleep 100'`)
	other := shell(t, "exec sleep 100")
	defer syscall.Kill(other.PID(), syscall.SIGKILL) //nolint:errcheck // It ends by itself too.
	<-p.Done()
	desktest.Eventually(t, "the daemon's id", func() bool { return p.Stderr() != "" })
	daemon, err := strconv.Atoi(strings.TrimSpace(p.Stderr()))
	if err != nil {
		t.Fatal(err)
	}
	if !p.Owns(daemon) || !other.Owns(other.PID()) || other.Owns(daemon) || p.Owns(other.PID()) || p.Owns(os.Getpid()) || p.Owns(0) {
		t.Error("ownership is mixed up")
	}
	if err := syscall.Kill(daemon, syscall.SIGKILL); err != nil {
		t.Error(err)
	}
}

func TestHostProgramOutlivesItsLauncher(t *testing.T) {
	dir := t.TempDir()
	owner := exec.Command("/proc/self/exe")
	owner.Dir = dir
	owner.Env = append(os.Environ(), scriptVar+"=until [ -e go ]; do sleep 0.01; done; seq 100000 >&2 && touch alive")
	if out, err := owner.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	write(t, filepath.Join(dir, "go"), "")
	desktest.Eventually(t, "the program to go on", func() bool {
		_, err := os.Stat(filepath.Join(dir, "alive"))
		return err == nil
	})
}

func TestLaunchOnAClosedDesktop(t *testing.T) {
	d := desktest.Start(t, desktest.Sway, desktest.NoAccessibility())
	if err := d.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := launch.New(d.Session()).Launch(t.Context(), []string{"true"}); !fault.Is(err, fault.Unavailable) {
		t.Errorf("got %v", err)
	}
}

func TestApps(t *testing.T) {
	user, system := t.TempDir(), t.TempDir()
	for path, keys := range map[string]string{
		system + "/applications/kde/edit":  "Name=Edit\nName[de]=Bearbeiten\nName[fr]=Éditer\nIcon=pen\nExec=edit %i --title=%c 100%% %U\n[Desktop Action new]\nExec=wrong",
		system + "/applications/quoted":    `Name = a\sb` + "\n" + `Exec="/opt/my app" "say \\"hi\\" \\$1" ""`,
		system + "/applications/replaced":  "Name=Old\nExec=old",
		user + "/applications/replaced":    "Name=New\nExec=new\nOnlyShowIn=KDE;sway;\nTryExec=sh",
		system + "/applications/hidden":    "Name=X\nExec=x",
		user + "/applications/hidden":      "Name=X\nExec=x\nHidden=true",
		system + "/applications/no-menu":   "Name=X\nExec=x\nNoDisplay=true",
		system + "/applications/terminal":  "Name=X\nExec=x\nTerminal=true",
		system + "/applications/elsewhere": "Name=X\nExec=x\nOnlyShowIn=GNOME;",
		system + "/applications/not-here":  "Name=X\nExec=x\nNotShowIn=sway;",
		system + "/applications/removed":   "Name=X\nExec=x\nTryExec=no-such-program",
		system + "/applications/broken":    "Name=X\nExec=x \"open",
	} {
		write(t, path+".desktop", "# comment\n[Desktop Entry]\nType=Application\n"+keys)
	}
	s := session.Session{Env: []string{"XDG_DATA_HOME=" + user, "XDG_DATA_DIRS=/nowhere:" + system, "XDG_CURRENT_DESKTOP=sway", "LANG=de_AT.UTF-8"}}
	got, err := launch.New(s).Apps(t.Context())
	want := []act.App{
		{ID: "quoted", Name: "a b", Command: []string{"/opt/my app", `say "hi" $1`, ""}},
		{ID: "kde-edit", Name: "Bearbeiten", Command: []string{"edit", "--icon", "pen", "--title=Bearbeiten", "100%"}},
		{ID: "replaced", Name: "New", Command: []string{"new"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestActivity(t *testing.T) {
	ping := func(p act.Process, limit time.Duration) error {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		return launch.Activity{}.Ping(ctx, observe.Window{PID: p.PID()})
	}
	signal := func(p act.Process, sig syscall.Signal) {
		if err := syscall.Kill(p.PID(), sig); err != nil {
			t.Error(err)
		}
	}
	idle, busy := shell(t, "exec sleep 100"), shell(t, "echo >&2; while :; do :; done")
	defer signal(busy, syscall.SIGKILL)
	if err := ping(idle, desktest.Patience); err != nil {
		t.Errorf("idle: %v", err)
	}
	signal(idle, syscall.SIGSTOP)
	desktest.Eventually(t, "one to stop and one to spin", func() bool {
		stat, _ := procfs.ReadStat(idle.PID())
		return stat.State == 'T' && busy.Stderr() != ""
	})
	for name, p := range map[string]act.Process{"stopped": idle, "busy": busy} {
		if err := ping(p, 100*time.Millisecond); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", name, err)
		}
	}
	signal(idle, syscall.SIGKILL)
	<-idle.Done()
	if err := ping(idle, desktest.Patience); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("ended: %v", err)
	}
}
