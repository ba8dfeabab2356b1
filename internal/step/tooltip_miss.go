package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// A tooltipMiss is what a search that found nothing adds to the refusal.
type tooltipMiss struct {
	hovered, icons int
	// titles has the tooltips by id, and near those that resemble the name.
	titles map[string]string
	near   []fault.Candidate
}

func (s *tooltipSearch) noteMiss(ctx context.Context) {
	miss := &tooltipMiss{icons: len(s.icons), titles: map[string]string{}}
	for _, icon := range s.icons {
		if tip, known := s.tooltips.of(icon.Match); known {
			miss.hovered, miss.titles[icon.Element.ID] = miss.hovered+1, tip.title()
		}
	}
	if _, err := s.Ladder.One(ctx, s.titled(s.icons...), s.query()); err != nil {
		miss.near = s.withIDs(err).Candidates
	}
	s.tooltipMiss = miss
}

func (m *tooltipMiss) addTo(err error) error {
	if m == nil || !fault.Is(err, fault.NotFound) && !fault.Is(err, fault.Ambiguous) {
		return err
	}
	refusal := fault.From(err)
	refusal.Message += fmt.Sprintf("; no tooltip has that name, after hovering over %d of %d icons", m.hovered, m.icons)
	if refusal.Code == fault.NotFound && len(m.near) > 0 {
		refusal.Hint, refusal.Candidates = "if a candidate is what you meant, pass its target", m.near
	}
	if m.hovered < m.icons {
		refusal.Hint += "; another call hovers over the rest"
	}
	refusal.Candidates = slices.Clone(refusal.Candidates)
	for i, c := range refusal.Candidates {
		refusal.Candidates[i].Name = cmp.Or(m.titles[c.Target], c.Name)
	}
	return refusal
}

// withIDs gives real ids to the candidates of a refusal. The pointer must have left them.
func (s *tooltipSearch) withIDs(err error) *fault.Error {
	refusal := fault.From(err)
	for i, c := range refusal.Candidates {
		if e, ok := s.snap.Element(c.Target); ok {
			refusal.Candidates[i].Target = s.listed(e)
		}
	}
	return refusal
}

// listed gives an icon that the survey added a real id, for as long as it looks as it does now.
func (s *tooltipSearch) listed(e observe.Element) string {
	if e.ID != e.Spot.String() {
		return e.ID
	}
	e.ID = ""
	if adopted, err := s.Observer.Adopt(s.snap, e); err == nil {
		return adopted.ID
	}
	return e.Spot.String()
}

// doubtOfPicture refuses an icon that has the name by its picture and not by its tooltip.
func (s *tooltipSearch) doubtOfPicture() error {
	e := s.Match.Element
	refusal := fault.New(fault.NotFound, "if a candidate is what you meant, pass its target", "%s only looks like %s", e, s.Step.Target)
	s.tooltipMiss.near = slices.DeleteFunc(s.tooltipMiss.near, func(c fault.Candidate) bool { return c.Target == e.ID })
	s.tooltipMiss.near = slices.Insert(s.tooltipMiss.near, 0, fault.Candidate{Target: e.ID, Role: string(e.Role), Name: e.Name})
	return refusal
}
