package guard

import (
	"regexp"
	"strings"
)

// wildcard returns a regular expression for text in which * stands for anything.
func wildcard(text string) string {
	return strings.ReplaceAll(regexp.QuoteMeta(text), `\*`, `.*`)
}

// names matches whole names, in any case, against a list with wildcards. The zero value matches none.
type names struct{ any *regexp.Regexp }

func namesOf(patterns []string) names {
	if len(patterns) == 0 {
		return names{}
	}
	alternatives := make([]string, len(patterns))
	for i, pattern := range patterns {
		alternatives[i] = wildcard(strings.ToValidUTF8(pattern, "\uFFFD"))
	}
	return names{regexp.MustCompile(`(?is)^(?:` + strings.Join(alternatives, "|") + `)$`)}
}

func (n names) empty() bool { return n.any == nil }

// match reports whether any of the names, empty ones aside, is listed.
func (n names) match(candidates ...string) bool {
	for _, name := range candidates {
		if name != "" && n.any != nil && n.any.MatchString(name) {
			return true
		}
	}
	return false
}
