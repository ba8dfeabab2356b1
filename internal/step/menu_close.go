package step

import (
	"context"
	"maps"
	"slices"
	"time"

	"saccade/act"
	"saccade/observe"
)

// An Escape that finds no menu cancels the dialog. On Wayland, Qt also hands on the one that closes
// the list of a combo box. In both cases a click outside does the job, or else nothing.

// closeEarlier closes the menus that are open before a walk from e in w.
func (m *menuWalk) closeEarlier(ctx context.Context, e observe.Element, w observe.Window) error {
	isPopup := func(p observe.Window) bool {
		return p.Kind == observe.KindPopup && p.PID == w.PID && w.Kind != observe.KindPopup
	}
	snap, err := m.look(ctx)
	if err != nil {
		return err
	}
	earlier := &menuWalk{Stage: m.Stage, start: snap, closed: snap, shown: map[string]observe.Element{}}
	for _, other := range snap.Elements {
		if p, _ := snap.Window(other.Window); isPopup(p) {
			earlier.shown[other.ID] = other
		} else if other.Window == w.ID && other.Role == observe.RoleCombobox && isDropped(other) {
			earlier.head = other
		}
	}
	if earlier.head.ID != "" && len(earlier.shown) > 0 {
		return earlier.close(ctx) // which has sent the one Escape that a list may get
	}
	return m.dismiss(ctx, func(now *observe.Snapshot) int {
		signs := count(now.Windows, isPopup)
		// Outside a page, a button that is expanded without a popup has unfolded a section.
		if opener, _ := now.Element(e.ID); isDropped(opener) && (opener.Role != observe.RoleButton || inPage(now, opener)) {
			signs++
		}
		return signs
	})
}

// close closes what the walk has opened.
func (m *menuWalk) close(ctx context.Context) error {
	snap, err := m.look(ctx)
	if err != nil {
		return err
	}
	open := m.signsOfOpen(snap)
	if open == 0 {
		return m.closeOutOfView(ctx)
	}
	doubtful := m.mayBeNoMenu(snap)
	// Wayland lists no popups.
	unlistedList := m.head.Role == observe.RoleCombobox && !m.isWebSelect() && m.Windows != nil &&
		m.lacks(ctx, func(w observe.Window) bool { return w.Kind == observe.KindPopup })
	if unlistedList || doubtful && m.head.Key == "" {
		if spot, ok := m.besideList(snap); ok {
			if closed, err := m.clickOutside(ctx, spot, open); closed || err != nil {
				return err
			}
			// A popup would have closed. What repeats the box's value is its list all the same, drawn in the window.
			_, hasValue := entryCalled(slices.Collect(maps.Values(m.shown)), m.head.Value)
			doubtful = m.head.Key == "" && !hasValue
		}
	}
	if m.leftShowing = doubtful; doubtful {
		return nil
	}
	return m.dismiss(ctx, m.signsOfOpen)
}

// closeOutOfView closes a page's list that the wheel has carried off with its box.
func (m *menuWalk) closeOutOfView(ctx context.Context) error {
	if m.within == nil || m.head.Key == "" {
		return nil
	}
	wider, err := m.Verifier.Look(ctx, observe.Options{Level: observe.Normal, Offscreen: true})
	if err != nil {
		return err
	}
	if box, _ := wider.Element(m.head.ID); !isDropped(box) {
		return nil
	}
	return m.Hands.Press(ctx, []act.Chord{{"Escape"}})
}

// signsOfOpen adds to showing the entries that still lie over fields, if a short list has no others. A field that was
// formatted as it lost the focus passes for one and stays, so they count only as a last resort, and only together.
func (m *menuWalk) signsOfOpen(now *observe.Snapshot) int {
	signs := m.showing(now)
	if m.head.Role != observe.RoleCombobox || slices.ContainsFunc(slices.Collect(maps.Keys(m.shown)), func(id string) bool { return id != "" }) {
		return signs
	}
	for _, entry := range m.overFields {
		if !slices.ContainsFunc(now.Elements, func(field observe.Element) bool {
			return field.Key == "" && field.Role.Field() && field.Value == entry.Name && nearlySame(boundsOfWords(field), entry.Bounds)
		}) {
			return signs
		}
	}
	return signs + len(m.overFields)
}

// mayBeNoMenu reports whether a button may have unfolded a part of its window: what it shows is in no popup, and hides nothing.
func (m *menuWalk) mayBeNoMenu(now *observe.Snapshot) bool {
	if m.head.Role != observe.RoleButton || inPage(m.start, m.head) {
		return false
	}
	return !slices.ContainsFunc(now.Elements, func(e observe.Element) bool {
		if w, _ := now.Window(e.Window); w.Kind == observe.KindPopup {
			_, old := m.start.Window(w.ID)
			return !old || w.PID == m.opener.Window.PID
		}
		if _, entry := m.shown[e.ID]; !entry || e.Key != "" {
			return entry && e.Role == observe.RoleMenuItem
		}
		return slices.ContainsFunc(m.start.Elements, func(old observe.Element) bool {
			_, stays := now.Element(old.ID)
			return !stays && old.ID != m.head.ID && old.Bounds.Overlaps(e.Bounds)
		})
	})
}

// clickOutside clicks at spot, and reports whether most of the signs of an open menu then go.
func (m *menuWalk) clickOutside(ctx context.Context, spot observe.Point, signs int) (bool, error) {
	if err := m.arrive(ctx, spot, m.head.Bounds); err != nil {
		return false, err
	}
	if err := m.clickOnce(ctx, act.Left); err != nil {
		return false, err
	}
	m.lastClick = pastClick{spot, time.Now()}
	_, closed, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return 2*m.signsOfOpen(now) < signs })
	return closed, err
}

// dismiss presses Escape while there are signs of an open menu. One press too many
// would cancel the dialog beneath, so it stops at the first that closes nothing.
func (m *menuWalk) dismiss(ctx context.Context, signs func(*observe.Snapshot) int) error {
	snap, err := m.look(ctx)
	for closing := true; err == nil && closing && signs(snap) > 0; {
		if err := m.Hands.Press(ctx, []act.Chord{{"Escape"}}); err != nil {
			return err
		}
		before := signs(snap)
		if _, closing, err = m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return signs(now) < before }); err == nil {
			m.Watch.Restart()
			snap, err = m.Watch.Settle(ctx, time.Now().Add(hoverTime))
		}
		closing = closing && m.head.Role != observe.RoleCombobox // which has only one list
	}
	return err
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
	for _, e := range m.overFields {
		list = list.Union(e.Bounds)
	}
	middle := box.Center().Y
	// From pixels, the entry that lies over the box reads as its content, and the next is a row away.
	turnedUp := slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
		return e.Key == "" && e.Name == "Up" && e.Bounds.Overlaps(arrowStrip(m.head))
	})
	if now, _ := snap.Element(m.head.ID); m.head.Role == observe.RoleCombobox && !list.Overlaps(box.Grow(-2)) &&
		(turnedUp || nearlySame(now.Bounds, box) && list.Overlaps(box.Grow(gap)) && (now.Key != "" || now.Role == observe.RoleCombobox)) {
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
