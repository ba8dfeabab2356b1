package step

import (
	"context"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Move returns the input of a step that puts the pointer at an offset from its
// target, or from where it is. Its approach is InView.
func Move(offset observe.Point, duration time.Duration) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		from, to := s.Before.Cursor, s.Match.Point.Add(offset)
		if s.Step.Target.IsZero() {
			if from == nil {
				return nil, fault.New(fault.Unavailable, "move to a target first", "where the pointer is cannot be known yet")
			}
			to = from.Add(offset)
		}
		if err := locate.Check(s.Before, locate.Match{Rung: locate.Coordinate, Point: to}); err != nil {
			return nil, err
		}
		s.Match.Point = to
		under, _ := s.Before.WindowAt(to)
		if err := s.watchAnew(ctx, verify.Subject{Window: under, Element: s.Match.Element, Pointer: true, Left: from}); err != nil {
			return nil, err
		}

		var err error
		if from != nil && duration > 0 {
			err = s.Hands.Glide(ctx, *from, to, duration)
		} else {
			err = s.Hands.MoveTo(ctx, to)
		}
		if err != nil {
			return nil, err
		}
		s.sent = true
		s.amend = func(result *verify.Result) { s.reportHover(ctx, result, to) }
		if s.Match.Element.ID == "" || s.Match.Rung == locate.Coordinate || !s.Step.Expect.IsZero() || len(s.Hands.Held()) > 0 || s.Mode == verify.Off {
			return nil, nil
		}
		_, _, err = s.until(ctx, observe.Normal, tooltipTime, func(now *observe.Snapshot) bool {
			return len(s.Watch.Diff(now).Added) > 0 || len(s.tooltipText(ctx, now, to)) > 0
		})
		return nil, err
	}
}

// reportHover checks where the pointer ended, and adds the text of a tooltip, which a Watch leaves out.
func (s *Stage) reportHover(ctx context.Context, result *verify.Result, to observe.Point) {
	result.Point = &to
	if s.Mode == verify.Off {
		return
	}
	snap := result.Snapshot
	if at := snap.Cursor; at != nil && strayed(*at, to) {
		result.Verdict, result.Note = verify.Mismatch, "the pointer is at "+at.String()
		return
	}
	s.noteTooltip(ctx, s.Watch, snap, s.Match, observe.Rect{})
	lines := s.tooltipText(ctx, snap, to)
	if len(lines) > 0 {
		result.Note, result.Diff.Regions = "now showing "+observe.Quote(excerpt(strings.Join(lines, "\n"), "")), nil
	}
	switch {
	case result.Verdict != verify.NoChange:
	case len(lines) > 0:
		result.Verdict = verify.Changed
	case s.Mode == verify.Strict:
		result.Verdict, result.Note = verify.Unknown, "a move need not change anything"
	}
}

func (s *Stage) tooltipText(ctx context.Context, snap *observe.Snapshot, pointer observe.Point) (lines []string) {
	for _, place := range tooltipPlaces(s.Before, snap, s.Watch.Diff(snap), pointer) {
		for _, line := range s.newlyDrawn(ctx, snap, place) {
			if !slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return e.Bounds.Overlaps(line.Bounds) && locate.Same(e.Name, line.Name) }) {
				lines = append(lines, line.Name)
			}
		}
	}
	return lines
}

// tooltipPlaces lists the tooltip windows that have opened and, since Wayland
// lists none, what has been drawn near the pointer that no element accounts for.
func tooltipPlaces(before, now *observe.Snapshot, diff observe.Diff, pointer observe.Point) (places []observe.Rect) {
	for _, w := range now.Windows {
		if was, _ := before.Window(w.ID); w.Kind == observe.KindTooltip && was.Bounds != w.Bounds {
			places = append(places, w.Bounds)
		}
	}
	if len(places) > 0 {
		return places
	}
	for _, region := range diff.Regions {
		if pointer.In(region.Grow(tooltipReach)) {
			places = append(places, region)
		}
	}
	return places
}
