package sightbench

import (
	"slices"
	"strings"

	"saccade/observe"
)

// inLine reports whether fact is a piece of a line on a page, which a browser cuts wherever the style changes.
func (s *Shot) inLine(fact *Fact) bool {
	piece := func(f *Fact) bool { return f.Role == observe.RoleText || f.Role == observe.RoleLink }
	return s.web && piece(fact) && slices.ContainsFunc(s.Truth, func(other Fact) bool {
		a, b := fact.Bounds, other.Bounds
		gap := max(a.Left, b.Left) - min(a.Right, b.Right)
		return piece(&other) && other.Name != "" && -2 <= gap && gap <= 1 && max(a.Center().Y-b.Center().Y, b.Center().Y-a.Center().Y) <= 3 &&
			(fact.Role == observe.RoleText || other.Role == observe.RoleText)
	})
}

// namedForTheEar reports whether fact is on a page, and holds a text that is only part of its name, as "Chat" is of "Chat, group".
func (s *Shot) namedForTheEar(fact *Fact) bool {
	return s.web && fact.Role != observe.RoleText && slices.ContainsFunc(s.Truth, func(text Fact) bool {
		return text.Role == observe.RoleText && text.Name != "" && text.Name != fact.Name && strings.Contains(fact.Name, text.Name) && fact.Bounds.Contains(text.Bounds)
	})
}
