package step

import (
	"context"
	"fmt"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Drag returns the input of a step that drags its target through the stops,
// and drops it on the last. Its approach is Aimed.
func Drag(stops []locate.Target, button act.Button, modifiers []act.Key) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		route, err := s.planRoute(ctx, stops)
		if err != nil {
			return nil, err
		}
		path := make([]observe.Point, len(route))
		for i, m := range route {
			path[i] = m.Point
		}
		end := route[len(route)-1]
		subject := verify.Subject{Window: s.Match.Window, Element: s.Match.Element, Pointer: true, Left: &end.Point}
		if end.Window.ID != s.Match.Window.ID {
			subject.Window = observe.Window{} // both applications answer a drop
		}
		if err := s.watchAnew(ctx, subject); err != nil {
			return nil, err
		}
		s.Match.Point = path[0]
		if end.Element.ID != "" {
			s.remark(fmt.Sprintf("released on %s", end.Element))
		} else {
			s.remark(fmt.Sprintf("released at %s", end.Point))
		}
		return nil, s.whileApplicationLasts(ctx, func(ctx context.Context) error { return s.Hands.Drag(ctx, path, button, modifiers) })
	}
}

// planRoute waits for each stop, and then places the start and all stops in one
// look, since scrolling to one may have moved another.
func (s *Stage) planRoute(ctx context.Context, stops []locate.Target) ([]locate.Match, error) {
	stages := []*Stage{s}
	for _, stop := range stops {
		aside, err := s.reach(ctx, stop, InView)
		if err != nil {
			return nil, err
		}
		stages = append(stages, aside)
	}
	scene := s.Scene(s.View)
	var route []locate.Match
	for _, stage := range stages {
		found, err := s.Ladder.One(ctx, scene, locate.Query{Target: stage.Step.Target, Via: stage.Step.Via, Offscreen: true})
		if err != nil {
			return nil, err
		}
		m := found.Matches[0]
		if m.Element.States.Has(observe.Offscreen) || m.Element.ID != stage.Match.Element.ID {
			return nil, fault.New(fault.Covered, "arrange for both ends to show at once", "%s does not stay in view with the rest of the drag", stage.Step.Target)
		}
		if err := locate.Check(found.Snapshot, m); err != nil {
			return nil, err
		}
		route = append(route, m)
	}
	return route, nil
}
