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
	if !s.inOpenMenu() || result.Snapshot == nil || result.Verdict != verify.NoChange && result.Verdict != verify.Changed {
		return
	}
	opened := slices.ContainsFunc(result.Snapshot.Windows, func(w observe.Window) bool {
		_, old := s.unhovered.Window(w.ID)
		return !old && w.Kind == observe.KindPopup && w.PID == s.Match.Window.PID
	})
	if opened {
		result.Verdict, result.Diff.Added = verify.Changed, observe.Compare(s.unhovered, result.Snapshot).Added
	}
}
