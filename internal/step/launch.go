package step

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// handoverTime is how long a window gets to appear once the program has
	// ended well, as one does that hands its work to a running instance.
	handoverTime = 2 * time.Second
	// treeTime is how long a new window's tree gets to fill.
	treeTime = 1500 * time.Millisecond

	maxAppCandidates = 8
)

// Launch returns the input of a step that starts a command, or else an
// installed application, and waits for its window.
func Launch(command []string, app string) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if s.Launcher == nil {
			return nil, missing("launcher")
		}
		argv, err := s.commandOf(ctx, command, app)
		if err != nil {
			return nil, err
		}
		if err := s.askGate(ctx); err != nil {
			return nil, err
		}
		s.Watch.Close()
		s.Watch = s.Verifier.Watch(s.Before, verify.Subject{})
		process, err := s.Launcher.Launch(ctx, argv)
		if err != nil {
			return nil, err
		}
		s.sent = true

		window, note, err := s.awaitWindow(ctx, argv[0], process)
		if err != nil {
			return nil, err
		}
		snap, err := s.awaitContent(ctx, window)
		if err != nil {
			return nil, err
		}
		result := s.Watch.Report(verify.Unknown, note, snap)
		if now, ok := snap.Window(window.ID); ok {
			s.window = new(now.Element())
			result.Verdict, result.Note = verify.Confirmed, fmt.Sprintf("pid %d", now.PID)
		}
		if s.Step.Expect.IsZero() {
			s.verdict = &result
		}
		return nil, nil
	}
}

// commandOf returns command, or else that of the one application of that name,
// id or program.
func (s *Stage) commandOf(ctx context.Context, command []string, name string) ([]string, error) {
	if len(command) > 0 {
		return command, nil
	}
	apps, err := s.Launcher.Apps(ctx)
	if err != nil {
		return nil, err
	}
	failure := fault.New(fault.NotFound, "list them with windows and apps, or give command", "no installed application is called %s", observe.Quote(name))
	for _, fits := range []func(act.App) bool{
		func(app act.App) bool { return app.ID == strings.TrimSuffix(name, ".desktop") || app.ID == name },
		func(app act.App) bool { return locate.Same(app.Name, name) },
		func(app act.App) bool { return len(app.Command) > 0 && filepath.Base(app.Command[0]) == name },
		nil, // offers, and never runs, those whose name only holds the words
	} {
		var found []act.App
		for _, app := range apps {
			if fits != nil && fits(app) || fits == nil && strings.Contains(strings.ToLower(app.Name+" "+app.ID), strings.ToLower(name)) {
				found = append(found, app)
			}
		}
		if len(found) == 1 && fits != nil {
			return found[0].Command, nil
		}
		if len(found) > 1 && fits != nil {
			failure = fault.New(fault.Ambiguous, "give a candidate's target as app", "%d applications are called %s", len(found), observe.Quote(name))
		}
		for _, app := range found[:min(len(found), maxAppCandidates)] {
			failure.Candidates = append(failure.Candidates, fault.Candidate{Target: app.ID, Role: "app", Name: app.Name})
		}
		if len(found) > 0 {
			break
		}
	}
	return nil, failure
}

// awaitWindow returns the program's new window, or a note on why there is none.
func (s *Stage) awaitWindow(ctx context.Context, program string, process act.Process) (observe.Window, string, error) {
	var window observe.Window
	var ended time.Time
	_, _, err := s.until(ctx, observe.Minimal, s.Step.Timeout, func(snap *observe.Snapshot) bool {
		select {
		case <-process.Done():
			if ended.IsZero() {
				ended = snap.Taken
			}
		default:
		}
		for _, w := range snap.Windows {
			_, old := s.Before.Window(w.ID)
			handedOver := !ended.IsZero() && process.ExitCode() == 0
			if !old && !w.Hidden && (w.Kind == observe.KindWindow || w.Kind == observe.KindDialog) &&
				(w.PID == 0 || process.Owns(w.PID) || handedOver) {
				window = w
				return true
			}
		}
		return !ended.IsZero() && (process.ExitCode() != 0 || snap.Taken.Sub(ended) > handoverTime)
	})
	switch {
	case err != nil || window.ID != "":
		return window, "", err
	case ended.IsZero():
		return window, fmt.Sprintf("pid %d is running and has shown no window yet; wait_for it", process.PID()), nil
	case process.ExitCode() == 0:
		return window, "the program ended without opening a window of its own" + stderrOf(process), nil
	}
	return window, "", fault.New(fault.Unavailable, "correct the command and launch again",
		"%s ended with status %d%s", observe.Quote(program), process.ExitCode(), stderrOf(process))
}

func stderrOf(process act.Process) string {
	const most = 1500
	text := []rune(strings.TrimSpace(process.Stderr()))
	if len(text) == 0 {
		return ""
	}
	return "; stderr: " + observe.Quote(string(text[max(0, len(text)-most):]))
}

// awaitContent lets a new window draw itself and publish its tree, so that the
// ids in the result are the ones that last.
func (s *Stage) awaitContent(ctx context.Context, window observe.Window) (*observe.Snapshot, error) {
	if window.ID == "" {
		return s.look(ctx)
	}
	base, err := s.Verifier.Look(ctx, observe.Options{Level: observe.Minimal})
	if err != nil {
		return nil, err
	}
	watch := s.Verifier.Watch(base, verify.Subject{Window: window})
	defer watch.Close()
	for deadline := time.Now().Add(treeTime); ; {
		snap, err := watch.Settle(ctx, deadline)
		if err != nil {
			return nil, err
		}
		treeless := slices.ContainsFunc(snap.Degraded, func(d observe.Degradation) bool { return d.Window == window.ID })
		blank := !slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return e.Window == window.ID })
		if !treeless && !blank || snap.Taken.After(deadline) {
			return snap, nil
		}
		if err := delay.For(ctx, stillTime); err != nil {
			return nil, err
		}
	}
}
