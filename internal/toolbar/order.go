package toolbar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"saccade/locate"
	"saccade/observe"
)

// An Icon is a place to hover over.
type Icon struct {
	locate.Match
	// Pictured means that its picture goes by the name.
	Pictured bool
	// Odds is how likely it is to be the one, relative to the others of its survey.
	Odds float64

	likeness float64
}

// Rank returns the icons with the likeliest first, less those that are pieces of others.
// pictured holds the ones whose picture goes by the name.
func (s *Survey) Rank(found, pictured []locate.Match) []Icon {
	found = withoutPieces(found)
	icons := make([]Icon, len(found))
	for i, m := range found {
		icons[i] = Icon{Match: m, Pictured: slices.ContainsFunc(pictured, func(p locate.Match) bool { return p.Bounds == m.Bounds })}
		s.weigh(&icons[i], found)
	}
	slices.SortStableFunc(icons, func(a, b Icon) int { return cmp.Compare(b.Odds, a.Odds) })
	return icons
}

// weigh sets an icon's odds. The weights are those of a logistic regression
// over the icons of the tuning applications that pictures alone do not find.
func (s *Survey) weigh(icon *Icon, all []locate.Match) {
	const leastLikeness, barHeight, thinnest, smallest, fullRow = 1e-4, 120, 8, 12, 3
	box, pictorial := icon.Bounds, 1.0
	if i := slices.IndexFunc(s.guesses, func(g guess) bool { return g.bounds.Share(box) > 0.5 || box.Share(g.bounds) > 0.5 }); i >= 0 {
		pictorial, icon.likeness = s.guesses[i].pictorial, s.guesses[i].likeness
	}
	copies, neighbours := s.company(box, all)
	score := 2.4*pictorial + 0.42*math.Log(icon.likeness+leastLikeness) -
		0.65*math.Log1p(float64(copies)) + 0.5*float64(min(neighbours, fullRow))/fullRow
	for _, sign := range []struct {
		weight float64
		holds  bool
	}{
		{1.6, icon.Pictured},
		{1.5, s.sharesAWord(icon.Element)},
		{-0.8, icon.Element.Name != ""},
		{0.6, box.Top-icon.Window.Bounds.Top < barHeight},
		{-0.3, min(box.Width(), box.Height()) < thinnest},
		{-0.7, longerSide(box) < smallest},
		{-0.5, 5*longerSide(box) > 9*min(box.Width(), box.Height())},
		{-2.2, s.hasLabel(icon.Element)},
		{-2.5, s.inControl(box)},
	} {
		if sign.holds {
			score += sign.weight
		}
	}
	icon.Odds = math.Exp(score)
}

// company counts the copies of the picture in box, as a list has one in each row, and the other icons near it in its row.
func (s *Survey) company(box observe.Rect, all []locate.Match) (copies, neighbours int) {
	const reach, drift, leastSide = 100, 4, 7
	row := observe.RectAt(box.Center().X-reach, box.Center().Y-drift, 2*reach, 2*drift+1)
	for _, other := range all {
		switch b := other.Bounds; {
		case b == box:
		case s.alike(b, box, 0.9):
			copies++
		case b.Center().In(row) && min(b.Width(), b.Height()) >= leastSide:
			neighbours++
		}
	}
	return copies, neighbours
}

func (s *Survey) sharesAWord(e observe.Element) bool {
	wanted := wordsOf(s.name)
	return slices.ContainsFunc(wordsOf(e.Name+" "+strings.Join(e.Aliases, " ")), among(wanted))
}

func (s *Survey) hasLabel(icon observe.Element) bool {
	const captionGap = 14
	return s.beside(icon, captionGap, func(e observe.Element) bool {
		return e.From(observe.SourceOCR) && len(e.Name) > 2 && e.Bounds.Left >= icon.Bounds.Right
	})
}

func (s *Survey) inControl(box observe.Rect) bool {
	return slices.ContainsFunc(s.Snapshot.Elements, func(e observe.Element) bool {
		return !isIcon(e) && e.Key == "" && box.Share(e.Bounds) > 0.5 && (e.Name != "" || e.Role.Field())
	})
}

// withoutPieces drops each icon that overlaps a larger one.
func withoutPieces(icons []locate.Match) (whole []locate.Match) {
	for i, icon := range icons {
		if !slices.ContainsFunc(icons, func(other locate.Match) bool {
			return other.Bounds.Overlaps(icon.Bounds) && other.Bounds.Area() > icon.Bounds.Area()
		}) &&
			!slices.ContainsFunc(icons[:i], func(other locate.Match) bool { return other.Bounds == icon.Bounds }) {
			whole = append(whole, icon)
		}
	}
	return whole
}
