package sightbench

import (
	"cmp"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade"
	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/internal/platform/launch"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// maxFalseNames bounds the near misses of a scene, as each takes the whole timeout.
const maxFalseNames = 2

// Hover asks for each icon of the running app, light at scale 1 and dark at 1.5.
// pictured scores the pictures alone, and hovered an Engine that may read tooltips.
// captures is the folder of Capture, where web applications are installed. kinds picks the targets.
func Hover(ctx context.Context, captures string, app App, sight observe.Sight, kinds *regexp.Regexp) (pictured, hovered Score, err error) {
	if app, err = app.installed(ctx, captures); err != nil {
		return pictured, hovered, err
	}
	dir, err := os.MkdirTemp("", "shots")
	if err != nil {
		return pictured, hovered, err
	}
	defer os.RemoveAll(dir)
	score := func(s *studio, shot *Shot) error {
		snapshot, err := shot.Observe(ctx, sight)
		if err != nil {
			return err
		}
		targets := slices.DeleteFunc(shot.iconTargets(), func(t target) bool { return !kinds.MatchString(string(t.kind)) })
		still, err := shot.score(targets, snapshot, finderIn(ctx, snapshot))
		if err != nil {
			return err
		}
		live, err := s.hoverOver(ctx, shot, targets, snapshot, sight)
		pictured.Add(still)
		hovered.Add(live)
		return err
	}
	err = errors.Join(captureRun(ctx, dir, app, false, []float64{1}, score), captureRun(ctx, dir, app, app.hasDark(), []float64{1.5}, score))
	return pictured, hovered, err
}

// iconTargets lists the icons of s, one that is absent, and some names less their last word.
func (s *Shot) iconTargets() []target {
	all := slices.DeleteFunc(s.targets(), func(t target) bool { return t.kind != Icon && t.kind != OtherIcon })
	var near []target
	for _, t := range all {
		if at := strings.LastIndex(t.fact.Name, " "); at > 2 && len(near) < maxFalseNames && !s.mentions(t.fact.Name[:at]) {
			near = append(near, target{NearMiss, "icon " + observe.Quote(t.fact.Name[:at]), nil})
		}
	}
	if all = append(all, near...); len(all) > 0 {
		all = append(all, target{Absent, "icon " + observe.Quote(absentIcons[0]), nil})
	}
	return all
}

// hoverOver asks a new Engine for each target, so that none gains by the tooltips that were read for another.
func (s *studio) hoverOver(ctx context.Context, shot *Shot, targets []target, snapshot *observe.Snapshot, sight observe.Sight) (Score, error) {
	capturer, err := s.display.Capturer()
	if err != nil {
		return Score{}, err
	}
	backends := saccade.Backends{
		Sources: observe.Sources{Capture: capturer, Windows: s.windows, Cursor: s.pointer, Sight: sight},
		Devices: act.Devices{Pointer: s.pointer}, Pinger: launch.Activity{},
	}
	return shot.score(targets, snapshot, func(query string) (locate.Match, *observe.Snapshot, error) {
		// No toolkit is quick with a tooltip this long after the last.
		const lull = 2 * time.Second
		if err := cmp.Or(s.park(ctx), delay.For(ctx, lull)); err != nil {
			return locate.Match{}, nil, err
		}
		return moveTo(ctx, backends, query)
	})
}

// moveTo moves the pointer of an Engine without trees to a target, with the default timeout.
func moveTo(ctx context.Context, backends saccade.Backends, query string) (locate.Match, *observe.Snapshot, error) {
	var settings saccade.Settings
	settings.Verify.Mode = string(verify.Off)
	engine, err := saccade.New(backends, settings)
	if err != nil {
		return locate.Match{}, nil, err
	}
	defer engine.Close()
	if _, err := engine.Observe(ctx, saccade.Observe{}); err != nil {
		return locate.Match{}, nil, err
	}
	result, err := engine.Do(ctx, saccade.Move{Target: query})
	if err == nil {
		return locate.Match{Element: *result.Element, Bounds: result.Element.Bounds, Point: *result.Point}, result.Snapshot, nil
	}
	if fault.Is(err, fault.Timeout) { // a refusal like any other
		err = fault.New(fault.NotFound, "", "%w", err)
	}
	seen, lookErr := engine.Observe(ctx, saccade.Observe{})
	return locate.Match{}, &observe.Snapshot{Windows: seen.Windows, Elements: seen.Elements}, cmp.Or(lookErr, err)
}
