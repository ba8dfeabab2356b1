package locate

import (
	"slices"
	"strings"
	"unicode"

	"saccade/observe"
)

// The English words that tell a description ("the red button on the left")
// from a label. A text without them is taken for a label, which is the stricter reading.
var (
	articles   = strings.Fields("the a an")
	nouns      = strings.Fields("button icon link tab field box checkbox textbox menu item entry option row image picture logo symbol text label switch toggle slider arrow thumbnail")
	fieldNouns = strings.Fields("field box textbox entry input bar area editor terminal list dropdown spinner")
	qualities  = strings.Fields("red orange yellow green blue purple pink brown black white grey gray dark light " +
		"big large small little round square top bottom upper lower left right middle centre center first second third last")
	// After these, words are about the surroundings or the purpose...
	asides = strings.Fields("in on at of for to with that which near beside above below under over inside")
	// ...until one of these brings them back to the label.
	quoting = strings.Fields("says saying reads labelled labeled named called titled")
)

// contradicts reports whether what is known of e rules it out as what sel
// describes. Models point at the nearest thing rather than say "not there".
func contradicts(sel *selector, e *observe.Element) bool {
	if plays, _ := playsRole(e, sel); !plays && e.From(observe.SourceA11y) {
		return true
	}
	asked := wordsOf(sel.name)
	// A field that nothing names would pass for anything.
	refuted := e.Role.Field() && !asksForField(sel, asked)
	for _, c := range captions(e) {
		if c.content || e.Cell != "" && c.text == e.Cell {
			continue
		}
		name := wordsOf(c.text)
		fitting := fits(asked, name, pictorial(e), sel.role == wordIcon)
		if c.rung == Template {
			fitting = fitsDrawing(asked, name, sel.role == wordIcon)
		}
		if fitting || Same(sel.name, c.text) {
			return false
		}
		refuted = true
	}
	return refuted
}

// asksForField reports whether a target, by its role or its words, can mean a field.
func asksForField(sel *selector, asked []string) bool {
	if sel.role != "" {
		return slices.ContainsFunc(roleWords[sel.role], observe.Role.Field)
	}
	return slices.ContainsFunc(asked, among(fieldNouns))
}

// asksForLabel reports whether a target is the very text of what it means.
func asksForLabel(sel *selector) bool {
	return slices.Contains([]string{"", wordText, string(observe.RoleButton)}, sel.role) && !isDescription(wordsOf(sel.name))
}

// mentions reports whether a target has every word of some name of e.
func mentions(sel *selector, e *observe.Element) bool {
	return slices.ContainsFunc(captions(e), func(c caption) bool {
		return Same(sel.name, c.text) || !c.content && hasAll(wordsOf(sel.name), wordsOf(c.text))
	})
}

func hasAll(words, some []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(words, word) })
}

// leadOf returns the words of a description that are about the thing itself.
func leadOf(words []string) []string {
	if end := slices.IndexFunc(words, func(word string) bool {
		return word == "next" || slices.Contains(asides, word) || slices.Contains(quoting, word)
	}); end >= 0 {
		return words[:end]
	}
	return words
}

// isDescription tells "the red button" from a label.
func isDescription(words []string) bool {
	return len(words) > 1 && (slices.Contains(articles, words[0]) || slices.ContainsFunc(words, among(nouns)))
}

// fitsDrawing reports whether a description can be of an icon whose drawing was
// recognised under that name. Unlike a name from a tree, it says how the icon looks.
func fitsDrawing(asked, name []string, iconAsked bool) bool {
	if !iconAsked && !isDescription(asked) || negated(asked) != negated(name) {
		return false
	}
	return hasAll(asked, name) || len(subjectOf(asked)) == 0 && !clashes(asked, name)
}

// fits reports whether a description can be of something with the given name.
func fits(asked, name []string, picture, iconAsked bool) bool {
	isNumber := func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
	unasked := func(word string) bool { return !slices.Contains(asked, word) }
	switch {
	case !isDescription(asked) && (!picture || !iconAsked), negated(asked) != negated(name):
		return false
	case slices.ContainsFunc(asked, isNumber) && slices.ContainsFunc(name, func(w string) bool { return isNumber(w) && unasked(w) }):
		return false
	}
	subject := subjectOf(asked)
	if !slices.ContainsFunc(subject, among(name)) {
		// A picture's name says what it does, and a description how it looks.
		looks := iconAsked || slices.ContainsFunc(asked, among([]string{"icon", "image", "picture", "logo", "symbol", "arrow"}))
		return picture && looks || len(subject) == 0 && !clashes(asked, name)
	}
	return !slices.ContainsFunc(name, unasked) && !slices.ContainsFunc(subject, func(w string) bool { return !slices.Contains(name, w) })
}

// clashes reports whether a name is a quality other than the one asked for, as
// "Left" is to "the right button".
func clashes(asked, name []string) bool {
	return slices.ContainsFunc(name, func(word string) bool { return slices.Contains(qualities, word) && !slices.Contains(asked, word) })
}

// subjectOf returns the words of a description that can only be a label.
func subjectOf(words []string) []string {
	var subject []string
	aside := false
	for i, word := range words {
		switch {
		case slices.Contains(quoting, word):
			aside = false
		case slices.Contains(asides, word), word == "next" && i+1 < len(words) && words[i+1] == "to":
			aside = true
		case !aside && !slices.Contains(articles, word) && !slices.Contains(nouns, word) && !slices.Contains(qualities, word):
			subject = append(subject, word)
		}
	}
	return subject
}

func among(list []string) func(string) bool {
	return func(word string) bool { return slices.Contains(list, word) }
}
