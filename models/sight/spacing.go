package sight

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

// Gaps between words, in ems, less the room that letters have at their sides. A space is 0.2 in
// Cantarell and 0.33 in DejaVu Sans, and toolkits set labels and cells 6 px apart, which is 0.42 or more.
const (
	widestSpace = 0.395
	// widestAmongMany replaces that where a line has several spaces to go by.
	widestAmongMany = 0.35
	// standsOut is how much wider than the line's spaces a gap must be. Justified text has none such.
	standsOut = 0.13
)

// seams says for each word whether the gap before it, though little more than a space, parts two labels.
func (l line) seams(words []observe.SeenWord) []bool {
	// Less gives no sure measure. The em is in device pixels, as small letters are moved to fit them.
	const fewestLetters, leastEm = 7, 12.5
	seams := make([]bool, len(words))
	var inked, ems, letters float64
	for _, w := range words {
		if strings.ContainsFunc(w.Text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }) {
			return seams
		}
		before, after := bearings(w.Text)
		inked, ems, letters = inked+float64(w.Box.Dx()), ems+widthOf(w.Text)-before-after, letters+float64(utf8.RuneCountInString(w.Text))
	}
	em := inked / ems
	if len(words) < 2 || letters < fewestLetters || em < leastEm {
		return seams
	}
	gaps := make([]float64, len(words)-1)
	for i := range gaps {
		_, after := bearings(words[i].Text)
		before, _ := bearings(words[i+1].Text)
		gaps[i] = l.Between(words[i].Box, words[i+1].Box)/em - after - before
	}
	widest := widestSpace
	if len(gaps) > 2 {
		widest = widestAmongMany
	}
	for i, gap := range gaps {
		others := slices.Delete(slices.Clone(gaps), i, i+1)
		slices.Sort(others)
		before, after := words[i], words[i+1]
		gap -= slackOf(before.Text, after.Text)
		switch {
		case gap <= widest || endsSentence(before.Text) || before.Text == "-" || after.Text == "-":
		case len(others) > 0:
			usual := others[(len(others)-1)/2]
			seams[i+1] = usual <= widestAmongMany && gap-usual > standsOut
		default: // a style may widen a label's only space
			seams[i+1] = strings.HasSuffix(before.Text, ":") || l.Fainter(before.Box, after.Box)
		}
	}
	return seams
}

// slackOf returns how many more ems may be blank between two words. In some fonts a 1 takes as much room as other digits.
func slackOf(before, after string) (ems float64) {
	if strings.HasSuffix(before, "1") {
		ems += 0.125
	}
	if strings.HasPrefix(after, "1") {
		ems += 0.03
	}
	return ems
}

func endsSentence(word string) bool {
	return strings.ContainsAny(word[len(word)-1:], ".,;!?") && !strings.HasSuffix(word, "..")
}

// widthOf returns about how many ems text takes in a sans-serif font.
func widthOf(text string) (ems float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijlI.,:;!'|", r):
			ems += 0.27
		case strings.ContainsRune("frtJ()[]/-", r):
			ems += 0.35
		case strings.ContainsRune("cksvxyzL", r):
			ems += 0.51
		case strings.ContainsRune("mwMW%@", r):
			ems += 0.87
		case unicode.IsUpper(r):
			ems += 0.67
		default:
			ems += 0.58
		}
	}
	return ems
}

// bearings returns about how many ems are blank at the start and at the end of text's own width.
func bearings(text string) (before, after float64) {
	room := func(r rune, none, wide string) float64 {
		switch {
		case strings.ContainsRune(none, r):
			return 0.01
		case strings.ContainsRune(wide, r):
			return 0.085
		}
		return 0.05
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return room(first, "fjvwxyAJTVWXY/_", "1bhiklmnpruBDEFHIKLMNPRU.,:;!([<>+="), room(last, "fkrtvwxyAKLTVWXY/_", "1dghijlmnquHIJMNU.,:;!)]<>+=")
}
