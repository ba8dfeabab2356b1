//go:build linux

package peerbench

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/private"
	"saccade/observe"
)

const screenWidth, screenHeight = 1920, 1080

// A stage is a private desktop on which servers are measured.
type stage struct {
	Options
	desktop *private.Desktop
	// scratch is shared by all stages of a run, and dir is this one's.
	scratch, dir string
	// hand arranges windows and parks the pointer. It reads no text and no tree,
	// so it warms nothing for the servers that are measured.
	hand     *server
	servers  []*server
	fixtures int
}

func newStage(ctx context.Context, o Options, display, scratch string) (_ *stage, err error) {
	s := &stage{Options: o, scratch: scratch}
	if s.dir, err = os.MkdirTemp(scratch, display); err != nil {
		return nil, err
	}
	if s.desktop, err = private.Start(ctx, private.Options{Display: display, Width: screenWidth, Height: screenHeight, Home: s.dir}); err != nil {
		return nil, err
	}
	if display == desktest.X11 {
		err = s.addLocalAuthority(ctx)
	}
	if err == nil {
		s.hand, err = s.startHand(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// addLocalAuthority lists the desktop's cookie under the host's name, since
// PyAutoGUI's X client does not know the entry for any host.
func (s *stage) addLocalAuthority(ctx context.Context) error {
	const cookieBytes = 16
	desktop := s.desktop.Session()
	entry, err := os.ReadFile(desktop.Getenv("XAUTHORITY"))
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "xauth", "add", desktop.Getenv("DISPLAY"), ".", hex.EncodeToString(entry[len(entry)-cookieBytes:]))
	cmd.Env = desktop.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("xauth: %w: %s", err, out)
	}
	return nil
}

func (s *stage) close() error {
	for _, server := range s.servers {
		server.close()
	}
	return s.desktop.Close()
}

// A window is an application's only one.
type window struct {
	id, title string
	pid       int
	log       desktest.Log
}

// open starts a program, and returns once its window has settled.
func (s *stage) open(ctx context.Context, command ...string) (window, error) {
	launched, err := s.hand.must(ctx, request{"launch", agent.Args{"command": command, "timeout_ms": 30000}})
	if err != nil {
		return window{}, err
	}
	if launched.Element == nil {
		return window{}, fmt.Errorf("%s opened no window: %s", command[0], launched.Text)
	}
	w, open, err := s.find(ctx, launched.Element.ID)
	if err == nil && !open {
		err = fmt.Errorf("the window of %s closed at once", command[0])
	}
	return window{id: w.ID, title: w.Title, pid: w.PID}, err
}

func (s *stage) openFixture(ctx context.Context, toolkit, title string, options ...desktest.FixtureOption) (window, error) {
	s.fixtures++
	log := filepath.Join(s.dir, fmt.Sprint("fixture", s.fixtures))
	w, err := s.open(ctx, desktest.FixtureCommand(toolkit, log, append(options, desktest.Title(title))...)...)
	if err != nil {
		return w, err
	}
	w.log, w.title = desktest.Log(log), title
	_, err = w.log.Wait(ctx, "ready", "")
	return w, err
}

func (s *stage) place(ctx context.Context, w window, x, y int) error {
	_, err := s.hand.must(ctx, request{"window", agent.Args{"action": "move", "window": w.id, "x": x, "y": y}})
	return err
}

// shut ends a window's program, and waits until the window has gone.
func (s *stage) shut(ctx context.Context, w window) error {
	if err := syscall.Kill(w.pid, syscall.SIGTERM); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for ; ; time.Sleep(10 * time.Millisecond) {
		if _, open, err := s.find(ctx, w.id); err != nil || !open {
			return err
		}
	}
}

func (s *stage) find(ctx context.Context, id string) (_ observe.Window, open bool, err error) {
	listed, err := s.hand.must(ctx, request{tool: "windows"})
	for _, w := range listed.Windows {
		if w.ID == id {
			return w, true, nil
		}
	}
	return observe.Window{}, false, err
}

// parkPointer puts the pointer on the bare desktop.
func (s *stage) parkPointer(ctx context.Context) error {
	_, err := s.hand.must(ctx, request{"move", agent.Args{"target": "@1700,900"}})
	return err
}
