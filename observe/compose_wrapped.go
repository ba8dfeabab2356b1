package observe

// wrappedLabel returns the first of two bare lines that are together level with box,
// though neither is alone, and that are in reach. The second may be an explanation, and stays a text.
func (c *collage) wrappedLabel(box Rect, inReach func(both Rect) bool) *drawn {
	free := func(text *drawn) bool { return text != nil && !text.taken && text.frame == nil && text.Name != "" }
	for _, second := range around(c.texts, box) {
		if !free(second) || second.Bounds.Top < box.Center().Y-seam || second.Bounds.Top > box.Bottom {
			continue
		}
		if first := c.lineOver(second); free(first) {
			if both := first.Bounds.Union(second.Bounds); abs(both.Center().Y-box.Center().Y) <= seam && inReach(both) {
				return first
			}
		}
	}
	return nil
}

// wrappedLabelAfter returns the start of a label of two lines that follows a toggle, which ends at a column.
func (c *collage) wrappedLabelAfter(toggle *drawn, end int) *drawn {
	return c.wrappedLabel(toggle.Bounds, func(both Rect) bool { return end <= both.Left && both.Left-end <= labelGapAfter })
}

// wrappedLabelBefore returns the start of a label of two lines on the left of a field.
func (c *collage) wrappedLabelBefore(frame *drawn) *drawn {
	return c.wrappedLabel(frame.Bounds, func(both Rect) bool {
		return both.Right <= frame.Bounds.Left && frame.Bounds.Left-both.Right <= 3*labelGapAfter && !c.parted(both, frame)
	})
}
