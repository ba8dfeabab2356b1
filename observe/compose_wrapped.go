package observe

import (
	"unicode"
	"unicode/utf8"
)

// wrappedLabel returns the two bare lines that are together level with box, though neither is alone, and that are in reach.
func (c *collage) wrappedLabel(box Rect, inReach func(both Rect) bool) (upper, lower *drawn) {
	free := func(text *drawn) bool { return text != nil && !text.taken && text.frame == nil && text.Name != "" }
	for _, second := range around(c.texts, box) {
		if !free(second) || second.Bounds.Top < box.Center().Y-seam || second.Bounds.Top > box.Bottom {
			continue
		}
		if first := c.lineOver(second); free(first) {
			if both := first.Bounds.Union(second.Bounds); abs(both.Center().Y-box.Center().Y) <= seam && inReach(both) {
				return first, second
			}
		}
	}
	return nil, nil
}

// joinWrapped returns the label that starts with upper. It takes in lower if that goes on in mid-sentence, and is no explanation.
func joinWrapped(upper, lower *drawn) *drawn {
	if upper == nil {
		return nil
	}
	if first, _ := utf8.DecodeRuneInString(lower.Name); unicode.IsLower(first) {
		upper.Name, upper.Words, lower.taken = upper.Name+" "+lower.Name, append(upper.Words, lower.Words...), true
	}
	return upper
}

// wrappedLabelAfter returns the label of two lines that follows a toggle, which ends at a column.
func (c *collage) wrappedLabelAfter(toggle *drawn, end int) *drawn {
	return joinWrapped(c.wrappedLabel(toggle.Bounds, func(both Rect) bool { return end <= both.Left && both.Left-end <= labelGapAfter }))
}

// wrappedLabelBefore returns the label of two lines on the left of a field.
func (c *collage) wrappedLabelBefore(frame *drawn) *drawn {
	upper, lower := c.wrappedLabel(frame.Bounds, func(both Rect) bool {
		return both.Right <= frame.Bounds.Left && frame.Bounds.Left-both.Right <= 3*labelGapAfter && !c.parted(both, frame)
	})
	return joinWrapped(upper, lower)
}
