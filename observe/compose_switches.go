package observe

import (
	"slices"
	"strings"
)

// switchReach is how far before a switch its label may end, in logical pixels.
// In a list of settings, the two stand at the ends of their row.
const switchReach = 720

// stateWords stand beside a switch, and are not its label.
var stateWords = []string{"on", "off", "enabled", "disabled", "yes", "no"}

// labelSwitch names a switch after the text just after it, or else the text before it.
func (c *collage) labelSwitch(toggle *drawn) {
	after, _ := c.textBeside(toggle, true)
	before, alone := c.textBeside(toggle, false)
	if after != nil && before != nil && c.labelsNextSwitch(after) {
		after = nil
	}
	switch {
	case after != nil && !after.taken && gapBetween(after, toggle) <= labelGapAfter:
		toggle.adopt(after)
	case before == nil || before.taken || after != nil && gapBetween(after, toggle) <= min(3*labelGapAfter, gapBetween(before, toggle)):
	case alone || gapBetween(before, toggle) <= labelGapAfter:
		toggle.adopt(before)
	default:
		// It may be a link or another column, so it stays a target of its own.
		toggle.adopt(before)
		toggle.label, before.taken = nil, false
	}
}

// labelsNextSwitch reports whether text stands before a switch that has no other label.
func (c *collage) labelsNextSwitch(text *drawn) bool {
	return slices.ContainsFunc(around(c.toggles, text.Bounds), func(next *drawn) bool {
		if before, _ := c.textBeside(next, false); next.Role != RoleSwitch || before != text {
			return false
		}
		after, _ := c.textBeside(next, true)
		return after == nil || gapBetween(after, next) > labelGapAfter || c.labelsNextSwitch(after)
	})
}

// textBeside returns the nearest text on one side of a switch with no control
// in between, and whether it is the only one there. Of a title over an
// explanation, which are level with the switch together, it returns the title.
func (c *collage) textBeside(toggle *drawn, after bool) (title *drawn, alone bool) {
	box := toggle.Bounds
	controls := slices.Concat(around(c.frames, box), around(c.toggles, box))
	row := slices.DeleteFunc(slices.Clone(around(c.texts, box)), func(text *drawn) bool {
		b := text.Bounds
		between := Rect{min(b.Right, box.Right), box.Top, max(b.Left, box.Left), box.Bottom}
		blocks := func(d *drawn) bool { return !d.Bounds.Overlaps(box) && d.Bounds.Overlaps(between) }
		return text.Name == "" || slices.Contains(stateWords, strings.ToLower(text.Name)) || (b.Left > box.Left) != after ||
			b.Bottom <= box.Top-2*seam || b.Top >= box.Bottom+2*seam || gapBetween(text, toggle) < 0 || gapBetween(text, toggle) > switchReach ||
			slices.ContainsFunc(controls, blocks)
	})
	if len(row) == 0 {
		return nil, false
	}
	title = slices.MinFunc(row, func(a, b *drawn) int { return gapBetween(a, toggle) - gapBetween(b, toggle) })
	lines, alone := title.Bounds, true
	for _, text := range row {
		if abs(text.Bounds.Left-lines.Left) > seam {
			alone = false
		} else if lines = lines.Union(text.Bounds); text.Bounds.Top < title.Bounds.Top {
			title = text
		}
	}
	if !level(lines, box) {
		return nil, false
	}
	return title, alone
}

// gapBetween returns the room from side to side, which is negative for two that overlap.
func gapBetween(a, b *drawn) int {
	return max(a.Bounds.Left-b.Bounds.Right, b.Bounds.Left-a.Bounds.Right)
}
