package reading

import (
	"slices"

	"saccade/internal/reread"
	"saccade/observe"
)

// Texts returns the texts that were seen in some lines, each once, and line by line from the top.
func Texts(lines [][]observe.Sighting) []observe.Sighting {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line []observe.Sighting) bool { return len(line) == 0 })
	slices.SortStableFunc(lines, func(a, b []observe.Sighting) int { return a[0].Box.Min.Y - b[0].Box.Min.Y })
	texts := slices.DeleteFunc(slices.Concat(lines...), func(s observe.Sighting) bool { return s.Role == observe.RoleIcon || s.Role.Checkable() })
	texts = reread.Drop(texts, func(s observe.Sighting) reread.Reading {
		return reread.Reading{Text: s.Text, Box: s.Box, Confidence: s.Confidence, Secret: s.States.Has(observe.Protected)}
	})
	return slices.DeleteFunc(texts, func(s observe.Sighting) bool { return s.Text == "" })
}
