package step

import (
	"slices"

	"saccade/internal/toolbar"
	"saccade/locate"
)

// farLikelier is the ratio of odds at which one icon leaves no doubt about another.
const farLikelier = 4

func (s *tooltipSearch) verdict(icon toolbar.Icon) toolbar.Verdict {
	tip, _ := s.tooltips.of(icon.Match)
	return s.survey.Judge(icon, tip.text)
}

// picturedRightly reports whether icon is the one that the pictures chose, and its
// tooltip leaves that be. A synonym needs more backing than the icon's own name.
func (s *tooltipSearch) picturedRightly(icon toolbar.Icon) bool {
	tip, known := s.tooltips.of(icon.Match)
	least := toolbar.Allows
	if _, name := s.Step.Target.AnyIcon(); tip.line == "" || locate.Same(name, icon.Element.Name) {
		least = toolbar.Differs
	}
	return known && icon.Bounds == s.Match.Bounds && s.verdict(icon) >= least
}

// pictureFails reports whether the choice of the pictures is refuted or bettered, or lacks backing while a better one may be unread.
func (s *tooltipSearch) pictureFails() bool {
	if best, ok := s.nextBest(); ok && best.Bounds != s.Match.Bounds {
		return true
	}
	refuted := func(icon toolbar.Icon) bool {
		return icon.Bounds == s.Match.Bounds && s.verdict(icon) == toolbar.Refutes
	}
	return slices.ContainsFunc(s.icons, refuted) || !slices.ContainsFunc(s.icons, s.picturedRightly) && s.tooltipMiss.hovered < len(s.icons)
}

// nextBest returns an icon that will do though its tooltip is not the name.
func (s *tooltipSearch) nextBest() (best toolbar.Icon, ok bool) {
	for _, willDo := range []func(toolbar.Icon) bool{
		func(icon toolbar.Icon) bool { return s.verdict(icon) >= toolbar.Describes },
		s.picturedRightly,
		func(icon toolbar.Icon) bool { return s.verdict(icon) == toolbar.Rewords },
		func(icon toolbar.Icon) bool { return s.verdict(icon) == toolbar.Suggests },
		func(icon toolbar.Icon) bool { return s.verdict(icon) == toolbar.Allows },
	} {
		if at := slices.IndexFunc(s.icons, willDo); at >= 0 {
			return s.icons[at], true
		}
	}
	return best, false
}

// settled reports whether there is a next best, and little hope of the name itself.
func (s *tooltipSearch) settled() bool {
	best, ok := s.nextBest()
	rest := 0.0
	for _, icon := range s.icons {
		if !s.tooltips.visited(icon.Match) {
			rest += icon.Odds
		}
	}
	if verdict := s.verdict(best); ok && (verdict == toolbar.Suggests || verdict == toolbar.Rewords) && !s.picturedRightly(best) {
		return rest == 0 // pictures give no odds on a name that they do not know
	}
	return ok && farLikelier*rest <= best.Odds
}

// stands reports whether the search has seen enough to act on best. Where its
// picture is no second witness and its tooltip says more than the name, any unread icon may fit better.
func (s *tooltipSearch) stands(best toolbar.Icon) bool {
	verdict := s.verdict(best)
	return !s.rivalled(best) && (verdict >= toolbar.Describes && best.Pictured || verdict == toolbar.Rewords || verdict == toolbar.Restates || s.settled())
}

// rivalled reports whether another icon looks as right as best and is not ruled out.
func (s *tooltipSearch) rivalled(best toolbar.Icon) bool {
	return slices.ContainsFunc(s.icons, func(icon toolbar.Icon) bool {
		return icon.Pictured && icon.Bounds != best.Bounds && farLikelier*icon.Odds > best.Odds && !s.yields(icon, best)
	})
}

// yields reports whether the tooltips rule out an icon in favour of best. A window's cross has
// no tooltip, and of two plus signs the one that says "Add an event" is not the only Add.
func (s *tooltipSearch) yields(icon, best toolbar.Icon) bool {
	tip, known := s.tooltips.of(icon.Match)
	switch verdict := s.verdict(best); {
	case s.verdict(icon) == toolbar.Refutes:
		return true
	case verdict == toolbar.Restates:
		return tip.line != "" || known && !s.survey.SeeksWindowButton()
	case verdict == toolbar.Describes:
		return tip.line != "" && s.verdict(icon) == toolbar.Differs && icon.Element.Name != best.Element.Name
	}
	return false
}
