package sightbench

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"saccade/observe"
)

// shownValue returns what a field of one line holds, or a name that is a number, if the fact has room to show it.
func (s *Shot) shownValue(f Fact) string {
	value, front := f.Value, s.Windows[0]
	if f.Role != observe.RoleTextbox && f.Role != observe.RoleSpinButton {
		if value = f.Name; !f.written() || strings.ContainsFunc(value, unicode.IsLetter) || !strings.ContainsFunc(value, unicode.IsDigit) {
			return ""
		}
	}
	if f.Undrawn || f.Window != front.ID || !front.Bounds.Contains(f.Bounds) || f.States.Has(observe.Multiline) || f.States.Has(observe.Protected) ||
		f.Bounds.Height() < 10 || 8*len([]rune(value)) > f.Bounds.Width() {
		return ""
	}
	return value
}

// lookalikes maps signs to those that no picture tells them from.
var lookalikes = strings.NewReplacer("−", "-", "∶", ":", "′′", `"`, "′", "'", "’", "'")

func wordsOf(text string) []string { return strings.Fields(lookalikes.Replace(norm.NFKC.String(text))) }

// spells reports whether some words of text in a row are value, but for spaces. So "-5" does not spell "5".
func spells(text, value string) bool {
	words, want := wordsOf(text), strings.Join(wordsOf(value), "")
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			if strings.Join(words[start:end], "") == want {
				return true
			}
		}
	}
	return false
}

// scoreValues counts the values that snapshot lists as they are, where they are. A search would forgive a slip.
func (s *Shot) scoreValues(snapshot *observe.Snapshot, score *Score) {
	for _, f := range s.Truth {
		value := s.shownValue(f)
		if strings.TrimSpace(value) == "" {
			continue
		}
		score.Values++
		seen := f.seenIn(snapshot)
		if slices.ContainsFunc(seen, func(e observe.Element) bool { return spells(e.Value, value) || spells(e.Name, value) }) {
			score.ExactValues++
		} else {
			score.Failures = append(score.Failures, fmt.Sprintf("%s: values: %s: at %v; saw %v", s.Name(), observe.Quote(value), f.Bounds, seen))
		}
	}
}
