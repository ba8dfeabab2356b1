package icons

import (
	"regexp"
	"slices"
	"strings"
)

// programPrefix marks a name made from that of a program's own file.
const programPrefix = "own:"

var (
	fileWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|[0-9]+`)
	// oldNames spells out those of KDE 3, which many programs keep, and in which the sign matters.
	oldNames = strings.NewReplacer("viewmag+", "zoom-in", "viewmag-reset", "zoom-original", "viewmag-", "zoom-out-", "viewmagfit", "zoom-fit-best", "viewmag1", "zoom-original")
	// variantWord matches the words that tell one version of a picture from another.
	variantWord = regexp.MustCompile(`^(icon|ic|stock|small|large|dark|light|px|x|16|22|24|32|48|64|128)$`)
)

// wordsOf splits a file's name, such as "fileSave_24", into words in lower case.
func wordsOf(name string) (words []string) {
	for _, word := range fileWord.FindAllString(oldNames.Replace(name), -1) {
		if word = strings.ToLower(word); !variantWord.MatchString(word) {
			words = append(words, word)
		}
	}
	return words
}

// withoutCommonStart joins the words of each name, less a first word that a
// quarter of them have and that is no name itself, such as the program's initials.
func withoutCommonStart(names [][]string) []string {
	const fewest = 4
	starts := map[string]int{}
	for _, words := range names {
		if len(words) > 1 {
			starts[words[0]]++
		}
	}
	joined := make([]string, len(names))
	for i, words := range names {
		if len(words) > 1 && starts[words[0]] >= max(len(names)/4, fewest) && !Knows(words[0]) && !slices.Contains(groupWords, words[0]) {
			words = words[1:]
		}
		joined[i] = strings.Join(words, "-")
	}
	return joined
}

// menuWords start the names of programs' files, with or without a break: "fileopen", "edit-copy".
var menuWords = []string{"file", "edit", "tool", "action", "format-text", "format", "text", "view"}

// longForms spells out what files' names cut short.
var longForms = map[string]string{"pref": "preferences", "prefs": "preferences", "config": "configure", "prev": "previous", "del": "delete"}

// conceptOfFile returns the concept that a program's file is named after. Of
// "delete-row" or "row-delete" there is none: neither is what "Delete" means.
func conceptOfFile(name string) (concept int, listed bool) {
	if concept, listed = concepts().byThemeName[name]; listed {
		return concept, true
	}
	name = strings.TrimSuffix(name, "-2") // a second version
	for _, start := range append([]string{""}, menuWords...) {
		if rest, ok := strings.CutPrefix(name, start); ok {
			// The verb may come last: "image-insert".
			first, second, _ := strings.Cut(strings.TrimPrefix(rest, "-"), "-")
			for _, words := range []string{rest, second + first, longForms[rest]} {
				if concept, listed = concepts().byLetters[lettersOf(words)]; listed {
					return concept, true
				}
			}
		}
	}
	return 0, false
}

var breaks = strings.NewReplacer(" ", "", "-", "")

func lettersOf(name string) string { return breaks.Replace(strings.ToLower(name)) }
