package step

import (
	"context"
	"time"

	"saccade/observe"
)

// showsCaret waits for a caret or a selection in a box that was just clicked. unclicked is its picture from before.
func (s *Stage) showsCaret(ctx context.Context, box observe.Rect, unclicked cutting) (bool, error) {
	const darkTime = 650 * time.Millisecond // the longest that a caret blinks off
	_, shown, err := s.until(ctx, observe.Minimal, darkTime, func(*observe.Snapshot) bool { return s.pictureOf(box).uprightSince(unclicked) })
	return shown, err
}

// textPart returns a combo box less its arrow.
func textPart(box observe.Rect) observe.Rect {
	box.Right -= min(3*arrowInset, box.Width()/3)
	return box
}

// uprightSince reports whether c has an upright edge as tall as a line of text where an earlier picture had none.
// A border that has gained a ring had one, if faint.
func (c cutting) uprightSince(earlier cutting) bool {
	const shortest, strong, faint, ring = 12, 48, 4, 4
	if c.RGBA == nil || earlier.RGBA == nil || c.Rect != earlier.Rect {
		return true
	}
	now, was, reach := c.uprights(strong), earlier.uprights(faint), int(ring*c.scale)
	for x, length := range now {
		before := 0
		for _, other := range was[max(x-reach, 0):min(x+reach+1, len(was))] {
			before = max(before, other)
		}
		// A ring lies at the side, and runs further than a caret.
		isRing := x <= reach && 3*length > 2*c.Rect.Dy()
		if float64(length) >= shortest*c.scale && length > before+int(c.scale) && !isRing {
			return true
		}
	}
	return false
}

// uprights returns, for each column, its longest run of pixels that differ from those on their right by a contrast.
func (c cutting) uprights(contrast uint8) []int {
	longest := make([]int, max(c.Rect.Dx()-1, 0))
	for x := range longest {
		length := 0
		for y := range c.Rect.Dy() {
			if length++; distance(c.RGBAAt(x, y), c.RGBAAt(x+1, y)) < contrast {
				length = 0
			}
			longest[x] = max(longest[x], length)
		}
	}
	return longest
}
