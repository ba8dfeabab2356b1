package step

import (
	"context"
	"errors"
	"slices"

	"saccade/observe"
)

// A Viewpoint is what one client has seen and chosen.
type Viewpoint interface {
	// PicturePoint maps a pixel of one of the client's screenshots to the desktop.
	PicturePoint(frame string, x, y int, now observe.Screen) (observe.Point, error)
	// Region limits the client's searches. It is empty for the whole desktop.
	Region() observe.Rect
	// Reread records that the client now knows a text by this name, and returns
	// the name that it knew before, if any.
	Reread(id, name string) (was string)
}

// A Scene is one attempt's view of the desktop. It implements locate.Scene.
type Scene struct {
	runner *Runner
	view   Viewpoint
	// recheck is passed on to the first look.
	recheck observe.Rect
	looks   map[observe.Options]*observe.Snapshot
	last    *observe.Snapshot
}

// Scene returns a scene that has not looked yet.
func (r *Runner) Scene(view Viewpoint) *Scene {
	return &Scene{runner: r, view: view, looks: map[observe.Options]*observe.Snapshot{}}
}

// Look observes once for each set of options, within the client's region.
func (s *Scene) Look(ctx context.Context, options observe.Options) (*observe.Snapshot, error) {
	if options.Level == "" {
		options.Level = observe.Normal
	}
	if snap := s.looks[options]; snap != nil {
		return snap, nil
	}
	asked := options
	asked.Recheck, s.recheck = s.recheck, observe.Rect{}
	snap, err := s.runner.Verifier.Look(ctx, asked)
	if err != nil {
		return nil, err
	}
	s.last, s.looks[options] = snap, Within(snap, s.view.Region())
	return s.looks[options], nil
}

// Within returns snap with only the elements in region, or all if it is empty.
func Within(snap *observe.Snapshot, region observe.Rect) *observe.Snapshot {
	if region.Empty() {
		return snap
	}
	outside := func(e observe.Element) bool {
		if e.States.Has(observe.Offscreen) {
			return !e.View.Overlaps(region)
		}
		return !e.Bounds.Center().In(region)
	}
	part := *snap
	part.Elements = slices.DeleteFunc(slices.Clone(snap.Elements), outside)
	part.Unseen = slices.DeleteFunc(slices.Clone(snap.Unseen), outside)
	return &part
}

// Frames returns a copy of the pixels of the latest look.
func (s *Scene) Frames() []observe.Frame { return s.runner.Observer.Frames() }

// Cell returns any cell of a grid.
func (s *Scene) Cell(ctx context.Context, grid observe.Element, address string) (observe.Element, error) {
	return s.runner.Observer.Cell(ctx, s.last, grid, address)
}

// TextBounds places some of an element's characters.
func (s *Scene) TextBounds(ctx context.Context, e observe.Element, start, end int) (observe.Rect, error) {
	if s.runner.Texts == nil {
		return observe.Rect{}, errors.ErrUnsupported
	}
	return s.runner.Texts.TextBounds(ctx, e.Key, start, end)
}

// PicturePoint maps a pixel of a screenshot to the desktop.
func (s *Scene) PicturePoint(frame string, x, y int) (observe.Point, error) {
	return s.view.PicturePoint(frame, x, y, s.last.Screen)
}

// Adopt completes what a template or model found. It has no id if none can be had.
func (s *Scene) Adopt(e observe.Element) observe.Element {
	if adopted, err := s.runner.Observer.Adopt(s.last, e); err == nil {
		return adopted
	}
	e.Spot = e.Bounds.Center()
	return e
}

// Retired tells of an id that is not on screen.
func (s *Scene) Retired(id string) (string, bool) { return s.runner.Observer.Retired(id) }
