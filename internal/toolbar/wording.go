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
	// openers add nothing to the thing that they bring up, as in "Insert a chart".
	openers = strings.Fields("create insert show display view go navigate")
	// undoers do the opposite, often with the same picture: "Clear filter".
	undoers = strings.Fields("delete remove clear close hide cancel stop reset undo disable exit leave discard")
	// qualifiers make another command of one: "Save as", "Close all", "Print a preview".
	qualifiers = strings.Fields("as all and or but with without under other others another different every everything " +
		"copy preview settings options history again permanently no not never don't cannot nothing")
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
	// Describes is for "Compile the current file", or for "Zoom the map in" on a picture that suits Zoom in.
	Describes
)

// Judge holds the text of an icon's tooltip against the name.
func (s *Survey) Judge(icon Icon, text string) Verdict {
	const suiting, longestObject = 0.3, 4
	sentence, _, _ := strings.Cut(Title(text), ". ")
	if icon.Pictured && locate.Same(sentence, icon.Element.Name) {
		return Allows // a bin that says Delete will do for Remove
	}
	before, between, after, found := around(wordsOf(sentence), wordsOf(s.name))
	if !found {
		return Differs
	}
	if slices.ContainsFunc(slices.Concat(before, between, after), among(qualifiers)) {
		// "Open a file or a folder" is still Open.
		if len(before)+len(between)+len(after) <= 2 {
			return Refutes
		}
		return Differs
	}
	suits := icon.Pictured || icon.likeness >= suiting
	bare := !slices.ContainsFunc(after, notAmong(plainObjects))
	plain := len(between) == 0 && len(after) <= longestObject && !slices.ContainsFunc(after, among(prepositions))
	switch {
	case len(before) > 0:
		if slices.ContainsFunc(before, among(undoers)) {
			return Differs
		}
		plain = plain && bare && slices.Contains(openers, before[0]) && !slices.ContainsFunc(before[1:], notAmong(determiners))
	case len(between) > 0 || bare || slices.Contains(determiners, after[0]):
	case suits && !slices.Contains(prepositions, after[0]):
		return Allows
	default:
		return Differs
	}
	if plain || suits {
		return Describes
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
		case word == wanted[matched] || len(before)+matched == 0 && word == wanted[0]+"s" && len(words) > len(wanted)+1: // "Renames the layer"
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
