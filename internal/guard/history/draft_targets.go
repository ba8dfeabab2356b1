package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"saccade/internal/macro"
	"saccade/internal/recall"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// targets returns the step's targets, in the order in which they were found.
func (d *draft) targets(names ...string) (targets []*string) {
	for _, name := range names {
		for _, a := range d.Step.Arguments {
			for i := range a.Values {
				if a.Name == name && d.Step.IsTarget(name) {
					targets = append(targets, &a.Values[i])
				}
			}
		}
	}
	return targets
}

// pinTargets replaces each target by what it was found to mean, and gives one to a step that went by the focus or the pointer.
func (d *draft) pinTargets(ctx context.Context) {
	targets := d.targets("target", "window", "from", "waypoints", "to")
	for _, target := range append(d.targets("until"), targets...) {
		if parsed, err := locate.Parse(*target); err == nil && d.Steppable {
			*target = parsed.String()
		}
	}
	if d.Unfit != "" || d.Result == nil {
		return
	}
	aims := d.Result.Aims
	if len(targets) == 0 {
		if argument, aim := d.implied(); argument != "" {
			if meaning, _, ok := recall.Meaning(ctx, aim); ok {
				d.aimAt(argument, meaning)
			}
		}
	}
	for i, target := range targets {
		var meaning locate.Meaning
		var pictures recall.Pictures
		ok := i < len(aims)
		if ok {
			meaning, pictures, ok = recall.Meaning(ctx, aims[i])
		}
		if !ok {
			d.unfit("nothing but its place told its target from others like it")
			return
		}
		*target, d.Step.Bare = meaning.Target.String(), d.Step.Bare || i == 0 && meaning.Bare
		if d.Pictures == nil {
			d.Pictures = recall.Pictures{}
		}
		maps.Copy(d.Pictures, pictures)
		if rung := aims[i].Match.Rung; meaning.Pictured || rung != locate.A11y && rung != locate.OCR {
			d.Step.Set("via", "")
		}
	}
	for _, until := range d.targets("until") {
		var ok bool
		if *until, ok = d.withoutIDs(ctx, *until); !ok {
			d.unfit("what it scrolled to cannot be described")
		}
	}
}

func (d *draft) aimAt(argument string, meaning locate.Meaning) {
	if d.Step.IsMenuPath("target") {
		d.Step.Set("value", d.Step.Get("target"))
	}
	if d.Tool == "invoke" {
		d.Step.Set("action", "menu")
	}
	d.Step.Set(argument, meaning.Target.String())
	d.Step.Set("via", "")
	d.Step.Bare = meaning.Bare
}

// implied returns what a step without a target acted on, and the argument that can name it.
func (d *draft) implied() (argument string, aim locate.Aim) {
	snap, s := d.Result.Before, d.Step
	if aim.Snapshot = snap; snap == nil || s.Get("release") == "true" {
		return "", aim
	}
	if d.Tool == "click" || d.Tool == "hold" && s.Get("button") != "" {
		if snap.Cursor == nil {
			return "", aim
		}
		aim.Match = locate.Match{Point: *snap.Cursor, Rung: locate.Coordinate}
		aim.Match.Window, _ = snap.WindowAt(*snap.Cursor)
		return "target", aim
	}
	window, focused := snap.FocusedWindow()
	aim.Match = locate.Match{Window: window, Bounds: window.Bounds}
	// Keys go to an open menu, whichever window is said to have the focus.
	inMenu := slices.ContainsFunc(snap.Windows, func(w observe.Window) bool { return w.Kind == observe.KindPopup })
	switch e := d.Result.Element; {
	case !focused || inMenu || !slices.Contains([]string{"type", "press", "hold", "invoke", "window"}, d.Tool):
		return "", aim
	case d.Tool == "window":
		return "window", aim
	case d.Tool == "type" && e != nil && e.Key != "" && e.Role == observe.RoleTextbox && e.Name != "":
		aim.Match.Element, aim.Match.Bounds = *e, e.Bounds
	}
	return "target", aim
}

// withoutIDs describes the ids in a target by what they were before the step, or else after it.
func (d *draft) withoutIDs(ctx context.Context, text string) (string, bool) {
	target, err := locate.Parse(text)
	if err != nil {
		return "", false
	}
	if d.Result == nil {
		return target.String(), true
	}
	for _, snap := range []*observe.Snapshot{d.Result.Before, d.Result.Snapshot} {
		if lasting, ok := target.WithoutIDs(ctx, cmp.Or(snap, &observe.Snapshot{})); ok {
			return lasting.String(), true
		}
	}
	return target.String(), false
}

// pinExpectation drops an expectation that would mean nothing on another day.
func (d *draft) pinExpectation(ctx context.Context) {
	e := macro.SplitExpectation(d.Step.Get("expect"))
	if e.Target == "" || e.Condition == "sleep" {
		return
	}
	var ok bool
	switch e.Target, ok = d.withoutIDs(ctx, e.Target); {
	case d.Outcome == string(verify.Mismatch):
		d.Step.Set("expect", "") // it did not hold then either
	case ok:
		d.Step.Set("expect", e.String())
	case d.Tool == "wait_for":
		d.Step.Set("expect", "still")
	default:
		d.Step.Set("expect", "")
	}
}
