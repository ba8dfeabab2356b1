package locate

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A grade says how much had to be forgiven for two names to be the same.
type grade int

const (
	sameCase grade = iota
	otherCase
	otherSpacing
	lookAlike
	titlePart
	different
)

// Same reports whether two names are equal but for case, spacing, mnemonics
// and a trailing ellipsis or colon.
func Same(a, b string) bool { return newLabel(a).compare(newLabel(b), true) != different }

// A label is a name, prepared for comparison.
type label struct {
	literal string // with spaces and typography made regular
	trimmed form   // also without a trailing ellipsis or colon
	bare    form   // also without a mnemonic
}

type form struct{ cased, folded, packed string }

func newLabel(text string) label {
	l := label{literal: regular(text)}
	l.trimmed = newForm(trimEnding(l.literal))
	l.bare = l.trimmed
	if bare := dropMnemonic(l.trimmed.cased); bare != l.trimmed.cased {
		l.bare = newForm(trimEnding(bare))
	}
	return l
}

func newForm(text string) form {
	folded := foldCase(text)
	return form{text, folded, pack(folded)}
}

// compare grades two labels. Items such as file names have no mnemonics, and
// their underscores matter.
func (l label) compare(other label, mnemonics bool) grade {
	if mnemonics {
		return min(l.trimmed.compare(other.trimmed), l.bare.compare(other.bare))
	}
	return l.trimmed.compare(other.trimmed)
}

func (f form) compare(other form) grade {
	switch {
	case f.cased == other.cased:
		return sameCase
	case f.folded == other.folded:
		return otherCase
	case f.packed == other.packed:
		return otherSpacing
	}
	return different
}

func blank(text string) bool { return regular(text) == "" }

// regular removes the differences that a reader cannot see or type.
func regular(text string) string {
	text = strings.ReplaceAll(strings.Map(plainRune, norm.NFC.String(text)), "…", "...")
	return strings.Join(strings.Fields(text), " ")
}

// plainRune returns the keyboard's version of r, or -1 if r is invisible or the glyph of an icon font.
func plainRune(r rune) rune {
	if r < unicode.MaxASCII {
		return r
	}
	switch r {
	case '‘', '’', 'ʼ':
		return '\''
	case '“', '”':
		return '"'
	case '‐', '‑', '–', '—', '−':
		return '-'
	case '∕':
		return '/'
	case '：', '∶':
		return ':'
	case '\ufffc': // stands for an embedded object
		return ' '
	}
	if unicode.In(r, unicode.Cf, unicode.Co) {
		return -1
	}
	return r
}

func foldRune(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

func foldCase(text string) string { return strings.ReplaceAll(strings.Map(foldRune, text), "ß", "ss") }

func trimEnding(text string) string {
	trimmed := strings.TrimSuffix(text, ":")
	if strings.HasSuffix(trimmed, "..") {
		trimmed = strings.TrimRight(trimmed, ".")
		// "Invoice 4..." may be any invoice from 40 up, cut short.
		if strings.TrimRightFunc(trimmed, unicode.IsDigit) != trimmed {
			return text
		}
	}
	if trimmed = strings.TrimSpace(trimmed); trimmed == "" {
		return text
	}
	return trimmed
}

var adorned = regexp.MustCompile(`^(?:← (.+)|(?:[-•‹«]|<<?) (\p{L}{2}.*)|(.+) →|(.*\p{L}{2}) (?:[›»]|>>?))$`)

// repeatsDirection matches a label whose words say what its arrow does. Without theirs, "Move >" and "< Move" are alike.
var repeatsDirection = regexp.MustCompile(`(?i)^(?:[←‹«]|<<?) (?:back|prev|previous)\b|^(?:next|forward|continue)\b.* (?:[→›»]|>>?)$`)

// withoutAdornment drops the arrow of a link or a button, as in "Next >", or the bullet of a row.
func withoutAdornment(text string) string {
	if !strings.ContainsAny(text, "←→-•‹›«»<>") {
		return text
	}
	return adorned.ReplaceAllString(text, "$1$2$3$4")
}

// withoutRequiredMark drops the star before or after the label of a field that must be filled in.
func withoutRequiredMark(text string) string {
	if bare := strings.Trim(strings.TrimSuffix(text, ":"), "* "); bare != "" && strings.Count(text, "*") == 1 && !strings.Contains(bare, "*") {
		return bare
	}
	return text
}

var (
	markedMnemonic   = regexp.MustCompile(`^(\p{Lu}[^_&./@]*|)[_&](\p{L}[^_&./@]*)$`)
	appendedMnemonic = regexp.MustCompile(`^(.*[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]) ?\([_&]?[A-Z]\)$|^(.+?) ?\([_&][A-Za-z]\)$`)
)

// dropMnemonic turns "_Save", "E&xit" and "保存(S)" into what is drawn or
// meant. It leaves "my_file", "_config" and "R&D" alone.
func dropMnemonic(text string) string {
	if !strings.ContainsAny(text, "_&(") {
		return text
	}
	if parts := appendedMnemonic.FindStringSubmatch(text); parts != nil {
		return parts[1] + parts[2]
	}
	parts := markedMnemonic.FindStringSubmatch(strings.ReplaceAll(text, "&&", "\x00"))
	if parts == nil {
		return strings.ReplaceAll(text, "&&", "&")
	}
	before, after := parts[1], parts[2]
	lower := unicode.IsLower([]rune(after)[0])
	if before == "" && lower || before != "" && !strings.HasSuffix(before, " ") && !lower {
		return text
	}
	return strings.ReplaceAll(before+after, "\x00", "&")
}

// pack drops spaces, except those that keep two numbers apart.
func pack(text string) string {
	if !strings.Contains(text, " ") {
		return text
	}
	var out strings.Builder
	afterNumber := false
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case r != ' ':
			afterNumber = unicode.IsDigit(r) || afterNumber && numberPunctuation(r)
		case !afterNumber || i+1 == len(runes) || !unicode.IsDigit(runes[i+1]) && !numberPunctuation(runes[i+1]):
			continue
		}
		out.WriteRune(r)
	}
	return out.String()
}

func numberPunctuation(r rune) bool { return r == '.' || r == ',' }

// misread reports whether OCR could have made read out of wanted by confusing
// glyphs that look alike.
func misread(wanted, read label) bool {
	seen := []rune(pack(read.trimmed.cased))
	text := pack(wanted.bare.cased)
	// Case is otherwise kept, or "Fall" would pass for "FAIL".
	return len(seen) > 1 && (confusable([]rune(text), seen) || confusable([]rune(strings.ToUpper(text)), seen))
}

func confusable(wanted, seen []rune) bool {
	j := 0
	for i, w := range wanted {
		switch {
		case j == len(seen):
			return false
		case w == seen[j], i == 0 && foldRune(w) == foldRune(seen[j]):
		case w == 'ß' && seen[j] == 'B': // an engine for English has no such letter
		case w == 'm' && i+1 < len(wanted) && j+1 < len(seen) && seen[j] == 'r' && seen[j+1] == 'n':
			j++ // not at the end, where "modem" and "modern" are both words
		case !sameShape(w, seen[j]) || changesNumber(wanted, i, seen, j):
			return false
		}
		j++
	}
	return j == len(seen)
}

func sameShape(a, b rune) bool {
	for _, shapes := range []string{"lI1|", "Oo0", "x×", "({", ")}"} {
		if strings.ContainsRune(shapes, a) && strings.ContainsRune(shapes, b) {
			return true
		}
	}
	return false
}

// changesNumber reports whether reading wanted[i] as seen[j] could give another
// real number, as "2l" (litres) is to "21".
func changesNumber(wanted []rune, i int, seen []rune, j int) bool {
	digit := func(runes []rune, at int) bool { return at >= 0 && at < len(runes) && unicode.IsDigit(runes[at]) }
	switch {
	case digit(seen, j):
		return digit(seen, j-1) || digit(seen, j+1)
	case wanted[i] == '1':
		return digit(wanted, i-1) != digit(wanted, i+1)
	}
	return false
}

// otherNumber reports whether two names differ in their numbers and nothing else.
func otherNumber(a, b string) bool {
	if !strings.ContainsFunc(a, unicode.IsDigit) || !strings.ContainsFunc(b, unicode.IsDigit) {
		return false
	}
	withoutDigits := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0") }
	return !Same(a, b) && Same(withoutDigits(a), withoutDigits(b))
}

// compareTitle grades a window's title, which may carry a mark for unsaved
// changes and the application's name.
func compareTitle(wanted label, title, app string) grade {
	unmarked := func(text string) label { return newLabel(strings.Trim(text, "*•● ")) }
	title = regular(title)
	wanted = unmarked(wanted.literal)
	if wanted.literal == "" {
		return different
	}
	best := wanted.compare(unmarked(title), false)
	parts := []string{app}
	if cut := strings.LastIndex(title, " - "); cut >= 0 {
		parts = append(parts, title[:cut], title[cut+len(" - "):])
	}
	for _, part := range parts {
		if wanted.compare(unmarked(part), false) != different {
			best = min(best, titlePart)
		}
	}
	return best
}
