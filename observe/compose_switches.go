package observe

import (
	"slices"
	"strings"
)

// switchReach is how far before a switch its label may end, in logical pixels.
// In a list of settings, the two stand at the ends of their row.
const switchReach = 720

// labelSwitch names a switch after the text just after it, or else the text
// before it if nothing stands between them.
func (c *collage) labelSwitch(toggle *drawn) {
	box := toggle.Bounds
	var before []*drawn
	for _, text := range around(c.texts, box) {
		b := text.Bounds
		switch gap := b.Left - box.Right; {
		case text.Name == "" || strings.EqualFold(text.Name, "on") || strings.EqualFold(text.Name, "off"):
		case !text.taken && level(b, box) && 0 <= gap && gap <= labelGapAfter && !c.precedesSwitch(text, toggle):
			toggle.adopt(text)
			return
		case b.Right <= box.Left && b.Bottom > box.Top-2*seam && b.Top < box.Bottom+2*seam:
			before = append(before, text)
		}
	}
	if len(before) == 0 {
		return
	}
	// A title may have an explanation below it, and the two are level with the switch together.
	label := slices.MaxFunc(before, leftToRight)
	lines := label.Bounds
	for _, text := range before {
		if abs(text.Bounds.Left-lines.Left) <= seam {
			if lines = lines.Union(text.Bounds); text.Bounds.Top < label.Bounds.Top {
				label = text
			}
		}
	}
	between := Rect{lines.Right, box.Top, box.Left, box.Bottom}
	blocks := func(d *drawn) bool { return !d.Bounds.Overlaps(box) && d.Bounds.Overlaps(between) }
	if !label.taken && level(lines, box) && between.Width() <= switchReach &&
		!slices.ContainsFunc(slices.Concat(around(c.frames, box), around(c.toggles, box)), blocks) {
		toggle.adopt(label)
	}
}

// precedesSwitch reports whether text stands nearer before another switch than it does after this one.
func (c *collage) precedesSwitch(text, toggle *drawn) bool {
	return slices.ContainsFunc(around(c.toggles, text.Bounds), func(other *drawn) bool {
		gap := other.Bounds.Left - text.Bounds.Right
		return other.Role == RoleSwitch && level(other.Bounds, text.Bounds) && 0 <= gap && gap < text.Bounds.Left-toggle.Bounds.Right
	})
}
