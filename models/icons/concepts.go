package icons

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed concepts.txt
var conceptTable string

// A vocabulary is the parsed concepts.txt.
type vocabulary struct {
	// names holds each concept's names, the main one first.
	names [][]string
	// byThemeName gives the concept of a name such as "document-save".
	byThemeName map[string]int
	// byLetters gives the concept of a name such as "saveas": the one whose main name it is, or else the first.
	byLetters map[string]int
}

var concepts = sync.OnceValue(func() vocabulary {
	v := vocabulary{byThemeName: map[string]int{}, byLetters: map[string]int{}}
	for line := range strings.Lines(conceptTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		columns := strings.Split(line, "|")
		for _, themeName := range strings.Fields(columns[2]) {
			v.byThemeName[themeName] = len(v.names)
		}
		var names []string
		for name := range strings.SplitSeq(columns[0]+","+columns[1], ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
		for i, name := range names {
			if _, taken := v.byLetters[lettersOf(name)]; i == 0 || !taken {
				v.byLetters[lettersOf(name)] = len(v.names)
			}
		}
		v.names = append(v.names, names)
	}
	return v
})

// conceptOf returns the concept of a theme's name. An application's own icon
// has the application's name in front: "geany-save-all".
func conceptOf(themeName string) (concept int, listed bool) {
	if concept, listed = concepts().byThemeName[themeName]; listed {
		return concept, true
	}
	if file, ok := strings.CutPrefix(themeName, programPrefix); ok {
		return conceptOfFile(file)
	}
	own, ok := strings.CutPrefix(themeName, privatePrefix)
	if !ok {
		return 0, false
	}
	own = strings.ReplaceAll(own, "_", "-")
	_, rest, _ := strings.Cut(own, "-")
	for _, name := range []string{own, rest} {
		if concept, listed = concepts().byThemeName[name]; listed {
			return concept, true
		}
		plain := plainName(name)
		if concept = slices.IndexFunc(concepts().names, func(names []string) bool { return names[0] == plain }); concept >= 0 {
			return concept, true
		}
	}
	// No other synonym counts, as the first word may be an object: "layer-new" is not what "New" means.
	if slices.Contains([]string{"about", "options", "preferences"}, rest) {
		return conceptOfFile(rest)
	}
	return 0, false
}

// groupWords start theme names only to sort them: "edit-select-all".
var groupWords = []string{"document", "edit", "emblem", "format", "go", "gtk", "media", "object", "system", "tool", "tools", "view"}

// plainName turns a theme's name for an icon of no listed concept into a label.
func plainName(themeName string) string {
	themeName = strings.TrimPrefix(strings.TrimPrefix(themeName, privatePrefix), programPrefix)
	words := strings.FieldsFunc(themeName, func(r rune) bool { return r == '-' || r == '_' })
	if len(words) > 1 && slices.Contains(groupWords, words[0]) {
		words = words[1:]
	}
	letters := []rune(strings.Join(words, " "))
	if len(letters) == 0 {
		return ""
	}
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}
