package observe

import (
	"regexp"
	"slices"
	"strings"
)

// quantity leaves out percentages, which progress bars show.
var quantity = regexp.MustCompile(`^-?\d+([.,]\d+)?( ?(°|px|mm|cm|m|s))?$`)

// becomeNumberBar makes a field of a long, flat bar with a number in its middle and a label just before it, as 3D programs
// draw them. They come in columns, where a button or a progress bar stands alone.
func (c *collage) becomeNumberBar(frame *drawn, texts []*drawn) bool {
	box := frame.Bounds
	if frame.Role != RoleTextbox || 2*box.Width() < 5*box.Height() || len(texts) != 1 || !frame.isButton(texts) || !quantity.MatchString(texts[0].Name) {
		return false
	}
	inTable := slices.ContainsFunc(around(c.frames, box), func(other *drawn) bool {
		return other != frame && level(other.Bounds, box) && other.Bounds.Overlaps(box.Grow(1))
	})
	// Short ones that stand apart may be buttons with a price.
	mayStandApart := frame.style == filled && (box.Width() >= 4*box.Height() || strings.Trim(texts[0].Name, "0123456789") != "")
	inColumn := slices.ContainsFunc(around(c.frames, box), func(other *drawn) bool {
		b := other.Bounds
		return other != frame && abs(b.Left-box.Left) <= 1 && abs(b.Right-box.Right) <= 1 && (b.Overlaps(box.Grow(1)) || mayStandApart && b.Overlaps(box.Grow(box.Height())))
	})
	label := c.labelOf(frame, texts)
	if inTable || !inColumn || label == nil || !level(label.Bounds, box) || box.Left-label.Bounds.Right > labelGapAfter {
		return false
	}
	label.doubtful = true
	frame.fillIn(label, texts)
	return true
}
