package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// notchPixels is a generous guess at how far one notch scrolls.
	notchPixels = 120
	// sidewaysPixels is that for a table, which goes by three columns.
	sidewaysPixels = 360
	maxNotches     = 15
)

// A revealer scrolls one target into view.
type revealer struct {
	askedTree bool
	// stuck counts the turns of the wheel that moved nothing.
	stuck int
	// nudges counts those that were to bring it out from under something.
	nudges int
	// cleared is where it was before the last of them.
	cleared observe.Rect
}

// bringIn scrolls towards the stage's match: through the tree if it can, and
// otherwise with the wheel.
func (r *revealer) bringIn(ctx context.Context, s *Stage, snap *observe.Snapshot) error {
	m := s.Match
	inReach := m
	inReach.Element.States &^= observe.Offscreen
	if blockedByDialog(snap, m.Window) {
		return cmp.Or(locate.Check(snap, inReach), locate.Check(snap, m))
	}
	if !r.askedTree {
		if scrolled, err := r.throughTree(ctx, s); scrolled || err != nil {
			return err
		}
	}

	view := cmp.Or(m.Element.View, m.Window.Bounds)
	spot, clear, ok := s.wheelSpot(snap, m.Window, view)
	if !ok || r.stuck >= 2 {
		return locate.Check(snap, m)
	}
	dx, dy := notchesTowards(m.Element.Bounds, view, r.stuck)
	turn := Scrolling{DX: dx * act.Notch, DY: dy * act.Notch}
	if dx != 0 && r.stuck > 0 && isDrawnCell(m.Element) { // Gnumeric knows no sideways wheel
		turn = Scrolling{DY: turn.DX, Modifiers: []act.Key{act.Shift}}
	}
	moved, err := turnWheelAt(ctx, s, spot, clear, turn)
	if !moved {
		r.stuck++
	}
	return err
}

// throughTree asks the application to scroll, and reports whether it agreed.
func (r *revealer) throughTree(ctx context.Context, s *Stage) (bool, error) {
	if r.askedTree = true; s.Invoker == nil || s.Match.Element.Key == "" {
		return false, nil
	}
	base, err := s.look(ctx)
	if err != nil {
		return false, err
	}
	watch := s.Verifier.Watch(base, verify.Subject{Window: s.Match.Window})
	defer watch.Close()
	if err := s.askGate(ctx); err != nil || s.Invoker.ScrollIntoView(ctx, s.Match.Element.Key) != nil {
		return false, err
	}
	watch.Restart()
	_, err = watch.Conclude(ctx, time.Now().Add(focusTime), nil)
	return true, err
}

// turnWheelAt scrolls at spot, and reports whether anything moved. Unless its column is clear, it dodges controls.
func turnWheelAt(ctx context.Context, s *Stage, spot observe.Point, clear bool, turn Scrolling) (bool, error) {
	base, err := s.look(ctx)
	if err != nil {
		return false, err
	}
	watch := s.Verifier.Watch(base, verify.Subject{Window: s.Match.Window})
	defer watch.Close()
	if err := s.arrive(ctx, spot, s.Match.Window.Bounds); err != nil {
		return false, err
	}
	aside := *s
	aside.Match.Point = spot
	careful := wheel{Stage: &aside, free: clear, deadline: s.verdictDeadline()}
	if err := careful.turn(ctx, base, turn); err != nil {
		return false, err
	}
	watch.Restart()
	moved, err := watch.Conclude(ctx, time.Now().Add(focusTime), nil)
	return moved.Verdict == verify.Changed, err
}

// notchesTowards returns the turn of the wheels that brings box nearer to
// view. If its place is unknown it goes down, and once that is stuck, up.
func notchesTowards(box, view observe.Rect, stuck int) (dx, dy int) {
	if box.Empty() {
		page := max(view.Height()/notchPixels, 1)
		if stuck > 0 {
			return 0, -page
		}
		return 0, page
	}
	notches := func(distance, step int) int {
		return cmp.Compare(distance, 0) * min(max(distance, -distance)/step+1, maxNotches)
	}
	away := box.Center().Sub(view.Center())
	if box.Bottom <= view.Top+4 || box.Top >= view.Bottom-4 {
		return 0, notches(away.Y, notchPixels)
	}
	return notches(away.X, sidewaysPixels), 0
}

// wheelSpot finds a point of view where the wheel scrolls it, rather than
// changing a slider or scrolling something nested in it. If it is not clear, such a control may scroll under it.
func (s *Stage) wheelSpot(snap *observe.Snapshot, w observe.Window, view observe.Rect) (spot observe.Point, clear, ok bool) {
	unlisted := s.unlistedControls(snap, w) // with the sliders that pixels list
	elements := slices.DeleteFunc(slices.Clone(snap.Elements), func(e observe.Element) bool { return e.Role == observe.RoleSlider && e.Key == "" })
	// Where no view is known, a column far from them may be a sidebar. They are then dodged from close by.
	if view != w.Bounds {
		elements = slices.Concat(elements, unlisted)
	}
	takesWheel := []observe.Role{observe.RoleSlider, observe.RoleSpinButton, observe.RoleCombobox, observe.RoleTab}
	var fallback []observe.Point
	for _, percent := range []observe.Point{{X: 50, Y: 50}, {X: 90, Y: 50}, {X: 10, Y: 50}, {X: 96, Y: 20}, {X: 2, Y: 80}, {X: 50, Y: 10}} {
		spot := view.Origin().Add(observe.Point{X: view.Width() * percent.X / 100, Y: view.Height() * percent.Y / 100})
		if front, ok := snap.WindowAt(spot); ok && front.ID != w.ID || !snap.Screen.Shows(spot) {
			continue
		}
		// What is in the spot's column passes under the pointer as it scrolls.
		column := observe.Rect{Left: spot.X, Top: view.Top, Right: spot.X + 1, Bottom: view.Bottom}
		within := func(box observe.Rect) bool {
			return slices.ContainsFunc(elements, func(e observe.Element) bool {
				nested := e.View != view && view.Contains(e.View) && spot.In(e.View) && 2*e.View.Area() < view.Area()
				return e.Window == w.ID && (nested || slices.Contains(takesWheel, e.Role) && e.Bounds.Overlaps(box))
			})
		}
		if !within(column) {
			return spot, !slices.ContainsFunc(unlisted, func(e observe.Element) bool { return e.Bounds.Overlaps(column) }), true
		}
		if !within(observe.RectAt(spot.X, spot.Y, 1, 1)) {
			fallback = append(fallback, spot)
		}
	}
	if len(fallback) == 0 {
		return observe.Point{}, false, false
	}
	return fallback[0], false, true
}

// noWheelSpot is the error for an area that is hidden or all controls.
func noWheelSpot(w observe.Window) error {
	return fault.New(fault.Covered, "give a target to scroll over", "no place in %s is safe to turn the wheel", w.Element())
}
