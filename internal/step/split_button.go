package step

import (
	"cmp"
	"context"
	"image/color"
	"slices"
	"strings"
	"time"
	"unicode"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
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
	split, err := s.lightsUpApart(ctx, s.Watch, field, arrow, field.Bounds.Center())
	if err != nil {
		return err
	}
	if split {
		return fault.New(fault.InvalidArgument, "click its text to press it or its name to open it, or type at a point in it if it does take text",
			"%s lights up under the pointer as a split button does, which a click would press", field)
	}
	// What the pointer has repainted must not pass for the focus.
	if err := s.rebase(ctx); err != nil {
		return err
	}
	if front, _ := s.Before.WindowAt(s.Match.Point); front.ID != s.Match.Window.ID {
		return fault.New(fault.Covered, "observe, and try again", "another window came in front of %s", field)
	}
	return nil
}

// spareSplitButton moves the aim to the arrow if a combo box from pixels is rather a split button. A target that
// names the text on its face does mean the face. Finding out takes time, after which the target must be located again.
func (p *pursuit) spareSplitButton(ctx context.Context, snap *observe.Snapshot) (hovered bool, err error) {
	m, box := p.Match, p.Match.Element
	arrow, ok := arrowOf(snap, box)
	if !ok || !dropsDown(snap, box) || box.Key != "" || box.Value == "" || m.Rung == locate.Coordinate || m.Bounds != box.Bounds ||
		box.Name == "" || strings.Contains(strings.ToLower(p.Step.Target.String()), strings.ToLower(observe.Quote(box.Value))) {
		return false, nil
	}
	if front, _ := snap.WindowAt(arrow); front.ID != m.Window.ID || p.Fence.checkPoint(ctx, arrow) != nil {
		return false, nil
	}
	if samePlace(p.tested, m.Bounds) {
		if p.split {
			p.Match.Point, p.Step.Did = arrow, "clicked the arrow of"
		}
		return false, nil
	}
	p.touch()
	watch := p.Verifier.Watch(snap, verify.Subject{Window: m.Window})
	defer watch.Close()
	p.unhovered, p.tested = cmp.Or(p.unhovered, snap), m.Bounds
	p.split, err = p.lightsUpApart(ctx, watch, box, arrow, m.Point)
	return true, err
}

// dropsDown reports whether a field looks like a combo box. One whose face is lit by the pointer may come apart into a text box
// and a button. After a number, that would step it.
func dropsDown(snap *observe.Snapshot, field observe.Element) bool {
	return field.Role == observe.RoleCombobox || !strings.ContainsFunc(field.Value, unicode.IsDigit) &&
		slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
			return e.Role == observe.RoleButton && e.Name == "Down" && e.Window == field.Window && e.Bounds.Overlaps(field.Bounds.Grow(2)) && e.Bounds.Center().X > field.Bounds.Right
		})
}

// lightsUpApart hovers over a field's arrow and then its face, and reports whether its colour differs between the two.
func (s *Stage) lightsUpApart(ctx context.Context, watch *verify.Watch, field observe.Element, arrow, face observe.Point) (bool, error) {
	var fills []color.RGBA
	for _, p := range []observe.Point{arrow, face} {
		if err := s.arrive(ctx, p, s.Match.Window.Bounds); err != nil {
			return false, err
		}
		watch.Restart()
		if _, err := watch.Settle(ctx, time.Now().Add(hoverTime)); err != nil {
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
