package trace

import (
	"fmt"
	"slices"
	"strings"

	"saccade/observe"
)

// The most lines of changes in a step, and the most characters in one of its texts.
const maxChanges, maxText = 12, 400

// describe returns the step in words, with nothing private in them.
func (v *veil) describe(d Draft) Step {
	s, m := d.Step, d.Match
	var further []string
	// Only the tree can say that a field is no password field.
	if m.Element.Key == "" || v.guards(m.Element) {
		further = []string{d.Typed}
	}
	scrub := v.scrubber(d.Redactor, further...)
	// Cutting comes last, or part of a password could stay.
	clean := func(text string) string { return cut(scrub(text)) }
	quote := func(text string) string { return observe.Quote(clean(text)) }

	s.Rung, s.Box = m.Rung, m.Bounds
	if m.Element.ID != "" {
		s.Found = fmt.Sprint(m.Element.ID, " ", m.Element.Role, " ", quote(m.Element.Name))
	}
	if m.Window.ID != "" {
		s.Window = quote(m.Window.Title) + " of " + clean(m.Window.App)
	}
	if r := d.Result; r != nil {
		s.Did, s.Note, s.Point, s.WaitedMS, s.Changes = r.Did, r.Note, r.Point, r.WaitedMS, v.changes(r.Diff, quote)
		if d.Typed != "" && v.guards(m.Element) {
			s.Did, s.Note = "entered a password", "" // not even its length
		}
	}
	s.Did, s.Note = clean(s.Did), clean(s.Note)
	s.Arguments, s.Candidates = slices.Clone(s.Arguments), slices.Clone(s.Candidates)
	for i, a := range s.Arguments {
		s.Arguments[i].Value = clean(a.Value)
	}
	for i, c := range s.Candidates {
		s.Candidates[i] = clean(c)
	}
	return s
}

func cut(text string) string {
	if short := fmt.Sprintf("%.*s", maxText, text); short != text {
		return short + "…"
	}
	return text
}

func (v *veil) changes(diff observe.Diff, quote func(string) string) (lines []string) {
	total := 0
	add := func(sign string, e observe.Element, rest func() string) {
		if total++; total <= maxChanges {
			lines = append(lines, fmt.Sprint(sign, " ", e.Role, " ", quote(e.Name), rest()))
		}
	}
	nothing := func() string { return "" }
	for _, c := range diff.Changed {
		if !c.OnlyMoved() {
			add("~", c.Element, func() string { return v.change(c, quote) })
		}
	}
	for _, e := range diff.Added {
		add("+", e, nothing)
	}
	for _, e := range diff.Removed {
		add("−", e, nothing)
	}
	if total > maxChanges {
		lines = append(lines, fmt.Sprintf("and %d more", total-maxChanges))
	}
	return lines
}

func (v *veil) change(c observe.Change, quote func(string) string) (text string) {
	if c.Name != c.Was.Name {
		text += ", was " + quote(c.Was.Name)
	}
	if c.Value != c.Was.Value && !v.guards(c.Element) {
		text += ", holds " + quote(c.Value)
	}
	if c.States != c.Was.States {
		states := (c.States &^ c.Was.States).Names()
		for _, lost := range (c.Was.States &^ c.States).Names() {
			states = append(states, "not "+lost)
		}
		text += ", now " + strings.Join(states, ", ")
	}
	return text
}
