package observe

import (
	"slices"
	"strings"
	"unicode"
)

// mayStandAlone reports whether a field's label could as well have nothing to do with the frame.
func (c *collage) mayStandAlone(label, frame *drawn) bool {
	const tallestBar = 20
	switch {
	case !level(label.Bounds, frame.Bounds) && c.headsColumns(frame): // a table's title
		return true
	case strings.HasSuffix(label.Name, ":"):
		return false
	case strings.HasSuffix(label.Name, ".") && len(frame.contents) == 0 && frame.Bounds.Height() <= tallestBar: // a message before a progress bar
		return true
	case strings.HasSuffix(label.Name, ".") && len(strings.Fields(label.Name)) > 3: // a sentence over a block of code
		return true
	}
	// A square block of colour may be a tab, or the current line of an editor under its title. A word on a toolbar may be a button.
	return frame.Confidence < roundedConfidence || c.endsRow(label) || c.isToolButton(label)
}

// headsColumns reports whether two more frames follow this one without a gap, and all three start with a word.
func (c *collage) headsColumns(frame *drawn) bool {
	titled := func(d *drawn) bool {
		return len(d.contents) > 0 && d.contents[0].Role == RoleText && strings.IndexFunc(d.contents[0].Name, unicode.IsUpper) == 0 &&
			d.contents[0].Bounds.Left-d.Bounds.Left <= fieldPadding
	}
	for range 2 {
		near := around(c.frames, frame.Bounds)
		at := slices.IndexFunc(near, func(next *drawn) bool {
			return next != frame && abs(next.Bounds.Left-frame.Bounds.Right) <= seam && level(next.Bounds, frame.Bounds) && titled(next)
		})
		if at < 0 || !titled(frame) {
			return false
		}
		frame = near[at]
	}
	return true
}

// inForm reports whether a nearby row also has a frame and a text, in line with these.
func (c *collage) inForm(frame, label *drawn) bool {
	return slices.ContainsFunc(around(c.frames, frame.Bounds.Grow(2*frame.Bounds.Height())), func(other *drawn) bool {
		return other != frame && abs(other.Bounds.Left-frame.Bounds.Left) <= seam &&
			slices.ContainsFunc(around(c.texts, other.Bounds), func(text *drawn) bool {
				b := text.Bounds
				return text.frame == nil && abs(b.Center().Y-other.Bounds.Center().Y) <= 4 &&
					min(abs(b.Left-label.Bounds.Left), abs(b.Right-label.Bounds.Right)) <= seam
			})
	})
}

// inMenuBar reports whether text is one of a row of close neighbours, as menus and tabs are.
func (c *collage) inMenuBar(text *drawn) bool {
	b := text.Bounds
	return !strings.HasSuffix(text.Name, ":") && slices.ContainsFunc(around(c.texts, b), func(other *drawn) bool {
		gap := max(other.Bounds.Left-b.Right, b.Left-other.Bounds.Right)
		return other != text && len(other.Name) > 2 && other.Name[0] != '(' && level(other.Bounds, b) && gap <= labelGapAfter
	})
}

// endsRow reports whether another bare text stands close before text, as on a toolbar.
func (c *collage) endsRow(text *drawn) bool {
	return slices.ContainsFunc(around(c.texts, text.Bounds), func(other *drawn) bool {
		gap := text.Bounds.Left - other.Bounds.Right
		return other.frame == nil && !other.taken && level(other.Bounds, text.Bounds) && 0 <= gap && gap <= 2*labelGapAfter
	})
}

// isToolButton reports whether text follows an icon, as the label of a flat button does.
func (c *collage) isToolButton(text *drawn) bool {
	return !strings.HasSuffix(text.Name, ":") &&
		slices.ContainsFunc(around(c.icons, text.Bounds), func(icon *drawn) bool {
			gap := text.Bounds.Left - icon.Bounds.Right
			return icon.frame == nil && level(icon.Bounds, text.Bounds) && 0 <= gap && gap <= labelGapAfter
		})
}

// labelOf returns the text that names a field: the nearest on its left with
// nothing in between, or else the one just above it.
func (c *collage) labelOf(frame *drawn, content []*drawn) *drawn {
	if frame.trailing != nil && !frame.trailing.taken {
		return frame.trailing
	}
	box := frame.Bounds
	var left, above *drawn
	var offCentre []*drawn
	inset := 8
	if frame.style == bordered {
		inset = maxIndent // the star of a required field may stand first
	}
	for _, text := range around(c.texts, box) {
		b := text.Bounds
		switch {
		case text.frame != nil:
		case b.Right <= box.Left+1 && level(b, box):
			if left == nil || b.Right > left.Bounds.Right {
				left = text
			}
		case b.Right <= box.Left+1 && strings.HasSuffix(text.Name, ":") && b.Top >= box.Top && b.Bottom <= box.Bottom+seam:
			if !text.taken && box.Left-b.Right <= farLabelGap {
				offCentre = append(offCentre, text)
			}
		case b.Bottom < box.Top+seam && box.Top-b.Bottom <= labelGapAbove && -maxIndent <= b.Left-box.Left && b.Left-box.Left <= inset:
			if above == nil || b.Bottom > above.Bounds.Bottom {
				above = text
			}
		}
	}
	usable := func(text *drawn) bool {
		return text != nil && !text.taken && text.Name != "" && len([]rune(text.Name)) <= maxLabelRunes
	}
	// The row over a selected one lines up with its text or heads it, and a label lines up with the frame.
	if usable(above) && frame.Confidence < borderedConfidence && len(content) > 0 && !c.headsLoneFrame(above, frame) &&
		(abs(above.Bounds.Left-content[0].Bounds.Left) <= 3 || box.Left-above.Bounds.Left > 4 || frame.contents[0].Role == RoleIcon) {
		above = nil
	}
	if above != nil && strings.HasSuffix(above.Name, ".") && !strings.HasSuffix(above.Name, "..") {
		if title := c.titleOver(above); title != nil {
			above, title.doubtful = title, true
		}
	}
	if usable(above) && (c.inMenuBar(above) || c.isRowBefore(above, frame)) {
		above = nil
	}
	// A label at a field's head or foot may be another row's, so it counts only without a rival.
	if len(offCentre) == 1 && !usable(above) && (left == nil || left.Bounds.Right < offCentre[0].Bounds.Left) {
		left = offCentre[0]
	}
	if usable(left) && !c.isToolButton(left) && !c.isUnitBefore(left, frame) {
		gap, colon := box.Left-left.Bounds.Right, strings.HasSuffix(left.Name, ":")
		reaches := colon && gap <= farLabelGap || gap <= labelGapAfter ||
			!usable(above) && abs(left.Bounds.Center().Y-box.Center().Y) <= 4 && (gap <= 2*labelGapAfter || gap <= farLabelGap && (frame.isWell() || c.inForm(frame, left)))
		if reaches && !c.parted(left.Bounds, frame) {
			return left
		}
	}
	if usable(above) {
		return above
	}
	return nil
}

// isUnitBefore reports whether a word in lower case follows another frame more closely than it precedes this one, as "columns" does in "[80] columns  [24] rows".
func (c *collage) isUnitBefore(text, frame *drawn) bool {
	if strings.HasSuffix(text.Name, ":") || strings.IndexFunc(text.Name, unicode.IsLower) != 0 {
		return false
	}
	return slices.ContainsFunc(around(c.frames, text.Bounds), func(other *drawn) bool {
		gap := text.Bounds.Left - other.Bounds.Right
		return level(other.Bounds, text.Bounds) && 0 <= gap && gap+seam < frame.Bounds.Left-text.Bounds.Right && gap <= labelGapAfter/2
	})
}

// headsLoneFrame reports whether text ends in a colon and starts where the frame does, which has no row of a list under it.
func (c *collage) headsLoneFrame(text, frame *drawn) bool {
	next := frame.Bounds
	next.Top, next.Bottom = next.Bottom, next.Bottom+next.Height()/2
	return strings.HasSuffix(text.Name, ":") && abs(text.Bounds.Left-frame.Bounds.Left) <= 2 && frame.contents[0].Role == RoleText &&
		!slices.ContainsFunc(around(c.texts, next), func(row *drawn) bool { return row.frame == nil && row.Bounds.Overlaps(next) })
}

// parted reports whether another control, or the side of a panel, stands between a frame and a label on its left.
func (c *collage) parted(label Rect, frame *drawn) bool {
	between := Rect{label.Right, label.Top, frame.Bounds.Left, label.Bottom}
	return slices.ContainsFunc(slices.Concat(around(c.frames, frame.Bounds), around(c.toggles, frame.Bounds)), func(d *drawn) bool {
		return d != frame && d.Bounds.Center().X > between.Left && d.Bounds.Overlaps(between) ||
			d != frame && d.Role.Checkable() && d.Label.Right > label.Right && d.Label.Left < between.Right && d.Label.Top >= label.Bottom && d.Label.Center().Y < frame.Bounds.Bottom
	}) || slices.ContainsFunc(c.areas, func(area *drawn) bool {
		return area.States.Has(Multiline) && area.Bounds.Left >= label.Right && area.Bounds.Left < between.Right-2*seam && area.Bounds.Overlaps(between)
	})
}

// isRowBefore reports whether text and frame are rows of one list, as when a
// file is renamed in place: they are a frame's height apart, and so are more, or have icons.
func (c *collage) isRowBefore(text, frame *drawn) bool {
	const slack = 4
	box, middle := frame.Bounds, text.Bounds.Center().Y
	pitch := box.Center().Y - middle
	if abs(pitch-box.Height()) > slack || strings.HasSuffix(text.Name, ":") {
		return false
	}
	labelsAField := func(row *drawn) bool {
		return slices.ContainsFunc(around(c.frames, row.Bounds), func(next *drawn) bool {
			gap := next.Bounds.Top - row.Bounds.Bottom
			return -seam <= gap && gap <= labelGapAbove && abs(next.Bounds.Left-box.Left) <= seam
		})
	}
	rowAt := func(y int) bool {
		return slices.ContainsFunc(around(c.texts, box), func(row *drawn) bool {
			return row.frame == nil && abs(row.Bounds.Center().Y-y) <= seam && abs(row.Bounds.Left-text.Bounds.Left) <= seam &&
				!labelsAField(row)
		})
	}
	marked := slices.ContainsFunc(around(c.icons, box), func(icon *drawn) bool {
		gap := box.Left - icon.Bounds.Right
		return level(icon.Bounds, box) && 0 <= gap && gap <= captionGap
	})
	over, under := rowAt(middle-pitch), rowAt(middle+2*pitch)
	// A label may have a heading over it, and a hint under its field.
	long := len(frame.contents) > 0 && over && under && (rowAt(middle-2*pitch) || rowAt(middle+3*pitch))
	return long || marked && (over || under || c.isToolButton(text))
}

// titleOver returns the short line over the explanation that ends with last, if
// there is one. In a list of settings, that stands between a label and its field.
func (c *collage) titleOver(last *drawn) *drawn {
	const mostLines, fewestWords, titleWords = 3, 4, 6
	for line, n := last, 0; n < mostLines; n++ {
		if line = c.lineOver(line); line == nil || line.taken || line.frame != nil {
			return nil
		}
		// A line that the explanation wraps from is long.
		if len(strings.Fields(line.Name)) <= titleWords && !strings.HasSuffix(line.Name, ".") {
			if n == 0 && len(strings.Fields(last.Name)) < fewestWords || strings.HasSuffix(line.Name, "?") {
				return nil // under it is an abbreviation, such as "Order no.", or it is a link
			}
			return line
		}
	}
	return nil
}

// lineOver returns the text just above another and in line with it.
func (c *collage) lineOver(text *drawn) *drawn {
	for _, other := range slices.Backward(around(c.texts, text.Bounds)) {
		if gap := text.Bounds.Top - other.Bounds.Bottom; -seam <= gap && gap <= lineGap && abs(other.Bounds.Left-text.Bounds.Left) <= seam {
			return other
		}
	}
	return nil
}
