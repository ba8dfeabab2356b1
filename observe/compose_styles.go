package observe

import "slices"

// maxFieldHeight is that of the tallest field of one line with a floated label, in logical pixels.
const maxFieldHeight = 66

// settleByStyle makes fields of boxes that could as well be cards or rows, if
// they are drawn like a field in the same window whose label has floated.
func (c *collage) settleByStyle(undecided []*drawn) {
	floated := slices.DeleteFunc(slices.Concat(c.areas, c.rules), func(d *drawn) bool { return d.label == nil || !d.Label.Overlaps(d.Bounds) })
	for _, box := range undecided {
		texts := box.contents
		box.contents = nil
		if slices.ContainsFunc(texts, func(text *drawn) bool { return text.taken }) {
			continue
		}
		at := slices.IndexFunc(floated, func(model *drawn) bool {
			return len(texts) > 0 && model.style == box.style && box.isCutLike(model) &&
				abs(texts[0].Bounds.Left-box.Bounds.Left-model.Label.Left+model.Bounds.Left) <= 2*seam
		})
		switch {
		case at >= 0 && len(texts) > 1 && (isSmaller(texts[0], texts[1:]) || texts[0].fontSize() <= 1.12*floated[at].label.fontSize()):
			box.fillInWarily(texts[0], texts[1:])
		case box.Confidence >= grippedConfidence:
			box.fillIn(nil, texts)
		case at >= 0 && len(texts) == 1:
			box.fillInDoubtfully(texts)
		}
	}
}

// isCutLike reports whether d has the size of a field like model: its width, and its height unless it is an area or an underline.
func (d *drawn) isCutLike(model *drawn) bool {
	return abs(d.Bounds.Width()-model.Bounds.Width()) <= seam &&
		(d.style == underlined || d.States.Has(Multiline) || abs(d.Bounds.Height()-model.Bounds.Height()) <= 1)
}

// A style is how a frame is drawn.
type style int

const (
	filled style = iota
	bordered
	underlined
)

func styleOf(frame *drawn) style {
	switch {
	case frame.Bounds.Height() <= maxRuleHeight:
		return underlined
	case frame.Confidence >= borderedConfidence:
		return bordered
	}
	return filled
}

// dropNotices undoes each field without a label that stands in line with
// labelled ones, and is much taller than most of those or starts with a sign of warning.
func (c *collage) dropNotices() {
	const underlinedHeight = 32
	fields := slices.DeleteFunc(slices.Concat(c.frames, c.areas, c.rules, c.dividers), func(d *drawn) bool { return d.taken || d.label == nil || !d.Role.Field() })
	var heights []int
	for _, field := range fields {
		switch {
		case field.States.Has(Multiline):
		case field.style == underlined:
			heights = append(heights, underlinedHeight) // its bounds take in the room under its label
		default:
			heights = append(heights, field.Bounds.Height())
		}
	}
	slices.Sort(heights)
	for _, box := range c.frames {
		inLine := func(field *drawn) bool {
			return abs(field.Bounds.Left-box.Bounds.Left) <= seam && abs(field.Bounds.Right-box.Bounds.Right) <= seam
		}
		if box.taken || box.Role != RoleTextbox || !box.Label.Empty() || box.Value == "" || len(box.contents) == 0 || !slices.ContainsFunc(fields, inLine) {
			continue
		}
		first := box.contents[0]
		likeFloated := slices.ContainsFunc(fields, func(field *drawn) bool {
			return field.style == box.style && field.Label.Overlaps(field.Bounds) && box.isCutLike(field)
		})
		if len(heights) > 0 && 3*box.Bounds.Height() >= 4*heights[len(heights)/2] && !likeFloated || first.Role == RoleIcon && slices.ContainsFunc(noticeSigns, first.goesBy) {
			box.taken = true
			for _, part := range box.contents {
				part.taken = false
			}
		}
	}
}

var noticeSigns = []string{"Information", "Warning", "Error"}
