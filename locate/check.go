package locate

import (
	"fmt"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// Check returns why input at m would not reach it, or nil. The code is disabled,
// covered (also for what is scrolled away, in a hidden window or behind a modal
// dialog), or invalid_argument for a point on no monitor.
func Check(snapshot *observe.Snapshot, m Match) error {
	e := m.Element
	if e.ID == "" && m.Rung == Coordinate && m.Bounds.Area() <= 1 {
		return checkPoint(snapshot, m.Point)
	}
	subject := describeWindow(m.Window)
	if e.ID != "" {
		subject = describeElement(&e)
	}
	covered := func(hint, why string, args ...any) error {
		return fault.New(fault.Covered, hint, "%s %s", subject, fmt.Sprintf(why, args...))
	}
	raise := "focus its window first"
	if m.Window.ID != "" {
		raise = "focus window " + m.Window.ID + " first"
	}

	if m.Window.Hidden {
		return covered(raise, "is minimised or on another workspace")
	}
	// Toolkits disable what a modal dialog blocks, so the dialog is the better reason.
	if dialog, blocked := blockingDialog(snapshot, m.Window); blocked {
		return covered("answer or close "+dialog.ID+" first", "is blocked by the modal %s", describeWindow(dialog))
	}
	if dialog := blockingElement(snapshot, &e); dialog != nil {
		return covered("answer or close "+dialog.ID+" first", "is blocked by the modal %s", describeElement(dialog))
	}
	if e.States.Has(observe.Disabled) {
		return fault.New(fault.Disabled, "observe to see what it is waiting for", "%s is disabled", subject)
	}
	if e.States.Has(observe.Offscreen) {
		return covered("scroll until it shows", "is scrolled out of view")
	}
	if front, found := windowInFront(snapshot, m); found {
		if isPopup(front) {
			raise = "press Escape to close it"
		}
		return covered(raise, "is behind %s", describeWindow(front))
	}
	switch {
	case e.States.Has(observe.Covered) && e.Key == "" && e.Cell != "":
		return covered("close or move that; if nothing is there, click by coordinates", "has a menu, a chart or the like on it")
	case e.States.Has(observe.Covered) && e.Key == "" && e.CoveredBy == "":
		return covered("answer or close the dialog first; if there is none, click by coordinates", "is dimmed behind a dialog in its window")
	case e.States.Has(observe.Covered):
		return covered("bring its tab or inner window to the front, or dismiss what covers it", "is behind something else")
	case m.Bounds.Empty():
		return fault.New(fault.Unavailable, "target something in it, or use the keyboard", "the place of %s is unknown", subject)
	case !snapshot.Screen.Shows(m.Point):
		return covered("move its window onto a monitor", "is at %v, which no monitor shows", m.Point)
	}
	return nil
}

func checkPoint(snapshot *observe.Snapshot, p observe.Point) error {
	if snapshot.Screen.Shows(p) {
		return nil
	}
	var boxes []observe.Rect
	for _, monitor := range snapshot.Screen.Monitors {
		boxes = append(boxes, monitor.Bounds)
	}
	return fault.New(fault.InvalidArgument, "choose a point on a monitor", "%v is on no monitor; they cover %v", p, boxes)
}

func windowInFront(snapshot *observe.Snapshot, m Match) (observe.Window, bool) {
	if front, found := snapshot.Window(m.Element.CoveredBy); found && m.Element.States.Has(observe.Covered) {
		return front, true
	}
	// What overhangs its window is still in front of the windows below that.
	front, found := snapshot.WindowAt(m.Point)
	return front, found && depth(snapshot, front.ID) < depth(snapshot, m.Window.ID)
}

// blockingDialog returns the modal dialog that keeps input from w.
func blockingDialog(snapshot *observe.Snapshot, w observe.Window) (observe.Window, bool) {
	if w.ID == "" || isPopup(w) || w.Kind == observe.KindTooltip {
		return observe.Window{}, false
	}
	for _, dialog := range snapshot.Windows {
		if !dialog.Modal || dialog.Hidden || dialog.ID == w.ID || isPopup(dialog) || owns(snapshot, dialog.ID, w, anyWindow) {
			continue
		}
		// Of two modal dialogs, or a dialog opened from one, the upper is the live one.
		upper := w.Kind == observe.KindDialog || w.Modal
		upper = upper && depth(snapshot, w.ID) < depth(snapshot, dialog.ID)
		if owns(snapshot, w.ID, dialog, anyWindow) || w.PID != 0 && w.PID == dialog.PID && !upper {
			return dialog, true
		}
	}
	return observe.Window{}, false
}

// blockingElement returns a modal dialog drawn within e's own window or page
// that e is not part of.
func blockingElement(snapshot *observe.Snapshot, e *observe.Element) *observe.Element {
	var v *view
	var blocker *observe.Element
	for i := range snapshot.Elements {
		dialog := &snapshot.Elements[i]
		if e.ID == "" || dialog.Window != e.Window || dialog.Role != observe.RoleDialog || !dialog.States.Has(observe.Modal) {
			continue
		}
		if v == nil {
			v = newView(snapshot)
		}
		if dialog.ID == e.ID || v.holds(dialog, e) || v.droppedFrom(dialog, e) {
			return nil
		}
		reaches := true
		for _, outer := range v.ancestors(dialog) {
			reaches = reaches && (outer.Role != observe.RoleDocument || v.holds(outer, e))
		}
		if reaches {
			blocker = dialog
		}
	}
	return blocker
}

// droppedFrom reports whether e is in view in a list, while a control of the dialog has its list open.
func (v *view) droppedFrom(dialog, e *observe.Element) bool {
	isList := func(outer *observe.Element) bool {
		return outer.Role == observe.RoleMenu || outer.Role == observe.RoleListbox
	}
	opens := func(opener *observe.Element) bool {
		return opener.States.Has(observe.Expanded) && v.holds(dialog, opener)
	}
	return !e.States.Has(observe.Covered) && slices.ContainsFunc(v.ancestors(e), isList) && slices.ContainsFunc(v.all, opens)
}

func describeWindow(w observe.Window) string {
	if w.Title == "" {
		return fmt.Sprintf("%s %s", w.ID, w.Kind)
	}
	return fmt.Sprintf("%s %s %s", w.ID, w.Kind, excerpt(w.Title))
}

func describeElement(e *observe.Element) string {
	return observe.Element{ID: e.ID, Role: e.Role, Name: shorten(e.Name)}.String()
}
