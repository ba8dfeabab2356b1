package sight

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/imaging"
	"saccade/observe"
)

const (
	// A second reading needs colourConfidence, or briefConfidence if it has under briefLetters.
	colourConfidence, briefConfidence, briefLetters = 0.65, 0.85, 5
	// firmConfidence is that of a first reading whose letters stand, unless it has missed several.
	firmConfidence = 0.9
)

// labelsOf parts the words of a second reading. Seen is everything in its window.
func (p *passage) labelsOf(words []word, seen []observe.Sighting, scale imaging.Scale) (labels []observe.Sighting) {
	if last := len(words) - 1; last >= 0 && len(words[last].Text) > 1 {
		words[last].Text = strings.TrimSuffix(words[last].Text, "|") // a caret or a border
	}
	for i, w := range words {
		words[i].Coloured = slices.ContainsFunc(p.first, func(s observe.Sighting) bool {
			return slices.ContainsFunc(s.Words, func(old observe.SeenWord) bool { return old.Coloured && share(w.Box, old.Box) > 0.5 })
		})
	}
	start := 0
	for i := range words {
		if i+1 == len(words) || p.partsBetween(words[i], words[i+1], seen, scale) {
			labels, start = append(labels, sightingOf(trimDebris(words[start:i+1]))), i+1
		}
	}
	return labels
}

// partsBetween reports whether one label ends with a word and another starts with the next. The rules, the
// spotter and the reader have a say, and it takes the other two to overrule the rules.
func (p *passage) partsBetween(a, b word, seen []observe.Sighting, scale imaging.Scale) bool {
	from, to := (a.Box.Min.X+a.Box.Max.X)/2, (b.Box.Min.X+b.Box.Max.X)/2
	firstAt := func(x int) int {
		return slices.IndexFunc(p.first, func(s observe.Sighting) bool { return s.Box.Min.X <= x && x <= s.Box.Max.X })
	}
	spotted := !slices.ContainsFunc(p.spotted, func(box image.Rectangle) bool { return box.Min.X <= from && to <= box.Max.X })
	switch left, right := firstAt(from), firstAt(to); {
	case left < 0 || right < 0:
		return b.apart >= sureSeam || spotted && b.apart >= noSeam
	case left == right:
		return spotted && b.apart >= 0.5
	default:
		// Neither network parts the cells of a table or a status bar as well as the rules do.
		gap := min(p.first[right].Box.Min.X-p.first[left].Box.Max.X, b.Box.Min.X-a.Box.Max.X+a.Box.Dy()/3)
		return spotted || b.apart >= noSeam || strings.HasSuffix(a.Text, ":") || gap > spaceBound(seen, a.Box.Dy(), scale)
	}
}

// spaceBound returns the widest gap that may be a space in a label of that height. Only small labels are
// set as close together as words are, so for those it goes by the spaces of the others.
func spaceBound(seen []observe.Sighting, height int, scale imaging.Scale) int {
	const fewest, large = 8, 20
	if height >= scale.Px(large) {
		return 3 * height / 2
	}
	var spaces []int
	for _, s := range seen {
		for i := 1; i < len(s.Words) && 3*s.Box.Dy() > 2*height && 3*height > 2*s.Box.Dy(); i++ {
			spaces = append(spaces, s.Words[i].Box.Min.X-s.Words[i-1].Box.Max.X)
		}
	}
	if len(spaces) < fewest {
		return 0
	}
	slices.Sort(spaces)
	return spaces[len(spaces)/2] + scale.Px(1)
}

// yieldsTo reports whether a second reading should replace the first.
func (p *passage) yieldsTo(second []observe.Sighting) bool {
	before, after := lettersOf(p.first), lettersOf(second)
	least := colourConfidence
	if utf8.RuneCountInString(after) < briefLetters {
		least = briefConfidence
	}
	allReach := func(confidence float64) bool {
		return utf8.RuneCountInString(after) < utf8.RuneCountInString(before)+2 &&
			!slices.ContainsFunc(p.first, func(s observe.Sighting) bool { return s.Confidence < confidence })
	}
	// The colour reader makes other letters of a line that is cut in half, and a short one has few to doubt.
	firm := allReach(firmConfidence)
	if firm || utf8.RuneCountInString(before) < briefLetters && allReach(doubtfulConfidence) {
		least = settledConfidence
	}
	switch {
	case utf8.RuneCountInString(after) < 2 || strings.ContainsRune(after, unicode.ReplacementChar),
		slices.ContainsFunc(second, func(s observe.Sighting) bool { return s.Confidence < least || isMask(s.Text) }):
		return false
	case firm && !isWithin(strings.ReplaceAll(before, string(unicode.ReplacementChar), ""), after):
		return false
	case before != after:
		return firm || weightOf(second) > weightOf(p.first)
	case len(p.first) != len(second):
		return wordsIn(second) >= wordsIn(p.first)
	}
	return slices.ContainsFunc(p.first, doubtful) && weightOf(second) > weightOf(p.first)
}

// lettersOf returns the letters and digits that were read, known or not. They are small, and I is l, as only the rules tell those apart.
func lettersOf(seen []observe.Sighting) string {
	var letters []rune
	for _, s := range seen {
		letters = append(letters, []rune(strings.ToLower(strings.ReplaceAll(s.Text, "I", "l")))...)
	}
	return string(slices.DeleteFunc(letters, func(r rune) bool { return !alphanumeric(r) && r != unicode.ReplacementChar }))
}

// isWithin reports whether whole has all the letters of part, in their order.
func isWithin(part, whole string) bool {
	for _, letter := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(letter)); !found {
			return false
		}
	}
	return true
}

func wordsIn(seen []observe.Sighting) (count int) {
	for _, s := range seen {
		count += len(s.Words)
	}
	return count
}
