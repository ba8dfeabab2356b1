package step

import (
	"context"
	"image/color"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// A flat split button with its text on the left looks like a combo box, and the click
// that should focus it would press it. The pointer tells them apart: the face of a split button
// lights up without its arrow, that of a drop-down with it, and that of a field not at all.

// refuseSplitButton fails if a field known from pixels is rather a split button.
func (s *Stage) refuseSplitButton(ctx context.Context, field observe.Element) error {
	arrow, ok := arrowOf(s.Before, field)
	if !ok || field.Value == "" {
		return nil
	}
	var fills []color.RGBA
	for _, p := range []observe.Point{arrow, field.Bounds.Center()} {
		if err := s.arrive(ctx, p, s.Match.Window.Bounds); err != nil {
			return err
		}
		s.Watch.Restart()
		if _, err := s.Watch.Settle(ctx, time.Now().Add(hoverTime)); err != nil {
			return err
		}
		fills = append(fills, s.pictureOf(field.Bounds).fill())
	}
	if fills[0] != fills[1] {
		return fault.New(fault.InvalidArgument, "click it or its arrow, or type at a point in it if it does take text",
			"%s lights up under the pointer as a split button does, which a click would press", field)
	}
	// What the pointer has repainted must not pass for the focus.
	return s.rebase(ctx)
}

// arrowOf returns a point on the down arrow in a field's end, or right after it.
func arrowOf(snap *observe.Snapshot, field observe.Element) (observe.Point, bool) {
	box := field.Bounds
	if field.Role == observe.RoleCombobox {
		return observe.Point{X: box.Right - arrowInset, Y: box.Center().Y}, box.Width() > 4*arrowInset
	}
	after := observe.Rect{Left: box.Right, Top: box.Top, Right: box.Right + box.Height(), Bottom: box.Bottom}
	for _, e := range snap.Elements {
		arrow := e.Name == "Down" || e.Name == "" && e.Role == observe.RoleButton && e.Bounds.Overlaps(box.Grow(2))
		if arrow && field.Role == observe.RoleTextbox && e.Window == field.Window && e.Bounds.Center().In(after) {
			return e.Bounds.Center(), true
		}
	}
	return observe.Point{}, false
}

// fill returns the commonest colour.
func (c cutting) fill() (commonest color.RGBA) {
	if c.RGBA == nil {
		return commonest
	}
	counts := map[color.RGBA]int{}
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		for x := c.Rect.Min.X; x < c.Rect.Max.X; x++ {
			at := c.RGBAAt(x, y)
			if counts[at]++; counts[at] > counts[commonest] {
				commonest = at
			}
		}
	}
	return commonest
}
