package observe

import (
	"slices"
	"strings"
)

// spottedConfidence is that of a control that only a Spotter has found.
const spottedConfidence = 0.8

func (d *drawn) isOnlySpotted() bool { return d.spotted && d.Confidence == spottedConfidence }

// dropStrayFrames undoes each frame that only a Spotter has found, unless it is labelled as only a field is.
func (c *collage) dropStrayFrames() {
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool {
		if !frame.isOnlySpotted() {
			return false
		}
		label := c.labelOf(frame, frame.ownTexts())
		if label != nil && (frame.dropsDown || len(frame.contents) == 0 || strings.HasSuffix(label.Name, ":") ||
			level(label.Bounds, frame.Bounds) && !frame.isButton(frame.ownTexts())) {
			return false
		}
		for _, part := range frame.contents {
			part.frame = nil
		}
		frame.taken = true
		return true
	})
}

// becomeDropDown fills in a frame that a Spotter takes for one, if it has a label and holds one line. Otherwise its shape decides.
func (c *collage) becomeDropDown(frame *drawn, texts []*drawn) bool {
	label := c.labelOf(frame, texts)
	if label == nil || len(texts) > 1 || slices.ContainsFunc(frame.contents, func(d *drawn) bool {
		return d.taken || d.Role.Checkable() || d.Role == RoleText && !level(d.Bounds, frame.Bounds)
	}) {
		return false
	}
	if !c.becomeField(frame, texts) {
		label.doubtful, frame.Role = true, RoleCombobox
		frame.fillIn(label, texts)
	}
	for _, part := range frame.contents {
		part.taken = part.taken || part.Role == RoleIcon && part.Bounds.Left >= frame.Bounds.Right-frame.Bounds.Height()-seam
	}
	frame.Role = RoleCombobox
	return true
}

// dwarfs reports whether a toggle that only a Spotter has found is much larger than a label, and has none like it in its column. It is then more often a picture.
func (c *collage) dwarfs(toggle, label *drawn) bool {
	box := toggle.Bounds
	return toggle.isOnlySpotted() && 3*box.Height() > 5*label.Bounds.Height() && toggle.Role != RoleSwitch && !slices.ContainsFunc(c.toggles, func(other *drawn) bool {
		return other != toggle && abs(other.Bounds.Left-box.Left) <= seam && abs(other.Bounds.Height()-box.Height()) <= seam
	})
}

// labelOfRow returns the only text before a toggle in a list of settings, where the two stand at the ends of their row.
func (c *collage) labelOfRow(toggle *drawn) *drawn {
	after, _ := c.textBeside(toggle, true)
	before, alone := c.textBeside(toggle, false)
	rival := func(other *drawn) bool {
		return other != toggle && level(other.Bounds, toggle.Bounds) && gapBetween(other, toggle) <= switchReach
	}
	if before == nil || before.taken || !alone || after != nil && gapBetween(after, toggle) <= 3*labelGapAfter || slices.ContainsFunc(around(c.toggles, toggle.Bounds), rival) {
		return nil
	}
	before.doubtful = true
	return before
}
