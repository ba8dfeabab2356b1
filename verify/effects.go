package verify

import (
	"slices"
	"strconv"

	"saccade/observe"
)

// Diff returns what has changed since the baseline in the watched application
// and in new windows, less what is no effect. snap must be the latest look.
func (w *Watch) Diff(snap *observe.Snapshot) observe.Diff {
	diff := observe.Compare(uncovered(w.base), uncovered(snap))
	redrawn := w.redrawn(snap)
	// Reading the same pixels under a highlight can give other words.
	counts := func(in *observe.Snapshot, e observe.Element) bool {
		window, listed := in.Window(e.Window)
		if listed && !w.watches(window) || !listed && e.Key != "" && !w.watchesPlace(snap, e.Bounds) {
			return false
		}
		was, before := w.base.Window(e.Window)
		now, after := snap.Window(e.Window)
		if e.Key != "" || e.ID == e.Window || before != after {
			return true
		}
		if was.Focused != now.Focused && slices.ContainsFunc(snap.Elements, func(t observe.Element) bool { return t.Window == e.Window && t.Key != "" }) {
			return false // themes fade a window that is not in front
		}
		// A dialog cuts through what lies under it, and the faded rest may read otherwise.
		if w.underNewWindow(snap, e) || was.Focused != now.Focused && !e.Role.Checkable() && !w.Reshaped(e.Bounds) {
			return false
		}
		return slices.ContainsFunc(redrawn, func(r region) bool {
			return (r.redraw == reshaped || e.Role.Checkable()) && r.box.Overlaps(e.Bounds)
		})
	}

	diff.Added = slices.DeleteFunc(diff.Added, func(e observe.Element) bool { return !counts(snap, e) || w.resurfaced(e) })
	diff.Removed = slices.DeleteFunc(diff.Removed, func(e observe.Element) bool {
		return !counts(w.base, e) || e.States.Has(observe.Covered)
	})
	fieldFocused := slices.ContainsFunc(diff.Changed, func(c observe.Change) bool {
		return c.Role.Field() && c.States.Has(observe.Focused) && !c.Was.States.Has(observe.Focused)
	})
	diff.Changed = slices.DeleteFunc(diff.Changed, func(c observe.Change) bool {
		if c.ID == c.Window && (c.States ^ c.Was.States).Has(observe.Focused) {
			return false
		}
		return !counts(snap, c.Element) || w.subject.Pointer && isPointerTrace(c, fieldFocused)
	})

	named := slices.Concat(diff.Added, diff.Removed)
	for _, c := range diff.Changed {
		named = append(named, c.Element, observe.Element{Bounds: c.Was.Bounds})
	}
	highlights := w.highlights(snap)
	for _, r := range redrawn {
		highlight := slices.ContainsFunc(highlights, func(zone observe.Rect) bool { return r.box.Share(zone) > 0.8 }) && !w.isNewFace(r)
		accounted := slices.ContainsFunc(named, func(e observe.Element) bool { return e.Bounds.Overlaps(r.box) })
		pulsing := slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
			return (e.Role == observe.RoleProgressBar || e.States.Has(observe.Busy) && !e.Role.Container()) && r.box.Share(e.Bounds.Grow(ringWidth)) > 0.8
		})
		if !highlight && !accounted && !pulsing {
			diff.Regions = append(diff.Regions, r.box)
		}
	}
	return diff
}

// underNewWindow reports whether a window that has opened since the baseline lies over some of e.
func (w *Watch) underNewWindow(snap *observe.Snapshot, e observe.Element) bool {
	for _, front := range snap.Windows {
		if front.ID == e.Window {
			break
		}
		if _, old := w.base.Window(front.ID); !old && !front.Hidden && front.Kind != observe.KindTooltip && front.Kind != observe.KindPopup &&
			e.Window != "" && front.Bounds.Union(front.Outer).Overlaps(e.Bounds.Grow(ringWidth)) {
			return true
		}
	}
	return false
}

// uncovered lists covered elements as if they were visible, so that a window
// which opens or closes over them is not taken for their coming and going.
func uncovered(snap *observe.Snapshot) *observe.Snapshot {
	all := *snap
	all.Elements, all.Unseen = slices.Clone(snap.Elements), nil
	for _, e := range snap.Unseen {
		if e.States.Has(observe.Offscreen) {
			all.Unseen = append(all.Unseen, e)
			continue
		}
		e.States &^= observe.Covered
		all.Elements = append(all.Elements, e)
	}
	return &all
}

// resurfaced reports whether e, known from pixels alone, was known before the
// baseline and was then behind another window.
func (w *Watch) resurfaced(e observe.Element) bool {
	front, ok := w.base.WindowAt(e.Bounds.Center())
	if e.Key != "" || e.ID == e.Window || !ok || front.ID == e.Window {
		return false
	}
	number := func(id string) int {
		n, _ := strconv.Atoi(id[1:])
		return n
	}
	return slices.ContainsFunc(w.base.Elements, func(old observe.Element) bool { return number(old.ID) > number(e.ID) })
}

// isPointerTrace reports whether c is only the focus following a click, or a
// menu's highlight following the pointer.
func isPointerTrace(c observe.Change, fieldFocused bool) bool {
	if c.Name != c.Was.Name || c.Value != c.Was.Value || c.Bounds != c.Was.Bounds {
		return false
	}
	flipped := c.States ^ c.Was.States
	switch c.Role {
	case observe.RoleMenuItem, observe.RoleMenuItemCheckbox, observe.RoleMenuItemRadio:
		return flipped&^(observe.Focused|observe.Selected) == 0
	default:
		return flipped == observe.Focused && !fieldFocused && c.Cell == ""
	}
}

// highlights returns the boxes of the controls that the pointer or the focus
// came to or left. The tree tells all that matters about those.
func (w *Watch) highlights(snap *observe.Snapshot) []observe.Rect {
	var zones []observe.Rect
	for _, e := range w.base.Elements {
		if e.Key == "" || !e.Role.Control() || e.Role.Field() {
			continue
		}
		touched := w.subject.Pointer && (e.States.Has(observe.Focused) || e.Bounds.Overlaps(w.subject.Element.Bounds))
		if now, _ := snap.Element(e.ID); now.States.Has(observe.Focused) != e.States.Has(observe.Focused) {
			touched = true
		}
		if touched || w.subject.Left != nil && w.subject.Left.In(e.Bounds) {
			// GTK 4 reports a control without its padding.
			zones = append(zones, e.Bounds.Grow(5*ringWidth))
		}
	}
	return zones
}

// isNewFace reports whether r is a new picture on the clicked control, such as
// a star filled in, which the tree may not mention. Anything as small as the
// pointer could be the pointer, which some compositors draw into captures.
func (w *Watch) isNewFace(r region) bool {
	const pointerSide = 26
	return r.redraw == reshaped && r.box.Share(w.subject.Element.Bounds.Grow(1)) > 0.8 && max(r.box.Width(), r.box.Height()) > pointerSide
}

// looksDifferent reports whether the clicked control has taken quite other colours.
func (w *Watch) looksDifferent(snap *observe.Snapshot) bool {
	face := w.subject.Element
	return w.subject.Pointer && face.Role != observe.RoleMenuItem && slices.ContainsFunc(w.redrawn(snap), func(r region) bool {
		return r.redraw == recolored && min(r.box.Share(face.Bounds.Grow(1)), face.Bounds.Share(r.box)) > 0.8
	})
}

// A region is a place whose pixels differ from the baseline.
type region struct {
	box    observe.Rect
	redraw redraw
}

// redrawn returns the watched places that differ by more than decoration.
func (w *Watch) redrawn(snap *observe.Snapshot) []region {
	var regions []region
	w.v.observer.View(func(frames []observe.Frame) {
		for _, now := range frames {
			i := slices.IndexFunc(w.pixels, now.SameShape)
			if i < 0 {
				regions = append(regions, region{now.Monitor.Bounds, reshaped})
			}
			if i < 0 || now.Pixels == nil {
				continue
			}
			w.tooltip.forgive(w.pixels[i], now)
			for _, pixels := range observe.Differences(w.pixels[i].Pixels, now.Pixels, now.Pixels.Bounds()) {
				box := now.ToDesktop(pixels)
				if !w.watchesPlace(snap, box) {
					continue
				}
				if how := classify(w.pixels[i], now, pixels); how != decoration {
					regions = append(regions, region{box, how})
				}
			}
		}
	})
	return regions
}

// Reshaped reports whether strokes have come or gone within box since the
// baseline, as of the latest look.
func (w *Watch) Reshaped(box observe.Rect) (changed bool) {
	w.v.observer.View(func(frames []observe.Frame) {
		for _, now := range frames {
			area := now.ToPixels(box)
			if area.Empty() {
				continue
			}
			i := slices.IndexFunc(w.pixels, now.SameShape)
			if i >= 0 {
				w.tooltip.forgive(w.pixels[i], now)
			}
			changed = changed || i < 0 || classify(w.pixels[i], now, area) == reshaped
		}
	})
	return changed
}
