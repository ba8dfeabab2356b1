package observe

import (
	"slices"
	"strings"
)

// partAtBorders cuts each text that runs from outside a field into it, as a label does that a caret joins to the content.
func (c *collage) partAtBorders() (added []*drawn) {
	for _, frame := range c.frames {
		box := frame.Bounds
		if frame.Confidence < borderedConfidence || box.Height() < minFieldHeight {
			continue
		}
		for _, text := range around(c.texts, box) {
			first := slices.IndexFunc(text.Words, func(w Word) bool { return w.Bounds.Left >= box.Left })
			if first > 0 && text.Words[first-1].Bounds.Right <= box.Left && strings.HasSuffix(text.Words[first-1].Text, ":") &&
				level(text.Bounds, box) && text.Bounds.Right <= box.Right {
				inner := *text
				inner.setWords(text.Words[first:])
				text.setWords(text.Words[:first:first])
				added = append(added, &inner)
			}
		}
	}
	c.texts = append(c.texts, added...)
	slices.SortStableFunc(c.texts, topToBottom)
	return added
}

func (d *drawn) setWords(words []Word) {
	texts := make([]string, len(words))
	d.Words, d.Bounds = words, Rect{}
	for i, w := range words {
		texts[i], d.Bounds = w.Text, d.Bounds.Union(w.Bounds)
	}
	d.Name = strings.Join(texts, " ")
}

// settleOutlines decides for each icon that lies around a frame which of the two it is. The
// frame stands if it holds something with a name or could have a label, and else it was a flat part of the drawing.
func (c *collage) settleOutlines() {
	for _, icon := range c.icons {
		within := func(d *drawn) bool { return d != icon && !d.taken && d.Bounds.Share(icon.Bounds) >= inside }
		if icon.Name == "" || icon.taken || !slices.ContainsFunc(around(c.frames, icon.Bounds), within) {
			continue
		}
		parts := slices.Concat(around(c.frames, icon.Bounds), around(c.icons, icon.Bounds), around(c.texts, icon.Bounds), around(c.toggles, icon.Bounds))
		parts = slices.DeleteFunc(parts, func(d *drawn) bool { return !within(d) })
		stands := func(d *drawn) bool {
			return d.Name != "" || d.Role.Checkable() || d.Bounds.Grow(seam).Contains(icon.Bounds) && c.isBesideText(d)
		}
		if icon.taken = slices.ContainsFunc(parts, stands); !icon.taken {
			for _, part := range parts {
				part.taken = true
			}
		}
	}
	gone := func(d *drawn) bool { return d.taken }
	c.frames, c.icons = slices.DeleteFunc(c.frames, gone), slices.DeleteFunc(c.icons, gone)
}

func (c *collage) isBesideText(frame *drawn) bool {
	return slices.ContainsFunc(around(c.texts, frame.Bounds), func(text *drawn) bool {
		return text.Bounds.Overlaps(frame.Bounds.Grow(labelGapAfter))
	})
}
