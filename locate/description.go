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
	articles     = strings.Fields("the a an")
	nouns        = strings.Fields("button icon link tab field box checkbox textbox menu item entry option row image picture logo symbol text label switch toggle slider arrow thumbnail")
	pictureNouns = strings.Fields("icon image picture logo symbol arrow")
	fieldNouns   = strings.Fields("field box textbox searchbox combobox textarea input bar area place picker editor terminal list dropdown spinner slider")
	qualities    = strings.Fields("red orange yellow green blue purple pink brown black white grey gray dark light " +
		"big large small little round square top bottom upper lower left right middle centre center first second third last")
	// After these, words are about a neighbour...
	besides = strings.Fields("near beside above below under over")
	// ...after these, about the surroundings or the purpose...
	asides = strings.Fields("in on at of for to with that which inside")
	// ...until one of these brings them back to the label.
	quoting = strings.Fields("says saying reads labelled labeled named called titled")
)

// A description is a target's name, taken apart to judge what a model points at.
type description struct {
	*selector
	words []string
	// own are the words about the thing itself, and neighbour those that name something else near it.
	own, neighbour []string
	// subject are the own words that can only be a label.
	subject []string
}

func newDescription(sel *selector) description {
	d := description{selector: sel, words: wordsOf(sel.name)}
	var aside []string
	part := &d.own
	for i, word := range d.words {
		pair := strings.Join(d.words[i:min(i+2, len(d.words))], " ")
		switch {
		case slices.Contains(quoting, word):
			part = &d.own
		case slices.Contains(besides, word), pair == "next to", pair == "left of", pair == "right of":
			part = &d.neighbour
		case slices.Contains(asides, word) && part != &d.neighbour:
			part = &aside
		default:
			*part = append(*part, word)
		}
	}
	d.subject = slices.DeleteFunc(slices.Clone(d.own), among(slices.Concat(articles, nouns, qualities)))
	if slices.Contains(d.own, "row") { // a row is known by what it holds
		d.own = append(d.own, aside...)
	}
	return d
}

// isProse tells "the red button" from a name.
func (d description) isProse() bool {
	return len(d.words) > 1 && (slices.Contains(articles, d.words[0]) || slices.ContainsFunc(d.words, among(nouns)))
}

// isLabel reports whether the target is the very text of what it means.
func (d description) isLabel() bool {
	return !d.isProse() && slices.Contains([]string{"", wordText, string(observe.RoleButton), string(observe.RoleLink)}, d.role)
}

// isOfLooks reports whether the target asks for a picture.
func (d description) isOfLooks() bool {
	return d.role == wordIcon || slices.ContainsFunc(d.own, among(pictureNouns))
}

// allowsField reports whether the target, by its role or its words, can mean a field.
func (d description) allowsField() bool {
	if d.role != "" {
		return slices.ContainsFunc(roleWords[d.role], observe.Role.Field)
	}
	return slices.ContainsFunc(d.own, among(fieldNouns)) && !slices.Contains(d.own, "check")
}

// colours lists the hues that the target asks for. In "the Red Hat logo" one is part of a name.
func (d description) colours() []string {
	return slices.DeleteFunc(slices.Clone(d.own), func(word string) bool {
		_, known := hues[word]
		return !known || len(d.words) > 1 && !strings.Contains(d.name, word)
	})
}

// names reports whether the target itself, and not a remark on its surroundings, has a name of e.
func (d description) names(e *observe.Element) bool {
	return slices.ContainsFunc(namesOf(e), func(c caption) bool { return Same(d.name, c.text) || hasAll(d.own, wordsOf(c.text)) })
}

// namesOf lists the captions of e that are neither its content nor its address.
func namesOf(e *observe.Element) []caption {
	return slices.DeleteFunc(captions(e), func(c caption) bool { return c.content || e.Cell != "" && c.text == e.Cell })
}

// refutedBy reports whether what is known of e rules it out. Models point at
// the nearest thing rather than say "not there".
func (d description) refutedBy(e *observe.Element) bool {
	if plays, _ := playsRole(e, d.selector); !plays && e.From(observe.SourceA11y) {
		return true
	}
	if slices.Contains(d.own, "row") && e.Role.Control() && !e.Role.Item() {
		return true // a click meant for a row must not press what is in it
	}
	names := namesOf(e)
	if len(names) == 0 {
		return e.Role.Field() && !d.allowsField() // or it would pass for anything
	}
	if !d.names(e) && slices.ContainsFunc(names, func(c caption) bool { return hasAll(d.neighbour, wordsOf(c.text)) }) {
		return true
	}
	unrecognised := pictorial(e) && !e.From(observe.SourceIcon)
	if !d.isOfLooks() && names[0].rung != Template { // "Save As" is no Save, however it is drawn
		names = slices.DeleteFunc(names, func(c caption) bool { return c.rung == Template })
	}
	return !slices.ContainsFunc(names, func(c caption) bool {
		name, drawing := wordsOf(c.text), c.rung == Template
		return Same(d.name, c.text) || drawing && d.fitsDrawing(name) || !drawing && d.fits(name, unrecognised)
	})
}

// fits reports whether the target can be something with that name. The name of
// a picture says what it does, and so cannot refute how it is said to look.
func (d description) fits(name []string, picture bool) bool {
	if !d.isProse() && (!picture || d.role != wordIcon) || negated(d.words) != negated(name) {
		return false
	}
	if !slices.ContainsFunc(d.subject, among(name)) {
		return picture && d.isOfLooks() || d.leavesOpen(name)
	}
	return hasAll(d.words, name) && hasAll(name, d.subject)
}

// fitsDrawing reports whether the target can be an icon whose drawing was
// recognised under that name. "The floppy disk icon" is a Floppy, but "Sign up" is no Up.
func (d description) fitsDrawing(name []string) bool {
	if !d.isProse() && d.role != wordIcon || negated(d.words) != negated(name) {
		return false
	}
	depicted := slices.ContainsFunc(d.own, among(pictureNouns))
	return hasAll(d.own, name) && (depicted || hasAll(name, d.subject)) || d.leavesOpen(name)
}

// leavesOpen reports whether the target gives no label, and no quality other
// than the name, as "the right button" does for "Left".
func (d description) leavesOpen(name []string) bool {
	return len(d.subject) == 0 && !slices.ContainsFunc(name, func(word string) bool {
		return slices.Contains(qualities, word) && !slices.Contains(d.words, word)
	})
}

// clashIn returns an element that makes the others, whatever they say, not the target:
// it denies what the target affirms, or has a number where none has the target's.
func (d description) clashIn(elements []*observe.Element) *observe.Element {
	isNumber := func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
	var numbered *observe.Element
	var shown []string
	for _, e := range elements {
		for _, c := range namesOf(e) {
			name := wordsOf(c.text)
			if negated(name) && !negated(d.words) && slices.ContainsFunc(d.subject, among(name)) && !Same(d.name, c.text) {
				return e
			}
			if shown = append(shown, name...); numbered == nil && slices.ContainsFunc(name, isNumber) {
				numbered = e
			}
		}
	}
	if slices.ContainsFunc(d.words, func(word string) bool { return isNumber(word) && !slices.Contains(shown, word) }) {
		return numbered
	}
	return nil
}

func hasAll(words, some []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(words, word) })
}

func among(list []string) func(string) bool {
	return func(word string) bool { return slices.Contains(list, word) }
}
