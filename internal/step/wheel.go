package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// As a form scrolls, its controls pass under the pointer. A drop-down, a spin
// button or a slider then takes the wheel, and changes its value.

// A wheel turns for one step, and keeps the pointer off such controls.
type wheel struct {
	*Stage
	// free means that the target is one of them, or that none is in the way.
	free bool
	// placed holds the boxes of the form's controls before the latest notch, once turned is set.
	placed []observe.Rect
	turned bool
	// dodged means that the pointer has left the target, and idle counts the notches since a control that takes the wheel was in view.
	dodged bool
	// inStack means that it has left a column of controls, each of which a notch may put in the place of another.
	inStack  bool
	idle     int
	deadline time.Time
}

func (s *Stage) newWheel() *wheel {
	w := &wheel{Stage: s, deadline: s.deadline()}
	w.free = takesWheel(s.Match.Element) || s.Match.Rung == locate.Coordinate &&
		slices.ContainsFunc(w.controls(s.Before), func(e observe.Element) bool { return takesWheel(e) && s.Match.Point.In(e.Bounds) })
	return w
}

// turn goes notch by notch for as long as that moves controls, and then all at once.
func (w *wheel) turn(ctx context.Context, snap *observe.Snapshot, turn Scrolling) error {
	if w.free || turn.DX != 0 || len(turn.Modifiers) > 0 || w.Match.Window.ID == "" {
		return w.turnWheel(ctx, turn.DX, turn.DY, turn.Modifiers)
	}
	const mostIdle = 8 // past that it is a list of check boxes, and no form
	for left := turn.DY; ; {
		inView := len(w.placed)
		moving, err := w.dodge(ctx, snap)
		if err != nil {
			return err
		}
		switch {
		case !moving && w.dodged && !w.inStack && left != turn.DY && len(w.placed) >= inView:
			return nil // no control has moved or left: the form is at its end, or the pointer is on its neighbour
		case !moving || w.idle > mostIdle || max(left, -left) < 2*act.Notch:
			return w.turnWheel(ctx, 0, left, nil)
		case left != turn.DY && turn.Until.IsZero() && time.Now().After(w.deadline):
			return fault.New(fault.Timeout, "scroll again for the rest, or raise timeout_ms",
				"a form is scrolled notch by notch, and %d were left", max(left, -left)/act.Notch)
		}
		notch := cmp.Compare(left, 0) * act.Notch
		if snap, err = w.turnAndSettle(ctx, snap, notch); err != nil {
			return err
		}
		left -= notch
	}
}

func (w *wheel) turnAndSettle(ctx context.Context, snap *observe.Snapshot, dy int) (*observe.Snapshot, error) {
	watch := w.Verifier.Watch(snap, verify.Subject{Window: w.Match.Window})
	defer watch.Close()
	if err := w.turnWheel(ctx, 0, dy, nil); err != nil {
		return nil, err
	}
	watch.Restart()
	return watch.Settle(ctx, time.Now().Add(hoverTime))
}

// dodge moves the pointer off what takes the wheel under it or scrolls in its column: to the left,
// where a form has its labels, or else to the right, where it has its scroll bar. It reports whether controls may be scrolling.
func (w *wheel) dodge(ctx context.Context, snap *observe.Snapshot) (moving bool, err error) {
	const clearance = 4
	controls, spot := w.controls(snap), w.Match.Point
	moved := func(e observe.Element) bool {
		return !slices.ContainsFunc(w.placed, func(box observe.Rect) bool { return nearlySame(box, e.Bounds) })
	}
	inWay := func(e observe.Element) bool {
		inColumn := e.Bounds.Left <= spot.X && spot.X < e.Bounds.Right
		return takesWheel(e) && (spot.In(e.Bounds.Grow(1)) || inColumn && (w.turned && moved(e) || stackedAt(controls, e, spot.Y)))
	}
	w.inStack = w.inStack || slices.ContainsFunc(controls, func(e observe.Element) bool { return inWay(e) && stackedAt(controls, e, spot.Y) })
	edge := spot.X // of what is known to scroll with the form
	for _, e := range append(slices.Clip(controls), w.Match.Element) {
		if !e.Bounds.Empty() && (e.ID != "" && e.ID == w.Match.Element.ID || moved(e) && w.turned || inWay(e)) {
			edge = min(edge, cmp.Or(e.View, e.Bounds).Left)
		}
	}
	for i := slices.IndexFunc(controls, inWay); i >= 0; i = slices.IndexFunc(controls, inWay) {
		spot.X = controls[i].Bounds.Left - clearance
	}
	if left := spot; left.X < edge {
		spot = w.Match.Point
		for i := slices.IndexFunc(controls, inWay); i >= 0; i = slices.IndexFunc(controls, inWay) {
			spot.X = controls[i].Bounds.Right + 2*clearance
			if controls[i].Key == "" && controls[i].Role == observe.RoleTextbox {
				spot.X += arrowInset // pixels leave out the arrows of a spin button
			}
		}
		if !spot.In(w.Match.Window.Bounds) {
			spot = left
		}
	}
	if w.idle++; slices.ContainsFunc(controls, takesWheel) {
		w.idle = 0
	}
	moving, w.turned = slices.ContainsFunc(controls, moved), true
	w.placed = w.placed[:0]
	for _, e := range controls {
		w.placed = append(w.placed, e.Bounds)
	}
	if spot == w.Match.Point {
		return moving, nil
	}
	if front, _ := snap.WindowAt(spot); front.ID != w.Match.Window.ID || !snap.Screen.Shows(spot) {
		return moving, noWheelSpot(w.Match.Window)
	}
	w.Match.Point, w.dodged = spot, true
	return moving, w.arrive(ctx, spot, w.Match.Window.Bounds)
}

const tookWheel = "only the row under the pointer changed, so a control there may have taken the wheel"

// wentAstray reports whether a turn since watch began has redrawn the pointer's row and nothing else. A view that scrolls redraws more.
func (w *wheel) wentAstray(watch *verify.Watch, before, after *observe.Snapshot, turn Scrolling) bool {
	const halfRow = 32
	window := w.Match.Window.Bounds
	if w.free || turn.DX != 0 || len(turn.Modifiers) > 0 || window.Empty() {
		return false
	}
	over, row, under := window, window, window
	over.Bottom, under.Top = w.Match.Point.Y-halfRow, w.Match.Point.Y+halfRow
	row.Top, row.Bottom = over.Bottom, under.Top
	slid, _ := textsShifted(before, after, w.Match.Window) // as in a strip of tabs
	if slid || !watch.Reshaped(row) || watch.Reshaped(over) || watch.Reshaped(under) {
		return false
	}
	return !linesRedrawn(watch, before, row) && !linesRedrawn(watch, after, row)
}

// linesRedrawn reports whether several lines of text in band have changed, as in a low list or text area. A control has one.
func linesRedrawn(watch *verify.Watch, snap *observe.Snapshot, band observe.Rect) bool {
	var lines []observe.Rect
	for _, e := range snap.Elements {
		area := e.Role == observe.RoleTextbox && (e.States.Has(observe.Multiline) || strings.Contains(e.Value, "\n"))
		if !area && e.Role != observe.RoleText && !e.Role.Item() || !e.Bounds.Center().In(band) || !watch.Reshaped(e.Bounds) {
			continue
		}
		middle := e.Bounds.Center().Y
		if area || slices.ContainsFunc(lines, func(line observe.Rect) bool { return middle < line.Top || middle >= line.Bottom }) {
			return true
		}
		lines = append(lines, e.Bounds)
	}
	return false
}

// stackedAt reports whether e is part of a column of its like that comes within a row of height y.
// One of them may go unseen, or be cut by the view's edge.
func stackedAt(controls []observe.Element, e observe.Element, y int) bool {
	const several, skew = 3, 2
	if e.Role == observe.RoleTextbox && !quantity.MatchString(e.Value) {
		return false // the rows of a list may pass for these
	}
	var column observe.Rect
	rows := count(controls, func(other observe.Element) bool {
		a, b := e.Bounds, other.Bounds
		like := other.Role == e.Role && max(a.Left-b.Left, b.Left-a.Left, a.Right-b.Right, b.Right-a.Right) <= skew
		if like {
			column = column.Union(b)
		}
		return like
	})
	isWholeColumn := e.ID == "" && e.Role == observe.RoleCombobox
	if !isWholeColumn {
		column = column.Grow(3 * e.Bounds.Height() / 2)
	}
	return (isWholeColumn || rows >= several) && column.Top <= y && y < column.Bottom
}

// controls returns the signs of a form in the window.
func (w *wheel) controls(snap *observe.Snapshot) []observe.Element {
	return slices.DeleteFunc(slices.Concat(snap.Elements, w.unlistedControls(snap, w.Match.Window)), func(e observe.Element) bool {
		return e.Window != w.Match.Window.ID || !takesWheel(e) && !e.Role.Checkable() || inPage(snap, e)
	})
}

var quantity = regexp.MustCompile(`^\W?\d[\d.,:/]* ?\D{0,20}$`)

// takesWheel reports whether the wheel may change e. From pixels a spin button is a text box, but so may a row of a list be.
func takesWheel(e observe.Element) bool {
	const widestSpin = 200
	return e.Role == observe.RoleSlider || e.Role == observe.RoleSpinButton || e.Role == observe.RoleCombobox ||
		e.Key == "" && e.Role == observe.RoleTextbox && !e.States.Has(observe.Multiline) && (e.Bounds.Width() <= widestSpin || quantity.MatchString(e.Value))
}
