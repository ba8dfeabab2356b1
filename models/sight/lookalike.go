package sight

import (
	"strings"
	"unicode/utf8"

	"saccade/observe"
)

// narrowLetters are those of which two fit in a square.
const narrowLetters = "1Iijlftr.,:;!'|()[]"

// asIcon returns the icon that s is, if it was drawn in parts and read as two or three letters.
func (l line) asIcon(s observe.Sighting) observe.Sighting {
	ink := l.Tight(s.Box)
	letters := utf8.RuneCountInString(s.Text)
	if s.Role != observe.RoleText || startsSigned(s) && s.Text[0] == '$' || letters < 2 || letters > 3 || ink.Dy() < l.Px(12) || 3*ink.Dx() > 4*ink.Dy() || 4*ink.Dx() < 3*ink.Dy() {
		return s
	}
	if letters > 2 || 8*ink.Dx() > 9*ink.Dy() {
		if s.Confidence < cleanConfidence && l.icon(ink).Text != "" {
			return l.icon(ink)
		}
		return s
	}
	cramped := !strings.ContainsAny(s.Text, narrowLetters+"gpqy") // a tail makes a word taller
	if cramped || s.Confidence < doubtfulConfidence {
		return l.icon(ink)
	}
	return s
}
