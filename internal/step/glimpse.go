package step

import (
	"context"
	"slices"

	"saccade/internal/glimpse"
	"saccade/locate"
	"saccade/observe"
)

func (s *Stage) noteTried(rungs ...locate.Rung) {
	for _, rung := range rungs {
		if rung != "" && !slices.Contains(s.tried, rung) {
			s.tried = append(s.tried, rung)
		}
	}
}

// showAim takes no new look, as the input must follow the last check at once.
func (s *Stage) showAim(ctx context.Context) {
	glimpse.Give(ctx, glimpse.Glimpse{Match: s.Match, Tried: s.tried, See: func() (*observe.Snapshot, []observe.Frame, error) {
		return s.Before, s.Observer.Frames(), nil
	}})
}

func (s *Stage) showEnd(ctx context.Context) {
	s.noteTried(s.Match.Rung)
	glimpse.Give(ctx, glimpse.Glimpse{Over: true, Match: s.Match, Tried: s.tried, See: func() (*observe.Snapshot, []observe.Frame, error) {
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLookTime)
		defer cancel()
		snap, err := s.look(last)
		return snap, s.Observer.Frames(), err
	}})
}
