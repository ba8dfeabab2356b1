package toolbar

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"saccade/locate"
)

// shortcut matches the keys at the end of a tooltip. OCR often misreads the l of Ctrl.
var shortcut = regexp.MustCompile(`(?i)[\s:-]+((\([^()+]*,\s*|[(\[]?)(ctr\S|strg|alt|shift|super|meta) ?\+.*|[(\[]?F\d\d?[)\]]?)$`)

// Title returns a line of a tooltip less its shortcut.
func Title(line string) string { return shortcut.ReplaceAllString(line, "") }

// The English words that tell a command's object from another command.
var (
	// determiners start an object, as in "Save the file".
	determiners = strings.Fields("a an the this these current selected active last")
	// plainObjects are what a command is about if it does not say.
	plainObjects = strings.Fields("file document")
	// openers add nothing to the thing that they bring up, as in "Insert a chart". Any other verb may undo it.
	openers = strings.Fields("create insert add open show display view go navigate")
	// qualifiers make another command of one: "Save as", "Close all", "Print preview".
	qualifiers = strings.Fields("as all other others another different every everything copy preview settings options history again permanently")
	negations  = strings.Fields("no not never don't cannot nothing")
	// conjunctions bring in more than the command.
	conjunctions = strings.Fields("and or but with without under")
	// prepositions may: "Move the files to the trash" is no plain Move.
	prepositions = strings.Fields("to from for into in on at by up down out off over")
)

// drawings are the names of icons that say how one looks and not what it does.
var drawings = []string{
	"Arrow down", "Arrow left", "Arrow right", "Arrow up", "Bell", "Bin", "Clipboard", "Crosshair", "Ellipsis", "Envelope", "Eye", "Eyedropper",
	"Floppy", "Funnel", "Gear", "Hamburger", "Magnifier", "Map pin", "Paint bucket", "Paintbrush", "Paper plane", "Paperclip", "Pencil", "Pilcrow",
	"Pipette", "Plus", "Printer", "Pushpin", "Puzzle", "Scissors", "Sigma", "Sliders", "Smiley", "Speaker", "Stopwatch", "Tick", "Trash", "Trash can", "Wrench", "X",
}

// NamesADrawing reports whether name is such as "Gear", which no tooltip can refute.
func NamesADrawing(name string) bool {
	return slices.ContainsFunc(drawings, func(drawing string) bool { return locate.Same(drawing, name) })
}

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
	// Suggests is for "Compile the current file" on a picture that says nothing. Other icons may compile other things.
	Suggests
	// Describes is for such a sentence on a picture that suits the name.
	Describes
	// Restates is for one that adds nothing of note either, as "Open an existing document".
	Restates
)

// Judge holds the text of an icon's tooltip against the name.
func (s *Survey) Judge(icon Icon, text string) Verdict {
	const suiting, longestObject = 0.3, 4
	sentence, _, _ := strings.Cut(Title(text), ". ")
	if icon.Pictured && locate.Same(sentence, icon.Element.Name) {
		return Allows // a bin that says Delete will do for Remove
	}
	before, between, after, found := around(wordsOf(sentence), wordsOf(s.name))
	others := slices.Concat(before, between, after)
	opened := len(before) > 0 && slices.Contains(openers, before[0]) && !slices.ContainsFunc(before[1:], notAmong(append([]string{"to"}, determiners...)))
	switch {
	case !found:
		return Differs
	case slices.ContainsFunc(before, among(negations)) || len(before) == 0 && len(after) > 0 && slices.Contains(qualifiers, after[0]):
		return Refutes
	case len(before) > 0 && !opened || slices.ContainsFunc(others, among(slices.Concat(qualifiers, negations, conjunctions))):
		return Differs
	}
	if lead, _, remarked := strings.Cut(sentence, " ("); remarked { // "Fill colour (yellow)"
		if _, between, after, found = around(wordsOf(lead), wordsOf(s.name)); !found {
			return Differs
		}
	}
	bare := !slices.ContainsFunc(after, notAmong(plainObjects))
	switch {
	case !opened && !bare && len(between) == 0 && !slices.Contains(determiners, after[0]):
		if icon.Pictured && !slices.Contains(prepositions, after[0]) {
			return Allows
		}
	case icon.Pictured || icon.likeness >= suiting:
		if opened || bare || len(between) > 0 || slices.Contains(plainObjects, after[len(after)-1]) {
			return Restates
		}
		return Describes
	case len(between) == 0 && (bare || !opened && len(after) <= longestObject && !slices.ContainsFunc(after, among(prepositions))):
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
