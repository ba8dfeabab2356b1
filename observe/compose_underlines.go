package observe

import (
	"cmp"
	"slices"
	"strings"
)

// Sizes in logical pixels.
const (
	// maxRuleHeight tells an underline from a frame.
	maxRuleHeight = 6
	// underlineGap is the most room between a field's text and its underline, and lineGap between its lines.
	underlineGap, lineGap = 15, 14
	// emptyLines is the room that an underlined text area may leave under its text.
	emptyLines = 90
	// bulletDrop is how much lower than letters the bullets of a password start.
	bulletDrop = 2 * seam
	// maxPlaceholderSize is the largest font of a placeholder. More is a heading.
	maxPlaceholderSize = 19
)

// settleUnderlines makes fields of the rules that have a field's text on them.
// It returns those that need another field like them to be believed.
func (c *collage) settleUnderlines() (undecided []*drawn) {
	for _, rule := range c.rules {
		line := rule.Bounds
		texts := c.textsOn(line)
		if len(texts) == 0 {
			rule.Bounds.Top = line.Bottom - firstLineHeight*2/3
			if label := c.labelOf(rule, nil); label != nil && strings.HasSuffix(label.Name, ":") && label.Bounds.Right <= line.Left && c.hasRoom(rule.Bounds) {
				rule.fillIn(label, nil)
			}
			continue
		}
		first, last := texts[0].Bounds, texts[len(texts)-1].Bounds
		// The text of a list's row lies midway between two rules, and that of a field near its own.
		room := line.Top - last.Bottom
		near := room <= underlineGap && c.hasRoom(Rect{line.Left, first.Top - 2*room - seam, line.Right, first.Top - 1})
		rule.Bounds.Top, rule.Bounds.Left = first.Top-seam, min(line.Left, first.Left-1)
		if rule.Bounds.Height() > maxFieldHeight || len(texts) > 2 {
			rule.States |= Multiline
		}
		switch {
		case len(texts) == 2 && room <= underlineGap && rule.isHeadedBy(texts):
			rule.fillInWarily(texts[0], texts[1:])
		case len(texts) == 1 && near && texts[0].fontSize() <= maxPlaceholderSize:
			rule.fillInDoubtfully(texts)
		default:
			rule.contents, undecided = texts, append(undecided, rule)
		}
	}
	return undecided
}

// textsOn returns the lines that stand one above the other on the left end of a
// rule, up to a small one that heads them. It returns none if anything else stands there too.
func (c *collage) textsOn(rule Rect) (texts []*drawn) {
	box, reach := rule, emptyLines
	for _, text := range slices.Backward(around(c.texts, Rect{Top: rule.Top - tallestFrame/2, Bottom: rule.Top})) {
		b := text.Bounds
		if b.Bottom > rule.Top+seam || b.Right <= rule.Left || b.Left >= rule.Right {
			continue
		}
		if box.Top-b.Bottom > reach || !isBlank(Rect{rule.Left, b.Bottom, rule.Right, box.Top}, c.rules) {
			break
		}
		if text.taken || text.frame != nil || b.Left < rule.Left-seam || b.Left > rule.Left+fieldPadding || b.Right > rule.Right {
			if len(texts) > 0 && b.Bottom <= box.Top {
				break
			}
			return nil
		}
		if box.Top, reach, texts = b.Top, lineGap, slices.Insert(texts, 0, text); text.States.Has(Protected) {
			reach += bulletDrop
		}
	}
	if len(texts) > 1 && c.isHint(texts[0].Bounds, texts[1]) {
		texts, box.Top = texts[1:], texts[1].Bounds.Top
	}
	if len(texts) > 2 {
		smallest := slices.MinFunc(texts[:len(texts)-1], func(a, b *drawn) int { return cmp.Compare(a.fontSize(), b.fontSize()) })
		texts, box.Top = texts[slices.Index(texts, smallest):], smallest.Bounds.Top
	}
	if !isBlank(box, around(c.frames, box), around(c.toggles, box)) {
		return nil
	}
	return texts
}

// isHint reports whether text is nearer to an underline above it than to the next text below.
func (c *collage) isHint(text Rect, next *drawn) bool {
	gap := next.Bounds.Top - text.Bottom
	if next.States.Has(Protected) {
		gap -= bulletDrop
	}
	return !isBlank(Rect{text.Left, text.Top - gap + 1, text.Right, text.Top}, c.rules)
}

// hasRoom reports whether no text, control or other rule lies in box.
func (c *collage) hasRoom(box Rect) bool {
	return isBlank(box, around(c.texts, box), around(c.frames, box), around(c.toggles, box), c.rules)
}

// isBlank reports whether none of the things lies in box, unless it is that box.
func isBlank(box Rect, things ...[]*drawn) bool {
	return !slices.ContainsFunc(slices.Concat(things...), func(d *drawn) bool { return d.Bounds != box && d.Bounds.Overlaps(box) })
}
