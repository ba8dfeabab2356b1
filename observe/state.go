package observe

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// States is a set of flags. Its JSON form is a list of their names.
type States uint32

// The states of an element.
const (
	Focused  States = 1 << iota
	Disabled        // neither enabled nor sensitive
	Checked         // also a toggle button that is pressed in
	Mixed
	Selected
	Expanded
	Collapsed
	ReadOnly // a text box that cannot be edited
	Multiline
	Protected // a password field, whose content is never read
	Modal
	Busy
	Invalid
	Offscreen // scrolled out of view
	Covered   // behind another window, a popup or a dialog
)

var stateNames = []string{
	"focused", "disabled", "checked", "mixed", "selected", "expanded", "collapsed", "readonly",
	"multiline", "protected", "modal", "busy", "invalid", "offscreen", "covered",
}

// Has reports whether s holds any of flags.
func (s States) Has(flags States) bool { return s&flags != 0 }

// Names lists the flags in s, in a fixed order. It is never nil.
func (s States) Names() []string {
	names := []string{}
	for bit, name := range stateNames {
		if s.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}

func (s States) String() string { return strings.Join(s.Names(), " ") }

// MarshalJSON writes the names.
func (s States) MarshalJSON() ([]byte, error) { return json.Marshal(s.Names()) }

// UnmarshalJSON reads the names.
func (s *States) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	*s = 0
	for _, name := range names {
		bit := slices.Index(stateNames, name)
		if bit < 0 {
			return fmt.Errorf("unknown state %q", name)
		}
		*s |= 1 << bit
	}
	return nil
}
