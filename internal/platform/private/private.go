//go:build linux

// Package private runs a headless desktop that shares nothing with the user's:
// sway with Xwayland, or Xvfb with Openbox, and buses of its own.
//
// It separates desktops and is no sandbox: programs run as the calling user,
// with that user's files. No process, socket or folder of a desktop outlives
// the process that started it.
package private

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/session"
)

// The values of Options.Display.
const (
	Auto = "auto" // sway if it is installed, otherwise X11
	Sway = "sway"
	X11  = "x11"
)

const (
	minSide, maxSide   = 200, 8192 // pixels
	minScale, maxScale = 0.5, 4.0
	startTimeout       = 30 * time.Second
	// maxTempPath leaves room, within a socket address of 107 bytes, for the
	// desktop's folder and the sockets that programs make in it.
	maxTempPath = 32
)

// Options configure a desktop. The zero value is the default.
type Options struct {
	// Display is Auto, Sway or X11.
	Display string
	// Width and Height are in device pixels: 1280 by 800 by default.
	Width, Height int
	// Scale is device pixels per logical pixel. X11 has no such thing, so there
	// the toolkits are told to scale themselves.
	Scale float64
	// NoAccessibility leaves out the accessibility bus.
	NoAccessibility bool
	// Home replaces the user's home folder.
	Home string

	// noUserNamespace behaves as on a system that forbids user namespaces.
	noUserNamespace bool
}

func (o Options) complete() (Options, error) {
	o.Width, o.Height, o.Scale = cmp.Or(o.Width, 1280), cmp.Or(o.Height, 800), cmp.Or(o.Scale, 1)
	switch {
	case min(o.Width, o.Height) < minSide || max(o.Width, o.Height) > maxSide:
		return o, fault.New(fault.InvalidArgument, fmt.Sprintf("use %d to %d pixels a side", minSide, maxSide), "a desktop cannot be %dx%d", o.Width, o.Height)
	case !(o.Scale >= minScale && o.Scale <= maxScale):
		return o, fault.New(fault.InvalidArgument, fmt.Sprintf("use a scale from %g to %g", minScale, maxScale), "a desktop cannot have scale %g", o.Scale)
	}
	if o.Home != "" {
		if info, err := os.Stat(o.Home); err != nil || !info.IsDir() || !filepath.IsAbs(o.Home) {
			return o, fault.New(fault.InvalidArgument, "give the absolute path of an existing folder", "%q cannot be the desktop's home", o.Home)
		}
	}
	switch o.Display {
	case Sway, X11:
	case Auto, "":
		o.Display = Sway
		if !swayProgram.installed() && xvfbProgram.installed() {
			o.Display = X11
		}
	default:
		return o, fault.New(fault.InvalidArgument, "use auto, sway or x11", "there is no display %q", o.Display)
	}
	return o, nil
}

// A Desktop is a running private desktop. It is safe for concurrent use.
type Desktop struct {
	options    Options
	keeper     *keeper.Keeper
	dir        string
	session    session.Session
	compositor *keeper.Process

	// takers counts the viewers whose user has taken over.
	takers atomic.Int32

	ending sync.Once
	done   chan struct{}
	err    error
}

// Start returns once programs can be started on the new desktop. ctx bounds
// the start only.
func Start(ctx context.Context, options Options) (*Desktop, error) {
	options, err := options.complete()
	if err != nil {
		return nil, err
	}
	if err := checkInstalled(options); err != nil {
		return nil, err
	}
	k, err := keeper.New()
	if err != nil {
		return nil, fault.From(err)
	}
	d := &Desktop{options: options, keeper: k, done: make(chan struct{})}
	limited, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := d.start(limited); err != nil {
		// A caller that gives up closes connections, which is no fault of the desktop's.
		return nil, fault.From(errors.Join(cmp.Or(ctx.Err(), err), d.Close()))
	}
	return d, nil
}

func (d *Desktop) start(ctx context.Context) (err error) {
	parent := os.TempDir()
	// The path goes unquoted into bus addresses and configuration files.
	if len(parent) > maxTempPath || !plainPath.MatchString(parent) {
		parent = "/tmp"
	}
	if d.dir, err = d.keeper.Lead(parent); err != nil {
		return fault.New(fault.Unavailable, "set TMPDIR to a short, writable folder", "cannot make the desktop's folder in %q: %w", parent, err)
	}
	if err := d.furnish(); err != nil {
		return err
	}
	// Services get no display in their environment: it would wake Xwayland.
	d.session = d.environment(os.Environ())
	startDisplay := d.startSway
	if d.options.Display == X11 {
		startDisplay = d.startX11
	}
	var displayEnv []string
	displayUp := make(chan struct{})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		defer close(displayUp)
		displayEnv, err = startDisplay(ctx)
		return err
	})
	group.Go(func() error { return d.startBus(ctx, systemBus) })
	group.Go(func() error {
		if err := d.startBus(ctx, sessionBus); err != nil || d.options.NoAccessibility {
			return err
		}
		if d.options.Display != X11 {
			return d.startAccessibility(ctx, nil)
		}
		// Given the display, it posts its address on the root window, where Qt 5 looks for it.
		<-displayUp
		return d.startAccessibility(ctx, displayEnv)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	d.session = d.session.With(displayEnv...)
	return nil
}

// path returns a path inside the desktop's folder.
func (d *Desktop) path(name string) string { return filepath.Join(d.dir, name) }

// run starts a service and returns the line that it prints when it is ready.
func (d *Desktop) run(ctx context.Context, p program, as keeper.Identity, env session.Session, args ...string) (*keeper.Process, string, error) {
	process, err := d.spawn(p, as, env, args...)
	if err != nil {
		return nil, "", err
	}
	select {
	case line := <-process.Announcement():
		return process, line, nil
	case <-process.Done():
		return nil, "", died(p, process)
	case <-ctx.Done():
		return nil, "", notReady(ctx, p, process)
	}
}

func (d *Desktop) spawn(p program, as keeper.Identity, env session.Session, args ...string) (*keeper.Process, error) {
	path := p.path()
	process, err := d.keeper.Start(keeper.Command{Path: path, Args: append([]string{path}, args...), Env: env.Env, Dir: "/", As: as, Announces: true})
	if err != nil {
		return nil, fault.New(fault.Unavailable, "reinstall the package "+p.pkg, "cannot start %s: %w", p.name, err)
	}
	return process, nil
}

// watch ends the desktop when a program that it cannot do without ends.
func (d *Desktop) watch(p program, process *keeper.Process) {
	go func() {
		<-process.Done()
		d.end(died(p, process))
	}()
}

func (d *Desktop) end(err error) {
	d.ending.Do(func() {
		d.err = err
		close(d.done)
		d.keeper.Release()
	})
}

func died(p program, process *keeper.Process) error {
	return fault.New(fault.Unavailable, "start a new desktop; if that fails too, run saccade doctor",
		"the private desktop's %s ended with status %d%s", p.name, process.ExitCode(), logTail(process))
}

func notReady(ctx context.Context, p program, process *keeper.Process) error {
	return fault.New(fault.Timeout, "try again; if that fails too, run saccade doctor",
		"the private desktop's %s did not get ready: %w%s", p.name, ctx.Err(), logTail(process))
}

func logTail(process *keeper.Process) string {
	const limit = 600
	log := strings.TrimSpace(process.Stderr())
	if log == "" {
		return ""
	}
	return fmt.Sprintf("; its log ends %q", log[max(0, len(log)-limit):])
}

// Session returns the desktop's environment.
func (d *Desktop) Session() session.Session { return d.session.Without() }

// Display returns Sway or X11.
func (d *Desktop) Display() string { return d.options.Display }

// Options returns those that it was started with, the defaults filled in.
func (d *Desktop) Options() Options { return d.options }

// Sweep has the file at path removed when the desktop ends, however that happens.
func (d *Desktop) Sweep(path string) error { return d.keeper.Sweep(path) }

// CompositorPID returns the process id of sway or Xvfb.
func (d *Desktop) CompositorPID() int { return d.compositor.PID() }

// Done is closed when the desktop was closed, or its compositor, window manager
// or session bus died. Everything on it then ends.
func (d *Desktop) Done() <-chan struct{} { return d.done }

// Err is nil until Done is closed, and then says why, with the end of the log
// of what died.
func (d *Desktop) Err() error {
	select {
	case <-d.done:
		return d.err
	default:
		return nil
	}
}

// Close ends every program on the desktop and returns when nothing is left of
// it. It may be called more than once.
func (d *Desktop) Close() error {
	d.end(fault.New(fault.Unavailable, "start a new desktop", "the private desktop was closed"))
	<-d.keeper.Gone()
	// The folder is still there only if the keeper was killed.
	return os.RemoveAll(d.dir)
}
