package observe

import (
	"slices"
	"strings"
	"unicode"
)

// joinArrowButtons makes one frame of each field and the button with a down arrow that is fixed to its end.
func (c *collage) joinArrowButtons() {
	for _, field := range c.frames {
		box := field.Bounds
		if field.taken || field.Confidence < borderedConfidence || box.Width() < minFieldWidth || field.endsInPicture() ||
			field.Role == RoleButton || field.isButton(field.ownTexts()) && (box.Width() < 6*box.Height() || field.contents[0].Bounds.Left-box.Left > fieldPadding/2) { // a split button
			continue
		}
		for _, arrow := range around(c.icons, box) {
			b := arrow.Bounds
			if arrow.frame != nil {
				b = arrow.frame.Bounds
			}
			if !arrow.isArrow() && !arrow.goesBy("Down") && !strings.HasSuffix(arrow.Name, " Down") || arrow.frame == field || arrow.Bounds.Top < box.Top || arrow.Bounds.Bottom > box.Bottom ||
				b.Left < box.Right-seam || b.Right > box.Right+box.Height()+seam || !c.isFixedTo(arrow, field) {
				continue
			}
			if arrow.frame != nil {
				arrow.frame.taken = true
			}
			field.Bounds.Right, field.contents, arrow.frame = max(b.Right, arrow.Bounds.Right+seam), append(field.contents, arrow), field
			arrow.fixed = true
			break
		}
	}
	c.frames = slices.DeleteFunc(c.frames, func(frame *drawn) bool { return frame.taken })
}

// endsInPicture reports whether the last thing in a frame is an icon, other than one that a combo box may have before its arrow.
func (d *drawn) endsInPicture() bool {
	if len(d.contents) == 0 {
		return false
	}
	last := d.contents[len(d.contents)-1]
	return last.Role != RoleText && (last.isArrow() || !d.dropsDown && (last.Name != "Clear" || len(d.ownTexts()) == 0))
}

// isFixedTo reports whether arrow is alone on a button that touches field. A spin button has another arrow over it, and a search bar beside it.
func (c *collage) isFixedTo(arrow, field *drawn) bool {
	const reach = 7
	touches := arrow.Bounds.Left-field.Bounds.Right <= reach
	if arrow.frame != nil {
		touches = len(arrow.frame.contents) == 1 && arrow.frame.Bounds.Left-field.Bounds.Right <= 1
	}
	return touches && !slices.ContainsFunc(slices.Concat(around(c.icons, field.Bounds), around(c.texts, field.Bounds)), func(other *drawn) bool {
		over := other != arrow && other.Bounds.Left < arrow.Bounds.Right && other.Bounds.Right > arrow.Bounds.Left
		return (over || other.Name == "Up") && other.Bounds.Overlaps(arrow.Bounds.Grow(field.Bounds.Height()*3/2)) && other.Bounds.Left >= field.Bounds.Right &&
			other.Bounds.Top < field.Bounds.Bottom && other.Bounds.Bottom > field.Bounds.Top
	})
}

// choosesWords reports whether a frame holds words and ends in a small pair of arrows, up and down. After a number they would step it.
func (d *drawn) choosesWords(texts []*drawn) bool {
	return d.contents[len(d.contents)-1].isArrowPair() && len(texts) == 1 && texts[0].Name != "" && !strings.ContainsFunc(texts[0].Name, unicode.IsDigit)
}

// The largest pair of arrows that is a drop-down's sign, in logical pixels. Steppers are further apart.
const pairWidth, pairHeight = 12, 14

func (d *drawn) isArrowPair() bool {
	w, h := d.Bounds.Width(), d.Bounds.Height()
	return d.Role == RoleIcon && w <= pairWidth && (strings.HasSuffix(d.Name, "Sort") || d.Name == "" && h <= pairHeight && 2*h >= 3*w && 2*w >= h)
}

// joinArrowPair makes one icon of two small arrows at the end of a frame, one close over the other.
func (d *drawn) joinArrowPair() {
	n := len(d.contents)
	if n < 3 {
		return
	}
	upper, lower := d.contents[n-2], d.contents[n-1]
	if lower.Bounds.Top < upper.Bounds.Top {
		upper, lower = lower, upper
	}
	both := upper.Bounds.Union(lower.Bounds)
	small := upper.Name == "" && both.Height() <= pairHeight
	// No one steps words, so after those the arrows may be as clear and as far apart as steppers.
	words := n == 3 && d.contents[0].Role == RoleText && d.contents[0].Name != "" && !strings.ContainsFunc(d.contents[0].Name, unicode.IsDigit)
	clear := words && (upper.Name == "" || upper.Name == "Up") && both.Height() <= pairHeight+2 && d.Bounds.Height() >= 2*both.Height()
	if upper.Role == RoleIcon && lower.isArrow() && both.Width() <= pairWidth && (small || clear) {
		upper.taken, lower.Name, lower.Aliases, lower.Bounds = true, "Sort", nil, both
		d.contents = append(d.contents[:n-2], lower)
	}
}

// findRoomyDropDowns makes a drop-down of each field with a floated label or an underline that has an arrow in its end.
func (c *collage) findRoomyDropDowns() {
	for _, field := range slices.Concat(c.areas, c.rules, c.dividers) {
		if field.taken || field.Role != RoleTextbox || field.States.Has(Multiline|Protected) {
			continue
		}
		if arrow := c.arrowWithin(field.Bounds); arrow != nil {
			field.Role, arrow.taken = RoleCombobox, true
		}
	}
}

// arrowWithin returns the down arrow in the right end of box, unless a stepper's other half is there too.
func (c *collage) arrowWithin(box Rect) (arrow *drawn) {
	const reach = 44
	end := Rect{box.Right - reach, box.Top, box.Right, box.Bottom}
	for _, icon := range around(c.icons, box) {
		switch {
		case icon.taken || !icon.Bounds.Center().In(end):
		case icon.Name == "Down" && arrow == nil:
			arrow = icon
		case icon.Name != "Clear" && icon.Name != "Close":
			return nil
		}
	}
	return arrow
}

// isSnugDropDown reports whether a button with a text and an arrow stands right under a label, as a drop-down that is only as wide as its value does.
func (c *collage) isSnugDropDown(frame, label *drawn) bool {
	return len(frame.contents) == 2 && frame.contents[0].Role == RoleText && frame.contents[1].Name == "Down" &&
		label.Bounds.Bottom <= frame.Bounds.Top && frame.Bounds.Top-label.Bounds.Bottom <= label.Bounds.Height() && abs(label.Bounds.Left-frame.Bounds.Left) <= 2 &&
		label.fontSize() <= 1.15*frame.contents[0].fontSize()
}

// isOptionMenu reports whether a bevelled button follows a label with a colon, and leaves room after its text for a sign that it opens a list.
func (c *collage) isOptionMenu(button *drawn, texts []*drawn) bool {
	const signRoom = 12
	if button.Confidence < bevelledConfidence || len(texts) != 1 || button.contents[0] != texts[0] {
		return false
	}
	before, after := texts[0].Bounds.Left-button.Bounds.Left, button.Bounds.Right-texts[0].Bounds.Right
	label := c.labelOf(button, texts)
	return after-before >= signRoom && !strings.HasSuffix(texts[0].Name, "..") && label != nil && strings.HasSuffix(label.Name, ":") && level(label.Bounds, button.Bounds)
}
