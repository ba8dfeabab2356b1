package sightbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"saccade"
	"saccade/internal/assemble"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/private"
	"saccade/observe"
)

// FormTrials says how the controls of Forms are worked.
type FormTrials struct {
	// Captures is the folder of Capture. The pictures around each failure go to its folder failed-actions.
	Captures string
	Settings saccade.Settings
	// Kinds picks the trials.
	Kinds *regexp.Regexp
	// WithTree lets saccade use more than pixels.
	WithTree bool
}

// Run shows app's page in Chromium, light at scale 1, works its controls, and lets the page say what came of it.
func (f FormTrials) Run(ctx context.Context, app App) (score ActionScore, err error) {
	p, err := app.style.page(false)
	if err != nil {
		return score, err
	}
	p.enliven(app.style.words)
	file, err := p.publish(ctx, filepath.Join(f.Captures, formSite), app.Name+"-live")
	if err != nil {
		return score, err
	}
	server := serveForms(filepath.Dir(file))
	defer server.Close()
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		return score, err
	}
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(ctx, sceneTime)
	defer cancel()
	desktop, err := private.Start(ctx, private.Options{Display: private.Sway, Width: desktopWidth, Height: desktopHeight, Scale: 1, Home: home})
	if err != nil {
		return score, err
	}
	defer desktop.Close()

	browser := kiosk(server.URL+"/"+filepath.Base(file), false)
	if f.Settings.State.Dir = home; f.WithTree {
		browser = append(browser, "--force-renderer-accessibility")
	} else {
		f.Settings.Backends.Tree = []string{"none"}
	}
	attached, err := assemble.Attach(ctx, desktop.Session(), f.Settings)
	if err != nil {
		return score, err
	}
	defer attached.Close()
	engine, err := saccade.New(saccade.Backends{Sources: attached.Sources, Devices: attached.Devices, Pinger: attached.Pinger}, f.Settings)
	if err != nil {
		return score, err
	}
	defer engine.Close()
	if _, err := launch.New(desktop.Session()).Launch(ctx, browser); err != nil {
		return score, err
	}
	run := formRun{page: p, server: server, engine: engine, capturer: attached.Sources.Capture, withTree: f.WithTree}
	err = run.tryAll(ctx, f.Kinds, filepath.Join(f.Captures, "failed-actions", app.Name))
	return run.score, err
}

// A formRun is the trials on one page.
type formRun struct {
	page     *page
	server   *formServer
	engine   *saccade.Engine
	capturer observe.Capturer
	withTree bool
	score    ActionScore
}

// tryAll makes the trials of some kinds. path starts the names of the pictures of failures.
func (r *formRun) tryAll(ctx context.Context, kinds *regexp.Regexp, path string) error {
	before, err := r.server.loaded(ctx, r.page)
	for n, t := range r.page.trials(r.withTree) {
		if err == nil && kinds.MatchString(string(t.kind)) {
			before, err = r.try(ctx, t, before, fmt.Sprintf("%s-%d", path, n))
		}
	}
	return err
}

// try returns the page's state for the next trial. After a failure that is a fresh page, so that none leads to another.
func (r *formRun) try(ctx context.Context, t formTrial, before report, path string) (report, error) {
	if _, err := r.engine.Observe(ctx, saccade.Observe{}); err != nil {
		return before, err
	}
	result, refusal := r.engine.Do(ctx, t.action)
	after, err := r.server.settled(ctx)
	if err != nil {
		return after, err
	}
	outcome, others := t.judge(before, after, result, refusal)
	if r.score.count(t.kind, outcome); outcome == Proved {
		return after, nil
	}
	var box observe.Rect
	if result.Element != nil {
		box = result.Element.Bounds
	}
	r.score.Failures = append(r.score.Failures, fmt.Sprintf("%s: %s: %s: %s %q: %s; it holds %+v; others: %v",
		filepath.Base(path), t.kind, outcome, t.control.Name, t.want.Value, account(result, refusal, box), after.Controls[t.control.ID], others))
	frames, err := r.capturer.Capture(ctx)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return after, err
	}
	pictureErr := writePNG(path+"-after.png", frames[0].Pixels.RGBA(frames[0].Pixels.Bounds()))
	if _, err := r.server.ask(ctx, true); errors.Join(err, pictureErr) != nil {
		return after, errors.Join(err, pictureErr)
	}
	return r.server.loaded(ctx, r.page)
}
