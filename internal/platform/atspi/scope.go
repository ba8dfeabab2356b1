package atspi

import (
	"slices"
	"strings"

	"saccade/observe"
)

// A scope is what an object inherits from those above it.
type scope struct {
	toolkit toolkit
	depth   int
	// view is what the viewports above leave visible; empty if there is none.
	view observe.Rect

	inPassword, inSheet, inWeb, inOffice, inCombo bool
	// inMenu marks the children of a menu, inPane those of a scroll pane, and inLabel all in a page's label that shows.
	inMenu, inPane, inLabel bool
	// inFarCell marks the parts of a farCell.
	inFarCell bool
	// disabled marks the inside of a disabled GTK 4 widget, which still claims to be sensitive.
	disabled bool
}

// inside returns the scope of o's children.
func (s scope) inside(o *object) scope {
	if s.popsUp(o) || s.opensMenu(o) {
		s.view = observe.Rect{}
	}
	if !s.view.Empty() {
		s.view = s.view.Add(s.jump(o))
	}
	if s.viewport(o) && !o.box.Empty() {
		// A web page has a scale of its own, so outer boxes do not compare with it.
		if shared := s.view.Intersect(o.box); shared.Empty() || o.role == roleDocumentWeb {
			s.view = o.box
		} else {
			s.view = shared
		}
	}
	s.depth++
	s.inPassword = o.protected
	s.inFarCell = s.inFarCell || s.farCell(o)
	s.inSheet = s.inSheet || o.role == roleSpreadsheet
	s.inWeb = s.inWeb || o.role == roleDocumentWeb
	s.inOffice = s.inOffice || o.role == roleRootPane
	s.inCombo = s.inCombo || o.role == roleComboBox
	s.inMenu = o.role == roleMenu
	s.inPane = o.role == roleScrollPane
	s.inLabel = s.inWeb && (o.role == roleLabel || s.inLabel) && o.state.has(stateShowing)
	s.disabled = s.toolkit == toolkitGTK4 && (s.disabled || !o.state.has(stateSensitive))
	return s
}

// viewport reports whether o shows only part of what it holds.
func (s scope) viewport(o *object) bool {
	switch {
	case o.role.scrolls(), o.windowed && o.can.has(hasTable):
		return true
	case s.toolkit == toolkitQt: // its scroll areas have no role, but a child that overflows
		return o.role == roleFiller && len(o.kids) == 1 && !o.kids[0].box.Empty() && !o.box.Contains(o.kids[0].box)
	case s.inWeb && s.toolkit == toolkitChromium:
		return o.clips(s.view)
	}
	return false
}

// clips tells a web element that scrolls from one whose content merely spills
// over: a child is not showing, although it lies in the view around o.
func (o *object) clips(view observe.Rect) bool {
	if o.box.Empty() || o.role.plain().Control() {
		return false
	}
	return slices.ContainsFunc(o.kids, func(kid *object) bool {
		return !kid.state.has(stateShowing) && kid.state.has(stateVisible) && kid.box.Overlaps(view) && !kid.box.Overlaps(o.box)
	})
}

type visibility int

const (
	hidden visibility = iota
	scrolledOut
	shown
)

func (s scope) visibility(o *object) visibility {
	outside := !s.view.Empty() && !o.box.Empty() && !o.box.Overlaps(s.view.Add(s.jump(o)))
	switch {
	case !o.complete, o.unmapped, o.state.has(stateDefunct):
		return hidden
	case o.role == roleMenuBar && o.box.Empty(): // LibreOffice keeps its own behind GTK's
		return hidden
	case s.shadowsList(o):
		return hidden
	case s.hiddenInLabel(o):
		return shown
	case !s.toolkit.present(o.state):
		if s.view.Empty() || !o.state.has(stateVisible) || s.inMenu || o.role == roleScrollBar ||
			o.parent != nil && o.parent.role == rolePageTab {
			return hidden
		}
		return scrolledOut
	case s.inFarCell, s.farCell(o):
		return scrolledOut
	case outside && !s.inWeb && !s.popsUp(o):
		return scrolledOut
	}
	return shown
}

// farCell reports whether o is a cell of GTK 3 that is out of view, which
// claims to be showing and has no box.
func (s scope) farCell(o *object) bool {
	return s.toolkit == toolkitATK && o.slot.cell && o.slot.row != headerRow && !s.inSheet && o.box.Empty()
}

// opensMenu reports whether o is an entry whose submenu has no object of its
// own, so that the submenu's items are o's children.
func (s scope) opensMenu(o *object) bool {
	return s.toolkit == toolkitATK && !s.inWeb && o.role == roleMenu && o.parent != nil && o.parent.role.holdsMenuItems()
}

// popsUp reports whether o, which is in a tree, is the root of a popup.
func (s scope) popsUp(o *object) bool {
	if o.parent == nil {
		return false
	}
	switch o.role {
	case roleMenu, rolePopupMenu:
		if s.inWeb || s.toolkit == toolkitChromium { // a page's own menus are drawn in the page
			return o.parent.role == roleComboBox || !s.inWeb && o.parent.role == roleMenuItem
		}
		return !s.opensMenu(o)
	case roleList, roleListBox:
		return o.parent.role == roleComboBox && !s.inWeb
	case roleFrame: // in Qt, only a border
		return s.toolkit == toolkitChromium && !s.inWeb
	}
	return s.popover(o)
}

func (s scope) popover(o *object) bool {
	if s.toolkit == toolkitGTK4 { // it names an unnamed widget for its class
		return len(o.kids) == 1 && o.kids[0].name == "GtkPopoverContent" || isClassName(o.name) && strings.HasSuffix(o.name, "Popover")
	}
	return s.toolkit == toolkitATK && o.role == rolePanel && o.state.has(stateModal) && o.parent != nil && o.parent.parent == nil
}

func (r role) scrolls() bool {
	return r == roleScrollPane || r == roleViewport || r == roleDocumentWeb
}

func (r role) holdsMenuItems() bool { return r == roleMenuBar || r == roleMenu || r == rolePopupMenu }

// mayPopUp reports whether an object of the role can be on a surface of its own.
func (r role) mayPopUp() bool {
	switch r {
	case roleMenu, rolePopupMenu, roleList, roleListBox, roleWindow, roleFrame:
		return true
	}
	return false
}
