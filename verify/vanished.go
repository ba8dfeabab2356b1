package verify

import (
	"context"
	"slices"

	"saccade/locate"
	"saccade/observe"
)

// A pastScene is a scene whose every look is one snapshot.
type pastScene struct {
	locate.Scene
	snap *observe.Snapshot
}

func (s pastScene) Look(context.Context, observe.Options) (*observe.Snapshot, error) {
	return s.snap, nil
}

// lostToggle names a toggle from pixels that e's target meant at the baseline, and of which snap
// has only the label. It is then more likely drawn in a way that is not recognised than gone.
func (w *Watch) lostToggle(ctx context.Context, e Expectation, search Search, snap *observe.Snapshot) string {
	was, _ := search.Ladder.Find(ctx, pastScene{search.Scene(), w.base}, locate.Query{Target: e.target, Loose: true, Via: []locate.Rung{locate.OCR}}) // a miss has no matches
	for _, m := range was.Matches {
		toggle := m.Element
		if _, listed := snap.Element(toggle.ID); !listed && toggle.Key == "" && toggle.Role.Checkable() && slices.ContainsFunc(snap.Elements, func(label observe.Element) bool {
			return label.Window == toggle.Window && label.Bounds.Share(toggle.Label) > 0.5 && locate.Same(label.Name, toggle.Name)
		}) {
			return "the label of " + toggle.String() + " is still there"
		}
	}
	return ""
}
