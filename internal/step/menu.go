package step

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	maxItemCandidates = 12
	// arrowInset is how far from its right edge a combo box has its arrow, in pixels.
	arrowInset = 10
)

// A menuWalk is a series of clicks, each in what the one before has opened.
type menuWalk struct {
	*Stage
	// closed is the desktop before the latest menu opened.
	closed *observe.Snapshot
	// opener is what was last clicked.
	opener locate.Match
	// start is the desktop before any menu opened.
	start *observe.Snapshot
}

// Menu returns the input of a step that clicks along a path of menu items. It
// starts in the menu bar of the target window or the focused one, or in the
// menu that a target element opens. Its approach is Operable.
func Menu(path []string) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		walk, rest := &menuWalk{Stage: s}, path
		first, button := s.Step.Target, act.Right
		switch e := s.Match.Element; {
		case e.Role == observe.RoleButton || e.Role == observe.RoleMenuItem:
			button = act.Left
		case e.ID == "" && s.Match.Rung != locate.Coordinate:
			var err error
			if first, err = menuHead(s.Before, s.Match.Window, path[0]); err != nil {
				return nil, err
			}
			rest, button = path[1:], act.Left
		}
		if err := walk.begin(ctx, first, button, false); err != nil {
			return nil, err
		}
		if err := walk.follow(ctx, rest); err != nil {
			return nil, err
		}
		s.Step.Did, s.Match = "chose", walk.opener
		return nil, nil
	}
}

// menuHead returns the target for the first name of a path in w, or in its open menu.
func menuHead(snap *observe.Snapshot, w observe.Window, name string) (locate.Target, error) {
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

// begin clicks what opens the first menu: on its arrow, if that is asked for.
func (m *menuWalk) begin(ctx context.Context, target locate.Target, button act.Button, onArrow bool) error {
	head, err := m.reach(ctx, target, Named)
	if err != nil {
		return err
	}
	// A click would only close a menu that is open, and what it lists would not be new.
	e, w := head.Match.Element, head.Match.Window
	isOpen := func(now *observe.Snapshot) bool {
		opener, _ := now.Element(e.ID)
		return opener.States.Has(observe.Expanded) || slices.ContainsFunc(now.Windows, func(p observe.Window) bool {
			return p.Kind == observe.KindPopup && p.PID == w.PID && w.Kind != observe.KindPopup
		})
	}
	if err := m.dismiss(ctx, isOpen); err != nil {
		return err
	}
	if m.start, err = m.look(ctx); err != nil {
		return err
	}
	aimed, err := m.reach(ctx, head.Step.Target, Aimed)
	if err != nil {
		return err
	}
	m.closed, m.opener = aimed.Before, aimed.Match
	if box := m.opener.Bounds; onArrow && box.Width() > 4*arrowInset {
		if err := m.Hands.MoveTo(ctx, observe.Point{X: box.Right - arrowInset, Y: m.opener.Point.Y}); err != nil {
			return err
		}
	}
	m.Watch.Close()
	m.Watch = m.Verifier.Watch(aimed.Before, verify.Subject{Window: m.opener.Window, Element: m.opener.Element, Pointer: true})
	return m.clickOnce(ctx, button)
}

// follow clicks each name in turn. If one cannot be clicked, it closes the menus.
func (m *menuWalk) follow(ctx context.Context, names []string) error {
	for _, name := range names {
		err := m.pick(ctx, name)
		if err == nil {
			continue
		}
		_ = m.dismiss(ctx, func(now *observe.Snapshot) bool { return menusOpened(m.start, now) }) // err says more
		return err
	}
	if len(names) == 0 {
		return nil
	}
	// Until the menus have closed they would pass for the effect. The last entry may also open another.
	last := m.opener.Element
	_, _, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool {
		entry, listed := now.Element(last.ID)
		return !listed && !menusOpened(m.start, now) || entry.States.Has(observe.Expanded)
	})
	return err
}

func (m *menuWalk) pick(ctx context.Context, name string) error {
	item, seen, err := m.awaitItem(ctx, name)
	if err != nil {
		return err
	}
	// Hovering may open the next menu, so what is new is counted from before that.
	m.closed = seen
	aimed, err := m.reachElement(ctx, item, Aimed)
	if err != nil {
		return err
	}
	m.opener = aimed.Match
	if m.opener.Element.States.Has(observe.Expanded) {
		return nil
	}
	return m.clickOnce(ctx, act.Left)
}

// awaitItem waits for the one entry of that name in the menu that has just
// opened. A namesake that was there before, as on a toolbar, is never taken.
func (m *menuWalk) awaitItem(ctx context.Context, name string) (observe.Element, *observe.Snapshot, error) {
	for deadline := m.deadline(); ; {
		m.Watch.Restart()
		late := time.Now().After(deadline)
		snap, err := m.Watch.Settle(ctx, time.Now().Add(hoverTime))
		if err != nil {
			return observe.Element{}, nil, err
		}
		items, err := m.itemsNamed(ctx, snap, name)
		switch {
		case err != nil:
			return observe.Element{}, nil, err
		case len(items) == 1:
			return items[0], snap, nil
		case len(items) > 1:
			return observe.Element{}, nil, fault.New(fault.Ambiguous, "open the menu with click, and choose by id",
				"%s opens %d entries called %s", m.opener.Element, len(items), observe.Quote(name))
		case late:
			return observe.Element{}, nil, m.noItem(snap, name)
		}
	}
}

func (m *menuWalk) itemsNamed(ctx context.Context, snap *observe.Snapshot, name string) ([]observe.Element, error) {
	items := slices.DeleteFunc(m.entries(snap), func(e observe.Element) bool { return !locate.Same(e.Name, name) })
	if len(items) == 0 {
		// The ladder also knows look-alike glyphs, and what is scrolled out of a long list.
		quoted := observe.Quote(name)
		target, err := locate.Parse("item " + quoted + " or " + quoted)
		if err != nil {
			return nil, err
		}
		found, err := m.Ladder.Find(ctx, m.Scene(m.View), locate.Query{Target: target, Via: m.Step.Via, Offscreen: true})
		if err != nil && !fault.Is(err, fault.NotFound) {
			return nil, err
		}
		for _, match := range found.Matches {
			if e := match.Element; m.isEntry(found.Snapshot, e) && (match.Visible() || match.Window.Kind == observe.KindPopup || e.Role == observe.RoleOption) {
				items = append(items, e)
			}
		}
	}
	if slices.ContainsFunc(items, func(e observe.Element) bool { return e.Name == name }) {
		items = slices.DeleteFunc(items, func(e observe.Element) bool { return e.Name != name })
	}
	if slices.ContainsFunc(items, func(e observe.Element) bool { return e.Role.Control() }) {
		items = slices.DeleteFunc(items, func(e observe.Element) bool { return !e.Role.Control() })
	}
	return items, nil
}

// entries lists what the latest click has brought into view.
func (m *menuWalk) entries(snap *observe.Snapshot) []observe.Element {
	return slices.DeleteFunc(slices.Clone(snap.Elements), func(e observe.Element) bool { return !m.isEntry(snap, e) })
}

func (m *menuWalk) isEntry(snap *observe.Snapshot, e observe.Element) bool {
	w, _ := snap.Window(e.Window)
	if e.Name == "" || e.Role.Container() || e.Role.Field() || w.PID != m.opener.Window.PID || w.Kind == observe.KindTooltip {
		return false
	}
	_, oldWindow := m.closed.Window(w.ID)
	if !oldWindow && w.ID != "" && w.Kind != observe.KindPopup {
		return false // the click opened a dialog, whose buttons are not the menu's
	}
	return !slices.ContainsFunc(m.closed.Elements, func(old observe.Element) bool { return old.ID == e.ID })
}

func (m *menuWalk) noItem(snap *observe.Snapshot, name string) error {
	entries := m.entries(snap)
	if len(entries) == 0 {
		return fault.New(fault.NotFound, "observe to see what the click did", "%s opened no menu in which to find %s", m.opener.Element, observe.Quote(name))
	}
	failure := fault.New(fault.NotFound, "call again with one of these names", "%s opens no entry called %s", m.opener.Element, observe.Quote(name))
	for _, e := range entries[:min(len(entries), maxItemCandidates)] {
		failure.Candidates = append(failure.Candidates, fault.Candidate{Target: observe.Quote(e.Name), Role: string(e.Role), Name: e.Name})
	}
	return failure
}

// menusOpened reports whether a menu shows now that did not before.
func menusOpened(before, now *observe.Snapshot) bool {
	return slices.ContainsFunc(now.Elements, func(e observe.Element) bool {
		w, _ := now.Window(e.Window)
		_, old := before.Element(e.ID)
		return !old && (w.Kind == observe.KindPopup || e.Role == observe.RoleMenuItem || e.Role == observe.RoleOption)
	})
}

// dismiss presses Escape while a menu is known to be open. One press too many
// would cancel the dialog beneath, so it stops at the first that closes nothing.
func (m *menuWalk) dismiss(ctx context.Context, isOpen func(*observe.Snapshot) bool) error {
	snap, err := m.look(ctx)
	for closing := true; err == nil && closing && isOpen(snap); {
		if err := m.Hands.Press(ctx, []act.Chord{{"Escape"}}); err != nil {
			return err
		}
		before := snap
		if _, closing, err = m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return menusOpened(now, before) }); err == nil {
			m.Watch.Restart()
			snap, err = m.Watch.Settle(ctx, time.Now().Add(hoverTime))
		}
	}
	return err
}

// clickElement approaches e and gives it a real click.
func (s *Stage) clickElement(ctx context.Context, e observe.Element, button act.Button) error {
	if _, err := s.reachElement(ctx, e, Aimed); err != nil {
		return err
	}
	return s.clickOnce(ctx, button)
}

func holdsItems(role observe.Role) bool {
	return slices.Contains([]observe.Role{observe.RoleList, observe.RoleListbox, observe.RoleTabList, observe.RoleTable, observe.RoleTree}, role)
}

// choose picks the option of a combo box, or the item of a list, by its name.
func (s *Stage) choose(ctx context.Context, e observe.Element, option string) (verify.ReadBack, error) {
	s.Step.Did = "chose " + observe.Quote(excerpt(option, "")) + " in"
	if holdsItems(e.Role) {
		target, err := locate.Parse(fmt.Sprintf("item %[1]s in %[2]s or tab %[1]s in %[2]s", observe.Quote(option), e.ID))
		if err != nil {
			return nil, err
		}
		item, err := s.reach(ctx, target, Operable)
		if err != nil {
			return nil, err
		}
		return s.selectItem(ctx, item.Match.Element)
	}
	if e.Key != "" && e.Role != observe.RoleCombobox && e.Role != observe.RoleButton {
		return nil, fault.New(fault.InvalidArgument, "name a combo box or a list, or leave out value", "%s has no options", e)
	}
	if e.Value == option {
		return s.already()
	}
	walk := &menuWalk{Stage: s}
	target, err := locate.Parse(e.ID)
	if err != nil {
		return nil, err
	}
	if err := walk.begin(ctx, target, act.Left, e.Role == observe.RoleCombobox); err != nil {
		return nil, err
	}
	if err := walk.follow(ctx, []string{option}); err != nil {
		return nil, err
	}
	chosen := walk.opener.Element.Name
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		switch now, _ := snap.Element(e.ID); {
		case now.Key == "" || now.Value == "":
			return "", ""
		case !locate.Same(now.Value, chosen):
			return verify.Mismatch, "it holds " + observe.Quote(excerpt(now.Value, ""))
		case menusOpened(walk.start, snap):
			return "", "" // some lists show the highlighted option as the value
		}
		return verify.Confirmed, ""
	}, nil
}
