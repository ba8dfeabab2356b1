package saccade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
)

// An Area names a box of the desktop by at most one of Target, Region and
// Monitor. The zero Area is the client's focus region, or else the whole desktop.
type Area struct {
	Target string `json:"target,omitempty" jsonschema:"A window or element"`
	// Region is in desktop coordinates, or in the pixels of the screenshot that Frame names.
	Region  []int  `json:"region,omitempty" jsonschema:"[left,top,right,bottom]"`
	Frame   string `json:"frame,omitempty" jsonschema:"Region is in this screenshot's pixels"`
	Monitor string `json:"monitor,omitempty"`
}

func (a Area) isZero() bool { return a.Target+a.Frame+a.Monitor == "" && a.Region == nil }

// aroundPoint is how far to each side of a bare point its area reaches.
const aroundPoint = 100

// A place is an Area as it lies now.
type place struct {
	// bounds lies within the box around all monitors, and on at least one.
	bounds observe.Rect
	// match is zero unless a target was given.
	match locate.Match
	// snap is the latest look, at the level asked for.
	snap  *observe.Snapshot
	notes []string
}

// place looks at the desktop and finds the area on it.
func (c *Client) place(ctx context.Context, a Area, level observe.Level) (place, error) {
	return c.placeFrom(ctx, c.view(), a, level)
}

func (c *Client) placeFrom(ctx context.Context, view step.Viewpoint, a Area, level observe.Level) (p place, err error) {
	if err := a.check(); err != nil {
		return p, err
	}
	if a.Target != "" {
		if p.match, err = c.locateShown(ctx, view, a.Target); err != nil {
			return p, err
		}
	}
	if p.snap, err = c.engine.runner.Verifier.Look(ctx, observe.Options{Level: level}); err != nil {
		return p, err
	}
	screen := p.snap.Screen
	var desktop observe.Rect
	for _, m := range screen.Monitors {
		desktop = desktop.Union(m.Bounds)
	}

	switch focus := view.Region(); {
	case a.Target != "":
		p.bounds, p.notes = boxOfMatch(p.snap, p.match)
	case a.Region != nil:
		p.bounds, err = c.boxOfRegion(a, screen)
	case a.Monitor != "":
		p.bounds, err = boxOfMonitor(screen, a.Monitor)
	case !focus.Empty():
		p.bounds, p.notes = focus, []string{"only the focus region is shown"}
	default:
		p.bounds = desktop
	}
	if err != nil {
		return p, err
	}
	if !slices.ContainsFunc(screen.Monitors, func(m observe.Monitor) bool { return m.Bounds.Overlaps(p.bounds) }) {
		return p, fault.New(InvalidArgument, "stay within "+listMonitors(screen), "no monitor shows %s", p.bounds)
	}
	p.bounds = p.bounds.Intersect(desktop)
	return p, nil
}

func (a Area) check() error {
	given := slices.DeleteFunc([]bool{a.Target != "", a.Region != nil, a.Monitor != ""}, func(is bool) bool { return !is })
	switch {
	case len(given) > 1:
		return fault.New(InvalidArgument, "give only one", "target, region and monitor exclude each other")
	case a.Frame != "" && a.Region == nil:
		return fault.New(InvalidArgument, "add a region, or leave frame out", "frame only says whose pixels region is in")
	case a.Region != nil && (len(a.Region) != 4 || a.Region[0] >= a.Region[2] || a.Region[1] >= a.Region[3]):
		return fault.New(InvalidArgument, "give edges, not a width and height", "region must be [left,top,right,bottom], with left < right and top < bottom")
	}
	return nil
}

// locateShown resolves a target that must be on screen.
func (c *Client) locateShown(ctx context.Context, view step.Viewpoint, target string) (locate.Match, error) {
	found, err := c.locateOne(ctx, c.engine.runner.Scene(view), target, nil)
	if err != nil {
		return locate.Match{}, err
	}
	if m := found.Matches[0]; !m.Visible() {
		return m, notShown(target, m)
	}
	return found.Matches[0], nil
}

func notShown(target string, m locate.Match) error {
	if m.Element.States.Has(observe.Offscreen) {
		return fault.New(Covered, "scroll to it first", "%s is scrolled out of view", m.Element)
	}
	return fault.New(Covered, "focus window "+m.Window.ID+" first", "%s is hidden or behind another window", observe.Quote(target))
}

func boxOfMatch(snap *observe.Snapshot, m locate.Match) (box observe.Rect, notes []string) {
	if m.Rung == locate.Coordinate {
		return observe.RectAt(m.Point.X, m.Point.Y, 0, 0).Grow(aroundPoint), nil
	}
	depth := slices.IndexFunc(snap.Windows, func(w observe.Window) bool { return w.ID == m.Window.ID })
	for _, w := range snap.Windows[:max(depth, 0)] {
		if !w.Hidden && w.Bounds.Overlaps(m.Bounds) {
			notes = append(notes, fmt.Sprintf("%s is in front of part of it", w.ID))
		}
	}
	return m.Bounds, notes
}

func (c *Client) boxOfRegion(a Area, screen observe.Screen) (observe.Rect, error) {
	box := observe.Rect{Left: a.Region[0], Top: a.Region[1], Right: a.Region[2], Bottom: a.Region[3]}
	if a.Frame == "" {
		return box, nil
	}
	p, err := c.placed(a.Frame, screen)
	if err != nil {
		return box, err
	}
	if !box.Overlaps(observe.RectAt(0, 0, p.size.X, p.size.Y)) {
		return box, fault.New(InvalidArgument, "give pixels of the picture", "%s is outside %s, which is %dx%d", box, p.id, p.size.X, p.size.Y)
	}
	return p.toDesktop(box), nil
}

func boxOfMonitor(screen observe.Screen, name string) (observe.Rect, error) {
	if i := slices.IndexFunc(screen.Monitors, func(m observe.Monitor) bool { return m.Name == name }); i >= 0 {
		return screen.Monitors[i].Bounds, nil
	}
	return observe.Rect{}, fault.New(NotFound, "use one of "+listMonitors(screen), "no monitor is called %s", observe.Quote(name))
}

func listMonitors(screen observe.Screen) string {
	var list []string
	for _, m := range screen.Monitors {
		list = append(list, observe.Quote(m.Name)+" "+m.Bounds.String())
	}
	return strings.Join(list, ", ")
}
