package observe

import (
	"slices"
	"strings"
)

// labelToggles names each check box and radio button after the text on its
// right, or else the text on its left that ends in a colon or stands close.
func (c *collage) labelToggles() {
	for _, toggle := range c.toggles {
		if c.inColumnOfTicks(toggle) {
			toggle.Name = "" // themes have names for an empty square
		}
	}
	for _, toggle := range c.toggles {
		if toggle.Role == RoleSwitch {
			if c.labelSwitch(toggle); toggle.finder == BySpotter && toggle.label != nil {
				toggle.label.taken, toggle.label = false, nil // the switch may be a picture
			}
			continue
		}
		var label *drawn
		end := c.endOf(toggle)
		for _, text := range around(c.texts, toggle.Bounds) {
			gap := text.Bounds.Left - end
			if !text.taken && text.Name != "" && !c.trailsField(text) && level(text.Bounds, toggle.Bounds) && 0 <= gap && (gap <= labelGapAfter || c.isSetRight(toggle, text)) &&
				(label == nil || text.Bounds.Left < label.Bounds.Left) {
				label = text
			}
		}
		if label == nil {
			label = c.labelBefore(toggle)
		}
		if label == nil && (toggle.Name == "" || toggle.States != 0) && toggle.finder != BySpotter {
			label = c.wrappedLabelAfter(toggle, end)
		}
		if label == nil && toggle.finder != ByRules {
			label = c.labelOfRow(toggle)
		}
		switch {
		case label != nil && !c.dwarfs(toggle, label):
			// Past an icon, the text may be a button's or a link's. A radio button by itself may be a round icon.
			toggle.Aliases, label.doubtful = nil, label.doubtful || end > toggle.Bounds.Right || c.isLoneRadio(toggle)
			toggle.adopt(label)
		case toggle.Role == RoleRadio, toggle.finder == BySpotter, toggle.Name != "" && (toggle.States == 0 || toggle.fillsButton() || c.inToolbar(toggle)):
			toggle.Role, toggle.States, toggle.Sources = RoleIcon, 0, []Source{SourceIcon}
		default:
			toggle.Name, toggle.Aliases = "", nil
		}
	}
}

// isSetRight reports whether text ends where the label of another toggle in the column does, as numbers of different lengths may.
func (c *collage) isSetRight(toggle, text *drawn) bool {
	return gapBetween(toggle, text) <= 2*labelGapAfter && slices.ContainsFunc(around(c.toggles, toggle.Bounds.Grow(2*labelGapAfter)), func(other *drawn) bool {
		return other != toggle && abs(other.Bounds.Left-toggle.Bounds.Left) <= 1 && slices.ContainsFunc(around(c.texts, other.Bounds), func(label *drawn) bool {
			gap := label.Bounds.Left - other.Bounds.Right
			return level(label.Bounds, other.Bounds) && 0 <= gap && gap <= labelGapAfter && abs(label.Bounds.Right-text.Bounds.Right) <= 1
		})
	})
}

// inColumnOfTicks reports whether an empty box has a ticked one of its size above or below it.
func (c *collage) inColumnOfTicks(box *drawn) bool {
	return box.Role == RoleCheckbox && box.States == 0 && slices.ContainsFunc(c.toggles, func(other *drawn) bool {
		return other.Role == RoleCheckbox && other.States.Has(Checked) && abs(other.Bounds.Left-box.Bounds.Left) <= 1 && abs(other.Bounds.Right-box.Bounds.Right) <= 1
	})
}

// labelBefore returns the label on a toggle's left, if any. Without a colon it may be a cell of a table, and stays a target of its own.
func (c *collage) labelBefore(toggle *drawn) *drawn {
	label := c.labelOf(toggle, nil)
	switch {
	case label == nil || !level(label.Bounds, toggle.Bounds):
		return nil
	case strings.HasSuffix(label.Name, ":"):
		return label
	}
	reach := labelGapAfter
	if slices.ContainsFunc(around(c.icons, toggle.Bounds), func(icon *drawn) bool { // a button for help
		return level(icon.Bounds, toggle.Bounds) && icon.Bounds.Left >= label.Bounds.Right && icon.Bounds.Right <= toggle.Bounds.Left
	}) {
		reach *= 2
	}
	rival := func(other *drawn) bool { return other != toggle && level(other.Bounds, toggle.Bounds) }
	if toggle.Role != RoleCheckbox || toggle.Name != "" && toggle.Name != "Check" || toggle.frame != nil || gapBetween(label, toggle) > reach ||
		slices.ContainsFunc(around(c.toggles, toggle.Bounds), rival) {
		return nil
	}
	label.doubtful = true
	return label
}

// toggleLabelBefore returns the label of a toggle that leads on to a field, as in "[x] Save to: [    ]". It stays the toggle's.
func (c *collage) toggleLabelBefore(frame *drawn) *drawn {
	for _, toggle := range around(c.toggles, frame.Bounds) {
		if toggle.label == nil {
			continue
		}
		label := *toggle.label
		gap := frame.Bounds.Left - label.Bounds.Right
		if strings.HasSuffix(label.Name, ":") && toggle.Bounds.Right <= label.Bounds.Left && level(label.Bounds, frame.Bounds) &&
			0 <= gap && gap <= labelGapBeside && !c.parted(label.Bounds, frame) {
			label.doubtful = true
			return &label
		}
	}
	return nil
}

// endOf returns where a toggle's label may start: after it, or after the icon of its row in a list.
func (c *collage) endOf(toggle *drawn) int {
	for _, icon := range around(c.icons, toggle.Bounds) {
		gap := icon.Bounds.Left - toggle.Bounds.Right
		if toggle.Name == "" && level(icon.Bounds, toggle.Bounds) && 0 <= gap && gap <= captionGap && c.captionOf(icon) != nil {
			return icon.Bounds.Right
		}
	}
	return toggle.Bounds.Right
}

func (c *collage) isLoneRadio(toggle *drawn) bool {
	return toggle.Role == RoleRadio && !slices.ContainsFunc(c.toggles, func(other *drawn) bool {
		return other != toggle && other.Role != RoleSwitch && abs(other.Bounds.Width()-toggle.Bounds.Width()) <= seam
	})
}

// inToolbar reports whether d looks like an icon other than a tick, and has another beside it that labels nothing.
func (c *collage) inToolbar(d *drawn) bool {
	const gap = 28
	return d.Name != "Check" && d.Name != "Minus" && slices.ContainsFunc(slices.Concat(around(c.icons, d.Bounds), around(c.toggles, d.Bounds)), func(other *drawn) bool {
		return other != d && (other.Role == RoleIcon || other.Name != "" && other.Name != d.Name) && level(other.Bounds, d.Bounds) &&
			other.Bounds.Overlaps(d.Bounds.Grow(gap)) && c.captionOf(other) == nil
	})
}

// fillsButton reports whether d is all that a small frame holds.
func (d *drawn) fillsButton() bool {
	const widest = 48
	return d.frame != nil && len(d.frame.contents) == 1 && d.frame.Bounds.Width() <= widest && d.Name != "Check"
}
