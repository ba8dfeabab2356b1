package step

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// arrowInset is how far from its right edge a combo box has its arrow, in pixels.
	arrowInset = 10
	// longList is the fewest entries of a list that may have more out of view.
	longList = 8
)

func holdsItems(role observe.Role) bool {
	return slices.Contains([]observe.Role{observe.RoleList, observe.RoleListbox, observe.RoleTabList, observe.RoleTable, observe.RoleTree}, role)
}

// choose picks the option of a combo box, or the item of a list, by its name.
func (s *Stage) choose(ctx context.Context, e observe.Element, option string) (verify.ReadBack, error) {
	s.Step.Did = "chose " + observe.Quote(excerpt(option, "")) + " in"
	switch {
	case holdsItems(e.Role):
		return s.chooseItem(ctx, e, option)
	case e.Key != "" && e.Role != observe.RoleCombobox && e.Role != observe.RoleButton:
		return nil, fault.New(fault.InvalidArgument, "name a combo box or a list, or leave out value", "%s has no options", e)
	case e.Value == option:
		return s.already()
	}
	path, err := s.listedPath(ctx, e, option)
	if err != nil {
		return nil, err
	}
	walk := &menuWalk{Stage: s, path: path}
	target, err := locate.Parse(e.ID)
	if err != nil {
		return nil, err
	}
	if err := walk.begin(ctx, target, act.Left); err != nil {
		return nil, err
	}
	return walk.chooseOption(ctx, e, option)
}

// chooseOption picks from the list that e has opened.
func (m *menuWalk) chooseOption(ctx context.Context, e observe.Element, option string) (verify.ReadBack, error) {
	if m.path == nil {
		var err error
		if m.path, err = m.drawnPath(ctx, option); err != nil {
			return nil, err
		}
	}
	if err := m.follow(ctx, m.path); err != nil {
		return nil, err
	}
	chosen, box := m.opener.Element.Name, m.head.Bounds
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		now, _ := snap.Element(e.ID)
		switch {
		// From pixels, something else may have appeared with the list.
		case e.Key != "" && m.showing(snap) > 0, e.Key == "" && 2*m.showing(snap) > len(m.shown)-2 && m.showing(snap) > 0:
			return verify.Mismatch, "the list is still open" // some lists show the highlighted option as the value
		case e.Key == "":
			if slices.ContainsFunc(snap.Elements, func(shown observe.Element) bool {
				return shown.Window == e.Window && shown.Bounds.Overlaps(box) && (locate.Same(shown.Value, chosen) || locate.Same(shown.Name, chosen))
			}) {
				return verify.Confirmed, ""
			}
			return "", ""
		case now.Key == "" || now.Value == "":
			if now.Key != "" && slices.ContainsFunc(m.drawnIn(ctx, snap, box, nil), func(line observe.Element) bool { return locate.Same(line.Name, chosen) }) {
				return verify.Confirmed, ""
			}
			return "", ""
		case !locate.Same(now.Value, chosen):
			return verify.Mismatch, "it holds " + observe.Quote(excerpt(now.Value, ""))
		}
		return verify.Confirmed, ""
	}, nil
}

func (s *Stage) chooseItem(ctx context.Context, list observe.Element, name string) (verify.ReadBack, error) {
	target, err := locate.Parse(fmt.Sprintf("item %[1]s in %[2]s or tab %[1]s in %[2]s", observe.Quote(name), list.ID))
	if err != nil {
		return nil, err
	}
	item, err := s.reach(ctx, target, Operable)
	if err != nil {
		return nil, err
	}
	return s.selectItem(ctx, item.Match.Element)
}

// drawnOptions reads the open list of a combo box whose tree leaves it out.
func (m *menuWalk) drawnOptions(ctx context.Context, snap *observe.Snapshot, box observe.Element) []observe.Element {
	column := box.Bounds.Grow(arrowInset)
	monitor := monitorOf(snap.Screen, m.opener.Window)
	column.Top, column.Bottom = monitor.Top, monitor.Bottom
	lines := slices.DeleteFunc(m.newlyDrawn(ctx, snap, column), func(line observe.Element) bool { return line.Bounds.Overlaps(box.Bounds) })
	if len(lines) < longList {
		return lines
	}
	// A line that the list's edge cuts through may read as another.
	byHeight := func(a, b observe.Element) int { return a.Bounds.Height() - b.Bounds.Height() }
	usual := slices.SortedFunc(slices.Values(lines), byHeight)[len(lines)/2].Bounds.Height()
	first, last := lines[0].Bounds, lines[len(lines)-1].Bounds
	return slices.DeleteFunc(lines, func(line observe.Element) bool {
		return (line.Bounds == first || line.Bounds == last) && 4*line.Bounds.Height() < 3*usual
	})
}

// close closes what the walk has opened. On Wayland, Qt hands the Escape that closes the list
// of a combo box on to its dialog, which is cancelled. So that gets a click outside the list.
func (m *menuWalk) close(ctx context.Context) error {
	// Wayland lists no popups.
	if m.head.Role != observe.RoleCombobox || m.isWebSelect() || m.Windows == nil || !m.lacks(ctx, func(w observe.Window) bool { return w.Kind == observe.KindPopup }) {
		return m.dismiss(ctx, m.showing)
	}
	snap, err := m.look(ctx)
	if err != nil {
		return err
	}
	open := m.showing(snap)
	if spot, ok := m.besideList(snap); ok && open > 0 {
		if err := m.arrive(ctx, spot, m.head.Bounds); err != nil {
			return err
		}
		if err := m.clickOnce(ctx, act.Left); err != nil {
			return err
		}
		m.lastClick = pastClick{spot, time.Now()}
		if _, closed, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return 2*m.showing(now) < open }); closed || err != nil {
			return err
		}
	}
	return m.dismiss(ctx, m.showing)
}

// besideList returns a point that is clear of the open list, and where a click does
// nothing else: the box's arrow, or if the list may lie over that, the ground beside the box.
func (m *menuWalk) besideList(snap *observe.Snapshot) (observe.Point, bool) {
	const gap, overhang, farthest = 12, 24, 96
	box, list := m.head.Bounds, observe.Rect{}
	for _, e := range snap.Elements {
		if _, entry := m.shown[e.ID]; entry {
			list = list.Union(e.Bounds)
		}
	}
	middle := box.Center().Y
	// From pixels, the entry that lies over the box reads as its content, and the next is a row away.
	if now, _ := snap.Element(m.head.ID); nearlySame(now.Bounds, box) && list.Overlaps(box.Grow(gap)) && !list.Overlaps(box.Grow(-2)) && (now.Key != "" || now.Role == observe.RoleCombobox) {
		return observe.Point{X: box.Right - arrowInset, Y: middle}, true
	}
	// A list that is drawn in the window lets the click through, and any text may be a link.
	w, _ := m.start.Window(m.head.Window)
	for away := overhang; away <= farthest; away += gap {
		for _, spot := range []observe.Point{
			{X: box.Left - away, Y: middle}, {X: box.Left - away, Y: box.Bottom + gap/4}, {X: max(box.Right, list.Right) + overhang + away, Y: middle},
		} {
			ground := observe.RectAt(spot.X, spot.Y, 1, 1).Grow(gap / 3)
			if w.Bounds.Contains(ground) && !spot.In(list.Grow(gap/2)) && !slices.ContainsFunc(m.start.Elements, func(e observe.Element) bool {
				return e.Window == w.ID && !e.Role.Container() && (ground.Overlaps(e.Bounds) || ground.Overlaps(e.Label))
			}) && m.pictureOf(ground).plain() {
				return spot, true
			}
		}
	}
	if m.head.Key == "" || list.Empty() {
		return observe.Point{}, false
	}
	return m.bareGround(w, list.Union(box).Grow(overhang))
}

// bareGround returns a point of w, clear of a list, where the tree has nothing but groups and the pixels are plain.
func (m *menuWalk) bareGround(w observe.Window, list observe.Rect) (observe.Point, bool) {
	const stride, margin = 6, 4
	inert := []observe.Role{observe.RoleWindow, observe.RoleDialog, observe.RoleGroup, observe.RoleTabPanel}
	taken := []observe.Rect{list}
	for _, e := range m.start.Elements {
		if e.Window == w.ID && !slices.Contains(inert, e.Role) {
			taken = append(taken, e.Bounds)
		}
	}
	// A title bar would be at the top.
	for y := w.Bounds.Bottom - stride; y > w.Bounds.Top; y -= stride {
		for x := w.Bounds.Left + stride; x < w.Bounds.Right; x += stride {
			spot := observe.Point{X: x, Y: y}
			ground := observe.RectAt(x, y, 1, 1).Grow(margin)
			if front, _ := m.start.WindowAt(spot); front.ID == w.ID && w.Bounds.Contains(ground) && m.start.Screen.Shows(spot) &&
				!slices.ContainsFunc(taken, ground.Overlaps) && !m.Watch.Reshaped(ground) && m.pictureOf(ground).plain() {
				return spot, true
			}
		}
	}
	return observe.Point{}, false
}

// isCalendar reports whether entries are the days of a month, several to a row. The wheel
// would go through the months without end, and change the date.
func isCalendar(entries []observe.Element) bool {
	const fewestDays, mostRows = 14, 7
	var days int
	var rows []observe.Rect
	for _, e := range entries {
		n := count(strings.Fields(e.Name), func(word string) bool {
			day, err := strconv.Atoi(word)
			return err == nil && 1 <= day && day <= 31
		})
		middle := e.Bounds.Center().Y
		if days += n; n > 0 && !slices.ContainsFunc(rows, func(row observe.Rect) bool { return row.Top <= middle && middle < row.Bottom }) {
			rows = append(rows, e.Bounds)
		}
	}
	return days >= fewestDays && len(rows) <= mostRows && days > 3*len(rows)
}

// isWebSelect reports whether the walk began at a combo box in a page.
func (m *menuWalk) isWebSelect() bool {
	return m.head.Role == observe.RoleCombobox && slices.ContainsFunc(m.start.Elements, func(e observe.Element) bool {
		return e.Role == observe.RoleDocument && isWithin(m.start, m.head, e)
	})
}

// atEdge reports whether an entry is only coming into view. GTK 4 counts a list's padding as its view, and a click there is lost.
func atEdge(entry observe.Element) bool {
	const padding = 12
	return !entry.View.Empty() && !entry.Spot.In(entry.View.Grow(-padding))
}

// asDrawn keeps the option that a page's tree offers for name only if the pixels
// bear it out: Chromium lists the first ones, wherever the list is scrolled to.
func (m *menuWalk) asDrawn(ctx context.Context, snap *observe.Snapshot, entries, items []observe.Element, name string) []observe.Element {
	if len(items) > 1 {
		return items
	}
	lines := m.drawnOptions(ctx, snap, m.head)
	agreeing := count(lines, func(line observe.Element) bool {
		return slices.ContainsFunc(entries, func(e observe.Element) bool { return line.Spot.In(e.Bounds) && locate.Same(line.Name, e.Name) })
	})
	if len(items) == 1 && 2*agreeing > len(lines) && slices.ContainsFunc(lines, func(line observe.Element) bool { return line.Spot.In(items[0].Bounds) }) {
		return items
	}
	return slices.DeleteFunc(lines, func(line observe.Element) bool { return !locate.Same(line.Name, name) })
}

// overflows reports whether item's popup lists much more than it shows. GTK 3
// does, and misplaces every entry once it is scrolled.
func overflows(snap *observe.Snapshot, item observe.Element) bool {
	const several = 3
	popup, _ := snap.Window(item.Window)
	return popup.Kind == observe.KindPopup && (item.States.Has(observe.Offscreen) || count(slices.Concat(snap.Elements, snap.Unseen), func(e observe.Element) bool {
		return e.Window == popup.ID && (e.States.Has(observe.Offscreen) || !snap.Screen.Shows(e.Bounds.Center()))
	}) > several)
}
