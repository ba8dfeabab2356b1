package step

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// Pixels do not say whether a combo box takes text. One that does not drops its list wherever it is clicked.

// listDropped reports whether a popup has opened, or texts have appeared in the column of box.
func listDropped(box observe.Element, before, after *observe.Snapshot) bool {
	return slices.ContainsFunc(after.Windows, func(w observe.Window) bool {
		_, old := before.Window(w.ID)
		return !old && w.Kind == observe.KindPopup
	}) || slices.ContainsFunc(after.Elements, func(e observe.Element) bool {
		inColumn := e.Bounds.Left < box.Bounds.Right && box.Bounds.Left < e.Bounds.Right && !e.Bounds.Overlaps(box.Bounds)
		return inColumn && e.Role != observe.RoleIcon && e.Name != "" && !slices.ContainsFunc(before.Elements, func(old observe.Element) bool {
			return old.Name == e.Name && old.Bounds.Overlaps(e.Bounds)
		})
	})
}

// chooseDrawn picks an option of a combo box known from pixels. No probe tells safely whether it would take another as text.
func (s *Stage) chooseDrawn(ctx context.Context, box observe.Element, option string) (verify.ReadBack, error) {
	readBack, err := s.choose(ctx, box, option)
	if fault.Is(err, fault.NotFound) {
		unlisted := fault.From(err)
		unlisted.Hint += "; if it takes text, use type with replace"
		return nil, unlisted
	}
	return readBack, err
}
