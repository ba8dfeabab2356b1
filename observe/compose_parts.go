package observe

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// partAtBorders cuts each text that runs from outside a frame into it: a label that a caret
// joins to its field's content, or the titles of two columns or tabs.
func (c *collage) partAtBorders() (added []*drawn) {
	for _, frame := range c.frames {
		box := frame.Bounds
		if box.Height() < minFieldHeight {
			continue
		}
		for _, text := range slices.Concat(around(c.texts, box), added) {
			first := slices.IndexFunc(text.Words, func(w Word) bool { return w.Bounds.Left >= box.Left })
			if first <= 0 || text.Words[first-1].Bounds.Right > box.Left+1 || !level(text.Bounds, box) {
				continue
			}
			last := text.Words[first-1]
			// A key or a badge in a sentence has no room to spare.
			roomy := box.Right-text.Bounds.Right > text.Words[first].Bounds.Left-box.Left+2*seam
			labels := frame.Confidence >= borderedConfidence && text.Bounds.Right <= box.Right && (roomy || strings.HasSuffix(last.Text, ":"))
			if labels || text.Words[first].Bounds.Right <= box.Right && c.isInFrameBefore(last.Bounds, frame) {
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

// joinCaptions makes one label of two texts that stand close in the middle of a frame, as words in a wide font do on a button.
func (c *collage) joinCaptions() {
	for _, frame := range c.frames {
		if len(frame.contents) != 2 {
			continue
		}
		first, second := frame.contents[0], frame.contents[1]
		both := first.Bounds.Union(second.Bounds)
		before, after, gap := both.Left-frame.Bounds.Left, frame.Bounds.Right-both.Right, second.Bounds.Left-first.Bounds.Right
		// No space is much wider than a letter, and the two choices of a switch stand further apart.
		spaced := 4*gap <= 5*both.Height() && 5*gap*utf8.RuneCountInString(first.Name) <= 7*first.Bounds.Width()
		if len(first.Words) > 0 && len(second.Words) > 0 && level(first.Bounds, second.Bounds) && abs(before-after) <= 2*seam && gap < before && spaced {
			first.setWords(slices.Concat(first.Words, second.Words))
			first.Confidence, frame.contents, second.taken = min(first.Confidence, second.Confidence), frame.contents[:1], true
		}
	}
}

// isInFrameBefore reports whether a word lies in a frame of the same height that ends where this one starts.
func (c *collage) isInFrameBefore(word Rect, frame *drawn) bool {
	return slices.ContainsFunc(around(c.frames, frame.Bounds), func(other *drawn) bool {
		a, b := other.Bounds, frame.Bounds
		return abs(a.Right-b.Left) <= seam && abs(a.Top-b.Top) <= 1 && abs(a.Bottom-b.Bottom) <= 1 && word.Share(a) >= inside
	})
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
