package locate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"saccade/observe"
)

// maxOccurrences bounds the matches within one element.
const maxOccurrences = 200

// A span is part of a text, in runes. The zero span stands for a whole element.
type span struct{ start, end int }

// A phrase is a text folded for searching, which remembers where each rune came from.
type phrase struct {
	runes  []rune
	origin []int
}

func newPhrase(text string) phrase {
	var p phrase
	for at, r := range []rune(text) {
		r = plainRune(r)
		var parts string
		switch {
		case r < 0, unicode.IsSpace(r) && (len(p.runes) == 0 || p.runes[len(p.runes)-1] == ' '):
			continue
		case unicode.IsSpace(r):
			parts = " "
		case r < utf8.RuneSelf:
			p.runes, p.origin = append(p.runes, unicode.ToLower(r)), append(p.origin, at)
		case r == '…':
			parts = "..."
		default:
			parts = foldCase(norm.NFD.String(string(r)))
		}
		for _, part := range parts {
			p.runes, p.origin = append(p.runes, part), append(p.origin, at)
		}
	}
	return p
}

// find returns where wanted stands in p as whole words.
func (p phrase) find(wanted phrase) []span {
	var spans []span
	n := len(wanted.runes)
	for i := 0; n > 0 && i+n <= len(p.runes) && len(spans) < maxOccurrences; i++ {
		if slices.Equal(p.runes[i:i+n], wanted.runes) && p.breaksAt(i) && p.breaksAt(i+n) {
			spans = append(spans, span{p.origin[i], p.origin[i+n-1] + 1})
			i += n - 1
		}
	}
	return spans
}

// breaksAt reports whether a word or number may start or end before rune i.
func (p phrase) breaksAt(i int) bool {
	if i == 0 || i == len(p.runes) {
		return true
	}
	if p.origin[i-1] == p.origin[i] {
		return false
	}
	return unspaced(p.runes[i-1]) || unspaced(p.runes[i]) || !p.inWord(i-1) || !p.inWord(i)
}

// inWord also holds for the punctuation within "don't", "4.5" and "-4".
func (p phrase) inWord(i int) bool {
	before, after := ' ', ' '
	if i > 0 {
		before = p.runes[i-1]
	}
	if i+1 < len(p.runes) {
		after = p.runes[i+1]
	}
	switch r := p.runes[i]; {
	case r == '\'':
		return unicode.IsLetter(before) && unicode.IsLetter(after)
	case numberPunctuation(r):
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	case r == '-':
		return !wordRune(before) && unicode.IsDigit(after)
	default:
		return wordRune(r)
	}
}

func wordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '_'
}

// unspaced reports whether r's script puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// wordsOf returns the folded words of a text.
func wordsOf(text string) []string {
	p := newPhrase(text)
	kept := slices.Clone(p.runes)
	for i := range kept {
		if !p.inWord(i) {
			kept[i] = ' '
		}
	}
	return strings.Fields(string(kept))
}

// A wildcard holds the folded texts between a name's stars.
type wildcard []string

// newWildcard returns nil for a name with no star, or with nothing else, such
// as a calculator's "*".
func newWildcard(l label) wildcard {
	if !strings.Contains(l.literal, "*") || strings.Trim(l.literal, "* ") == "" {
		return nil
	}
	return strings.Split(foldCase(l.literal), "*")
}

func (w wildcard) matches(l label) bool {
	return w != nil && (w.covers(foldCase(l.literal)) || w.covers(l.bare.folded))
}

func (w wildcard) covers(text string) bool {
	text, found := strings.CutPrefix(text, w[0])
	for _, part := range w[1 : len(w)-1] {
		if !found {
			return false
		}
		_, text, found = strings.Cut(text, part)
	}
	return found && strings.HasSuffix(text, w[len(w)-1])
}

func joinWords(words []observe.Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return strings.Join(texts, " ")
}

// wordBounds returns the box of a span of joinWords(words), or of its first
// line if it wraps.
func wordBounds(words []observe.Word, s span) observe.Rect {
	var box observe.Rect
	start := 0
	for _, word := range words {
		length := utf8.RuneCountInString(word.Text)
		from, to := max(s.start-start, 0), min(s.end-start, length)
		if from < to && (box.Empty() || sameRow(box, word.Bounds)) {
			part := word.Bounds
			part.Left, part.Right = part.Left+part.Width()*from/length, part.Left+part.Width()*to/length
			box = box.Union(part)
		}
		start += length + 1
	}
	return box
}
