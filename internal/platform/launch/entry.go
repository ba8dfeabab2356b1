//go:build linux

package launch

import (
	"slices"
	"strings"
)

// An entry holds the keys of a file's [Desktop Entry] group, unescaped.
type entry map[string]string

var valueEscapes = strings.NewReplacer(`\s`, " ", `\n`, "\n", `\t`, "\t", `\r`, "\r", `\\`, `\`)

func parseEntry(text string) entry {
	e := entry{}
	inGroup := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inGroup = line == "[Desktop Entry]"
		} else if key, value, ok := strings.Cut(line, "="); ok && inGroup && line[0] != '#' {
			e[strings.TrimSpace(key)] = valueEscapes.Replace(strings.TrimSpace(value))
		}
	}
	return e
}

func (e entry) shownIn(desktops []string) bool {
	if e["Type"] != "Application" || e["Hidden"] == "true" || e["NoDisplay"] == "true" || e["Terminal"] == "true" {
		return false
	}
	for _, desktop := range desktops {
		switch {
		case desktop == "":
		case slices.Contains(strings.Split(e["OnlyShowIn"], ";"), desktop):
			return true
		case slices.Contains(strings.Split(e["NotShowIn"], ";"), desktop):
			return false
		}
	}
	return e["OnlyShowIn"] == ""
}

// localised returns key's value for a locale of the form lang_COUNTRY.ENCODING@MODIFIER.
func (e entry) localised(key, locale string) string {
	locale, modifier, _ := strings.Cut(locale, "@")
	locale, _, _ = strings.Cut(locale, ".")
	lang, _, _ := strings.Cut(locale, "_")
	for _, tag := range []string{locale + "@" + modifier, locale, lang + "@" + modifier, lang} {
		if value := e[key+"["+tag+"]"]; value != "" {
			return value
		}
	}
	return e[key]
}

// command returns Exec as an argument list that opens no file, or nil if it is
// malformed. name and path are the entry's own.
func (e entry) command(name, path string) []string {
	codes := strings.NewReplacer("%%", "%", "%c", name, "%k", path,
		"%f", "", "%F", "", "%u", "", "%U", "", "%i", "",
		"%d", "", "%D", "", "%n", "", "%N", "", "%v", "", "%m", "")
	var argv []string
	for _, word := range splitExec(e["Exec"]) {
		if word == "%i" && e["Icon"] != "" {
			argv = append(argv, "--icon", e["Icon"])
		} else if expanded := codes.Replace(word); expanded != "" || word == "" {
			argv = append(argv, expanded)
		}
	}
	return argv
}

// splitExec splits at spaces outside quotes. The specification has double
// quotes only, but desktops accept single ones too and entries rely on it.
func splitExec(line string) []string {
	var (
		words           []string
		word            strings.Builder
		quote           rune
		inWord, escaped bool
	)
	for _, r := range line + " " {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			escaped, inWord = true, true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote == 0 && (r == ' ' || r == '\t'):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if inWord {
		return nil
	}
	return words
}
