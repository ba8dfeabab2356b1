package step

import (
	"context"
	"math"
	"slices"
	"time"

	"saccade/act"
	"saccade/observe"
)

// slideByKeys moves a page's slider that has ignored the tree, as one built from other elements does.
// One press measures a step. It stops at the nearest value that the steps allow, or where keys do nothing.
func (s *Stage) slideByKeys(ctx context.Context, slider observe.Element, wanted float64) error {
	const rounds, mostPresses, longestMove = 5, 250, 3 * time.Second
	at, known := numberIn(slider.Value)
	if !known || at == wanted {
		return nil
	}
	// moved waits until the slider has left at, and has come to rest. by is 0 for one that goes on by itself.
	moved := func() (by float64, err error) {
		valueIn := func(snap *observe.Snapshot) (float64, bool) {
			now, _ := snap.Element(slider.ID)
			return numberIn(now.Value)
		}
		for begun := time.Now(); time.Since(begun) < longestMove; {
			snap, changed, err := s.until(ctx, observe.Normal, hoverTime, func(now *observe.Snapshot) bool {
				value, known := valueIn(now)
				return known && value != at
			})
			if err != nil || !changed {
				return by, err
			}
			value, _ := valueIn(snap)
			if by, at = by+value-at, value; at == wanted {
				return by, nil
			}
		}
		return 0, nil
	}
	start := at
	if _, err := moved(); at != start || err != nil {
		return err
	}
	if err := s.focusField(ctx, slider); err != nil {
		return err
	}
	s.remark("by the keyboard")
	up, down, step := act.Chord{"Right"}, act.Chord{"Left"}, 0.0
	for range rounds {
		key, presses := up, 1
		if wanted < at {
			key = down
		}
		if step > 0 {
			presses = min(int(math.Round(math.Abs(wanted-at)/step)), mostPresses)
		}
		if presses == 0 {
			break
		}
		now, err := s.look(ctx)
		if err != nil || !hasFocus(now, slider) {
			return err
		}
		if err := s.Hands.Press(ctx, slices.Repeat([]act.Chord{key}, presses)); err != nil {
			return err
		}
		towards := wanted - at
		by, err := moved()
		if by == 0 || err != nil {
			return err
		}
		if by*towards < 0 { // it runs from right to left
			up, down = down, up
		}
		step = math.Abs(by) / float64(presses)
	}
	return nil
}
