package sightbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"saccade"
	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// maxPages bounds the tabs of a scene that are tried, and maxTrials the trials of one kind on each.
	maxPages, maxTrials = 3, 2
	sceneTime           = 4 * time.Minute
)

// Act works the controls of the running app by pixels alone, light at scale 1, and lets its tree say what came of it.
// Each scene with a field or a toggle gets a start of its own. The pictures around each failure go to the folder failed-actions of captures.
func Act(ctx context.Context, captures string, app App, settings saccade.Settings) (score ActionScore, err error) {
	if err := Capture(ctx, captures, app); err != nil {
		return score, err
	}
	shots, err := Shots(captures, app)
	if err != nil {
		return score, err
	}
	if app, err = app.installed(ctx, captures); err != nil {
		return score, err
	}
	dir, err := os.MkdirTemp("", "actions")
	if err != nil {
		return score, err
	}
	defer os.RemoveAll(dir)
	settings.Backends.Tree, settings.State.Dir = []string{"none"}, dir
	for _, shot := range shots {
		if !strings.HasSuffix(shot.Name(), "-light-1") || !shot.hasForm() {
			continue
		}
		one := app
		one.scenes = []scene{slices.Concat(app.scenes[:shot.Scene+1]...)}
		timed, cancel := context.WithTimeout(ctx, sceneTime)
		failed := captureRun(timed, dir, one, false, []float64{1}, func(s *studio, _ *Shot) error {
			r := &rehearsal{studio: s, score: &score, path: filepath.Join(captures, "failed-actions", shot.Name())}
			return r.run(timed, settings)
		})
		if cancel(); failed != nil {
			err = errors.Join(err, fmt.Errorf("scene %d: %w", shot.Scene, failed))
		}
	}
	return score, err
}

// A rehearsal is the trials of one scene.
type rehearsal struct {
	*studio
	// engine has pixels alone. guide has the tree too, and finds out what a drop-down offers.
	engine, guide *saccade.Engine
	score         *ActionScore
	// path starts the names of the pictures of failures.
	path  string
	tried []string
}

func (r *rehearsal) run(ctx context.Context, settings saccade.Settings) error {
	desktop, err := assemble.Attach(ctx, r.session, settings)
	if err != nil {
		return err
	}
	defer desktop.Close()
	backends := saccade.Backends{Sources: desktop.Sources, Devices: desktop.Devices, Pinger: desktop.Pinger}
	if r.engine, err = saccade.New(backends, settings); err != nil {
		return err
	}
	defer r.engine.Close()
	backends.Sources.Tree, backends.Devices.Invoker = r.tree, r.tree
	if r.guide, err = saccade.New(backends, settings); err != nil {
		return err
	}
	defer r.guide.Close()
	if _, err := r.engine.Observe(ctx, saccade.Observe{}); err != nil {
		return err
	}
	if len(r.snapshot.Windows) == 0 {
		return errors.New("the scene shows no window")
	}
	front := r.snapshot.Windows[0].ID
	for page := range maxPages {
		for _, kind := range actionKinds {
			trials := maxTrials
			if kind == Turning {
				trials = min(1, maxPages-1-page)
			}
			for range trials {
				// What is tried may open a message, or close the dialog.
				if len(r.snapshot.Windows) == 0 || r.snapshot.Windows[0].ID != front {
					return nil
				}
				found, err := r.tryOne(ctx, kind)
				if err != nil || !found && kind == Turning {
					return err
				}
			}
		}
	}
	return nil
}

// tryOne makes a trial of that kind, if the window has a control for one.
func (r *rehearsal) tryOne(ctx context.Context, kind Kind) (found bool, err error) {
	shot := new(Shot)
	frame := r.record(shot)
	trials := slices.DeleteFunc(shot.trials(), func(t trial) bool { return t.kind != kind || slices.Contains(r.tried, r.snapshot.Elements[t.at].ID) })
	if len(trials) == 0 {
		return false, nil
	}
	t := trials[len(trials)/2]
	control := r.snapshot.Elements[t.at]
	r.tried = append(r.tried, control.ID)
	if kind == Choosing {
		if t.value, err = r.otherOption(ctx, t.query, control.Value); t.value == "" {
			return false, err
		}
		frame = r.observer.Frames()[0]
	}
	before, picture := r.snapshot, frame.Pixels.RGBA(frame.Pixels.Bounds())
	result, refusal := r.engine.Do(ctx, t.action())
	if err := r.after(ctx, ctx.Err); err != nil {
		return false, err
	}
	outcome := t.judge(control, before, r.snapshot, result, refusal)
	if r.score.count(kind, outcome); outcome == Proved {
		return true, nil
	}
	path := fmt.Sprintf("%s-%d", r.path, len(r.tried))
	now, _ := r.snapshot.Element(control.ID)
	r.score.Failures = append(r.score.Failures, fmt.Sprintf("%s: %s: %s: %s %q at %v: %s; the tree had %v %q [%v] and has %q [%v]; others: %v",
		filepath.Base(path), kind, outcome, t.query, t.value, control.Bounds, account(result, refusal, control.Bounds),
		control.Role, control.Value, control.States, now.Value, now.States, othersAltered(control, before, r.snapshot)))
	after := r.observer.Frames()[0].Pixels
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return false, err
	}
	return true, errors.Join(writePNG(path+"-before.png", picture), writePNG(path+"-after.png", after.RGBA(after.Bounds())))
}

// account says what saccade made of an action, and what it then saw in a box.
func account(result saccade.Result, refusal error, box observe.Rect) string {
	if refusal != nil {
		return fmt.Sprintf("%s: %s; candidates %v", fault.From(refusal).Code, fault.From(refusal).Message, fault.From(refusal).Candidates)
	}
	said := fmt.Sprintf("%s: %s on %v; saw", result.Verdict, result.Note, result.Element)
	for _, e := range result.Snapshot.Elements {
		if e.Bounds.Overlaps(box) {
			said += fmt.Sprintf(" %v = %q", e, e.Value)
		}
	}
	return said
}

// otherOption returns an entry of a drop-down that it does not hold, if it has one. A refusal lists them.
func (r *rehearsal) otherOption(ctx context.Context, query, held string) (string, error) {
	_, refusal := r.guide.Do(ctx, saccade.Invoke{Target: query, Action: "select", Value: absentNames[0]})
	if err := r.after(ctx, func() error { return r.park(ctx) }); err != nil || !fault.Is(refusal, fault.NotFound) || !fault.From(refusal).InputSent {
		return "", err
	}
	entries := slices.DeleteFunc(fault.From(refusal).Candidates, func(c fault.Candidate) bool { return c.Name == held || c.Name == "" })
	if len(entries) == 0 {
		return "", nil
	}
	return entries[len(entries)/2].Name, nil
}
