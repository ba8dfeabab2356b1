package step

import (
	"context"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// tooltipTime covers the delay of a tooltip: 500 ms in GTK and Chromium, 700 in Qt.
const tooltipTime = 1100 * time.Millisecond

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
		s.amend = func(result *verify.Result) { s.reportHover(result, to) }
		if s.Match.Element.ID == "" || s.Match.Rung == locate.Coordinate || !s.Step.Expect.IsZero() || len(s.Hands.Held()) > 0 || s.Mode == verify.Off {
			return nil, nil
		}
		_, _, err = s.until(ctx, observe.Normal, tooltipTime, func(now *observe.Snapshot) bool {
			return len(newTooltips(s.Before, now)) > 0 || len(s.Watch.Diff(now).Added) > 0
		})
		return nil, err
	}
}

// reportHover adds the tooltips that a Watch leaves out, and checks where the pointer ended.
func (s *Stage) reportHover(result *verify.Result, to observe.Point) {
	result.Point = &to
	tips := newTooltips(s.Before, result.Snapshot)
	result.Diff.Added = append(result.Diff.Added, tips...)
	switch at := result.Snapshot.Cursor; {
	case s.Mode == verify.Off:
	case at != nil && strayed(*at, to):
		result.Verdict, result.Note = verify.Mismatch, "the pointer is at "+at.String()
	case result.Verdict == verify.NoChange && len(tips) > 0:
		result.Verdict = verify.Changed
	case result.Verdict == verify.NoChange && s.Mode == verify.Strict:
		result.Verdict, result.Note = verify.Unknown, "a move need not change anything"
	}
}

// newTooltips lists the tooltip windows that have opened, each ahead of its text.
func newTooltips(before, now *observe.Snapshot) (tips []observe.Element) {
	for _, w := range now.Windows {
		if was, old := before.Window(w.ID); w.Kind == observe.KindTooltip && (!old || was.Bounds != w.Bounds) {
			tips = append(tips, w.Element())
			tips = append(tips, slices.DeleteFunc(slices.Clone(now.Elements), func(e observe.Element) bool { return e.Window != w.ID })...)
		}
	}
	return tips
}
