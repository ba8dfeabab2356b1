package toolbar

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"saccade/locate"
)

// shortcut matches the keys at the end of a tooltip. OCR often misreads the l of Ctrl.
var shortcut = regexp.MustCompile(`(?i)[\s:-]+((\([^()+]*,\s*|\((F\d\d? )?|\[?)<?(ctr\S|strg|alt|shift|super|meta)( ?\+|>).*|[(\[]?F\d\d?[)\]]?|` +
	`\((space|home|end|del|ins|esc|escape|enter|return|backspace)(, [^()]*)?\))$`)

// Title returns a line of a tooltip less its shortcut.
func Title(line string) string { return shortcut.ReplaceAllString(line, "") }

// A Verdict is what a tooltip says of a name that it is not.
type Verdict int

// The verdicts, from worst to best.
const (
	// Refutes is for another command that has the name in it, as "Save as" has Save.
	Refutes Verdict = iota - 1
	// Differs is for other words, which may or may not mean the same.
	Differs
	// Allows is for a longer name that fits the picture, as "Close tab" does for Close.
	Allows
	// Suggests is for "Compile the selected target" on a picture that says nothing. Other icons may compile other things.
	Suggests
	// Rewords is for one there that adds nothing of note, as "Insert a chart" does.
	Rewords
	// Describes is for a sentence on a picture that suits the name.
	Describes
	// Restates is for one that adds nothing of note either, as "Open an existing document".
	Restates
)

// Judge holds the text of an icon's tooltip against the name. Where the picture has the name, a synonym counts too.
func (s *Survey) Judge(icon Icon, text string) Verdict {
	sentence, _, _ := strings.Cut(Title(text), ". ")
	if icon.Pictured && locate.Same(sentence, icon.Element.Name) {
		return Allows // a bin that says Delete will do for Remove
	}
	verdict := judge(icon, sentence, wordsOf(s.name))
	for _, name := range rewordings(s.name) {
		if verdict == Differs && icon.Pictured {
			verdict = min(judge(icon, sentence, wordsOf(name)), Allows)
		}
	}
	return verdict
}

func judge(icon Icon, sentence string, name []string) Verdict {
	const suiting, longestObject = 0.3, 4
	before, between, after, found := around(wordsOf(sentence), name)
	others := slices.Concat(before, slices.DeleteFunc(slices.Clone(between), among(fillers)), after)
	if len(before) > 1 && before[len(before)-1] == "as" { // "Mark it as done"
		others = slices.Delete(others, len(before)-1, len(before))
	}
	opened := len(before) > 0 && slices.Contains(openers, before[0]) && !slices.ContainsFunc(before[1:], notAmong(append([]string{"to"}, determiners...)))
	switch {
	case !found:
		return Differs
	case slices.ContainsFunc(before, among(negations)) || len(before) == 0 && len(after) > 0 && slices.Contains(qualifiers, after[0]):
		return Refutes
	case slices.ContainsFunc(others, among(slices.Concat(qualifiers, negations, conjunctions))):
		return Differs
	case len(before) > 0 && !opened:
		if icon.Pictured && slices.Contains(editors, before[0]) {
			return Allows
		}
		return Differs
	}
	lead, _, remarked := strings.Cut(sentence, " (")
	if remarked { // "Fill colour (yellow)"
		if _, between, after, found = around(wordsOf(lead), name); !found {
			return Differs
		}
	}
	bare := !slices.ContainsFunc(after, notAmong(slices.Concat(plainObjects, fillers)))
	whole := !slices.ContainsFunc(between, notAmong(fillers))
	switch {
	case slices.ContainsFunc(between, among(narrowers)):
		if icon.Pictured {
			return Allows
		}
	case remarked && whole && bare && !icon.Pictured: // it may be what tells two icons apart, as in "Brightness (-)"
		return Suggests
	case !opened && !bare && len(between) == 0 && !slices.Contains(determiners, after[0]):
		if icon.Pictured && !slices.Contains(prepositions, after[0]) {
			return Allows
		}
	case icon.Pictured || icon.likeness >= suiting:
		if opened && icon.Pictured || bare || len(between) > 0 || slices.Contains(plainObjects, after[len(after)-1]) {
			return Restates
		}
		return Describes
	case whole && bare && (len(name) == 1 || len(after) == 0):
		return Rewords
	case whole && (len(name) > 1 || !opened) && len(after) <= longestObject && !slices.ContainsFunc(after, among(prepositions)):
		return Suggests
	}
	return Differs
}

// around finds the wanted words among words, in order, and returns the others.
func around(words, wanted []string) (before, between, after []string, found bool) {
	matched := 0
	for _, word := range words {
		switch {
		case matched == len(wanted):
			after = append(after, word)
		case word == wanted[matched] || matched > 0 && word == wanted[matched]+"ly" || len(before)+matched == 0 && word == wanted[0]+"s" && len(words) > len(wanted)+1: // "Renames the layer"
			matched++
		case matched == 0:
			before = append(before, word)
		default:
			between = append(between, word)
		}
	}
	return before, between, after, matched > 0 && matched == len(wanted)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	})
}

func among(words []string) func(string) bool {
	return func(word string) bool { return slices.Contains(words, word) }
}

func notAmong(words []string) func(string) bool {
	return func(word string) bool { return !slices.Contains(words, word) }
}
