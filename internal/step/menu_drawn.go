package step

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"saccade/observe"
)

// Without a tree, nothing says that a menu is open or an entry disabled.

// isHighlight reports whether a button known from pixels fits its text so closely that it is rather a selected name, which a left click could open.
func isHighlight(e observe.Element) bool {
	const padding = 5
	text := boundsOfWords(e)
	return e.Key == "" && !text.Empty() && e.Bounds.Width()-text.Width() <= 2*padding
}

// isTab reports whether a button known from pixels is rather a tab or a table's header, which a left click would switch to or sort by.
// It is if the target calls it one, or if it has a text and no arrow, and stands on a line that runs on beyond it.
func (s *Stage) isTab(e observe.Element) bool {
	const beyond, rim = 12, 3
	if e.Key != "" {
		return false
	}
	if strings.HasPrefix(s.Step.Target.String(), `tab "`) {
		return true
	}
	box := e.Bounds
	if len(e.Words) == 0 || slices.ContainsFunc(s.Before.Elements, func(arrow observe.Element) bool {
		return arrow.Name == "Down" && arrow.Bounds.Center().In(box)
	}) {
		return false
	}
	middle := box.Center().X
	return s.pictureOf(observe.Rect{Left: box.Left - beyond, Top: box.Bottom - rim, Right: middle, Bottom: box.Bottom + rim}).ruled() ||
		s.pictureOf(observe.Rect{Left: middle, Top: box.Bottom - rim, Right: box.Right + beyond, Bottom: box.Bottom + rim}).ruled()
}

// ruled reports whether a thin line runs from side to side, but for where another meets it.
func (c cutting) ruled() bool {
	const contrast = 16
	if c.RGBA == nil {
		return false
	}
	shade := func(x, y int) int { return int(c.RGBAAt(x, y).G) }
	thickness := int(math.Ceil(c.scale))
	for y := thickness; y+thickness < c.Rect.Dy(); y++ {
		gaps := 0
		for x := range c.Rect.Dx() {
			over, under := shade(x, y-thickness)-shade(x, y), shade(x, y+thickness)-shade(x, y)
			if min(over, under) < contrast && max(over, under) > -contrast {
				gaps++
			}
		}
		if gaps <= 2*thickness {
			return true
		}
	}
	return false
}

// openedByHover reports whether, in a menu bar, a column of texts has appeared under title and others have gone.
func openedByHover(before, after *observe.Snapshot, title observe.Element) bool {
	const several, indent, depth = 3, 48, 160
	onlyIn := func(one, other *observe.Snapshot, area observe.Rect) int {
		return count(one.Elements, func(e observe.Element) bool {
			return e.Role == observe.RoleText && e.Bounds.Origin().In(area) &&
				!slices.ContainsFunc(other.Elements, func(old observe.Element) bool { return old.Name == e.Name && old.Bounds.Overlaps(e.Bounds) })
		})
	}
	box := title.Bounds
	under := observe.Rect{Left: box.Left - indent/2, Top: box.Bottom, Right: box.Left + indent, Bottom: box.Bottom + depth}
	underBar := observe.Rect{Left: box.Left - 12*indent, Top: under.Top, Right: box.Right + 12*indent, Bottom: under.Bottom}
	return inMenuBar(before, title) && onlyIn(after, before, under) >= several && onlyIn(before, after, underBar) >= several
}

// farFromHead reports whether all that the first click brought into view is known from pixels, in no popup, and
// nowhere near the click. It is then no menu, but a notice or a button that has become enabled.
func (m *menuWalk) farFromHead(snap *observe.Snapshot, entries []observe.Element) bool {
	const across, down = 400, 120
	box := m.opener.Bounds.Union(observe.RectAt(m.opener.Point.X, m.opener.Point.Y, 1, 1))
	near := observe.Rect{Left: box.Left - across, Top: box.Top - down, Right: box.Right + across, Bottom: box.Bottom + down}
	first := m.opener.Element.ID == m.head.ID && m.opener.Element.Name == m.head.Name
	return first && len(entries) > 0 && !slices.ContainsFunc(entries, func(e observe.Element) bool {
		w, _ := snap.Window(e.Window)
		return e.Key != "" || w.Kind == observe.KindPopup || e.Bounds.Overlaps(near)
	})
}

// submenuOpened reports whether pointing at the latest entry has opened a menu beside its own. In FLTK a click would then close both.
func (m *menuWalk) submenuOpened(ctx context.Context) (bool, error) {
	entry, parent := m.opener.Bounds, m.opener.Window
	_, opened, err := m.until(ctx, observe.Normal, hoverTime, func(now *observe.Snapshot) bool {
		return slices.ContainsFunc(now.Windows, func(w observe.Window) bool {
			_, old := m.closed.Window(w.ID)
			return !old && w.Kind == observe.KindPopup && w.PID == parent.PID && w.Bounds.Top <= entry.Top && entry.Bottom <= w.Bounds.Bottom &&
				!w.Bounds.Overlaps(entry)
		})
	})
	return opened, err
}

// isTooltip reports whether w is a popup of one line that outlasts the menu last clicked in.
// Some toolkits do not mark their tooltips, and the Escape meant for a menu would close their window.
func (m *menuWalk) isTooltip(snap *observe.Snapshot, w observe.Window) bool {
	if _, open := snap.Window(m.opener.Window.ID); open || w.Kind != observe.KindPopup || m.opener.Window.Kind != observe.KindPopup {
		return false
	}
	_, old := m.closed.Window(w.ID)
	return !old && count(snap.Elements, func(e observe.Element) bool { return e.Window == w.ID && e.Key != "" }) == 0 &&
		count(snap.Elements, func(e observe.Element) bool { return e.Window == w.ID && e.Name != "" }) <= 1
}

// inMenuBar reports whether title is a bare text close beside another, near the top of its window.
func inMenuBar(snap *observe.Snapshot, title observe.Element) bool {
	const gap, lowest = 40, 100
	w, _ := snap.Window(title.Window)
	return title.Role == observe.RoleText && title.Bounds.Top-w.Bounds.Top <= lowest && slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
		row := observe.Rect{Left: title.Bounds.Left - gap, Top: title.Bounds.Center().Y, Right: title.Bounds.Right + gap, Bottom: title.Bounds.Center().Y + 1}
		return e.ID != title.ID && e.Role == observe.RoleText && e.Bounds.Overlaps(row)
	})
}

// ignored reports whether an entry known from pixels is as it was before its click, and all else too.
func (m *menuWalk) ignored(now *observe.Snapshot, entry observe.Element, clicked time.Time) bool {
	const highlight = 48 // the tallest, in pixels
	if slices.ContainsFunc(m.Observer.Damage(clicked), func(d observe.Damage) bool {
		inRow := d.Bounds.Height() <= highlight && d.Bounds.Top < entry.Bounds.Bottom && entry.Bounds.Top < d.Bounds.Bottom
		return !inRow && d.Bounds.Width() > caretWidth && d.Bounds.Overlaps(m.opener.Window.Bounds)
	}) {
		return false
	}
	still, listed := now.Element(entry.ID)
	return listed && still.States == entry.States && nearlySame(still.Bounds, entry.Bounds) && 2*m.showing(now) > len(m.shown) && !entry.Bounds.Overlaps(m.head.Bounds) &&
		!slices.ContainsFunc(now.Elements, func(e observe.Element) bool {
			return e.Role != observe.RoleIcon && !slices.ContainsFunc(m.closed.Elements, func(old observe.Element) bool {
				return old.Bounds.Overlaps(e.Bounds) && old.Value == e.Value && old.States == e.States && old.Name == e.Name
			})
		})
}

// headsWindow reports whether title is one of at least three in the topmost row of its window's texts.
func headsWindow(snap *observe.Snapshot, title observe.Element) bool {
	const several = 3
	beside := 0
	for _, e := range snap.Elements {
		switch {
		case e.Window != title.Window || e.Role != observe.RoleText:
		case e.Bounds.Bottom <= title.Bounds.Top:
			return false
		case e.Bounds.Top < title.Bounds.Bottom:
			beside++
		}
	}
	return beside >= several && inMenuBar(snap, title)
}
