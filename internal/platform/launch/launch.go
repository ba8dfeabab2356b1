//go:build linux

// Package launch starts programs on a desktop and watches them through /proc.
package launch

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/session"
)

// A Launcher implements act.Launcher. Programs on a private desktop end with
// it; programs on the host outlive the Launcher's process.
type Launcher struct {
	// Prepare, if set, is called with a program's path before it starts.
	Prepare func(ctx context.Context, path string)

	session session.Session
}

var _ act.Launcher = (*Launcher)(nil)

// New returns a Launcher for s.
func New(s session.Session) *Launcher { return &Launcher{session: s} }

// Launch starts argv without a shell, in the current directory, with no
// standard input or output. The program outlives ctx.
func (l *Launcher) Launch(ctx context.Context, argv []string) (act.Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := CheckCommand(argv); err != nil {
		return nil, err
	}
	path, err := l.lookPath(argv[0])
	if err != nil {
		return nil, err
	}
	if l.Prepare != nil {
		l.Prepare(ctx, path)
	}
	k, err := keeper.New()
	if err != nil {
		return nil, err
	}
	defer k.Release()
	if l.session.Private {
		if err := k.Follow(l.session.Getenv(session.PrivateVar)); err != nil {
			return nil, fault.New(fault.Unavailable, "start a new desktop", "the private desktop has ended: %w", err)
		}
	}
	p, err := k.Start(keeper.Command{Path: path, Args: argv, Env: accessible(l.session).Env})
	if err != nil {
		return nil, fault.New(fault.Unavailable, "check that it is a program for this machine", "cannot start %q: %w", argv[0], err)
	}
	return process{p, k}, nil
}

// lookPath searches the session's PATH, where exec.LookPath would search ours.
func (l *Launcher) lookPath(program string) (string, error) {
	if strings.Contains(program, "/") {
		path, err := exec.LookPath(program)
		if err != nil {
			return "", fault.New(fault.Unavailable, "give the path of an executable file", "cannot start %q: %w", program, errors.Unwrap(err))
		}
		return path, nil
	}
	for _, dir := range l.searchPath("PATH", session.DefaultPath) {
		if path, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return path, nil
		}
	}
	hint := "install it, or give its full path"
	if strings.Contains(program, " ") {
		hint = "give each argument as its own item of the list"
	}
	return "", fault.New(fault.Unavailable, hint, "no program %q is installed", program)
}

// searchPath returns the absolute folders that a variable, or else fallback, lists.
func (l *Launcher) searchPath(key, fallback string) []string {
	list := l.session.Getenv(key)
	if list == "" {
		list = fallback
	}
	return slices.DeleteFunc(filepath.SplitList(list), func(dir string) bool { return !filepath.IsAbs(dir) })
}

// accessible makes each toolkit publish its tree, without changing a setting
// of the desktop. GTK does so unless told not to.
func accessible(s session.Session) session.Session {
	return s.Without("NO_AT_BRIDGE", "GTK_A11Y").With(
		"QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1",
		"ACCESSIBILITY_ENABLED=1", // Chromium and Electron
		"GNOME_ACCESSIBILITY=1",   // Firefox
	)
}

// A process has a keeper to itself, so all that the keeper holds comes from it.
type process struct {
	*keeper.Process
	keeper *keeper.Keeper
}

// Owns knows living processes only, since an id may be used again.
func (p process) Owns(pid int) bool { return p.keeper.Holds(pid) }
