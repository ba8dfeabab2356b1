package observe

import "slices"

// A Diff is what changed between two snapshots. A window appears in it as an
// element with the window's id, ahead of its contents.
type Diff struct {
	Added   []Element `json:"added"`
	Changed []Change  `json:"changed"`
	// Removed lists what is no longer visible. What still exists is marked
	// Covered or Offscreen.
	Removed []Element `json:"removed"`
	// Regions lists where pixels changed, when no element accounts for that.
	Regions []Rect `json:"regions,omitempty"`
}

// A Change is an element as it is now, with what it was.
type Change struct {
	Element
	Was Former `json:"was"`
}

// Former holds the earlier values of whatever can change in an element.
type Former struct {
	Name      string `json:"name"`
	Value     string `json:"value,omitempty"`
	Selection string `json:"selection,omitempty"`
	States    States `json:"states"`
	Bounds    Rect   `json:"bbox"`
}

// OnlyMoved reports whether nothing but the element's box changed.
func (c Change) OnlyMoved() bool {
	return c.Name == c.Was.Name && c.Value == c.Was.Value && c.Selection == c.Was.Selection && c.States == c.Was.States
}

// Empty reports whether nothing changed.
func (d Diff) Empty() bool {
	return len(d.Added)+len(d.Changed)+len(d.Removed)+len(d.Regions) == 0
}

// Element returns the window as it appears in a Diff.
func (w Window) Element() Element {
	e := Element{ID: w.ID, Role: RoleWindow, Name: w.Title, Bounds: w.Bounds, Window: w.ID, Sources: []Source{}, Confidence: 1}
	switch w.Kind {
	case KindDialog:
		e.Role = RoleDialog
	case KindPopup:
		e.Role = RoleMenu
	case KindTooltip:
		e.Role = RoleTooltip
	case KindWindow, KindPanel:
	}
	for state, holds := range map[States]bool{Focused: w.Focused, Modal: w.Modal, Offscreen: w.Hidden} {
		if holds {
			e.States |= state
		}
	}
	return e
}

// Compare returns what changed from before to after. Elements that moved with
// their window have not changed.
func Compare(before, after *Snapshot) Diff {
	diff := Diff{Added: []Element{}, Changed: []Change{}, Removed: []Element{}}
	old, now := before.withWindows(), after.withWindows()
	was := make(map[string]*Element, len(old))
	for _, e := range old {
		was[e.ID] = e
	}
	moved := map[string]Point{}
	for _, e := range now {
		former, existed := was[e.ID]
		delete(was, e.ID)
		if !existed {
			diff.Added = append(diff.Added, *e)
			continue
		}
		change := Change{*e, Former{former.Name, former.Value, former.Selection, former.States, former.Bounds}}
		reread := e.Key == "" && e.ID != e.Window && alike(e.Name, former.Name)
		// A control that the tree leaves nameless has a name only while its face can be read.
		legible := e.Key != "" && e.Role.Control() && (e.Name == "" || former.Name == "")
		if reread || legible {
			change.Was.Name = e.Name
		}
		if !change.OnlyMoved() || !samePlace(former.Bounds.Add(moved[e.Window]), *e) {
			diff.Changed = append(diff.Changed, change)
		}
		if e.ID == e.Window {
			moved[e.ID] = e.Bounds.Origin().Sub(former.Bounds.Origin())
		}
	}

	if len(was) == 0 {
		return diff
	}
	unseen := make(map[string]*Element, len(after.Unseen))
	for i := range after.Unseen {
		unseen[after.Unseen[i].ID] = &after.Unseen[i]
	}
	for _, former := range old {
		if was[former.ID] == nil {
			continue
		}
		e := *former
		if hidden, ok := unseen[e.ID]; ok {
			e = *hidden
		} else if front, ok := after.WindowAt(e.Bounds.Center()); ok && e.Key == "" && after.inFront(front.ID, e.Window) {
			e.States, e.CoveredBy = e.States|Covered, front.ID
		}
		diff.Removed = append(diff.Removed, e)
	}
	return diff
}

// samePlace allows for the jitter of boxes that were found in pixels.
func samePlace(was Rect, e Element) bool {
	if e.Key != "" || e.ID == e.Window {
		return was == e.Bounds
	}
	return e.Bounds.Center().In(was) && was.Center().In(e.Bounds)
}

// inFront reports whether both windows are open, the first in front of the second.
func (s *Snapshot) inFront(front, back string) bool {
	depth := func(id string) int { return slices.IndexFunc(s.Windows, func(w Window) bool { return w.ID == id }) }
	return depth(front) >= 0 && depth(front) < depth(back)
}

// withWindows lists the elements, each window ahead of its own.
func (s *Snapshot) withWindows() []*Element {
	byWindow := map[string][]*Element{}
	for i := range s.Elements {
		e := &s.Elements[i]
		byWindow[e.Window] = append(byWindow[e.Window], e)
	}
	all := make([]*Element, 0, len(s.Windows)+len(s.Elements))
	for _, w := range s.Windows {
		all = append(append(all, new(w.Element())), byWindow[w.ID]...)
	}
	return append(all, byWindow[""]...)
}
