package atspi

import (
	"slices"

	"saccade/observe"
)

// opensMenu reports whether o is an entry whose submenu has no object of its
// own, so that the submenu's items are o's children. This is ATK's way.
func (s scope) opensMenu(o *object) bool {
	return !s.inWeb && o.role == roleMenu && o.parent != nil &&
		(o.parent.role == roleMenuBar || o.parent.role == roleMenu || o.parent.role == rolePopupMenu)
}

// popsUp reports whether o is the root of a popup.
func (s scope) popsUp(o *object) bool {
	switch o.role {
	case roleMenu, rolePopupMenu:
		return !s.inWeb && !s.opensMenu(o)
	case roleList, roleListBox:
		return o.parent != nil && o.parent.role == roleComboBox
	}
	return false
}

// popupOwner returns the index of the window that loose popups belong to, or -1.
func popupOwner(frames []match, requests []observe.TreeRequest) int {
	if i := slices.IndexFunc(requests, func(r observe.TreeRequest) bool { return r.Window.Focused }); i >= 0 {
		return i
	}
	return slices.IndexFunc(frames, func(m match) bool { return m.top != nil })
}

// loosePopups reads the open popups that are in no window's tree.
func (a *app) loosePopups(q *inquiry, r *reader) ([]*top, error) {
	return nil, q.err
}
