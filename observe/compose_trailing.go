package observe

import (
	"slices"
	"strings"
)

// findTrailingLabels marks the fields of a form that has its labels on the right, as Dear ImGui
// draws one: at least three frames in a column, each with a text just after it and none before.
func (c *collage) findTrailingLabels() {
	const several = 3
	columns := map[int][]*drawn{}
	labels := map[*drawn]*drawn{}
	for _, frame := range slices.Concat(c.frames, c.areas) {
		if texts := frame.ownTexts(); frame.Role != RoleTextbox || frame.Bounds.Width() < 2*min(frame.Bounds.Height(), firstLineHeight) || frame.isButton(texts) {
			continue
		}
		if label := c.textAfter(frame); label != nil && !c.hasTextBefore(frame) {
			columns[frame.Bounds.Left], labels[frame] = append(columns[frame.Bounds.Left], frame), label
		}
	}
	for _, column := range columns {
		// Units repeat, and are in lower case.
		names, ends, aligned := map[string]bool{}, map[int]int{}, false
		for _, frame := range column {
			if name := labels[frame].Name; len(name) > 3 || name != strings.ToLower(name) {
				names[name] = true
			}
			// The bars of a chart are of all lengths, and empty.
			ends[frame.Bounds.Right]++
			aligned = aligned || ends[frame.Bounds.Right] >= several
		}
		holdsText := slices.ContainsFunc(column, func(frame *drawn) bool { return len(frame.ownTexts()) > 0 })
		if len(names) < several || !aligned || !holdsText || slices.ContainsFunc(column, func(frame *drawn) bool {
			over := c.labelOf(frame, nil)
			return over != nil && frame != column[0] && !level(over.Bounds, frame.Bounds)
		}) {
			continue
		}
		for _, frame := range column {
			labels[frame].doubtful = true // it may be a link
			frame.trailing, frame.Confidence, frame.style = labels[frame], max(frame.Confidence, borderedConfidence), bordered
		}
	}
}

// textAfter returns the bare text that follows a frame's first line closely, or follows the buttons at its end.
func (c *collage) textAfter(frame *drawn) *drawn {
	const gap, mostButtons, lineHeight = 7, 2, 20
	row := frame.Bounds
	if frame.States.Has(Multiline) {
		row.Bottom = row.Top + lineHeight
	}
	follows := func(d *drawn) bool {
		return d != frame && level(d.Bounds, row) && -seam <= d.Bounds.Left-row.Right && d.Bounds.Left-row.Right <= gap
	}
	for range mostButtons + 1 {
		near := around(c.texts, row)
		if at := slices.IndexFunc(near, func(text *drawn) bool { return text.frame == nil && text.Name != "" && follows(text) }); at >= 0 {
			if strings.HasSuffix(near[at].Name, ":") {
				return nil
			}
			return near[at]
		}
		buttons := slices.Concat(around(c.frames, row), around(c.icons, row), around(c.toggles, row))
		at := slices.IndexFunc(buttons, func(d *drawn) bool { return follows(d) && abs(d.Bounds.Width()-row.Height()) <= seam })
		if at < 0 {
			return nil
		}
		row.Right = buttons[at].Bounds.Right
	}
	return nil
}

func (c *collage) hasTextBefore(frame *drawn) bool {
	box := frame.Bounds
	return slices.ContainsFunc(around(c.texts, box), func(text *drawn) bool {
		gap := box.Left - text.Bounds.Right
		return level(text.Bounds, box) && 0 <= gap && gap <= labelGapBeside
	})
}

// trailsField reports whether text is the label of a field on its left. The buttons between them may look like check boxes.
func (c *collage) trailsField(text *drawn) bool {
	return slices.ContainsFunc(around(c.frames, text.Bounds), func(frame *drawn) bool { return frame.trailing == text })
}
