package sight

import (
	"strings"
	"unicode/utf8"

	"saccade/observe"
)

// narrowLetters are those of which two fit in a square.
const narrowLetters = "1Iijlftr.,:;!'|()[]"

// asIcon returns the icon that s is, if it was drawn in parts and read as two letters.
func (l line) asIcon(s observe.Sighting) observe.Sighting {
	ink := l.Tight(s.Box)
	if s.Role != observe.RoleText || utf8.RuneCountInString(s.Text) != 2 || ink.Dy() < l.Px(12) || 8*ink.Dx() > 9*ink.Dy() || 4*ink.Dx() < 3*ink.Dy() {
		return s
	}
	cramped := !strings.ContainsAny(s.Text, narrowLetters+"gpqy") // a tail makes a word taller
	if cramped || s.Confidence < doubtfulConfidence {
		return l.icon(ink)
	}
	return s
}
