package step

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	if err := walk.dropByKeys(ctx, e); err != nil {
		return nil, err
	}
	return walk.chooseOption(ctx, e, option)
}

// dropByKeys opens the list of a page's box that takes text, if the click has only focused that.
func (m *menuWalk) dropByKeys(ctx context.Context, box observe.Element) error {
	if box.Editing != observe.EditsText || !m.isWebSelect() {
		return nil
	}
	now, opened, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool {
		return isDropped(successorOf(box, now)) || len(m.entries(ctx, now)) > 0
	})
	if err != nil || opened || !hasFocus(now, box) {
		return err
	}
	return m.Hands.Press(ctx, []act.Chord{{act.Alt, "Down"}})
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
		now := successorOf(e, snap)
		if now.ID == "" && e.Key != "" && m.isWebSelect() {
			// Bringing the option into view may have scrolled the page.
			if wider, err := m.Verifier.Look(ctx, observe.Options{Level: observe.Normal, Offscreen: true}); err == nil {
				now, _ = wider.Element(e.ID)
			}
		}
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
			if now.Key != "" && (locate.Same(heldBy(now, snap), chosen) ||
				slices.ContainsFunc(m.drawnIn(ctx, snap, box, nil), func(line observe.Element) bool { return locate.Same(line.Name, chosen) })) {
				return verify.Confirmed, ""
			}
			return "", ""
		case !locate.Same(now.Value, chosen) && !locate.Same(now.Value, option): // an icon may add to an option's name
			return verify.Mismatch, "it holds " + observe.Quote(excerpt(now.Value, ""))
		}
		return verify.Confirmed, ""
	}, nil
}

// valueLiesOverBox reports whether an open list hides the arrow of its box, and has the box's value there as an entry.
func (m *menuWalk) valueLiesOverBox(ctx context.Context, snap *observe.Snapshot) bool {
	box := m.head
	return !m.pictureOf(arrowStrip(box)).marked() && slices.ContainsFunc(m.drawnIn(ctx, snap, box.Bounds, nil), func(line observe.Element) bool {
		return locate.Same(line.Name, box.Value)
	})
}

// holdsAmongOthers reports whether a box's value is several of its entries, and name is one. A click on that would take it out.
// overBox says that the list lies on the box, with the box's value in its place.
func holdsAmongOthers(value, name string, entries map[string]observe.Element, overBox bool) bool {
	var names []string
	ticked := false
	for _, e := range entries {
		names = append(names, e.Name)
		ticked = ticked || e.Role == observe.RoleCheckbox || e.States.Has(observe.Selected|observe.Checked) && e.Name == name && e.Key != ""
	}
	parting := ",; "
	if overBox && !ticked {
		parting = ",;" // "Bold Italic" may be one option, which lies on the box and is not listed
	}
	if slices.Contains(names, value) {
		return false
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	holds, others := false, 0
	for rest := value; rest != ""; {
		at := slices.IndexFunc(names, func(entry string) bool {
			after, begins := strings.CutPrefix(rest, entry)
			return begins && entry != "" && (after == "" || strings.ContainsAny(after[:1], parting))
		})
		if at < 0 {
			return false
		}
		if names[at] == name {
			holds = true
		} else {
			others++
		}
		rest = strings.TrimLeft(rest[len(names[at]):], ",; ")
	}
	return holds && others > 0
}

// successorOf returns a combo box as snap has it. A page that hides itself from the tree while the list is open comes back with new nodes.
func successorOf(box observe.Element, snap *observe.Snapshot) observe.Element {
	now, listed := snap.Element(box.ID)
	if at := slices.IndexFunc(snap.Elements, func(e observe.Element) bool {
		return e.Role == box.Role && e.Window == box.Window && (e.Name == box.Name || box.Name == "") && e.Key != "" && e.Bounds.Origin() == box.Bounds.Origin()
	}); !listed && at >= 0 {
		return snap.Elements[at]
	}
	return now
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

// inBrowsersList reports whether the walk began at a page's combo box, and entries are not of a list that the page draws itself.
func (m *menuWalk) inBrowsersList(entries []observe.Element) bool {
	return m.isWebSelect() && !m.listsInPage(entries)
}

func (m *menuWalk) listsInPage(entries []observe.Element) bool {
	return m.isWebSelect() && slices.ContainsFunc(entries, func(e observe.Element) bool { return e.Key != "" && e.Window == m.head.Window })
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
