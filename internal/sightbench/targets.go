package sightbench

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"saccade/locate"
	"saccade/models/icons"
	"saccade/observe"
)

// A Kind is a class of target.
type Kind string

// The kinds, in the order of the report.
const (
	Text      Kind = "text"
	Sideways  Kind = "text on its side"
	Field     Kind = "fields"
	TextArea  Kind = "text areas"
	DropDown  Kind = "drop-downs"
	Slider    Kind = "sliders"
	Toggle    Kind = "toggles with state"
	Switch    Kind = "switches with state"
	Icon      Kind = "icons in vocabulary"
	OtherIcon Kind = "other icons"
	Absent    Kind = "absent names"
	NearMiss  Kind = "near misses"
	Decoy     Kind = "decoys for fields"
	BoxDecoy  Kind = "decoys for check boxes"
)

var kinds = []Kind{Text, Sideways, Field, TextArea, DropDown, Slider, Toggle, Switch, Icon, OtherIcon, Absent, NearMiss, Decoy, BoxDecoy}

// A target is a search and its right answer.
type target struct {
	kind  Kind
	query string
	// fact is what must be found. It is nil if nothing may be.
	fact *Fact
}

const maxNameRunes = 48

// What none of the applications shows.
var (
	absentNames = []string{"Launch rocket", "Pay now", "Erase disk", "Unsubscribe", "Invoice 99", "Checkout", "Reboot", "Sign contract"}
	absentIcons = []string{"bluetooth", "battery", "airplane", "cart"}
)

// targets lists the searches for the topmost window of s.
func (s *Shot) targets() []target {
	if s.chosen != nil {
		return slices.Clone(s.chosen)
	}
	if s.Form {
		return s.formTargets()
	}
	if s.dialog {
		return s.dialogTargets()
	}
	if s.drawn {
		return s.drawnTargets()
	}
	var all []target
	for i := range s.Truth {
		fact := &s.Truth[i]
		if !s.counts(fact) {
			continue
		}
		name := observe.Quote(fact.Name)
		switch {
		case fact.Role == observe.RoleTextbox || fact.Role == observe.RoleSpinButton:
			if s.labelled(fact) {
				all = append(all, target{Field, "field " + observe.Quote(fact.caption()), fact})
			}
		case fact.Role == observe.RoleCombobox:
			if s.labelled(fact) {
				all = append(all, target{DropDown, "combobox " + observe.Quote(fact.caption()), fact})
			}
		case fact.Role == observe.RoleSlider:
			if s.labelled(fact) && fact.Bounds.Width() > fact.Bounds.Height() {
				all = append(all, target{Slider, "slider " + observe.Quote(fact.caption()), fact})
			}
		case fact.sideways():
			all = append(all, target{Sideways, name, fact})
			all = append(all, s.nearMissesOf(fact)...)
		case fact.pictorial():
			kind := OtherIcon
			if icons.Knows(fact.Name) {
				kind = Icon
			}
			all = append(all, target{kind, "icon " + name, fact})
		case s.namedForTheEar(fact):
		case fact.written() && s.inLine(fact):
			all = append(all, target{Text, string(fact.Role) + " " + name, fact})
		case fact.written():
			all = append(all, target{Text, name, fact})
			if fact.Role == observe.RoleCheckbox || fact.Role == observe.RoleRadio && fact.Bounds.Height() < 30 {
				all = append(all, target{Toggle, string(fact.Role) + " " + name, fact})
			}
			all = append(all, s.nearMissesOf(fact)...)
		}
	}
	return withAbsent(all)
}

// withAbsent adds the absent names, and leaves each search in once.
func withAbsent(all []target) []target {
	for _, name := range absentNames {
		all = append(all, target{Absent, observe.Quote(name), nil})
	}
	for _, name := range absentIcons {
		all = append(all, target{Absent, "icon " + observe.Quote(name), nil})
	}
	slices.SortStableFunc(all, func(a, b target) int { return cmp.Compare(a.query, b.query) })
	return slices.CompactFunc(all, func(a, b target) bool { return a.query == b.query })
}

// counts reports whether fact is wholly in view in the topmost window, under a name of its own.
func (s *Shot) counts(fact *Fact) bool {
	runes := len([]rune(fact.Name))
	front := s.Windows[0]
	if fact.Undrawn || fact.Window != front.ID || runes < 2 || runes > maxNameRunes || !strings.ContainsFunc(fact.Name, unicode.IsLetter) ||
		fact.Role.Container() || fact.Bounds.Height() < 10 || !front.Bounds.Contains(fact.Bounds) ||
		fact.Bounds.Right >= s.Monitor.Bounds.Right || fact.Bounds.Bottom >= s.Monitor.Bounds.Bottom {
		return false
	}
	return !slices.ContainsFunc(s.Truth, func(other Fact) bool {
		return other.Window == fact.Window && other.Bounds != fact.Bounds && !other.Role.Container() &&
			(locate.Same(other.Name, fact.Name) || locate.Same(other.Value, fact.Name))
	})
}

// markUndrawn finds the facts of which the picture shows nothing, such as a button whose icon is not installed.
func (s *Shot) markUndrawn(f observe.Frame) {
	flat := func(box observe.Rect) bool {
		area := f.ToPixels(box.Grow(-1))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			first := f.Pixels.Row(area.Min.Y, area.Min.X, area.Min.X+1)
			if !bytes.Equal(f.Pixels.Row(y, area.Min.X, area.Max.X), bytes.Repeat(first, area.Dx())) {
				return false
			}
		}
		return true
	}
	for i, fact := range s.Truth {
		s.Truth[i].Undrawn = flat(fact.Bounds) && (fact.Label.Empty() || flat(fact.Label))
	}
}

// labelled reports whether a field of one line has its name written beside or above it.
func (s *Shot) labelled(fact *Fact) bool {
	return !fact.Label.Empty() && !fact.States.Has(observe.Multiline) && !fact.Bounds.Contains(fact.Label)
}

// caption returns what a field's label says, which the tree may have put after another name.
func (f *Fact) caption() string {
	if at := slices.IndexFunc(f.Aliases, func(alias string) bool { return strings.HasSuffix(alias, ":") }); at >= 0 {
		return f.Aliases[at]
	}
	return f.Name
}

// sideways reports whether fact is a tab or button that has room for its name only from top to bottom.
func (f *Fact) sideways() bool {
	w, h, runes := f.Bounds.Width(), f.Bounds.Height(), len([]rune(f.Name))
	return slices.Contains([]observe.Role{observe.RoleTab, observe.RoleButton, observe.RoleCheckbox}, f.Role) &&
		runes > 2 && w <= 48 && 2*h >= 3*w && h >= max(5*runes, 50)
}

// pictorial reports whether fact is a button that is too narrow for its name.
func (f *Fact) pictorial() bool {
	w, h := f.Bounds.Width(), f.Bounds.Height()
	return f.Role == observe.RoleButton && 10*w <= 15*h && w <= 56 && len([]rune(f.Name)) > 2
}

// written reports whether fact is of a kind that shows its name, and has room for it on one line.
func (f *Fact) written() bool {
	shows := []observe.Role{
		observe.RoleButton, observe.RoleCell, observe.RoleCheckbox, observe.RoleColumnHeader, observe.RoleHeading, observe.RoleLink,
		observe.RoleListItem, observe.RoleMenuItem, observe.RoleOption, observe.RoleRadio, observe.RoleTab, observe.RoleText, observe.RoleTreeItem,
	}
	room := f.Bounds.Union(f.Label)
	return slices.Contains(shows, f.Role) && room.Width() >= 5*len([]rune(f.Name)) && room.Height() <= 56 &&
		(f.Role == observe.RoleText || 10*room.Width() > 15*room.Height())
}

// mentions reports whether anything in the tree could go by name.
func (s *Shot) mentions(name string) bool {
	same := func(other string) bool { return locate.Same(other, name) }
	return icons.Knows(name) || slices.ContainsFunc(s.Truth, func(f Fact) bool {
		return same(f.Name) || same(f.Value) || slices.ContainsFunc(f.Aliases, same)
	})
}

func (s *Shot) nearMissesOf(fact *Fact) (all []target) {
	for _, miss := range nearMisses(fact.Name) {
		if !s.mentions(miss) {
			all = append(all, target{NearMiss, observe.Quote(miss), nil})
		}
	}
	return all
}

// nearMisses returns names that are one slip away from name: less its first or
// last word, negated, and with another digit or letter.
func nearMisses(name string) []string {
	misses := []string{"Don't " + name}
	if words := strings.Fields(name); len(words) > 1 {
		misses = append(misses, strings.Join(words[1:], " "), strings.Join(words[:len(words)-1], " "))
	}
	const from, to = "0123456789eanct", "8774963134oohef"
	runes := []rune(name)
	for _, class := range []func(rune) bool{unicode.IsDigit, unicode.IsLetter} {
		for i, r := range slices.Backward(runes) {
			if at := strings.IndexRune(from, r); at >= 0 && class(r) {
				misses = append(misses, string(runes[:i])+to[at:at+1]+string(runes[i+1:]))
				break
			}
		}
	}
	// Dropping a word must leave a name, and not only punctuation or the same name.
	return slices.DeleteFunc(misses, func(miss string) bool {
		return len(miss) < 3 || !strings.ContainsFunc(miss, unicode.IsLetter) || locate.Same(miss, name)
	})
}
