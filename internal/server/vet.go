package server

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"saccade"
	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/observe"
)

// vet applies the policy to a job's arguments, and notes what must be approved.
func (c *call) vet(ctx context.Context, j *job) (err error) {
	if j.risk > Reads && j.tool.worksDesktop() && c.server.onHost() && !c.server.settings.Desktop.AllowHostInput {
		// No one is to be asked about what cannot run.
		return fault.New(fault.Denied, c.server.caller.remedy("ask the user to start saccade with --allow-host-input"), "this desktop is read-only")
	}
	switch in := j.in.(type) {
	case vetter:
		err = in.vet(ctx, c, j)
	case saccade.ChangeWindow:
		err = c.vetWindow(ctx, j, in)
	case saccade.Launch:
		err = c.vetLaunch(ctx, j, in)
	case saccade.Describe:
		err = c.vetPictures(ctx, &in.Image)
		j.in = in
	case saccade.Compare:
		err = c.vetPictures(ctx, &in.Before, &in.After)
		j.in = in
	}
	if len(j.needs) > 0 && !j.tool.whileStopped {
		j.risk = Destructive
	}
	if err == nil && j.risk == Destructive && len(j.needs) == 0 && !j.command {
		// A tool that forgets to say what it destroys is still approved.
		j.needs = []need{{deed: fmt.Sprintf("call %s with %s", j.name, observe.Quote(string(marshal(j.in))))}}
	}
	return err
}

func (s *Server) onHost() bool { return s.settings.Desktop.OnHost() }

// desktopName completes "on ..." in a question.
func (s *Server) desktopName() string {
	if s.onHost() {
		return "your desktop"
	}
	if s.desktop.name != roster.Main {
		return "the private desktop " + s.desktop.name
	}
	return "its private desktop"
}

var frameID = regexp.MustCompile(`^f[0-9]+$`)

// vetPictures resolves those of the names that are paths of files.
func (c *call) vetPictures(ctx context.Context, names ...*string) (err error) {
	for _, name := range names {
		if *name != "" && !frameID.MatchString(*name) && !c.recorded(ctx, *name) {
			if *name, err = c.server.policy.CheckPath(*name); err != nil {
				return err
			}
		}
	}
	return nil
}

var recordedFrame = regexp.MustCompile(`[/\\]recordings[/\\][-0-9]+[/\\][0-9]+\.(png|jpeg)$`)

// recorded reports whether path is a frame of the caller's latest recording,
// the one part of the state folder that a call may name.
func (c *call) recorded(ctx context.Context, path string) bool {
	if !recordedFrame.MatchString(path) || c.connect(ctx) != nil {
		return false
	}
	latest, err := c.Recording(ctx, false)
	if err != nil || path != filepath.Join(filepath.Dir(latest.Manifest), filepath.Base(path)) {
		return false
	}
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

// vetWindow names the very window that would be closed, and holds the job to it.
func (c *call) vetWindow(ctx context.Context, j *job, in saccade.ChangeWindow) error {
	if j.risk < Destructive {
		return nil
	}
	n := need{deed: fmt.Sprintf("%s the window %s on %s", in.Action, observe.Quote(in.Window), c.server.desktopName())}
	// A step's window may not exist yet, unless it is given by id.
	if !c.server.settings.Approval.AllowDestructive && (j.parent == nil || windowID.MatchString(in.Window)) {
		w, err := c.windowNamed(ctx, in.Window)
		if err != nil {
			return err
		}
		n.deed = fmt.Sprintf("%s the window %s of %s on %s", in.Action, quote(w.Title, maxName), quote(w.App, maxName), c.server.desktopName())
		n.subject, in.Window = fmt.Sprint(w.PID, " ", w.Handle), w.ID
	}
	j.in, j.needs = in, []need{n}
	return nil
}

var windowID = regexp.MustCompile(`^w[0-9]+\b`)

func (c *call) windowNamed(ctx context.Context, name string) (observe.Window, error) {
	if err := c.connect(ctx); err != nil {
		return observe.Window{}, err
	}
	return c.Window(ctx, name)
}

func (c *call) vetLaunch(ctx context.Context, j *job, in saccade.Launch) (err error) {
	policy := c.server.policy
	if len(in.Command) == 0 {
		return nil // the launcher holds an installed application to the lists
	}
	if policy.ListsApps() {
		var installed []act.App
		if err = c.connect(ctx); err == nil {
			installed, err = c.Apps(ctx, "")
		}
		if err == nil {
			err = policy.CheckApp(in.Command, installed)
		}
		if err != nil {
			return err
		}
	}
	if !policy.LaunchIsCommand(in.Command) {
		return policy.CheckArguments(in.Command[1:], "")
	}
	in.Command, err = c.vetCommand(j, in.Command, "")
	j.in = in
	return err
}

// vetCommand returns argv with its program pinned, if it may run in dir.
func (c *call) vetCommand(j *job, argv []string, dir string) ([]string, error) {
	argv, err := c.server.policy.CheckCommand(argv, dir)
	if err != nil {
		return nil, err
	}
	if j.command = true; c.server.policy.CommandsNeedApproval() {
		words := make([]string, len(argv))
		for i, word := range argv {
			words[i] = observe.Quote(word)
		}
		deed := "run the command " + strings.Join(words, " ")
		if dir != "" {
			deed += " in " + observe.Quote(dir)
		}
		j.needs = append(j.needs, need{deed: deed})
	}
	return argv, nil
}
