package atspi

import (
	"slices"

	"saccade/observe"
)

func (a *app) doubtAll() {
	for _, t := range a.tops {
		t.each(func(o *object) { o.stale = true })
	}
}

func (a *app) doubtByNews(n news) {
	a.listed = a.listed && !n.windows && !n.overflow
	a.leads = append(a.leads, n.leads...)
	a.leads = a.leads[max(len(a.leads)-maxLeads, 0):]
	if len(n.objects) == 0 && !n.overflow {
		return
	}
	for _, t := range a.tops {
		t.each(func(o *object) {
			extent := n.objects[o.path]
			// Losing the focus, and the closing of a popup, often go unannounced.
			unannounced := o.open || n.focus && o.state.has(stateFocused)
			if extent == 0 && !n.overflow && !unannounced {
				return
			}
			o.stale = true
			o.doubtAncestors(a.pass)
			switch {
			case extent == reachSelection && o.sheet:
				// Blank cells are not listed, and a lead names the one that has the focus now.
				for _, cell := range o.kids {
					cell.stale = cell.stale || cell.text != "" || cell.state.has(stateFocused)
				}
			case extent > reachSelf:
				o.doubtSubtree(a.pass)
			}
		})
	}
}

func (a *app) doubtByPixels(requests []observe.TreeRequest) {
	for _, request := range requests {
		if len(request.Dirty) == 0 {
			continue
		}
		corner := request.Window.Bounds.Origin()
		for _, t := range a.tops {
			switch t.window.Handle {
			case "":
				t.doubtSubtree(a.pass)
			case request.Window.Handle:
				t.stale = true
				t.each(func(o *object) {
					if o.open { // where a popup really is may be unknown
						o.doubtSubtree(a.pass)
					}
					o.stale = o.stale || o.mayShowIn(request.Dirty, corner)
					if o.open || slices.ContainsFunc(request.Dirty, o.drawn.Add(corner).Overlaps) {
						o.doubtAncestors(a.pass)
						for _, doubted := range append(o.sentinels(), o) {
							doubted.stale = true
							if o.layout.webScale != 0 {
								doubted.repainted()
							}
						}
						if o.role == roleDocumentWeb {
							o.watchOutliers()
						}
					}
				})
			}
		}
	}
}

// doubtCoveredEntries is for GTK 3, which sends no event when a program sets the buffer of an entry.
func (a *app) doubtCoveredEntries(requests []observe.TreeRequest) {
	for _, request := range requests {
		for _, t := range a.tops {
			if a.toolkit != toolkitATK || len(request.Covered) == 0 || t.window.Handle != request.Window.Handle {
				continue
			}
			t.each(func(o *object) {
				entry := o.role == roleText && !o.state.has(stateMultiLine)
				o.stale = o.stale || entry && slices.ContainsFunc(request.Covered, o.drawn.Add(request.Window.Bounds.Origin()).Overlaps)
			})
		}
	}
}

// sentinels returns the first and last of o's children that lie outside it.
// They have no pixels to point at them, and if o scrolled while all that shows
// stayed put, only their moving tells that the others did too.
func (o *object) sentinels() []*object {
	outside := slices.DeleteFunc(slices.Clone(o.kids), func(kid *object) bool { return kid.box.Empty() || kid.box.Overlaps(o.box) })
	if len(outside) > 2 {
		return []*object{outside[0], outside[len(outside)-1]}
	}
	return outside
}
