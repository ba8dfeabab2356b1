package step

import (
	"context"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// submenuAge is how old the menu of an entry must be for GTK 3 to take a click in it,
	// rather than as the end of the one that opened it.
	submenuAge = 520 * time.Millisecond
)

// A menuWalk is a series of clicks, each in what the one before has opened.
type menuWalk struct {
	*Stage
	// closed is the desktop before the latest menu opened.
	closed *observe.Snapshot
	// opener is what was last clicked.
	opener locate.Match
	// start is the desktop before any menu opened, and head what opened the first.
	start *observe.Snapshot
	head  observe.Element
	// shown holds the entries that the menus have listed, by id.
	shown map[string]observe.Element
	// overFields holds the latest entries that read as the contents of fields, and so have no id.
	overFields []observe.Element
	// beside is where the list of a combo box has opened, if not in its column. within, if set, holds all entries.
	beside observe.Rect
	within *observe.Rect
	// ripe is when the latest menu takes a click.
	ripe time.Time
	// path leads to the option of a combo box, once that is known.
	path []string
	// leftShowing means that close has kept from an Escape that might have reached a dialog.
	leftShowing bool
	// standIn, if set, may name another entry once the wanted one has proved to be missing.
	standIn *standIn
}

// Menu returns the input of a step that clicks along a path of menu items. It
// starts in the menu bar of the target window or the focused one, or in the
// menu that a target element opens. Its approach is Operable.
func Menu(path []string) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		walk, rest := &menuWalk{Stage: s}, path
		first, button := s.Step.Target, act.Right
		switch e := s.Match.Element; {
		case e.Role == observe.RoleButton && !isHighlight(e) && !s.isTab(e) || e.Role == observe.RoleMenuItem || e.Role == observe.RoleCombobox && e.Editing == observe.EditsNothing && inPage(s.Before, e) ||
			e.Key == "" && headsWindow(s.Before, e):
			button = act.Left
		case e.ID == "" && s.Match.Rung != locate.Coordinate:
			var err error
			if first, err = menuHead(s.Before, s.Match.Window, path[0]); err != nil {
				return nil, err
			}
			rest, button = path[1:], act.Left
		}
		if err := walk.begin(ctx, first, button); err != nil {
			return nil, err
		}
		if err := walk.follow(ctx, rest); err != nil {
			return nil, err
		}
		if s.Step.Did, s.Match = "chose", walk.opener; s.Match.Element.Key == "" && s.Match.Element.Role.Checkable() {
			s.unreadable("its state shows only in the menu")
		}
		return nil, nil
	}
}

// menuHead returns the target for the first name of a path in w, or in its open menu.
func menuHead(snap *observe.Snapshot, w observe.Window, name string) (locate.Target, error) {
	for _, e := range snap.Elements {
		if e.Key == "" && e.Window == w.ID && locate.Same(e.Name, name) && headsWindow(snap, e) {
			return locate.Parse(e.ID)
		}
	}
	var scopes, choices []string
	for _, popup := range snap.Windows {
		if popup.Kind == observe.KindPopup && popup.Owner == w.ID {
			scopes = append(scopes, " in "+popup.ID)
		}
	}
	if w.ID != "" {
		scopes = append(scopes, " in "+w.ID)
	} else {
		scopes = append(scopes, "")
	}
	for _, scope := range scopes {
		choices = append(choices, "menuitem "+observe.Quote(name)+scope)
	}
	return locate.Parse(strings.Join(append(choices, "button "+observe.Quote(name)+scopes[len(scopes)-1]), " or "))
}

// begin clicks what opens the first menu.
func (m *menuWalk) begin(ctx context.Context, target locate.Target, button act.Button) error {
	head, err := m.reach(ctx, target, Named)
	if err != nil {
		return err
	}
	// A click would only close a menu that is open, and what it lists would not be new.
	e, w := head.Match.Element, head.Match.Window
	m.shown = map[string]observe.Element{}
	if err := m.closeEarlier(ctx, e, w); err != nil {
		return err
	}
	if m.start, err = m.look(ctx); err != nil {
		return err
	}
	var aimed *Stage
	if head.Match.Rung == locate.Coordinate || head.Match.Bounds != e.Bounds {
		aimed, err = m.reach(ctx, target, Aimed)
	} else {
		aimed, err = m.reachElement(ctx, e, Aimed)
	}
	if err != nil {
		return err
	}
	m.closed, m.opener, m.head = aimed.Before, aimed.Match, aimed.Match.Element
	if m.head.Key == "" && openedByHover(m.start, aimed.Before, m.head) {
		// Another menu of the bar was open, and a click would close this one.
		if err := m.Hands.Press(ctx, []act.Chord{{"Escape"}}); err != nil {
			return err
		}
		m.Watch.Restart()
		if aimed.Before, err = m.Watch.Settle(ctx, time.Now().Add(hoverTime)); err != nil {
			return err
		}
		m.closed = aimed.Before
	}
	if box := m.opener.Bounds; m.head.Role == observe.RoleCombobox && box.Width() > 4*arrowInset {
		if err := m.Hands.MoveTo(ctx, observe.Point{X: box.Right - arrowInset, Y: m.opener.Point.Y}); err != nil {
			return err
		}
	}
	m.Watch.Close()
	m.Watch = m.Verifier.Watch(aimed.Before, verify.Subject{Window: m.opener.Window, Element: m.opener.Element, Pointer: true})
	err = m.clickOnce(ctx, button)
	if m.head.Role == observe.RoleMenuItem {
		m.ripe = time.Now().Add(submenuAge)
	}
	return err
}

// follow clicks each name in turn. If one cannot be clicked, it closes the menus.
func (m *menuWalk) follow(ctx context.Context, names []string) error {
	for i, name := range names {
		closed, opener := m.closed, m.opener
		err := m.pick(ctx, name, i == len(names)-1)
		// A list may scroll on as the pointer comes, and pixels then show another entry in its place. Nothing was clicked.
		if fault.Is(err, fault.Stale) && m.head.Role == observe.RoleCombobox && len(names) == 1 {
			m.closed, m.opener = closed, opener
			err = m.pick(ctx, name, true)
		}
		if err == nil {
			continue
		}
		if _ = m.close(ctx); m.leftShowing { // err says more
			failure := fault.From(err)
			failure.Hint += "; what the click brought into view may be no menu, and still shows"
			return failure
		}
		return err
	}
	if len(names) == 0 {
		return nil
	}
	// Until the menus have closed they would pass for the effect. The last entry may also open another.
	last, clicked := m.opener.Element, time.Now()
	now, closed, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool {
		entry, listed := now.Element(last.ID)
		return (!listed || last.Key == "" && !entry.Bounds.Overlaps(last.Bounds)) && m.showing(now) == 0 || entry.States.Has(observe.Expanded)
	})
	if err != nil || closed || last.Key != "" || !m.ignored(now, last, clicked) {
		return err
	}
	// In a page, Escape may cancel the dialog around a menu.
	if w, _ := now.Window(last.Window); w.Kind != observe.KindPopup && !inMenuBar(m.start, m.head) {
		m.thenAmend(func(result *verify.Result) {
			if result.Verdict == verify.Changed {
				result.Verdict, result.Note = verify.Unknown, "its menu is still open, and nothing else changed; it may be disabled"
			}
		})
		return nil
	}
	_ = m.close(ctx) // the refusal says more
	return fault.New(fault.Disabled, "observe to see what it is waiting for", "%s took no click and its menu stayed open, so it may be disabled", last)
}

func (m *menuWalk) pick(ctx context.Context, name string, last bool) error {
	item, seen, err := m.awaitItem(ctx, name)
	if err != nil {
		return err
	}
	if len(m.path) > 1 && !last && !isGroup(seen, item) {
		return fault.New(fault.NotFound, "end the path there", "%s in %s shows no submenu", observe.Quote(name), m.head)
	}
	if m.head.Role == observe.RoleCombobox && holdsAmongOthers(m.head.Value, item.Name, m.shown, false) &&
		(holdsAmongOthers(m.head.Value, item.Name, m.shown, true) || !m.valueLiesOverBox(ctx, seen)) {
		return fault.New(fault.InvalidArgument, "to take it out, open the list and click it", "%s holds %s already, among others", m.head, observe.Quote(item.Name))
	}
	// A list that draws only the rows in view ignores the pointer for a moment after it has scrolled.
	const numbTime = 600 * time.Millisecond
	if err := delay.For(ctx, time.Until(m.lastWheel.Add(numbTime))); err != nil {
		return err
	}
	// Hovering may open the next menu, so what is new is counted from before that.
	m.closed = seen
	if item.ID == "" {
		m.opener.Element = item
		return m.clickLine(ctx, item)
	}
	byTree := func() error {
		m.opener.Element, m.ripe = item, time.Now().Add(submenuAge)
		return m.throughTree(ctx, item, act.Invoker.Activate)
	}
	if item.Key != "" && !m.isWebSelect() && overflows(seen, item) {
		if err := byTree(); !treeRefused(err) {
			return err
		}
	}
	// The menu is open and still, so what covers an entry now will not go away.
	brief := *m.Stage
	brief.inMenu = true
	brief.Step.Timeout = min(brief.Step.Timeout, focusTime)
	aimed, err := brief.reachElement(ctx, item, Aimed)
	if fault.Is(err, fault.Covered) && !m.isWebSelect() && byTree() == nil {
		return nil
	} else if err != nil {
		return err
	}
	m.opener = aimed.Match
	open := m.opener.Element.States.Has(observe.Expanded)
	if !last && item.Key == "" && m.opener.Window.Kind == observe.KindPopup {
		if open, err = m.submenuOpened(ctx); err != nil {
			return err
		}
	}
	if !open {
		if err = delay.For(ctx, time.Until(m.ripe)); err == nil {
			err = m.clickOnce(ctx, act.Left)
		}
	}
	m.ripe = time.Now().Add(submenuAge)
	return err
}

// awaitItem waits for the one entry of that name in the menu that has just
// opened. A namesake that was there before, as on a toolbar, is never taken.
func (m *menuWalk) awaitItem(ctx context.Context, name string) (observe.Element, *observe.Snapshot, error) {
	var pages pager
	for deadline := m.deadline(); ; {
		m.Watch.Restart()
		late := time.Now().After(deadline)
		snap, err := m.Watch.Settle(ctx, time.Now().Add(hoverTime))
		if err != nil {
			return observe.Element{}, nil, err
		}
		entries := m.entries(ctx, snap)
		if m.farFromHead(snap, entries) {
			if late {
				return observe.Element{}, nil, m.noItem(nil, name)
			}
			continue
		}
		for _, e := range entries {
			m.shown[e.ID] = e
		}
		m.overFields = slices.DeleteFunc(slices.Clone(entries), func(e observe.Element) bool { return e.ID != "" })
		items, err := m.itemsNamed(ctx, snap, entries, name)
		if len(entries) >= longList && m.inBrowsersList(entries) {
			items = m.asDrawn(ctx, snap, entries, items, name)
		} else if len(entries) >= longList && len(items) == 1 && m.head.Editing == observe.EditsNothing && !m.isWebSelect() && atEdge(items[0]) {
			items = nil
		}
		switch {
		case err != nil:
			return observe.Element{}, nil, err
		case len(items) == 1:
			return items[0], snap, nil
		case len(items) > 1:
			return observe.Element{}, nil, fault.New(fault.Ambiguous, "open the menu with click, and choose by id",
				"%s opens %d entries called %s", m.subject(), len(items), observe.Quote(name))
		}
		if m.head.Role == observe.RoleCombobox && isCalendar(entries) {
			return observe.Element{}, nil, fault.New(fault.InvalidArgument, "type the date with replace, in the form that it shows",
				"%s opens a calendar, and no list", m.subject())
		}
		turned, err := pages.turn(ctx, m, snap, entries, name)
		if err != nil {
			return observe.Element{}, nil, err
		}
		if meant, ok := m.standIn.among(entries, name, !turned); ok {
			name, pages = meant, pager{}
			continue
		}
		if late && !turned {
			return observe.Element{}, nil, m.noItem(entries, name)
		}
	}
}

// showing counts the signs that menus of the walk are open.
func (m *menuWalk) showing(now *observe.Snapshot) int {
	return count(now.Elements, func(e observe.Element) bool {
		entry, listed := m.shown[e.ID]
		w, _ := now.Window(e.Window)
		_, old := m.start.Window(w.ID)
		// From pixels, the box that shows the choice, or its tooltip, may take over the entry's id.
		inPlace := e.Key != "" || e.Bounds.Overlaps(entry.Bounds) && !e.Bounds.Center().In(m.head.Bounds.Grow(arrowInset/2))
		inMenu := listed && entry.Name == e.Name && inPlace || w.Kind == observe.KindPopup && !old
		return inMenu && !m.isTooltip(now, w) || e.ID == m.head.ID && isDropped(e)
	})
}

func count[T any](list []T, counts func(T) bool) (n int) {
	for _, item := range list {
		if counts(item) {
			n++
		}
	}
	return n
}

// isDropped reports whether e says that its menu is down. GTK 4 presses a combo box in.
func isDropped(e observe.Element) bool {
	opens := e.Role == observe.RoleButton || e.Role == observe.RoleMenuItem || e.Role == observe.RoleCombobox
	return opens && e.States.Has(observe.Expanded) || e.Role == observe.RoleCombobox && e.States.Has(observe.Checked)
}
