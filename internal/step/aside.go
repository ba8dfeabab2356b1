package step

import (
	"context"

	"saccade/act"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// reach approaches a further target of the step, as Run does its first. The
// stage that it returns has no Watch.
func (s *Stage) reach(ctx context.Context, target locate.Target, approach Approach) (*Stage, error) {
	aside := &Stage{Runner: s.Runner, Ladder: s.Ladder, View: s.View, inMenu: s.inMenu, Step: Step{Target: target, Via: s.Step.Via, Approach: approach, Timeout: s.Step.Timeout, NoTooltips: true}}
	_, err := aside.approach(ctx) // the step's own approach says when the action is over
	s.aims = append(s.aims, aside.aims...)
	return aside, err
}

// reachElement is reach for an element that has been found already.
func (s *Stage) reachElement(ctx context.Context, e observe.Element, approach Approach) (*Stage, error) {
	target, err := locate.Parse(e.ID)
	if err != nil {
		return nil, err
	}
	return s.reach(ctx, target, approach)
}

// clickOnce clicks where the pointer is.
func (s *Stage) clickOnce(ctx context.Context, button act.Button) error {
	return s.Hands.Click(ctx, button, 1, nil)
}

// watchAnew takes a new baseline, for another subject.
func (s *Stage) watchAnew(ctx context.Context, subject verify.Subject) (err error) {
	if s.Before, err = s.look(ctx); err != nil {
		return err
	}
	s.Watch.Close()
	s.Watch = s.Verifier.Watch(s.Before, subject)
	return nil
}

// remark adds a note to the step's result.
func (s *Stage) remark(note string) {
	s.thenAmend(func(result *verify.Result) {
		if result.Note != "" {
			result.Note += "; "
		}
		result.Note += note
	})
}

// unreadable turns no_change into unknown, for an effect that need not show.
func (s *Stage) unreadable(why string) {
	s.thenAmend(func(result *verify.Result) {
		if result.Verdict == verify.NoChange {
			result.Verdict, result.Note = verify.Unknown, why
		}
	})
}

func (s *Stage) thenAmend(amend func(*verify.Result)) {
	earlier := s.amend
	s.amend = func(result *verify.Result) {
		if earlier != nil {
			earlier(result)
		}
		amend(result)
	}
}

// clickElement approaches e and gives it a real click.
func (s *Stage) clickElement(ctx context.Context, e observe.Element, button act.Button) error {
	if _, err := s.reachElement(ctx, e, Aimed); err != nil {
		return err
	}
	return s.clickOnce(ctx, button)
}
