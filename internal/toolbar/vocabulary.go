package toolbar

import (
	"slices"
	"strings"

	"saccade/locate"
)

// The English words that tell a command's object from another command.
var (
	// determiners start an object, as in "Save the file".
	determiners = strings.Fields("a an the this these current selected active last")
	// fillers may stand among the words of a name, as in "Link the selected tasks".
	fillers = strings.Fields("a an the this current selected active and")
	// narrowers there may change the command, as in "Add to playlist".
	narrowers = strings.Fields("to from first last")
	// plainObjects are what a command is about if it does not say.
	plainObjects = strings.Fields("file document")
	// openers add nothing to the thing that they bring up, as in "Insert a chart".
	openers = strings.Fields("create insert add open show display view go navigate switch toggle")
	// editors lead to the thing that they are about, as in "Edit preferences". Any other verb may undo it.
	editors = strings.Fields("edit configure change manage customize adjust mark format")
	// qualifiers make another command of one: "Save as", "Close all", "Print preview".
	qualifiers = strings.Fields("as all other others another different every everything copy preview settings options history again permanently")
	negations  = strings.Fields("no not never don't cannot nothing")
	// conjunctions bring in more than the command.
	conjunctions = strings.Fields("and or but with without under")
	// prepositions may: "Move the files to the trash" is no plain Move.
	prepositions = strings.Fields("to from for into in on at by up down out off over")
)

// synonyms mean one command, unlike the names of one drawing: a minus may be Remove or Minimize.
var synonyms = [][]string{
	{"find", "search"}, {"refresh", "reload"}, {"preferences", "settings", "options"}, {"back", "previous"}, {"forward", "next"},
	{"run", "execute"}, {"quit", "exit"}, {"email", "mail"}, {"symbol", "special character", "special characters"}, {"normal size", "original size", "actual size"},
}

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

// rewordings returns name with its end replaced by each synonym.
func rewordings(name string) (names []string) {
	name = " " + strings.Join(wordsOf(name), " ")
	for _, group := range synonyms {
		for _, word := range group {
			if start, ok := strings.CutSuffix(name, " "+word); ok {
				for _, other := range group {
					names = append(names, strings.TrimSpace(start+" "+other))
				}
			}
		}
	}
	return names
}

// SeeksWindowButton reports whether the name is that of a button on a title bar or a tab, which often has no tooltip.
func (s *Survey) SeeksWindowButton() bool {
	return slices.ContainsFunc(wordsOf(s.name), among([]string{"close", "minimize", "maximize", "restore"}))
}
