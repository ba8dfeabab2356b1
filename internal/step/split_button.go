package step

import (
	"context"
	"image/color"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// A flat split button with its text on the left looks like a combo box, and the click
// that should focus or open it would press it. The pointer tells them apart: the face of a split button
// lights up without its arrow, that of a drop-down with it, and that of a field not at all.

// refuseSplitButton fails if a field known from pixels is rather a split button.
func (s *Stage) refuseSplitButton(ctx context.Context, field observe.Element) error {
	arrow, ok := arrowOf(s.Before, field)
	if !ok || field.Value == "" {
		return nil
	}
	split, err := s.lightsUpApart(ctx, field, arrow, field.Bounds.Center())
	if err != nil {
		return err
	}
	if split {
		return fault.New(fault.InvalidArgument, "click its text to press it or its name to open it, or type at a point in it if it does take text",
			"%s lights up under the pointer as a split button does, which a click would press", field)
	}
	// What the pointer has repainted must not pass for the focus.
	return s.rebase(ctx)
}

// spareSplitButton moves the aim to the arrow if a combo box from pixels is rather a split button.
// A target that names the text on its face does mean the face.
func (s *Stage) spareSplitButton(ctx context.Context) error {
	box := s.Match.Element
	arrow, ok := arrowOf(s.Before, box)
	if !ok || box.Role != observe.RoleCombobox || box.Key != "" || box.Value == "" || s.Match.Rung == locate.Coordinate || s.Match.Bounds != box.Bounds ||
		box.Name == "" || strings.Contains(strings.ToLower(s.Step.Target.String()), strings.ToLower(observe.Quote(box.Value))) {
		return nil
	}
	if front, _ := s.Before.WindowAt(arrow); front.ID != s.Match.Window.ID || s.Fence.checkPoint(ctx, arrow) != nil {
		return nil
	}
	split, err := s.lightsUpApart(ctx, box, arrow, s.Match.Point)
	if err == nil && split {
		s.Match.Point, s.Step.Did = arrow, "clicked the arrow of"
		err = s.arrive(ctx, arrow, s.Match.Window.Bounds)
	}
	if err != nil {
		return err
	}
	return s.rebase(ctx)
}

// lightsUpApart hovers over a field's arrow and then its face, and reports whether its colour differs between the two.
func (s *Stage) lightsUpApart(ctx context.Context, field observe.Element, arrow, face observe.Point) (bool, error) {
	var fills []color.RGBA
	for _, p := range []observe.Point{arrow, face} {
		if err := s.arrive(ctx, p, s.Match.Window.Bounds); err != nil {
			return false, err
		}
		s.Watch.Restart()
		if _, err := s.Watch.Settle(ctx, time.Now().Add(hoverTime)); err != nil {
			return false, err
		}
		fills = append(fills, s.pictureOf(field.Bounds).fill())
	}
	return fills[0] != fills[1], nil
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
