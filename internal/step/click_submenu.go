package step

import (
	"slices"

	"saccade/observe"
	"saccade/verify"
)

// inOpenMenu reports whether the match is an entry of an open menu.
func (s *Stage) inOpenMenu() bool {
	return s.Match.Element.Role == observe.RoleMenuItem && s.Match.Window.Kind == observe.KindPopup && s.unhovered != nil
}

// hasOpenSubmenu reports whether the match is an entry whose submenu is open
// already. GTK 3 takes a click on it as a wish to close that.
func (s *Stage) hasOpenSubmenu() bool {
	entry, _ := s.Before.Element(s.Match.Element.ID)
	return s.inOpenMenu() && entry.States.Has(observe.Expanded)
}

// creditSubmenu counts a submenu that opened as the pointer arrived as the click's effect.
func (s *Stage) creditSubmenu(result *verify.Result) {
	if !s.inOpenMenu() || result.Snapshot == nil {
		return
	}
	opened := slices.ContainsFunc(result.Snapshot.Windows, func(w observe.Window) bool {
		_, old := s.unhovered.Window(w.ID)
		return !old && w.Kind == observe.KindPopup && w.PID == s.Match.Window.PID
	})
	ofAnother := slices.ContainsFunc(result.Snapshot.Elements, func(e observe.Element) bool {
		return e.Window == s.Match.Window.ID && e.ID != s.Match.Element.ID && e.States.Has(observe.Expanded)
	})
	if !opened || ofAnother {
		return
	}
	result.Diff.Added = observe.Compare(s.unhovered, result.Snapshot).Added
	if result.Verdict == verify.NoChange {
		result.Verdict = verify.Changed
	}
}
