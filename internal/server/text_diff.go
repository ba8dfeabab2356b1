package server

import (
	"fmt"
	"slices"
	"strings"

	"saccade/observe"
)

// fewRemoved is how many removed elements are worth a line each.
const fewRemoved = 4

// firstOf returns the first n entries of diff, taking changes, additions and
// removals in that order, and how many it left out.
func firstOf(diff observe.Diff, n int) (part observe.Diff, left int) {
	part = diff
	var moved []observe.Change
	part.Changed = []observe.Change{}
	for _, c := range diff.Changed {
		if c.OnlyMoved() && c.ID != c.Window {
			moved = append(moved, c)
		} else {
			part.Changed = append(part.Changed, c)
		}
	}
	take := func(have int) int {
		taken := min(have, n)
		n, left = n-taken, left+have-taken
		return taken
	}
	part.Changed = part.Changed[:take(len(part.Changed))]
	part.Added = part.Added[:take(len(part.Added))]
	part.Removed = part.Removed[:take(len(part.Removed))]
	part.Changed = append(part.Changed, moved[:take(len(moved))]...)
	return part, left
}

func diffSize(diff observe.Diff) int { return len(diff.Added) + len(diff.Changed) + len(diff.Removed) }

// diff writes at most n additions and changes, and sums up the rest.
func (l *lister) diff(diff observe.Diff, n int) (left int) {
	whole := diff
	diff.Removed = nil
	diff.Changed = slices.DeleteFunc(slices.Clone(diff.Changed), func(c observe.Change) bool { return c.OnlyMoved() && c.ID != c.Window })
	moved := len(whole.Changed) - len(diff.Changed)
	if slices.ContainsFunc(diff.Added, func(e observe.Element) bool { return e.ID == e.Window && e.States.Has(observe.Focused) }) {
		diff.Changed = slices.DeleteFunc(diff.Changed, onlyLostFocus)
	}
	diff, left = firstOf(diff, n)

	for _, c := range diff.Changed {
		l.linef("~ %s", l.change(c))
	}
	l.added(diff.Added)
	l.removed(whole.Removed)
	if moved > 0 {
		l.linef("%d moved", moved)
	}
	if len(whole.Regions) > 0 {
		var all observe.Rect
		for _, box := range whole.Regions {
			all = all.Union(box)
		}
		l.linef("pixels changed in %s", all)
	}
	return left
}

// onlyLostFocus reports whether c goes without saying once a new window has the focus.
func onlyLostFocus(c observe.Change) bool {
	return c.States == c.Was.States&^observe.Focused && c.Name == c.Was.Name && c.Value == c.Was.Value && c.Bounds == c.Was.Bounds
}

func (l *lister) change(c observe.Change) string {
	now := c.Element
	var was []string
	if c.Name != c.Was.Name {
		was = append(was, quote(c.Was.Name, maxValue/2))
	}
	switch {
	case c.Value == c.Was.Value && c.Role == observe.RoleTerminal:
		now.Value = tail(now.Value, maxValue/4)
	case c.Value == c.Was.Value:
		now.Value = clip(now.Value, maxValue/4)
	case c.Value == "":
		was = append(was, "= "+quote(c.Was.Value, maxValue/2))
	default:
		now.Value = fromDifference(c.Value, c.Was.Value)
	}
	was = append(was, (c.Was.States &^ c.States &^ unspoken).Names()...)
	line := l.element(now, "")
	if c.ID == c.Window && c.Bounds != c.Was.Bounds && !l.boxes {
		line += " " + c.Bounds.String()
	}
	if len(was) > 0 {
		line += " was " + strings.Join(was, " ")
	}
	return line
}

// fromDifference skips the start of a long text that it shares with the old one.
func fromDifference(text, old string) string {
	now, was := []rune(text), []rune(old)
	same := 0
	for same < min(len(now), len(was)) && now[same] == was[same] {
		same++
	}
	if len(now) <= maxValue || same < maxValue/2 {
		return text
	}
	return "…" + string(now[same-maxValue/8:])
}

func (l *lister) added(list []observe.Element) {
	for len(list) > 0 {
		prefix := "+ "
		if list[0].ID == list[0].Window {
			l.linef("+ %s", l.element(list[0], ""))
			prefix = "+   "
			window := list[0].ID
			if list = list[1:]; len(list) == 0 || list[0].Window != window {
				continue
			}
		}
		end := 1
		for end < len(list) && list[end].Window == list[0].Window {
			end++
		}
		l.elements(prefix, list[:end])
		list = list[end:]
	}
}

// removed names closed windows without their contents, and counts the rest if they are many.
func (l *lister) removed(list []observe.Element) {
	closed := map[string]bool{}
	groups := map[string][]observe.Element{}
	for _, e := range list {
		switch {
		case e.ID == e.Window:
			closed[e.ID] = true
			l.linef("- %s", brief(e))
		case closed[e.Window]:
		case e.States.Has(observe.Covered):
			groups["covered"] = append(groups["covered"], e)
		case e.States.Has(observe.Offscreen):
			groups["out of view"] = append(groups["out of view"], e)
		default:
			groups["gone"] = append(groups["gone"], e)
		}
	}
	for _, fate := range []string{"gone", "out of view", "covered"} {
		group := groups[fate]
		if len(group) > fewRemoved {
			l.linef("- %d %s, from %s to %s", len(group), fate, brief(group[0]), brief(group[len(group)-1]))
			continue
		}
		for _, e := range group {
			l.linef("- %s", strings.TrimSuffix(brief(e)+" "+fate, " gone"))
		}
	}
}

func brief(e observe.Element) string {
	if e.Name == "" {
		return e.String()
	}
	return fmt.Sprintf("%s %s %s", e.ID, e.Role, quote(e.Name, maxValue/4))
}
