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
}

var concepts = sync.OnceValue(func() vocabulary {
	v := vocabulary{byThemeName: map[string]int{}}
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
		v.names = append(v.names, names)
	}
	return v
})

// groupWords start theme names only to sort them: "edit-select-all".
var groupWords = []string{"document", "edit", "emblem", "format", "go", "gtk", "media", "object", "system", "tools", "view"}

// plainName turns a theme's name for an icon of no listed concept into a label.
func plainName(themeName string) string {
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
