package locate

import (
	"slices"

	"saccade/observe"
)

// A view is a snapshot with what searching it needs.
type view struct {
	*observe.Snapshot
	all    []*observe.Element // visible, then unseen
	byID   map[string]*observe.Element
	labels map[string]label
}

func newView(snapshot *observe.Snapshot) *view {
	v := &view{Snapshot: snapshot, byID: map[string]*observe.Element{}, labels: map[string]label{}}
	for _, list := range [][]observe.Element{snapshot.Elements, snapshot.Unseen} {
		for i := range list {
			v.all = append(v.all, &list[i])
			v.byID[list[i].ID] = &list[i]
		}
	}
	return v
}

func (v *view) visible() []*observe.Element { return v.all[:len(v.Elements)] }

func (v *view) label(text string) label {
	l, known := v.labels[text]
	if !known {
		l = newLabel(text)
		v.labels[text] = l
	}
	return l
}

// ancestors lists the elements that hold e, nearest first.
func (v *view) ancestors(e *observe.Element) []*observe.Element {
	var chain []*observe.Element
	for e.Parent != "" && len(chain) < len(v.all) {
		if e = v.byID[e.Parent]; e == nil {
			break
		}
		chain = append(chain, e)
	}
	return chain
}

// holds reports whether e lies within outer: by the tree where it relates the
// two, and otherwise by their boxes.
func (v *view) holds(outer, e *observe.Element) bool {
	if outer.ID == e.ID {
		return false
	}
	if slices.ContainsFunc(v.ancestors(e), func(a *observe.Element) bool { return a.ID == outer.ID }) {
		return true
	}
	byTree := e.Parent != "" && e.From(observe.SourceA11y) && outer.From(observe.SourceA11y)
	return !byTree && outer.Window == e.Window && !e.States.Has(observe.Offscreen) &&
		e.Bounds.Share(outer.Bounds) >= 0.8 && e.Bounds.Area() <= outer.Bounds.Area()
}

// owns reports whether w is a dialog or popup of the window with the given id,
// directly or through others that pass the test.
func owns(snapshot *observe.Snapshot, id string, w observe.Window, through func(observe.Window) bool) bool {
	for range snapshot.Windows {
		if w.Owner == "" || !through(w) {
			break
		}
		if w.Owner == id {
			return true
		}
		w, _ = snapshot.Window(w.Owner)
	}
	return false
}

func isPopup(w observe.Window) bool { return w.Kind == observe.KindPopup }

func anyWindow(observe.Window) bool { return true }

// A tier ranks windows by how surely a name means something in them.
type tier int

const (
	popupTier tier = iota
	modalTier
	focusedTier
	asideTier // a modal dialog, while another application has the focus
	otherTier
	blockedTier // behind a modal dialog
	tooltipTier
)

func (v *view) tier(w observe.Window) tier {
	switch w.Kind {
	case observe.KindTooltip:
		return tooltipTier
	case observe.KindPopup:
		return popupTier
	}
	switch _, blocked := blockingDialog(v.Snapshot, w); {
	case blocked && w.Focused:
		return focusedTier
	case blocked:
		return blockedTier
	case w.Modal && v.focusIsAwayFrom(w):
		return asideTier
	case w.Modal:
		return modalTier
	case w.Focused:
		return focusedTier
	}
	return otherTier
}

// focusIsAwayFrom reports whether the focus is in an application that has nothing to do with dialog.
func (v *view) focusIsAwayFrom(dialog observe.Window) bool {
	return slices.ContainsFunc(v.Windows, func(w observe.Window) bool {
		return w.Focused && w.PID != 0 && dialog.PID != 0 && w.PID != dialog.PID && !owns(v.Snapshot, w.ID, dialog, anyWindow)
	})
}

// depth is a window's place in the stack, from 0 at the top.
func depth(snapshot *observe.Snapshot, id string) int {
	return slices.IndexFunc(snapshot.Windows, func(w observe.Window) bool { return w.ID == id })
}

// clearPoint returns a point at which a click reaches w, if there is one, and
// otherwise its middle.
func (v *view) clearPoint(w observe.Window) observe.Point {
	eighths := []int{4, 2, 6, 1, 7}
	for _, y := range eighths {
		for _, x := range eighths {
			p := w.Bounds.Origin().Add(observe.Point{X: w.Bounds.Width() * x / 8, Y: w.Bounds.Height() * y / 8})
			if front, _ := v.WindowAt(p); front.ID == w.ID && v.Screen.Shows(p) {
				return p
			}
		}
	}
	return w.Bounds.Center()
}
