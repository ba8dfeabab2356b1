package observe

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

// The least confidence of a frame that is sunk into its window, of one that stands out of it, of one with a line round it, and of one with round corners.
const (
	wellConfidence     = 0.92
	bevelledConfidence = 0.91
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
			case outer.Bounds.Width()-inner.Bounds.Width() <= 12: // a focus ring or a thick border
				inner.taken, outer.Confidence = true, max(outer.Confidence, inner.Confidence)
				if inner.Role == RoleButton { // a default button lies in a well
					outer.Confidence = min(outer.Confidence, max(inner.Confidence, borderedConfidence))
				}
				outer.style, outer.dropsDown = styleOf(outer), outer.dropsDown || inner.dropsDown
			case outer.dropsDown && outer.Bounds.Right-inner.Bounds.Left < 2*inner.Bounds.Height(), c.isButtonOfField(inner, outer):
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

// isButtonOfField tells one from a short field in a group's frame, which follows a label.
func (c *collage) isButtonOfField(inner, outer *drawn) bool {
	in, out := inner.Bounds, outer.Bounds
	labels := func(text *drawn) bool {
		gap := in.Left - text.Bounds.Right
		return strings.HasSuffix(text.Name, ":") && level(text.Bounds, in) && 0 <= gap && gap <= labelGapAfter
	}
	return 2*in.Width() < 3*in.Height() && outer.Role == RoleTextbox &&
		(out.Height() <= 42 || out.Width() >= 4*out.Height() && !slices.ContainsFunc(around(c.texts, in), labels))
}

// restoreInputGroups gives its border back to each frame between two add-ons, such as "$" and ".00". The
// border runs on into theirs as a table's lines would, but ends there.
func (c *collage) restoreInputGroups() {
	for _, frame := range c.frames {
		if frame.Confidence >= roundedConfidence {
			continue
		}
		var before, after, ends bool
		for _, other := range around(c.frames, frame.Bounds) {
			box, b := frame.Bounds, other.Bounds
			if b.Width() < box.Width() && b.Overlaps(box.Grow(seam)) && abs(b.Top-box.Top) <= seam && abs(b.Bottom-box.Bottom) <= seam &&
				(len(other.contents) == 0 || other.isButton(other.ownTexts())) {
				before, after = before || b.Left < box.Left, after || b.Right > box.Right
				ends = ends || other.Confidence >= borderedConfidence
			}
		}
		if before && after && ends {
			frame.Confidence, frame.style = borderedConfidence, bordered
		}
	}
}

// findLargeCheckBoxes moves to the toggles each square with a border that stands
// just before a text and holds at most a tick.
func (c *collage) findLargeCheckBoxes() {
	const largest = 28 // a button with a tick is larger
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool {
		box := frame.Bounds
		ticked := len(frame.contents) == 1 && frame.contents[0].Role == RoleIcon && frame.contents[0].Name == "Check"
		labelled := func(text *drawn) bool {
			gap := text.Bounds.Left - box.Right
			return text.frame == nil && level(text.Bounds, box) && 0 <= gap && gap <= labelGapAfter
		}
		if frame.style != bordered || box.Width() > largest || abs(box.Width()-box.Height()) > 2 || !ticked && len(frame.contents) > 0 ||
			!slices.ContainsFunc(around(c.texts, box), labelled) {
			return false
		}
		if frame.Role = RoleCheckbox; ticked {
			frame.States, frame.contents[0].taken = Checked, true
		}
		c.toggles = append(c.toggles, frame)
		return true
	})
	slices.SortStableFunc(c.toggles, topToBottom)
}

// settleFrames makes each frame a button, a field or nothing. It returns those that may yet be fields.
func (c *collage) settleFrames() (undecided []*drawn) {
	for _, frame := range c.frames {
		frame.joinArrowPair()
		frame.dropSteppers()
		texts := frame.ownTexts()
		switch {
		case frame.dropsDown && c.becomeDropDown(frame, texts):
		case slices.ContainsFunc(frame.contents, func(d *drawn) bool {
			return d.taken || !level(d.Bounds, frame.Bounds) && !d.fixed
		}):
			c.areas, frame.taken = append(c.areas, frame), true // its label may have floated up
		case c.becomeNumberBar(frame, texts):
		case frame.isButton(texts) && !frame.isWell() && !c.isFullField(frame, texts):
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

func (d *drawn) isWell() bool { return d.Confidence >= wellConfidence }

// dropSteppers takes the two arrows of a spin button, one over the other, out of what its frame holds.
func (d *drawn) dropSteppers() {
	const tallest, reach = 40, 28
	stepper := func(part *drawn) bool { return part.Role == RoleIcon && part.Bounds.Left >= d.Bounds.Right-reach }
	raised := func(part *drawn) bool {
		return stepper(part) && part.Bounds.Bottom <= d.Bounds.Center().Y+1 && (part.Name == "Up" || part.Name == "Add")
	}
	if d.Role == RoleTextbox && d.Bounds.Height() <= tallest && slices.ContainsFunc(d.contents, raised) &&
		slices.ContainsFunc(d.contents, func(part *drawn) bool { return part.Role == RoleText }) {
		d.contents = slices.DeleteFunc(d.contents, stepper)
	}
}

// ownTexts returns the texts in a frame, less a sign or two among the icons at its far end, such as "Aa" or ".*".
func (d *drawn) ownTexts() (texts []*drawn) {
	for i, part := range d.contents {
		sign := len(texts) > 0 && len([]rune(part.Name)) <= 2 && d.Bounds.Right-part.Bounds.Right <= 3*fieldPadding &&
			(d.contents[i-1].Role == RoleIcon || i+1 < len(d.contents) && d.contents[i+1].Role == RoleIcon) &&
			part.Bounds.Left-texts[len(texts)-1].Bounds.Right > fieldPadding
		if part.Role == RoleText && !sign {
			texts = append(texts, part)
		}
	}
	return texts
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

var dateForm = regexp.MustCompile(`(?i)^(dd|mm|yyyy|\d{2,4})( ?[./-] ?(dd|mm|yyyy|\d{2,4})){2}$`)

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
	if c.isStepped(frame) || c.hasSpinArrows(frame) || dateForm.MatchString(texts[0].Name) {
		return true
	}
	filled := frame.Role == RoleTextbox && padding <= frame.Bounds.Height()/3
	if strings.HasSuffix(label.Name, ":") {
		return filled || frame.contents[len(frame.contents)-1].isArrow()
	}
	return filled && (frame.Bounds.Width() >= 8*frame.Bounds.Height() || noCaption.MatchString(texts[0].Name)) // longer than a button
}

// noCaption matches a path, an address or a pattern, which no button says. "Import/Export" is none, in any script.
var noCaption = regexp.MustCompile(`^[^\p{Lu}\p{Lo}\s]\S*[/\\@_=]\S*$`)

// isStepped reports whether a minus and a plus follow a frame that holds a number or a time, as in a spin button.
func (c *collage) isStepped(frame *drawn) bool {
	const reach = 80
	at := func(name string) int {
		for _, icon := range around(c.icons, frame.Bounds) {
			inRow := icon.Bounds.Top >= frame.Bounds.Top && icon.Bounds.Bottom <= frame.Bounds.Bottom
			if gap := icon.Bounds.Left - frame.Bounds.Right; icon.Name == name && inRow && 0 <= gap && gap <= reach {
				return gap
			}
		}
		return -1
	}
	minus := at("Minus")
	return frame.Role == RoleTextbox && strings.Trim(frame.contents[0].Name, "0123456789.,:") == "" && 0 <= minus && minus <= at("Add")+seam && at("Add") >= 0
}

// hasSpinArrows reports whether a frame holds a number, and has one arrow over another fixed to its end.
func (c *collage) hasSpinArrows(frame *drawn) bool {
	const reach = 7
	box := frame.Bounds
	has := func(name string) bool {
		return slices.ContainsFunc(around(c.icons, box), func(icon *drawn) bool {
			b := icon.Bounds
			return icon.Name == name && b.Top >= box.Top && b.Bottom <= box.Bottom && 0 <= b.Left-box.Right && b.Left-box.Right <= reach
		})
	}
	return frame.Role == RoleTextbox && len(frame.contents) == 1 && strings.ContainsFunc(frame.contents[0].Name, unicode.IsDigit) && has("Up") && has("Down")
}

// holdsSteppers reports whether a frame holds a text, a minus and a plus.
func (d *drawn) holdsSteppers() bool {
	return len(d.contents) == 3 && d.contents[1].Name == "Minus" && d.contents[2].Name == "Add"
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
	return d.Role == RoleIcon && (d.fixed || d.Name == "Down" || d.Name == "" && w <= 14 && 2*w >= 3*h)
}

// becomeField reports whether the frame is a field, and if so fills it in.
func (c *collage) becomeField(frame *drawn, texts []*drawn) bool {
	box := frame.Bounds
	if box.Width() < minFieldWidth && !frame.isWell() && !c.hasSpinArrows(frame) || box.Height() < minFieldHeight || len(texts) == 0 && 10*box.Width() < 11*box.Height() {
		return false
	}
	dropsDown := len(frame.contents) > 0 && (frame.contents[len(frame.contents)-1].isArrow() || frame.choosesWords(texts)) &&
		box.Right-frame.contents[len(frame.contents)-1].Bounds.Right <= fieldPadding
	if frame.Role == RoleButton && !dropsDown && !c.isOptionMenu(frame, texts) || c.isRowOfArea(frame) {
		return false
	}
	if frame.Confidence < borderedConfidence && len(texts) == 1 && c.headsList(frame, texts[0]) {
		return false
	}
	label := c.labelOf(frame, texts)
	// A blank block of colour is a rule or the rest of a strip.
	block := len(frame.contents) == 0 && frame.Confidence < roundedConfidence
	tabs := len(texts) > 1 && frame.Confidence < borderedConfidence
	if !frame.looksFilledIn(texts, label) || (label == nil || !strings.HasSuffix(label.Name, ":")) && (block || tabs || c.isCell(frame) && (len(texts) != 1 || !c.isStepped(frame) && !frame.holdsSteppers())) {
		return false
	}
	// Without a border it could be a selected row, unless something says otherwise.
	searches := len(frame.contents) > 0 && (frame.contents[0].isMagnifier() || len(frame.contents) == 2 && frame.contents[1].isMagnifier())
	if label == nil && !searches && (frame.Confidence < borderedConfidence || len(texts) > 1 || !dropsDown && frame.isSnug()) {
		return false
	}

	if dropsDown {
		frame.contents[len(frame.contents)-1].taken = true
	}
	if dropsDown || frame.Role == RoleButton {
		frame.Role = RoleCombobox
	}
	if label == nil {
		label = c.toggleLabelBefore(frame)
	}
	if label == nil {
		label = c.wrappedLabelBefore(frame)
	}
	if label != nil && c.mayStandAlone(label, frame) {
		label.doubtful = true
	}
	frame.fillIn(label, texts)
	return true
}

func (d *drawn) isMagnifier() bool { return d.Role == RoleIcon && d.Name == "Search" }

// isSnug reports whether a frame holds a word, or an icon and a text, with no room for more, as a button or a tab does.
func (d *drawn) isSnug() bool {
	at := slices.IndexFunc(d.contents, func(part *drawn) bool { return part.Role == RoleText })
	if at < 0 || at > 1 || d.contents[at].States.Has(Protected) || d.isWell() {
		return false
	}
	text := d.contents[at]
	end := text.Bounds.Right
	// A short field holds a number, or leaves its room after the text.
	if len(d.contents) == 1 && (strings.ContainsFunc(text.Name, unicode.IsDigit) || text.Bounds.Left-d.Bounds.Left < d.Bounds.Right-end) {
		return false
	}
	for _, part := range d.contents[at+1:] {
		if part.Bounds.Left-end > fieldPadding {
			return false
		}
		end = part.Bounds.Right
	}
	return d.Bounds.Right-end <= fieldPadding && d.Bounds.Width() < 8*d.Bounds.Height()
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
func (d *drawn) looksFilledIn(texts []*drawn, label *drawn) bool {
	labelled := label != nil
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
	// A number may be set to the right, before the buttons that change it.
	last := texts[len(texts)-1]
	stepped := labelled && strings.HasSuffix(label.Name, ":") && d.contents[len(d.contents)-1].Name == "Add"
	return texts[0].Bounds.Left-start <= fieldPadding || stepped || labelled && d.Bounds.Right-last.Bounds.Right <= 2*fieldPadding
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

// isRowOfArea reports whether the frame reaches from side to side of a taller one, as the selected row of a list does.
func (c *collage) isRowOfArea(frame *drawn) bool {
	return !frame.isWell() && len(frame.contents) > 0 && slices.ContainsFunc(c.areas, func(area *drawn) bool {
		return area.States.Has(Multiline) && frame.Bounds.Share(area.Bounds) >= inside && area.Bounds.Width()-frame.Bounds.Width() <= 2*seam
	})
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
