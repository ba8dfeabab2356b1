package step

import (
	"slices"
	"time"

	"saccade/observe"
)

const (
	// darkTime is the longest that a caret blinks off.
	darkTime = 650 * time.Millisecond
	// The height of a caret in pixels, and the least contrast of its edge.
	shortestCaret, tallestCaret, caretContrast = 12, 24, 48
)

// boxHasCaret reports whether the click has brought a caret or a selection into the box, or has left a caret at an end of its text.
func (l *droppedList) boxHasCaret() bool {
	const border, padding = 3, 20
	inside, words := textPart(l.box.Bounds).Grow(-border), boundsOfWords(l.box)
	if l.walk.pictureOf(textPart(l.box.Bounds)).uprightSince(l.face) {
		return true
	}
	if words.Empty() {
		inside.Right = inside.Left + padding
		return l.box.Value == "" && l.walk.hasCaretIn(inside, 0)
	}
	// A pale selection has no edge to speak of.
	const tint = 12
	rest := observe.Rect{Left: words.Right + 2*caretWidth, Top: words.Top, Right: inside.Right, Bottom: words.Bottom}
	if rest.Width() > 2*caretWidth && distance(l.walk.pictureOf(words).fill(), l.walk.pictureOf(rest).fill()) > tint {
		return true
	}
	return slices.ContainsFunc([]int{words.Left, words.Right}, func(x int) bool {
		return l.walk.hasCaretIn(observe.Rect{Left: max(x-caretWidth, inside.Left), Top: inside.Top, Right: x + 2*caretWidth, Bottom: inside.Bottom}, words.Height())
	})
}

// listHasCaret reports whether there is one before the list's first line, or in a blank row over that.
func (l *droppedList) listHasCaret() bool {
	first, box := l.opened[0].Bounds, l.box.Bounds
	line := observe.Rect{Left: first.Left - caretWidth, Top: first.Top - tallestCaret/2, Right: first.Left + caretWidth/2, Bottom: first.Bottom + tallestCaret/2}
	blank := observe.Rect{Left: box.Left + arrowInset/2, Top: box.Bottom, Right: box.Center().X, Bottom: first.Top}
	return l.walk.hasCaretIn(line, first.Height()) || blank.Height() > 3*tallestCaret/2 && l.walk.hasCaretIn(blank, 0)
}

// hasCaretIn reports whether area has an upright edge of a caret's height, and taller than letters of a height.
func (s *Stage) hasCaretIn(area observe.Rect, letters int) bool {
	c := s.pictureOf(area)
	return c.RGBA != nil && slices.ContainsFunc(c.uprights(caretContrast), func(length int) bool {
		height := int(float64(length) / c.scale)
		return max(shortestCaret, letters+2) <= height && height <= tallestCaret
	})
}

// textPart returns a combo box less its arrow.
func textPart(box observe.Rect) observe.Rect {
	box.Right -= min(3*arrowInset, box.Width()/3)
	return box
}

// uprightSince reports whether c has an upright edge as tall as a line of text where an earlier picture had none.
// A border that has gained a ring had one, if faint.
func (c cutting) uprightSince(earlier cutting) bool {
	const faint, ring = 4, 4
	if c.RGBA == nil || earlier.RGBA == nil || c.Rect != earlier.Rect {
		return true
	}
	now, was, reach := c.uprights(caretContrast), earlier.uprights(faint), int(ring*c.scale)
	for x, length := range now {
		before := 0
		for _, other := range was[max(x-reach, 0):min(x+reach+1, len(was))] {
			before = max(before, other)
		}
		// A ring lies at the side, and runs further than a caret.
		isRing := x <= reach && 3*length > 2*c.Rect.Dy()
		if float64(length) >= shortestCaret*c.scale && length > before+int(c.scale) && !isRing {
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
