package observe

import (
	"slices"
	"strings"
)

// Sizes in logical pixels.
const (
	// firstLineHeight is the part of a text area that its label and first line stand level with.
	firstLineHeight = 44
	// maxNotchIndent is how far in a label may start in the gap of a border.
	maxNotchIndent = 56
	// gripSide is the corner by which a text area is resized.
	gripSide = 32
	// maxValueSize is the largest font of what is typed.
	maxValueSize = 22
)

// maxLeading is the most distance between typed lines, in font sizes.
const maxLeading = 1.7

// grippedConfidence is that of a frame with a grip, which only text areas have.
const grippedConfidence = 0.95

// partAreas sets aside the frames that are more than one line: text areas, and
// fields with their label in a gap of the border. Lists, cards and groups look
// much the same, so these have no say in what else is seen.
func (c *collage) partAreas() {
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool {
		if !frame.States.Has(Multiline) && c.notchOf(frame) == nil {
			return false
		}
		c.areas, frame.taken = append(c.areas, frame), true
		return true
	})
}

// notchOf returns the text that interrupts the top of a frame's border.
func (c *collage) notchOf(frame *drawn) *drawn {
	box := frame.Bounds
	for _, text := range around(c.texts, Rect{Top: box.Top, Bottom: box.Top}) {
		b := text.Bounds
		if text.Name != "" && b.Top < box.Top && box.Top+1 < b.Bottom && box.Left < b.Left && b.Left <= box.Left+maxNotchIndent && b.Right < box.Right {
			return text
		}
	}
	return nil
}

// settleAreas makes fields of the areas that hold nothing but their label and text. It returns those in doubt.
func (c *collage) settleAreas() (undecided []*drawn) {
	for _, area := range c.areas {
		texts, plain := c.textsIn(area)
		if !plain || area.Role != RoleTextbox || len(texts) > 1 && c.isRestOfList(area) {
			continue
		}
		gripped, tall := area.Confidence >= grippedConfidence, area.States.Has(Multiline)
		var outside *drawn
		top := *area
		top.Bounds.Bottom = top.Bounds.Top + firstLineHeight*3/4
		// One line at the top of a short box is more often a label that has floated, unless another asks for it.
		if label := c.labelOf(&top, nil); tall || len(texts) == 0 || len(texts) > 1 && area.holdsTyping(texts) ||
			label != nil && len(texts) == 1 && (strings.HasSuffix(label.Name, ":") && area.style == bordered || area.isLabelledBy(label, texts[0])) {
			outside = label
		}
		if gripped && outside == nil {
			outside = c.labelAtFoot(area)
		}
		switch notch := c.notchOf(area); {
		case area.style == filled && area.Confidence < roundedConfidence:
		case notch == nil && !gripped && outside != nil && area.holdsTyping(texts):
			area.settleGripless(outside, texts)
		case area.style == filled:
			if !tall && len(texts) == 2 && area.isHeadedBy(texts) {
				area.fillInWarily(texts[0], texts[1:])
			}
		case notch != nil:
			area.settleNotched(notch, texts)
		case outside == nil && (gripped || !tall) && area.isHeadedBy(texts):
			area.fillIn(texts[0], texts[1:])
		case gripped && outside == nil: // its first line may yet prove a label
		case gripped || outside != nil && len(texts) == 0:
			area.fillIn(outside, texts)
		case outside != nil || tall && len(texts) == 1:
			area.fillInDoubtfully(texts)
		}
		if area.label == nil && outside == nil && c.notchOf(area) == nil {
			area.contents, undecided = texts, append(undecided, area)
		}
	}
	return undecided
}

// labelAtFoot returns the text just before the foot of an area, where a browser sets a label on the same line.
func (c *collage) labelAtFoot(area *drawn) *drawn {
	const dip = 10
	box := area.Bounds
	for _, text := range around(c.texts, box) {
		gap := box.Left - text.Bounds.Right
		if !text.taken && text.frame == nil && text.Name != "" && len([]rune(text.Name)) <= maxLabelRunes && -1 <= gap && gap <= labelGapAfter && abs(text.Bounds.Bottom-box.Bottom) <= dip {
			return text
		}
	}
	return nil
}

// isLabelledBy reports whether a text stands close over an area whose one line is too large to be a label that has floated.
func (d *drawn) isLabelledBy(text, line *drawn) bool {
	const largestFloated = 13
	gap := d.Bounds.Top - text.Bounds.Bottom
	return 0 <= gap && gap <= lineGap && abs(text.Bounds.Left-d.Bounds.Left) <= seam && line.fontSize() > largestFloated && !isSmaller(line, []*drawn{text})
}

// isRestOfList reports whether an area adjoins a block of colour of its width, as the rest of a list does its selected row.
func (c *collage) isRestOfList(area *drawn) bool {
	return slices.ContainsFunc(around(c.frames, area.Bounds), func(row *drawn) bool {
		a, b := area.Bounds, row.Bounds
		return row != area && row.style == filled && len(row.contents) == 1 && b.Height() < a.Height() &&
			abs(a.Left-b.Left) <= 1 && abs(a.Right-b.Right) <= 1 && min(abs(a.Top-b.Bottom), abs(a.Bottom-b.Top)) <= 2
	})
}

// holdsTyping reports whether the lines in an area, if any, are of one size and
// set closer than the rows of a list, and end above where a further row would start.
func (d *drawn) holdsTyping(texts []*drawn) bool {
	if len(texts) == 0 {
		return true
	}
	pitch := int(maxLeading * texts[0].fontSize())
	for i := 1; i < len(texts); i++ {
		pitch = texts[i].Bounds.Top - texts[i-1].Bounds.Top
		if isSmaller(texts[0], texts[i:i+1]) || isSmaller(texts[i], texts[:1]) || float64(pitch) > maxLeading*texts[i].fontSize() {
			return false
		}
	}
	return texts[len(texts)-1].Bounds.Top+pitch < d.Bounds.Bottom
}

// settleGripless makes a field of a labelled area that may rather be a list or the place of a picture.
func (d *drawn) settleGripless(label *drawn, texts []*drawn) {
	label.doubtful = label.doubtful || len(texts) > 0 || d.style == filled
	d.States |= Multiline
	if d.fillInWarily(label, texts); len(texts) > 0 {
		d.aimBelowLines()
	}
}

// aimBelowLines has d clicked at its foot, as its lines may be rows that do something.
func (d *drawn) aimBelowLines() {
	d.Spot = Point{X: d.Bounds.Center().X, Y: d.Bounds.Bottom - seam - 1}
}

// settleNotched tells a field from a group, which has its title in the same place.
func (d *drawn) settleNotched(notch *drawn, texts []*drawn) {
	tall := d.States.Has(Multiline)
	switch {
	case !notch.taken && (d.Confidence >= grippedConfidence || len(texts) == 0 || !tall && len(texts) == 1 && isSmaller(notch, texts)):
		d.fillIn(notch, texts)
	case !notch.taken && tall && isSmaller(notch, texts):
		d.fillInWarily(notch, texts)
	case tall:
		d.fillInDoubtfully(texts)
	}
}

// fillInDoubtfully makes a field of what may be a list: its lines stay what they are, and it takes no name.
func (d *drawn) fillInDoubtfully(texts []*drawn) {
	if d.taken, d.Value = false, d.valueOf(texts); slices.ContainsFunc(texts, func(text *drawn) bool { return text.States.Has(Protected) }) {
		d.States, d.Value = d.States|Protected, ""
	}
}

// fillInWarily makes a field of what may be a row, card or group with a heading. It takes
// that as its name, and is clicked there if that lies within. Its other lines stay what they are.
func (d *drawn) fillInWarily(label *drawn, texts []*drawn) {
	d.fillIn(label, texts)
	for _, text := range texts {
		text.taken = false
	}
}

// textsIn returns the lines within an area. It is plain if they start at its
// left, one below the other, and it holds no control.
func (c *collage) textsIn(area *drawn) (texts []*drawn, plain bool) {
	box := area.Bounds
	within := func(d *drawn) bool { return d != area && d.Bounds.Top >= box.Top && d.Bounds.Share(box) >= inside }
	if slices.ContainsFunc(around(c.frames, box), within) || slices.ContainsFunc(around(c.toggles, box), within) || slices.ContainsFunc(c.areas, within) {
		return nil, false
	}
	start := box.Left
	for _, icon := range around(c.icons, box) {
		switch b := icon.Bounds; {
		case !within(icon) || b.Left >= box.Right-gripSide && b.Top >= box.Bottom-gripSide:
		case area.States.Has(Multiline):
			return nil, false
		case b.Left-box.Left <= fieldPadding:
			start = b.Right
		}
	}
	for _, text := range around(c.texts, box) {
		if !within(text) || text.Name == "" && !text.States.Has(Protected) {
			continue
		}
		if text.taken || text.Bounds.Left-start > fieldPadding+seam || len(texts) > 0 && abs(text.Bounds.Left-texts[0].Bounds.Left) > 2*seam {
			return nil, false
		}
		texts = append(texts, text)
	}
	return texts, len(texts) == 0 || texts[0].Bounds.Bottom <= box.Top+firstLineHeight
}

// isHeadedBy reports whether the first of its texts is a label that has floated
// up to make room. In a row or card of two lines, the first is the larger.
func (d *drawn) isHeadedBy(texts []*drawn) bool {
	if len(texts) == 0 || texts[0].Name == "" || len([]rune(texts[0].Name)) > maxLabelRunes || d.Bounds.Width() < 2*d.Bounds.Height() {
		return false
	}
	tall := d.States.Has(Multiline)
	if len(texts) == 1 {
		return !tall && texts[0].Bounds.Bottom <= d.Bounds.Center().Y
	}
	return (tall || len(texts) == 2) && isSmaller(texts[0], texts[1:])
}

func isSmaller(label *drawn, content []*drawn) bool {
	var size float64
	for _, line := range content {
		size += line.fontSize() / float64(len(content))
	}
	return content[0].States.Has(Protected) || label.fontSize() <= 0.9*size && size <= maxValueSize
}

// fontSize estimates that from the height of a text, and whether its letters ascend or descend.
func (d *drawn) fontSize() float64 {
	height := 0.74
	if strings.Trim(d.Name, "acemnorsuvwxzgpqy .,-") == "" {
		height = 0.55
	}
	if strings.ContainsAny(d.Name, "gjpqyQç@()[]{}_,;") {
		height += 0.21
	}
	return float64(d.Bounds.Height()) / height
}
