package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/internal/toolbar"
	"saccade/locate"
	"saccade/observe"
)

// twinsGrace is how long past the deadline the likes of a match are still asked.
const twinsGrace = 3 * time.Second

// claim makes icon the target, if its tooltip is its own and no icon like it says the same.
func (s *tooltipSearch) claim(ctx context.Context, icon locate.Match) (ready bool, err error) {
	if err := s.askTwins(ctx, icon); err != nil || s.reader.displaced {
		return false, err
	}
	found, refusal := s.Ladder.One(ctx, s.titled(s.icons...), s.query())
	if refusal == nil && found.Matches[0].Element.ID != icon.Element.ID {
		return false, nil
	}
	gone, err := s.reader.leave(ctx, icon)
	if refusal != nil {
		return false, cmp.Or[error](err, s.withIDs(refusal))
	}
	if err == nil {
		err = s.checkRelations(ctx, icon)
	}
	if err != nil || s.reader.displaced {
		return false, err
	}

	// Neither the late tooltip of a neighbour nor a message that came by itself goes and returns with the pointer.
	again, err := s.reader.read(ctx, icon)
	if tip, _ := s.tooltips.of(icon); err != nil || !gone || !locate.Same(again.title(), tip.title()) {
		s.tooltips.keep(icon, tooltip{})
		return false, err
	}

	s.Match, s.unhovered = found.Matches[0], s.snap
	s.Match.Element.ID = s.listed(icon.Element)
	s.aims = []locate.Aim{{Target: s.Step.Target, Match: icon, Snapshot: s.snap, Frames: s.frames}}
	if s.Before, err = s.look(ctx); err != nil {
		return false, err
	}
	if front, _ := s.Before.WindowAt(icon.Point); front.ID != icon.Window.ID {
		return false, fault.New(fault.Covered, "observe, and try again", "another window came in front of %s", s.Match.Element)
	}
	err = s.check(s.Before)
	return err == nil, err
}

// askTwins hovers over the icons that look like one, until another has the name too.
func (s *tooltipSearch) askTwins(ctx context.Context, icon locate.Match) error {
	for _, other := range s.icons {
		if _, known := s.tooltips.of(other.Match); known || !s.survey.Twins(icon, other.Match) {
			continue
		}
		if time.Since(s.deadline) > twinsGrace {
			return fault.New(fault.Timeout, "call again to hover over the rest, or say where it is",
				"one icon has that tooltip, and time ran out before those like it were read")
		}
		if err := s.ask(ctx, other.Match); err != nil || s.reader.displaced || s.answers(ctx, other) {
			return err
		}
	}
	return nil
}

// checkRelations ends the search if icon no longer stands where the target says,
// as when a row has been inserted meanwhile.
func (s *tooltipSearch) checkRelations(ctx context.Context, icon locate.Match) error {
	if anyIcon, _ := s.Step.Target.AnyIcon(); anyIcon.String() == "icon" {
		return nil
	}
	now, err := s.newTooltipSearch(ctx)
	s.reader.displaced = now == nil || !samePlace(now.nearest, s.nearest) ||
		!slices.ContainsFunc(now.icons, func(m toolbar.Icon) bool { return samePlace(m.Bounds, icon.Bounds) })
	return err
}

// samePlace allows for the frame that a flat button has while it is highlighted.
func samePlace(a, b observe.Rect) bool { return a.Center().In(b) && b.Center().In(a) }
