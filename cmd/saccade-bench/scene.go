package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// A scene is an ordinary screen: a text editor with a page of text, and two
// forms, one of them without a tree.
type scene struct {
	dir      string
	client   *agent.Client
	status   saccade.Status
	form     desktest.Log
	treeless desktest.Log
	elements int
	labels   int
}

func newScene(ctx context.Context, binary, display string) (_ *scene, err error) {
	s := &scene{}
	if s.dir, err = os.MkdirTemp("", "saccade-bench-"); err != nil {
		return nil, err
	}
	server := exec.Command(binary, "serve", "--results", "json")
	server.Stderr = os.Stderr
	server.Env = append(os.Environ(), "XDG_CONFIG_HOME="+s.dir, "XDG_STATE_HOME="+s.dir, "SACCADE_DESKTOP__HOME="+s.dir,
		"SACCADE_DESKTOP__DISPLAY="+display, "SACCADE_DESKTOP__WIDTH=1920", "SACCADE_DESKTOP__HEIGHT=1080")
	if s.client, err = agent.Connect(ctx, server, nil); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	if err := s.furnish(ctx); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *scene) furnish(ctx context.Context) error {
	var page strings.Builder
	for i, month := range strings.Fields("January February March April May June July August September October November December") {
		fmt.Fprintf(&page, "%s: %d orders shipped, %d returned\n", month, 140+17*i, 3+i%4)
	}
	text := filepath.Join(s.dir, "orders.txt")
	if err := os.WriteFile(text, []byte(page.String()), 0o600); err != nil {
		return err
	}
	s.form, s.treeless = desktest.Log(filepath.Join(s.dir, "form")), desktest.Log(filepath.Join(s.dir, "treeless"))
	for _, window := range []struct {
		command []string
		x, y    int
	}{
		{[]string{"mousepad", text}, 60, 40},
		{desktest.FixtureCommand(desktest.GTK3, string(s.treeless), desktest.NoTree(), desktest.Title("Pixels")), 1100, 30},
		{desktest.FixtureCommand(desktest.GTK3, string(s.form), desktest.Title("Form")), 370, 555},
	} {
		launched, _, err := s.call(ctx, "launch", agent.Args{"command": window.command})
		if err != nil {
			return err
		}
		if launched.Element == nil {
			return fmt.Errorf("%s opened no window: %s", window.command[0], launched.Text)
		}
		if _, _, err := s.call(ctx, "window", agent.Args{"action": "move", "window": launched.Element.ID, "x": window.x, "y": window.y}); err != nil {
			return err
		}
	}
	status, _, err := s.call(ctx, "status", nil)
	if err != nil {
		return err
	}
	return status.Decode(&s.status)
}

func (s *scene) close() error { return errors.Join(s.client.Close(), os.RemoveAll(s.dir)) }

func (s *scene) call(ctx context.Context, tool string, args agent.Args) (agent.Reply, time.Duration, error) {
	began := time.Now()
	reply, err := s.client.Call(ctx, tool, args)
	if err == nil && reply.Failed {
		err = errors.New(reply.Text)
	}
	return reply, time.Since(began), err
}

// baseline is B. The picture is not compressed, which favours it.
func (s *scene) baseline(ctx context.Context) (time.Duration, error) {
	picture := filepath.Join(s.dir, "screen.ppm")
	capture := []string{"grim", "-s", "2", "-t", "ppm", picture}
	if s.status.Display == "x11" {
		capture = []string{"import", "-silent", "-window", "root", "-depth", "8", "-resize", "200%", picture}
	}
	began := time.Now()
	for _, argv := range [][]string{capture, {"tesseract", picture, "stdout", "--psm", "11", "tsv"}} {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Env = append(append(os.Environ(), s.status.Environment...), "OMP_THREAD_LIMIT=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			return 0, fmt.Errorf("%s: %w: %s", argv[0], err, out)
		}
	}
	return time.Since(began), nil
}

func (s *scene) observeUnchanged(ctx context.Context) (time.Duration, error) {
	if _, _, err := s.call(ctx, "observe", nil); err != nil {
		return 0, err
	}
	seen, took, err := s.call(ctx, "observe", nil)
	s.elements = len(seen.Elements)
	return took, err
}

func (s *scene) observeChanged(ctx context.Context) (time.Duration, error) {
	return s.observeAfterChange(ctx, s.form)
}

func (s *scene) observeChangedPixels(ctx context.Context) (time.Duration, error) {
	return s.observeAfterChange(ctx, s.treeless)
}

// observeAfterChange gives a label a text that no cache has seen, and times
// the observations up to the one that shows it.
func (s *scene) observeAfterChange(ctx context.Context, app desktest.Log) (time.Duration, error) {
	s.labels++
	label := fmt.Sprintf("Order %d sent", 2000+s.labels)
	if _, err := app.Do(ctx, "rename", "Count", label); err != nil {
		return 0, err
	}
	for began := time.Now(); time.Since(began) < 10*time.Second; {
		seen, _, err := s.call(ctx, "observe", nil)
		if err != nil || len(seen.Named(label)) > 0 {
			return time.Since(began), err
		}
	}
	return 0, fmt.Errorf("%q was never observed", label)
}

func (s *scene) click(ctx context.Context) (time.Duration, error) {
	// The pointer comes from elsewhere, as it does in real use.
	if _, _, err := s.call(ctx, "move", agent.Args{"target": `"Inert" in window "Form"`}); err != nil {
		return 0, err
	}
	reply, took, err := s.call(ctx, "click", agent.Args{"target": `"Increment" in window "Form"`})
	if err == nil && (reply.Outcome() != "changed" || !strings.Contains(reply.Text, "Count: ")) {
		err = fmt.Errorf("want the label to change, got %s", reply.Text)
	}
	return took, err
}

func (s *scene) peakResidentMB() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.client.Command.Process.Pid))
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if peak == nil {
		return 0, errors.Join(errors.New("the server's memory cannot be read"), err)
	}
	kB, err := strconv.Atoi(string(peak[1]))
	return kB / 1024, err
}
