package step

import (
	"context"
	"slices"

	"saccade/observe"
	"saccade/verify"
)

// flipReadBack is clickReadBack for the target of a step. A focus ring may keep a check box known from
// pixels from being listed. It has then been cleared if its tick has gone, while its border and its label have not.
func (s *Stage) flipReadBack(e observe.Element) verify.ReadBack {
	readBack := clickReadBack(s.Before, e)
	middle := e.Bounds.Grow(-e.Bounds.Height() / 4)
	if e.Key != "" || e.Role != observe.RoleCheckbox || !e.States.Has(observe.Checked) || e.Label.Empty() || s.pictureOf(middle).plain() {
		return readBack
	}
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if _, listed := toggleNow(s.Before, snap, e); listed {
			return readBack(ctx, snap)
		}
		if s.pictureOf(middle).plain() && s.pictureOf(e.Bounds.Grow(2)).hasStraightSides() && showsText(snap, observe.Element{Name: e.Name, Bounds: e.Label}) {
			return verify.Confirmed, ""
		}
		return "", ""
	}
}

// hasStraightSides reports whether each half of c has an upright edge over half of its height, as a box has and a spinner has not.
func (c cutting) hasStraightSides() bool {
	const contrast = 24
	if c.RGBA == nil || c.Rect.Dx() < 4 {
		return false
	}
	edges := c.uprights(contrast)
	return 20*min(slices.Max(edges[:len(edges)/2]), slices.Max(edges[len(edges)/2:])) >= 11*c.Rect.Dy()
}
