package macro

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

var (
	// marks matches a parameter, whose name is the first group, or the escape for two plain braces.
	marks = regexp.MustCompile(`\{\{\{\{|\{\{ *([A-Za-z]\w*) *\}\}`)
	// quotedName matches a name in a target, with its role as the first group if it is something to press.
	quotedName = regexp.MustCompile(`(\b(?:button|menuitem) )?("(?:[^"\\]|\\.)*")`)
)

// Escape returns text in a form in which no part of it names a parameter.
func Escape(text string) string { return strings.ReplaceAll(text, "{{", "{{{{") }

// Mark returns what stands for a parameter.
func Mark(name string) string { return "{{" + name + "}}" }

// rewrite passes the plain parts of a stored text to one function, and the names of its parameters to the other.
func rewrite(stored string, plain, parameter func(string) string) string {
	var out, run strings.Builder
	last := 0
	for _, at := range marks.FindAllStringSubmatchIndex(stored, -1) {
		run.WriteString(stored[last:at[0]])
		if last = at[1]; at[2] < 0 {
			run.WriteString("{{")
			continue
		}
		out.WriteString(plain(run.String()) + parameter(stored[at[2]:at[3]]))
		run.Reset()
	}
	return out.String() + plain(run.String()+stored[last:])
}

func unchanged(text string) string { return text }

// namesIn lists the parameters of a stored text.
func namesIn(stored string) (names []string) {
	rewrite(stored, unchanged, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// CutWords splits text around each place where words stands by itself: "Invoice 7" is not in "Invoice 71".
func CutWords(text, words string) (parts []string) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	first, _ := utf8.DecodeRuneInString(words)
	final, _ := utf8.DecodeLastRuneInString(words)
	start := 0
	for from := 0; words != ""; {
		at := strings.Index(text[from:], words)
		if at < 0 {
			break
		}
		at += from
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at+len(words):])
		if from = at + 1; (!inWord(before) || !inWord(first)) && (!inWord(after) || !inWord(final)) {
			parts = append(parts, text[start:at])
			start, from = at+len(words), at+len(words)
		}
	}
	return append(parts, text[start:])
}

// Abstract puts a parameter in the place of the words, and reports whether they
// were there. With sparing, it leaves the names of buttons and menu items alone.
func (s *Step) Abstract(words, parameter string, sparing bool) (found bool) {
	replace := func(stored string) string {
		return rewrite(stored, func(plain string) string {
			parts := CutWords(plain, words)
			found = found || len(parts) > 1
			for i := range parts {
				parts[i] = Escape(parts[i])
			}
			return strings.Join(parts, Mark(parameter))
		}, Mark)
	}
	for _, a := range s.Arguments {
		for i, value := range a.Values {
			switch {
			case s.IsMenuPath(a.Name) && sparing, a.Name == "command" && i == 0:
			case s.holdsNames(a.Name):
				a.Values[i] = quotedName.ReplaceAllStringFunc(value, func(match string) string {
					parts, name := quotedName.FindStringSubmatch(match), ""
					if json.Unmarshal([]byte(parts[2]), &name) != nil || sparing && parts[1] != "" && name == words {
						return match
					}
					return parts[1] + observe.Quote(replace(name))
				})
			case slices.Contains([]string{"text", "value", "target", "command", "app", "shell", "workspace"}, a.Name):
				a.Values[i] = replace(value)
			}
		}
	}
	return found
}

// Rename gives a parameter another name.
func (s *Step) Rename(from, to string) {
	for _, a := range s.Arguments {
		for i, value := range a.Values {
			a.Values[i] = rewrite(value, Escape, func(name string) string {
				if name == from {
					name = to
				}
				return Mark(name)
			})
		}
	}
}

// Parameterize makes parameters. "name=text" puts one wherever the steps hold
// that text, and a bare name renames the next of those that m began with.
func (m *Macro) Parameterize(wishes []string) error {
	var unnamed, valued []string
	for _, p := range m.Parameters {
		unnamed = append(unnamed, p.Name)
	}
	for _, wish := range wishes {
		name := strings.TrimSpace(wish)
		switch {
		case strings.Contains(wish, "="):
			valued = append(valued, wish)
			continue
		case len(unnamed) == 0:
			return invalid("write it as name=recorded text", "no text is left that was not kept, for the parameter %.80s", observe.Quote(name))
		case !parameterName.MatchString(name):
			return invalid("choose one like file_name", "%.80s cannot be a parameter's name", observe.Quote(name))
		}
		for i := range m.Steps {
			m.Steps[i].Rename(unnamed[0], name)
		}
		if name != unnamed[0] && m.parameter(name) != nil {
			m.Parameters = slices.DeleteFunc(m.Parameters, func(p Parameter) bool { return p.Name == unnamed[0] })
		} else {
			m.parameter(unnamed[0]).Name = name
		}
		unnamed = unnamed[1:]
	}
	// One text may hold another.
	textOf := func(wish string) string { return wish[strings.Index(wish, "=")+1:] }
	slices.SortStableFunc(valued, func(a, b string) int { return len(textOf(b)) - len(textOf(a)) })
	for _, wish := range valued {
		name, text, _ := strings.Cut(wish, "=")
		name, found := strings.TrimSpace(name), false
		for i := range m.Steps {
			found = m.Steps[i].Abstract(text, name, false) || found
		}
		switch {
		case !found && len(unnamed) > 0:
			return invalid("for typed text that was not kept, give just the names, in order", "the steps do not hold the text of the parameter %.80s", observe.Quote(name))
		case !found:
			return invalid("give the text as history shows it", "the steps do not hold the text of the parameter %.80s", observe.Quote(name))
		case m.parameter(name) == nil:
			m.Parameters = append(m.Parameters, Parameter{Name: name, Description: Shorten("Recorded as " + observe.Quote(text))})
		}
	}
	for _, step := range m.Steps {
		for _, a := range step.Arguments {
			for i := range a.Values {
				if step.holdsNames(a.Name) {
					a.Values[i] = loosenRow(a.Values[i])
				}
			}
		}
	}
	return m.check()
}

// furtherText matches how a recording ties a target to a further text of its row: by way of the row's key text.
var furtherText = regexp.MustCompile(` (?:right_of|left_of|above|below) \(("(?:[^"\\]|\\.)*") (?:right_of|left_of|above|below) ("(?:[^"\\]|\\.)*")\)`)

// loosenRow drops a row's further texts once its key is a parameter: they are those of the recorded row.
func loosenRow(target string) string {
	return furtherText.ReplaceAllStringFunc(target, func(match string) string {
		if parts := furtherText.FindStringSubmatch(match); len(namesIn(parts[1])) == 0 && len(namesIn(parts[2])) > 0 {
			return ""
		}
		return match
	})
}

// Shorten cuts text to what may describe a parameter.
func Shorten(text string) string {
	if runes := []rune(text); len(runes) > maxParameterDescription {
		return string(runes[:maxParameterDescription-1]) + "…"
	}
	return text
}
