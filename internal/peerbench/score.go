//go:build linux

package peerbench

import "slices"

// An order is a name to click.
type order struct {
	name string
	// control is what should receive the click, as the fixture logs it. Empty means nothing.
	control string
	// changes says that the control has an effect, and scrolls that it must be brought into view.
	changes, scrolls bool
}

// An account is what a result says of a click: that it had an effect, and that something changed.
type account struct{ success, change bool }

// A score counts how one server carried out the orders in one application.
type score struct {
	server, application string
	// hits is out of targets, and abstained out of traps, which nothing should receive.
	hits, targets, abstained, traps int
	// reported is how many of the effects that it caused its results told of.
	reported, effects     int
	wrong, falseSuccesses int
}

// add judges an order by the controls that were clicked, and by what the result said.
func (s *score) add(o order, clicked []string, said account) {
	wrong := slices.ContainsFunc(clicked, func(name string) bool { return name != o.control })
	hit := len(clicked) > 0 && !wrong
	s.wrong += count(wrong)
	if o.control == "" {
		s.traps++
		s.abstained += count(!wrong)
	} else {
		s.targets++
		s.hits += count(hit)
	}
	s.effects += count(hit && o.changes)
	s.reported += count(hit && o.changes && said.change)
	s.falseSuccesses += count(said.success && (!hit || !o.changes && !o.scrolls))
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
