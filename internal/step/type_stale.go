package step

import (
	"context"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/observe"
)

// While Chromium has suggestions for an input, as from a datalist, its tree may keep the text
// one edit behind for good. A hit test makes it catch up, and unlike a key changes nothing.

// freshValue returns the text of such an input once it has caught up, or else listed.
func (s *Stage) freshValue(ctx context.Context, snap *observe.Snapshot, e observe.Element, listed string) string {
	isInput := e.Editing == observe.EditsText || e.Role == observe.RoleTextbox && !e.States.Has(observe.Multiline)
	if !isInput || e.Key == "" || s.Hits == nil || s.Texts == nil || !inPage(snap, e) {
		return listed
	}
	for _, wait := range hitWaits {
		if delay.For(ctx, wait) != nil {
			return listed
		}
		if hit, err := s.Hits.HitTest(ctx, e.Key, e.Spot); err != nil || !hit.Asked {
			return listed
		}
	}
	text, _, err := s.Texts.Text(ctx, e.Key, 0, 4*act.MaxText)
	if err != nil {
		return listed
	}
	return text
}
