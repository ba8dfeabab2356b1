package observe

import "slices"

// Sizes in logical pixels.
const (
	// minBlankLine is the least room that an empty field leaves between its label and its underline.
	minBlankLine = 24
	// maxValueGap is the most room between a label and the text of its underlined field.
	maxValueGap = 26
	// minLabelLead is the least room over a label. Less makes it a hint under the field before.
	minLabelLead = 12
)

// A slot is a rule and the lines of text that stand on it.
type slot struct {
	rule *drawn
	line Rect
	// texts runs from top to bottom, and lead is the room over the first.
	texts []*drawn
	lead  int
	// dropsDown means that an arrow stands on the line's end.
	dropsDown bool
}

// settleRuledForm finds fields that are a label over an underline. One such is a
// heading, and several that are filled in could be a list of facts. So it takes
// two of one width, of which one is empty, a password, a drop-down or strongly ruled.
func (c *collage) settleRuledForm() {
	all := slices.Concat(c.rules, c.dividers)
	var labelled, bare []slot
	for _, rule := range all {
		switch s := c.slotOf(rule, all); {
		case rule.label != nil:
		case s.labelled():
			labelled = append(labelled, s)
		case len(s.texts) == 1 && rule.taken:
			bare = append(bare, s)
		}
	}
	var floated []slot
	for _, s := range labelled {
		like := slices.DeleteFunc(slices.Clone(labelled), func(other slot) bool { return abs(other.line.Width()-s.line.Width()) > seam })
		if len(like) < 2 || !slices.ContainsFunc(like, slot.telling) {
			continue
		}
		if s.fill(); len(s.texts) > 1 && isSmaller(s.texts[0], s.texts[1:]) && s.texts[1].Bounds.Top-s.texts[0].Bounds.Bottom <= lineGap {
			floated = append(floated, s)
		}
	}
	// Where labels float, that of an empty field rests on its line.
	for _, s := range bare {
		over := func(model slot) bool {
			return abs(model.line.Left-s.line.Left) <= seam && abs(model.line.Right-s.line.Right) <= seam
		}
		if slices.ContainsFunc(floated, over) && s.texts[0].fontSize() <= maxPlaceholderSize && s.lead < maxFieldHeight {
			s.rule.Bounds = Rect{s.line.Left, s.texts[0].Bounds.Top - seam, s.line.Right, s.line.Bottom}
			s.rule.guessed = true
			s.rule.fillInDoubtfully(s.texts)
		}
	}
}

// slotOf returns what stands on a rule, up to the rule before or a gap. It
// has no texts if anything else lies among them.
func (c *collage) slotOf(rule *drawn, rules []*drawn) slot {
	lineOf := func(d *drawn) Rect { return Rect{d.Bounds.Left, d.Bounds.Bottom - 1, d.Bounds.Right, d.Bounds.Bottom} }
	s := slot{rule: rule, line: lineOf(rule)}
	column := Rect{s.line.Left, s.line.Top - tallestFrame/2, s.line.Right, s.line.Top}
	for _, other := range rules {
		if above := lineOf(other); above.Overlaps(column) {
			column.Top = above.Bottom
		}
	}
	top, reach := column.Bottom, emptyLines
	for _, text := range slices.Backward(around(c.texts, column)) {
		b := text.Bounds
		if !b.Overlaps(column) {
			continue
		}
		if top-b.Bottom > reach {
			column.Top = b.Bottom
			break
		}
		if text.taken || text.frame != nil || b.Bottom > top+seam || b.Left < column.Left-seam || b.Left > column.Left+fieldPadding || b.Right > column.Right {
			return slot{}
		}
		top, reach, s.texts = b.Top, maxValueGap, slices.Insert(s.texts, 0, text)
	}
	if s.lead, column.Top = top-column.Top, top; !isBlank(column, around(c.frames, column), around(c.toggles, column), c.areas) {
		return slot{}
	}
	s.dropsDown = len(s.texts) == 2 && isSmaller(s.texts[0], s.texts[1:]) && c.arrowWithin(column) != nil
	return s
}

// labelled reports whether the first of its texts stands as a label would, over a blank or over the others.
func (s slot) labelled() bool {
	if len(s.texts) == 0 || s.lead < minLabelLead {
		return false
	}
	label, content := s.texts[0], s.texts[1:]
	room := s.line.Top - s.texts[len(s.texts)-1].Bounds.Bottom
	switch {
	case label.Name == "" || len([]rune(label.Name)) > maxLabelRunes || label.fontSize() > maxPlaceholderSize:
		return false
	case len(content) == 0: // the text of a list's row lies midway between two rules
		return room >= minBlankLine && abs(room-s.lead) > 2*seam
	}
	if isSmaller(content[0], s.texts[:1]) && !content[0].States.Has(Protected) {
		return false
	}
	if len(content) == 1 { // a field's text is nearer to its own rule than its label is to the one before
		return room <= underlineGap+seam && room+seam < s.lead
	}
	// The rows of a menu are evenly spaced, and a label stands off from its lines.
	step := func(i int) int { return s.texts[i+1].Bounds.Top - s.texts[i].Bounds.Top }
	return isSmaller(label, content) || step(0) > step(1)+seam
}

func (s slot) telling() bool {
	return len(s.texts) == 1 || s.texts[1].States.Has(Protected) || s.rule.Confidence >= roundedConfidence || s.dropsDown
}

func (s slot) fill() {
	field, label := s.rule, s.texts[0]
	field.Bounds = Rect{s.line.Left, label.Bounds.Bottom + 1, s.line.Right, s.line.Bottom}
	if field.States &^= Multiline; len(s.texts) > 2 || field.Bounds.Height() > maxFieldHeight {
		field.States |= Multiline
	}
	label.doubtful, field.guessed = true, true
	if field.fillInWarily(label, s.texts[1:]); len(s.texts) > 2 {
		field.aimBelowLines()
	}
}
