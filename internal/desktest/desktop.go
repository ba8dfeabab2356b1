//go:build linux

package desktest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"saccade/act"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/launch/procfs"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
)

// The displays.
const (
	Sway = private.Sway
	X11  = private.X11
)

// A Desktop is a desktop that ends with its test.
type Desktop struct {
	// Desktop is nil in one from Adopt or Bare.
	*private.Desktop
	display string
	session session.Session
}

// Session returns the desktop's environment.
func (d *Desktop) Session() session.Session { return d.session.Without() }

// Display returns Sway, X11, or the name given to Adopt or Bare.
func (d *Desktop) Display() string { return d.display }

// An Option changes a desktop.
type Option func(*private.Options)

// Size sets the screen's size in device pixels. The default is 1280x800.
func Size(width, height int) Option {
	return func(o *private.Options) { o.Width, o.Height = width, height }
}

// Scale sets the device pixels per logical pixel.
func Scale(scale float64) Option { return func(o *private.Options) { o.Scale = scale } }

// NoAccessibility leaves out the accessibility bus.
func NoAccessibility() Option { return func(o *private.Options) { o.NoAccessibility = true } }

// Start starts a desktop on display, Sway or X11, with an empty home folder.
func Start(t testing.TB, display string, options ...Option) *Desktop {
	t.Helper()
	o := private.Options{Display: display, Home: t.TempDir()}
	for _, option := range options {
		option(&o)
	}
	d, err := private.Start(context.Background(), o)
	if err != nil {
		t.Fatalf("start a %s desktop: %v", display, err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Errorf("close the %s desktop: %v", display, err)
		}
	})
	return &Desktop{d, d.Display(), d.Session()}
}

// Each runs test as a subtest on a new desktop of each display, both at once.
func Each(t *testing.T, test func(*testing.T, *Desktop), options ...Option) {
	t.Helper()
	var both sync.WaitGroup
	for _, display := range []string{Sway, X11} {
		both.Go(func() { t.Run(display, func(t *testing.T) { test(t, Start(t, display, options...)) }) })
	}
	both.Wait()
}

// Home returns the desktop's home folder.
func (d *Desktop) Home() string { return d.Session().Getenv("HOME") }

// Run starts a program on the desktop and returns at once. The program and all
// that it started end with t.
func (d *Desktop) Run(t testing.TB, argv ...string) act.Process {
	t.Helper()
	p, err := launch.New(d.Session()).Launch(context.Background(), argv)
	if err != nil {
		t.Fatalf("run %q: %v", argv, err)
	}
	t.Cleanup(func() {
		if t.Failed() && p.Stderr() != "" {
			t.Logf("standard error of %q:\n%s", argv, p.Stderr())
		}
		kill(t, p)
	})
	return p
}

// Output runs a program on the desktop to its end and returns what it printed.
func (d *Desktop) Output(t testing.TB, argv ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env, cmd.Stderr = d.Session().Env, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("run %q: %v\n%s%s", argv, err, out, &stderr)
	}
	return string(out)
}

func kill(t testing.TB, p act.Process) {
	t.Helper()
	Eventually(t, "a program to end", func() bool {
		owned := slices.DeleteFunc(procfs.PIDs(), func(pid int) bool { return !p.Owns(pid) })
		for _, pid := range owned {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It may have just ended.
		}
		return len(owned) == 0
	})
}

var windowID = regexp.MustCompile(`0x[0-9a-f]+`)

// Shows reports whether the display server lists a window of the process.
func (d *Desktop) Shows(t testing.TB, pid int) bool {
	t.Helper()
	if d.Display() == Sway {
		return strings.Contains(d.Output(t, "swaymsg", "--raw", "-t", "get_tree"), fmt.Sprintf(`"pid": %d,`, pid))
	}
	for _, id := range windowID.FindAllString(d.Output(t, "xprop", "-root", "_NET_CLIENT_LIST"), -1) {
		cmd := exec.Command("xprop", "-id", id, "_NET_WM_PID")
		cmd.Env = d.Session().Env
		// The window may have closed since it was listed.
		if out, _ := cmd.Output(); strings.HasSuffix(string(out), fmt.Sprintf("= %d\n", pid)) {
			return true
		}
	}
	return false
}

// Fixture starts a fixture and returns once its window is drawn and, on Sway
// and X11, mapped. It ends with t.
func (d *Desktop) Fixture(t testing.TB, toolkit string, options ...FixtureOption) *App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	a := Attach(t, Log(log), d.Run(t, FixtureCommand(toolkit, log, options...)...))
	if d.Desktop != nil {
		Eventually(t, "the fixture's window", func() bool { return d.Shows(t, a.pid) })
	}
	return a
}
