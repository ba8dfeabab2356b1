package observe

import (
	"slices"
	"strings"
)

// dropStrayFrames undoes each frame that only a Spotter has found, unless it is labelled as only a field is.
func (c *collage) dropStrayFrames() {
	for _, frame := range c.frames {
		if frame.finder != BySpotter {
			continue
		}
		label := c.labelOf(frame, frame.ownTexts())
		if label != nil && !c.abuts(frame) && (len(frame.contents) == 0 || strings.HasSuffix(label.Name, ":") || frame.dropsDown && frame.hasRoom() ||
			!frame.dropsDown && level(label.Bounds, frame.Bounds) && !frame.isButton(frame.ownTexts())) {
			continue
		}
		for _, part := range frame.contents {
			part.frame = nil
		}
		frame.taken = true
	}
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool { return frame.taken })
}

// abuts reports whether another wide frame touches a side of this one, as the headers of a table do.
func (c *collage) abuts(frame *drawn) bool {
	return slices.ContainsFunc(around(c.frames, frame.Bounds), func(other *drawn) bool {
		return other != frame && other.Bounds.Width() > 2*other.Bounds.Height() && level(other.Bounds, frame.Bounds) && abs(gapBetween(other, frame)) <= seam
	})
}

// hasRoom reports whether a frame's text is on its left with room to spare, as that of a menu button or a split button is not.
func (d *drawn) hasRoom() bool {
	texts := d.ownTexts()
	if len(texts) != 1 {
		return len(texts) == 0
	}
	before, after := texts[0].Bounds.Left-d.Bounds.Left, d.Bounds.Right-texts[0].Bounds.Right
	return before <= fieldPadding && after-before >= d.Bounds.Height()+fieldPadding/2
}

// becomeDropDown fills in a frame that a Spotter takes for one, if it has a label and is no menu button. Otherwise its shape decides.
func (c *collage) becomeDropDown(frame *drawn, texts []*drawn) bool {
	label := c.labelOf(frame, texts)
	if label == nil || len(texts) > 1 || c.abuts(frame) || !frame.hasRoom() && !strings.HasSuffix(label.Name, ":") && !c.leadsInto(label, frame) && !c.isSnugDropDown(frame, label) ||
		slices.ContainsFunc(frame.contents, func(d *drawn) bool {
			return d.taken || d.Role.Checkable() || d.Role == RoleText && !level(d.Bounds, frame.Bounds)
		}) {
		return false
	}
	// An action that types tries the arrow to tell a split button, so that must lie within the bounds.
	arrow := c.signAtEnd(frame)
	if arrow == nil && frame.finder != BySpotter {
		return false
	}
	label.doubtful = label.doubtful || !frame.hasRoom() && c.isSnugDropDown(frame, label) // it may head a menu button
	if !c.becomeField(frame, texts) {
		label.doubtful, frame.Role = true, RoleCombobox
		frame.fillIn(label, texts)
	}
	if arrow != nil {
		arrow.taken, frame.Bounds.Right = true, max(frame.Bounds.Right, arrow.Bounds.Right+seam)
	}
	frame.Role = RoleCombobox
	return true
}

// leadsInto reports whether a text stands just before a frame, as a label does, and is no button of a toolbar or a menu bar.
func (c *collage) leadsInto(label, frame *drawn) bool {
	gap := frame.Bounds.Left - label.Bounds.Right
	return level(label.Bounds, frame.Bounds) && gap <= labelGapAfter && !c.endsRow(label) && len(frame.ownTexts()) == 1 && frame.contents[0].Role == RoleText
}

// signAtEnd returns the last icon in the end of a frame, or just after it.
func (c *collage) signAtEnd(frame *drawn) (sign *drawn) {
	box := frame.Bounds
	end := Rect{box.Right - 2*box.Height(), box.Top, box.Right + box.Height(), box.Bottom}
	for _, icon := range around(c.icons, box) {
		if icon.Bounds.Center().In(end) && (sign == nil || sign.frame != frame && icon.frame == frame || icon.frame == sign.frame && icon.Bounds.Right > sign.Bounds.Right) {
			sign = icon
		}
	}
	return sign
}

// dwarfs reports whether a toggle that only a Spotter has found is much larger than a label, and has none like it in its column. It is then more often a picture.
func (c *collage) dwarfs(toggle, label *drawn) bool {
	box := toggle.Bounds
	return toggle.finder == BySpotter && 3*box.Height() > 5*label.Bounds.Height() && toggle.Role != RoleSwitch && !slices.ContainsFunc(c.toggles, func(other *drawn) bool {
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
