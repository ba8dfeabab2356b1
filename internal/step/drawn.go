package step

import (
	"context"
	"slices"

	"saccade/internal/reading"
	"saccade/observe"
)

// drawnIn reads the lines of text that the latest look shows within area,
// whatever the tree says is there. That is the only way to read what lies over
// a tree without being in it, as a tooltip or the list of a GTK 4 combo box does.
// wanted, if set, picks lines by their boxes. It returns nothing if the pixels cannot be read.
func (s *Stage) drawnIn(ctx context.Context, snap *observe.Snapshot, area observe.Rect, wanted func(observe.Rect) bool) []observe.Element {
	return s.linesIn(ctx, snap, s.Observer.Frames(), area, wanted)
}

// linesIn is drawnIn for given frames.
func (s *Stage) linesIn(ctx context.Context, snap *observe.Snapshot, frames []observe.Frame, area observe.Rect, wanted func(observe.Rect) bool) (lines []observe.Element) {
	if s.Sight == nil {
		return nil
	}
	for _, frame := range frames {
		pixels := frame.ToPixels(area)
		if frame.Pixels == nil || pixels.Empty() {
			continue
		}
		patches, err := s.Sight.Detect(ctx, frame, pixels)
		if err != nil {
			continue
		}
		patches = slices.DeleteFunc(patches, func(p observe.Patch) bool {
			return p.Role != observe.RoleText || wanted != nil && !wanted(frame.ToDesktop(p.Box)) || slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
				return e.States.Has(observe.Protected) && frame.ToDesktop(p.Box).Share(e.Bounds) > 0.9
			})
		})
		readings, _ := s.Sight.Recognize(ctx, frame, patches) // what was read in time is still true
		for _, seen := range reading.Texts(readings) {
			if box := frame.ToDesktop(seen.Box); seen.Role == observe.RoleText && (wanted == nil || wanted(box)) {
				lines = append(lines, observe.Element{Role: seen.Role, Name: seen.Text, Bounds: box, Spot: box.Center()})
			}
		}
	}
	return lines
}

// newlyDrawn is drawnIn without what was there at the baseline.
func (s *Stage) newlyDrawn(ctx context.Context, snap *observe.Snapshot, area observe.Rect) []observe.Element {
	return s.drawnIn(ctx, snap, area, s.Watch.Reshaped)
}
