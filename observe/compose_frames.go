package observe

import (
	"slices"
	"strings"
)

// Sizes in logical pixels.
const (
	minFieldWidth  = 28
	minFieldHeight = 17
	// fieldPadding is the most room between a field's edge, or its icon, and its text.
	fieldPadding = 20
	// seam is the most by which the sides of a table's cells differ.
	seam = 3
	// maxIndent is how far a field may be indented from the label above it.
	maxIndent = 14
	// farLabelGap is how far a label that ends in a colon may stand from its field.
	farLabelGap = 320
)

// The least confidence of a frame with a line round it, and of one with round corners.
const (
	borderedConfidence = 0.75
	roundedConfidence  = 0.65
)

// fillFrames gives each frame its contents. It drops the frames that only
// hold others, and those that are a highlight behind text.
func (c *collage) fillFrames() {
	for _, frame := range c.frames {
		frame.taken = slices.ContainsFunc(around(c.texts, frame.Bounds), func(text *drawn) bool {
			return text.Bounds.Share(frame.Bounds) >= inside && frame.Bounds.Width()-text.Bounds.Width() <= 6
		})
	}
	for _, inner := range c.frames {
		for _, outer := range around(c.frames, inner.Bounds) {
			switch {
			case inner == outer || inner.taken || outer.taken || inner.Bounds.Share(outer.Bounds) < 0.9:
			case outer.Bounds.Width()-inner.Bounds.Width() <= 12, // a focus ring
				2*inner.Bounds.Width() < 3*inner.Bounds.Height() && outer.Role == RoleTextbox && (outer.Bounds.Height() <= 42 || outer.Bounds.Width() >= 4*outer.Bounds.Height()): // a button within a field
				inner.taken = true
			default:
				outer.taken = true
			}
		}
	}
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool { return frame.taken })
	for _, d := range slices.Concat(c.texts, c.icons, c.toggles) {
		for _, frame := range around(c.frames, d.Bounds) {
			if d.Bounds.Share(frame.Bounds) >= inside {
				d.frame, frame.contents = frame, append(frame.contents, d)
				break
			}
		}
	}
	for _, frame := range c.frames {
		slices.SortFunc(frame.contents, leftToRight)
	}
}

// settleFrames makes each frame a button, a field or nothing. It returns those that may yet be fields.
func (c *collage) settleFrames() (undecided []*drawn) {
	for _, frame := range c.frames {
		texts := slices.DeleteFunc(slices.Clone(frame.contents), func(d *drawn) bool { return d.Role != RoleText })
		switch {
		case slices.ContainsFunc(frame.contents, func(d *drawn) bool { return d.taken || !level(d.Bounds, frame.Bounds) }):
			c.areas, frame.taken = append(c.areas, frame), true // its label may have floated up
		case frame.isButton(texts) && !c.isFullField(frame, texts):
			frame.becomeButton(texts)
		case c.becomeField(frame, texts):
		case frame.isButton(texts):
			frame.becomeButton(texts)
		default:
			if frame.taken = true; frame.Role == RoleTextbox && len(frame.contents) == 1 && len(texts) == 1 {
				undecided = append(undecided, frame)
			}
		}
	}
	return undecided
}

// isButton reports whether the frame holds one label or icon, in the middle.
func (d *drawn) isButton(texts []*drawn) bool {
	if len(d.contents) == 0 || len(d.contents) > 3 || len(texts) > 1 || len(texts) == 0 && len(d.contents) > 1 {
		return false
	}
	for i, part := range d.contents {
		if part.States.Has(Protected) || part.Role.Checkable() || i > 0 && part.Bounds.Left-d.contents[i-1].Bounds.Right > 14 {
			return false
		}
	}
	before, after := d.contents[0].Bounds.Left-d.Bounds.Left, d.Bounds.Right-d.contents[len(d.contents)-1].Bounds.Right
	return abs(before-after) <= 4+min(before, after)/8
}

// isFullField reports whether a frame's text is central only because it fills a labelled field.
func (c *collage) isFullField(frame *drawn, texts []*drawn) bool {
	if len(texts) != 1 {
		return false
	}
	padding := texts[0].Bounds.Left - frame.Bounds.Left
	label := c.labelOf(frame, texts)
	if label == nil {
		return false
	}
	filled := frame.Role == RoleTextbox && padding <= frame.Bounds.Height()/3
	if strings.HasSuffix(label.Name, ":") {
		return filled || frame.contents[len(frame.contents)-1].isArrow()
	}
	return filled && frame.Bounds.Width() >= 8*frame.Bounds.Height() // longer than a button
}

func (d *drawn) becomeButton(texts []*drawn) {
	face := d.contents[0]
	if len(texts) > 0 {
		face = texts[0]
	}
	bounds := d.Bounds
	d.Element, d.resembles = face.Element, face.resembles
	d.Role, d.Bounds, face.taken = RoleButton, bounds, true
	for _, part := range d.contents {
		part.taken = part.taken || !part.isArrow()
	}
}

// isArrow reports whether d is the small arrow of a drop-down list.
func (d *drawn) isArrow() bool {
	w, h := d.Bounds.Width(), d.Bounds.Height()
	return d.Role == RoleIcon && (d.Name == "Down" || d.Name == "" && w <= 14 && 2*w >= 3*h)
}

// becomeField reports whether the frame is a field, and if so fills it in.
func (c *collage) becomeField(frame *drawn, texts []*drawn) bool {
	box := frame.Bounds
	if box.Width() < minFieldWidth || box.Height() < minFieldHeight || len(texts) == 0 && 10*box.Width() < 11*box.Height() {
		return false
	}
	dropsDown := len(frame.contents) > 0 && frame.contents[len(frame.contents)-1].isArrow() &&
		box.Right-frame.contents[len(frame.contents)-1].Bounds.Right <= fieldPadding
	if frame.Role == RoleButton && !dropsDown {
		return false
	}
	if frame.Confidence < borderedConfidence && len(texts) == 1 && c.headsList(frame, texts[0]) {
		return false
	}
	label := c.labelOf(frame, texts)
	// A blank block of colour is a rule or the rest of a strip.
	block := len(frame.contents) == 0 && frame.Confidence < roundedConfidence
	if !frame.looksFilledIn(texts, label != nil) || (label == nil || !strings.HasSuffix(label.Name, ":")) && (block || c.isCell(frame)) {
		return false
	}
	// Without a border it could be a selected row, unless something says otherwise.
	searches := len(frame.contents) > 0 && frame.contents[0].Role == RoleIcon && frame.contents[0].Name == "Search"
	if label == nil && !searches && (frame.Confidence < borderedConfidence || len(texts) > 1) {
		return false
	}

	if frame.Role = RoleTextbox; dropsDown {
		frame.Role, frame.contents[len(frame.contents)-1].taken = RoleCombobox, true
	}
	frame.fillIn(label, texts)
	return true
}

// fillIn makes a field of a frame, its label if it has one, and the texts that it holds.
func (d *drawn) fillIn(label *drawn, texts []*drawn) {
	d.taken = false
	for _, text := range texts {
		d.Words, d.States, text.taken = append(d.Words, text.Words...), d.States|text.States, true
		if text.frame != d {
			d.contents = append(d.contents, text)
		}
	}
	if d.Value = d.valueOf(texts); d.States.Has(Protected) {
		d.Value, d.Words = "", nil
	}
	if label != nil {
		d.contents = slices.DeleteFunc(d.contents, func(part *drawn) bool { return part == label })
		d.adopt(label)
	}
	// Pixels do not tell a placeholder from content.
	if d.Value != "" && (label == nil || d.Role == RoleCombobox && !strings.HasSuffix(label.Name, ":")) {
		d.Aliases = []string{d.Value}
	}
}

func (d *drawn) valueOf(texts []*drawn) string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Name
	}
	if d.States.Has(Multiline) {
		return strings.Join(values, "\n")
	}
	return strings.Join(values, " ")
}

// looksFilledIn reports whether texts stand where a field's content would.
func (d *drawn) looksFilledIn(texts []*drawn, labelled bool) bool {
	if slices.ContainsFunc(d.contents, func(part *drawn) bool { return part.Role.Checkable() }) {
		return false
	}
	if len(texts) == 0 {
		return len(d.contents) <= 3 && (labelled || d.Bounds.Width() >= 3*d.Bounds.Height())
	}
	for i := 1; i < len(texts); i++ {
		if texts[i].Bounds.Left-texts[i-1].Bounds.Right > fieldPadding {
			return false
		}
	}
	start := d.Bounds.Left
	for _, part := range d.contents[:slices.Index(d.contents, texts[0])] {
		start = part.Bounds.Right
	}
	return texts[0].Bounds.Left-start <= fieldPadding || labelled && d.Bounds.Right-texts[len(texts)-1].Bounds.Right <= 2*fieldPadding
}

// headsList reports whether two bare rows follow the frame, in line with its text and as far apart as it is tall.
func (c *collage) headsList(frame, text *drawn) bool {
	for range 2 {
		near := around(c.texts, text.Bounds.Grow(frame.Bounds.Height()))
		at := slices.IndexFunc(near, func(next *drawn) bool {
			step := next.Bounds.Top - text.Bounds.Top
			return next.frame == nil && abs(next.Bounds.Left-text.Bounds.Left) <= seam && abs(step-frame.Bounds.Height()) <= 2*seam
		})
		if at < 0 {
			return false
		}
		text = near[at]
	}
	return true
}

// isCell reports whether the frame is one of the cells, rows or headers of a table.
func (c *collage) isCell(frame *drawn) bool {
	box := frame.Bounds
	return slices.ContainsFunc(around(c.frames, box), func(other *drawn) bool {
		b := other.Bounds
		if other == frame || !b.Overlaps(box.Grow(1)) {
			return false
		}
		stacked := abs(b.Left-box.Left) <= seam && abs(b.Right-box.Right) <= seam
		return stacked || level(b, box) && b.Width() > 2*b.Height() && frame.Role == other.Role &&
			slices.ContainsFunc(other.contents, func(d *drawn) bool { return d.Role == RoleText && d.Bounds.Left-b.Left <= fieldPadding })
	})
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
	box := frame.Bounds
	var left, above *drawn
	for _, text := range around(c.texts, box) {
		b := text.Bounds
		switch {
		case text.frame != nil:
		case level(b, box) && b.Right <= box.Left+1:
			if left == nil || b.Right > left.Bounds.Right {
				left = text
			}
		case b.Bottom <= box.Top && box.Top-b.Bottom <= labelGapAbove && -maxIndent <= b.Left-box.Left && b.Left-box.Left <= 8:
			if above == nil || b.Bottom > above.Bounds.Bottom {
				above = text
			}
		}
	}
	usable := func(text *drawn) bool {
		return text != nil && !text.taken && text.Name != "" && len([]rune(text.Name)) <= maxLabelRunes
	}
	// The row over a selected one lines up with its text or heads it, and a label lines up with the frame.
	if usable(above) && frame.Confidence < borderedConfidence && len(content) > 0 &&
		(abs(above.Bounds.Left-content[0].Bounds.Left) <= 3 || box.Left-above.Bounds.Left > 4 || frame.contents[0].Role == RoleIcon) {
		above = nil
	}
	if usable(above) && c.inMenuBar(above) {
		above = nil
	}
	if usable(left) && !c.isToolButton(left) {
		gap, colon := box.Left-left.Bounds.Right, strings.HasSuffix(left.Name, ":")
		between := Rect{left.Bounds.Right, left.Bounds.Top, box.Left, left.Bounds.Bottom}
		blocks := func(d *drawn) bool {
			return d != frame && d.Bounds.Center().X > between.Left && d.Bounds.Overlaps(between)
		}
		reaches := colon && gap <= farLabelGap || gap <= labelGapAfter ||
			!usable(above) && abs(left.Bounds.Center().Y-box.Center().Y) <= 4 && (gap <= 2*labelGapAfter || gap <= farLabelGap && c.inForm(frame, left))
		if reaches && !slices.ContainsFunc(slices.Concat(around(c.frames, box), around(c.toggles, box)), blocks) {
			return left
		}
	}
	if usable(above) {
		return above
	}
	return nil
}
