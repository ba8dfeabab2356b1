package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

const maxItemCandidates = 12

func (m *menuWalk) itemsNamed(ctx context.Context, snap *observe.Snapshot, entries []observe.Element, name string) ([]observe.Element, error) {
	items := slices.DeleteFunc(slices.Clone(entries), func(e observe.Element) bool { return !locate.Same(e.Name, name) })
	if len(items) == 0 {
		// The ladder also knows look-alike glyphs, and what is scrolled out of a long list.
		quoted := observe.Quote(name)
		target, err := locate.Parse("item " + quoted + " or " + quoted)
		if err != nil {
			return nil, err
		}
		var scene locate.Scene = m.Scene(m.View)
		if m.inBrowsersList(entries) {
			// Its list may open between two looks, and the option would then escape asDrawn.
			scene = stillScene{scene, snap}
		}
		found, err := m.Ladder.Find(ctx, scene, locate.Query{Target: target, Via: m.Step.Via, Offscreen: true})
		if err != nil && !fault.Is(err, fault.NotFound) {
			return nil, err
		}
		for _, match := range found.Matches {
			// Two entries are no label that wraps.
			if e := match.Element; (e.Key != "" || len(e.Name)+2 >= len(name)) && m.isEntry(found.Snapshot, e) && (match.Visible() || match.Window.Kind == observe.KindPopup || e.Role == observe.RoleOption) {
				items = append(items, e)
			}
		}
	}
	if slices.ContainsFunc(items, func(e observe.Element) bool { return e.Name == name }) {
		items = slices.DeleteFunc(items, func(e observe.Element) bool { return e.Name != name })
	}
	if slices.ContainsFunc(items, func(e observe.Element) bool { return e.Role.Control() }) {
		items = slices.DeleteFunc(items, func(e observe.Element) bool { return !e.Role.Control() })
	}
	return items, nil
}

// entries lists what the latest click has brought into view.
func (m *menuWalk) entries(ctx context.Context, snap *observe.Snapshot) []observe.Element {
	entries := m.listed(snap)
	if m.head.Key == "" && m.head.Role == observe.RoleCombobox && m.beside.Empty() &&
		!slices.ContainsFunc(entries, func(e observe.Element) bool { return e.Role != observe.RoleIcon }) {
		m.beside = m.columnBeside(snap)
		entries = m.listed(snap)
	}
	if box, _ := snap.Element(m.head.ID); box.Role == observe.RoleCombobox && box.Key != "" && isDropped(box) &&
		!slices.ContainsFunc(entries, func(e observe.Element) bool { return e.Key != "" }) {
		return m.drawnOptions(ctx, snap, box)
	}
	return entries
}

// columnBeside returns the place of a long list that has opened next to its box, as one does that fits neither above nor below.
func (m *menuWalk) columnBeside(snap *observe.Snapshot) observe.Rect {
	box := m.head.Bounds
	reach := box.Width() + 4*arrowInset
	fresh := slices.DeleteFunc(slices.Clone(snap.Elements), func(e observe.Element) bool {
		return e.Role != observe.RoleText || e.Bounds.Left < box.Left-reach || e.Bounds.Left > box.Right+reach/2 || showsText(m.closed, e)
	})
	for _, first := range fresh {
		var column observe.Rect
		if count(fresh, func(e observe.Element) bool {
			inLine := max(e.Bounds.Left-first.Bounds.Left, first.Bounds.Left-e.Bounds.Left) <= 2
			if inLine {
				column = column.Union(e.Bounds)
			}
			return inLine
		}) >= 2*longList && column.Top <= box.Bottom && box.Top <= column.Bottom {
			return column
		}
	}
	return observe.Rect{}
}

// listed returns the entries among the elements of snap.
func (m *menuWalk) listed(snap *observe.Snapshot) (entries []observe.Element) {
	for _, e := range snap.Elements {
		if m.isEntry(snap, e) {
			entries = append(entries, e)
		} else if entry, ok := m.entryOverField(e); ok {
			entries = append(entries, entry)
		}
		if entry, ok := m.entryAsLabel(snap, e); ok {
			entries = append(entries, entry)
		}
	}
	return slices.DeleteFunc(entries, func(e observe.Element) bool { return !m.mayHold(e) })
}

// mayHold reports whether what no tree calls an option lies where the list of a combo box can have one.
// Leaving a field may have changed the rest of a dialog, and the box's arrow may have turned.
func (m *menuWalk) mayHold(e observe.Element) bool {
	if m.head.Role != observe.RoleCombobox || e.Key != "" && (e.Role.Item() || e.Role == observe.RoleMenuItem || !m.isWebSelect()) {
		return true
	}
	if m.within != nil && m.head.Key != "" && (e.Key == "" || e.Role == observe.RoleLink) {
		return false // the pixels run ahead of the tree when the page moves
	}
	column := cmp.Or(m.beside, m.head.Bounds).Grow(4 * arrowInset)
	return e.Bounds.Right >= column.Left && e.Bounds.Left <= column.Right && (e.Role != observe.RoleIcon || !e.Bounds.Overlaps(m.head.Bounds)) &&
		(m.within == nil || !m.within.Empty() && e.Bounds.Overlaps(m.within.Grow(arrowInset)))
}

func (m *menuWalk) isEntry(snap *observe.Snapshot, e observe.Element) bool {
	w, _ := snap.Window(e.Window)
	if e.Name == "" || e.Role.Container() || e.Role.Field() || w.ID != "" && w.PID != m.opener.Window.PID || w.Kind == observe.KindTooltip {
		return false
	}
	if e.Key == "" && (!m.Watch.Reshaped(e.Bounds) || adornsRow(snap, e)) {
		return false // what is not reshaped was drawn there before, and has only now been read
	}
	_, oldWindow := m.closed.Window(w.ID)
	if !oldWindow && w.ID != "" && w.Kind != observe.KindPopup {
		return false // the click opened a dialog, whose buttons are not the menu's
	}
	return !slices.ContainsFunc(m.closed.Elements, func(old observe.Element) bool {
		return old.ID == e.ID && locate.Same(old.Name, e.Name) && !inheritedID(e, old)
	}) && m.mayHold(e)
}

// inheritedID reports whether an entry known from pixels only has the id of a namesake that its menu
// covers, as on a toolbar. What has merely been pushed aside keeps its row or its column.
func inheritedID(entry, old observe.Element) bool {
	shift := entry.Bounds.Center().Sub(old.Bounds.Center())
	return entry.Key == "" && entry.Role != observe.RoleIcon && (old.Role == observe.RoleIcon || min(max(shift.X, -shift.X), max(shift.Y, -shift.Y)) > 2)
}

// adornsRow reports whether e is the icon or the arrow of an entry. A pencil before "Rename" is no "Edit".
func adornsRow(snap *observe.Snapshot, e observe.Element) bool {
	const before, after = 48, 400 // the most pixels from the entry's text
	return e.Role == observe.RoleIcon && slices.ContainsFunc(snap.Elements, func(text observe.Element) bool {
		row := observe.Rect{Left: text.Bounds.Left - before, Top: text.Bounds.Top, Right: text.Bounds.Right + after, Bottom: text.Bounds.Bottom}
		return text.Role != observe.RoleIcon && text.Name != "" && e.Bounds.Center().In(row.Grow(2))
	})
}

// entryOverField returns the entry that lies over a field known from pixels, and so reads as its content. It has no id.
func (m *menuWalk) entryOverField(field observe.Element) (entry observe.Element, ok bool) {
	was, _ := m.closed.Element(field.ID)
	if field.Key != "" || !field.Role.Field() || field.ID == m.head.ID || len(field.Words) == 0 ||
		field.Value == was.Value && (m.head.Role != observe.RoleCombobox || !displaced(was, field)) {
		return entry, false
	}
	entry = observe.Element{Role: observe.RoleText, Name: field.Value, Bounds: boundsOfWords(field), Window: field.Window, Sources: field.Sources}
	entry.Spot = entry.Bounds.Center()
	inColumn := entry.Bounds.Left < m.opener.Bounds.Right && m.opener.Bounds.Left < entry.Bounds.Right
	return entry, inColumn && m.Watch.Reshaped(entry.Bounds)
}

func boundsOfWords(e observe.Element) (box observe.Rect) {
	for _, word := range e.Words {
		box = box.Union(word.Bounds)
	}
	return box
}

// displaced reports whether a field's words have moved up or down while its label has not. They are then those of a list over it.
func displaced(was, now observe.Element) bool {
	const jitter = 2
	if len(was.Words) == 0 || was.Label.Empty() || !nearlySame(was.Label, now.Label) {
		return false
	}
	shift := now.Words[0].Bounds.Center().Y - was.Words[0].Bounds.Center().Y
	return max(shift, -shift) > jitter
}

// entryAsLabel returns the entry that a field known from pixels has taken for its label, as it stands beside the list. It has no id.
func (m *menuWalk) entryAsLabel(snap *observe.Snapshot, field observe.Element) (entry observe.Element, ok bool) {
	label := field.Label
	if field.Key != "" || !field.Role.Field() || label.Empty() || label.Left >= m.opener.Bounds.Right || label.Right <= m.opener.Bounds.Left {
		return entry, false
	}
	isLabel := func(e observe.Element) bool { return e.Bounds.Overlaps(label) && e.Name == field.Name }
	wasLabel := func(e observe.Element) bool { return isLabel(e) || e.Label.Overlaps(label) && e.Name == field.Name }
	if slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return e.ID != field.ID && isLabel(e) }) || slices.ContainsFunc(m.closed.Elements, wasLabel) {
		return entry, false
	}
	entry = observe.Element{Role: observe.RoleText, Name: field.Name, Bounds: label, Spot: label.Center(), Window: field.Window, Sources: field.Sources}
	return entry, m.head.Role == observe.RoleCombobox && m.isEntry(snap, entry)
}

var keyName = regexp.MustCompile(`^(?:(?:Ctr[il]+|Shift|Alt|Meta|Super) ?\+|F\d\d?$)`)

// subject names what was last clicked.
func (m *menuWalk) subject() string {
	if m.opener.Element.ID == "" && m.opener.Element.Name == "" {
		return "a right click at " + m.opener.Point.String()
	}
	return m.opener.Element.String()
}

func (m *menuWalk) noItem(entries []observe.Element, name string) error {
	if len(entries) == 0 {
		hint := "observe to see what the click did"
		if e := m.opener.Element; e.Key == "" && e.Role == observe.RoleButton {
			hint += "; for a right click, call it tab " + observe.Quote(e.Name)
		}
		return fault.New(fault.NotFound, hint, "%s opened no menu in which to find %s", m.subject(), observe.Quote(name))
	}
	failure := fault.New(fault.NotFound, "call again with one of these names", "%s opens no entry called %s", m.subject(), observe.Quote(name))
	entries = slices.DeleteFunc(slices.Clone(entries), func(e observe.Element) bool { return e.Key == "" && keyName.MatchString(e.Name) })
	for _, e := range entries[:min(len(entries), maxItemCandidates)] {
		failure.Candidates = append(failure.Candidates, fault.Candidate{Target: observe.Quote(e.Name), Role: string(e.Role), Name: e.Name})
	}
	return failure
}
