package desktest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"saccade/act"
)

//go:embed fixtures/*.py fixtures/page.html fixtures/page.js
var fixtures embed.FS

// The toolkits.
const (
	GTK3     = "gtk3"
	GTK4     = "gtk4"
	Qt       = "qt"
	Chromium = "chromium"
)

// Toolkits lists them all.
var Toolkits = []string{GTK3, GTK4, Qt, Chromium}

// A FixtureOption changes a fixture.
type FixtureOption string

// Scene picks "form" (the default), "names", "rows" or "probe".
func Scene(name string) FixtureOption { return FixtureOption("--scene=" + name) }

// Title replaces the window's title.
func Title(title string) FixtureOption { return FixtureOption("--title=" + title) }

// Clock adds a label to the form that changes ten times a second.
func Clock() FixtureOption { return "--clock" }

// NoTree keeps this application off the accessibility bus.
func NoTree() FixtureOption { return "--no-tree" }

// Shadows makes a GTK or Chromium window draw its own title bar and shadows.
// Chromium then has tabs and a toolbar, and adds its name to the title.
// X11 has no shadows here, for want of a compositing manager.
func Shadows() FixtureOption { return "--shadows" }

// Xwayland makes the fixture an X11 client also on sway.
func Xwayland() FixtureOption { return "--x11" }

// FixtureCommand returns the command that starts a fixture logging to logPath,
// which must be new; read it as a Log. It unpacks the fixture beside the log,
// and panics if that folder is not writable.
func FixtureCommand(toolkit, logPath string, options ...FixtureOption) []string {
	dir := logPath + ".files"
	if err := os.CopyFS(dir, fixtures); err != nil && !errors.Is(err, fs.ErrExist) {
		panic(err)
	}
	// The system's interpreter is the one that has the toolkits.
	argv := []string{"/usr/bin/python3", "-B", filepath.Join(dir, "fixtures/main.py"), toolkit, logPath}
	for _, option := range options {
		argv = append(argv, string(option))
	}
	return argv
}

// An App is a running fixture.
type App struct {
	Log     Log
	Process act.Process
	t       testing.TB
	pid     int
}

// Attach waits until a fixture that was just started is ready.
func Attach(t testing.TB, log Log, process act.Process) *App {
	t.Helper()
	a := &App{Log: log, Process: process, t: t}
	a.pid = a.WaitFor(t, "ready", "").PID
	return a
}

// PID returns the process that owns the window.
func (a *App) PID() int { return a.pid }

// Events returns all that the fixture has logged.
func (a *App) Events() []Event {
	events, err := a.Log.Read()
	if err != nil {
		a.t.Error(err)
	}
	return events
}

// Find returns the events so far of that kind. An empty name matches any.
func (a *App) Find(event, name string) []Event {
	return slices.DeleteFunc(a.Events(), func(e Event) bool { return !e.Is(event, name) })
}

// WaitFor returns the first such event, past or future.
func (a *App) WaitFor(t testing.TB, event, name string) Event {
	t.Helper()
	return a.WaitForCount(t, event, name, 1)[0]
}

// WaitForCount waits for at least n such events, and returns them all.
func (a *App) WaitForCount(t testing.TB, event, name string, n int) []Event {
	t.Helper()
	var found []Event
	a.WaitUntil(t, fmt.Sprintf("%d of %s %q", n, event, name), func() bool {
		found = a.Find(event, name)
		return len(found) >= n
	})
	return found
}

// WaitForValue waits until the latest such event has the value.
func (a *App) WaitForValue(t testing.TB, event, name, value string) {
	t.Helper()
	a.WaitUntil(t, fmt.Sprintf("%s %q = %q", event, name, value), func() bool {
		found := a.Find(event, name)
		return len(found) > 0 && found[len(found)-1].Value == value
	})
}

// WaitUntil is Eventually, but shows the latest events when it fails, and fails
// at once if the fixture has ended.
func (a *App) WaitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	met := false
	defer func() {
		if events := a.Events(); !met {
			t.Logf("the fixture's latest events: %v", events[max(0, len(events)-20):])
		}
	}()
	Eventually(t, what, func() bool {
		select {
		case <-a.Process.Done():
			if !holds() {
				t.Fatalf("waiting for %s: the fixture ended with status %d", what, a.Process.ExitCode())
			}
		default:
		}
		met = holds()
		return met
	})
}

// Do carries out one of the commands in the package comment. It returns once
// the fixture has drawn the change, which the screen shows a frame later.
func (a *App) Do(t testing.TB, command string, args ...string) Event {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	answer, err := a.Log.Do(ctx, command, args...)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// Box returns where the toolkit says that a control is, within its window.
func (a *App) Box(t testing.TB, name string) image.Rectangle {
	t.Helper()
	e := a.Do(t, "where", name)
	return image.Rect(int(e.X), int(e.Y), int(e.X+e.Width), int(e.Y+e.Height))
}
