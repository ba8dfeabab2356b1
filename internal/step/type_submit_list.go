package step

import (
	"context"
	"slices"
	"strings"

	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// In a box that searches its options, Return takes the first that fits, or brings the old one back.

// chooseFiltered clicks the option that was typed, if the text has narrowed the list to several and another comes first.
// Only then does it return a read-back.
func (s *Stage) chooseFiltered(ctx context.Context, list *droppedList, text string) (verify.ReadBack, error) {
	if list.box.Key == "" && !list.byClick {
		return nil, nil // what only typing brings may be the results of a search
	}
	s.Watch.Restart()
	now, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return nil, err
	}
	entries := list.entries(ctx, now)
	typed, listed := entryCalled(entries, text)
	if !listed || typed.Bounds == entries[0].Bounds || !strings.Contains(strings.ToLower(entries[0].Name), strings.ToLower(text)) {
		return nil, nil
	}
	if slices.ContainsFunc(now.Elements, func(e observe.Element) bool {
		return e.Key != "" && (e.Role == observe.RoleLink || e.Role == observe.RoleButton) && typed.Spot.In(e.Bounds) && e.Window == list.box.Window && !showsText(list.walk.start, e)
	}) {
		return nil, nil // the results of a search
	}
	s.remark("the option was clicked, and Return was not pressed")
	return s.clickFiltered(ctx, list, entries, typed, text)
}

// searchedOut returns the option that is the text in the list's search field, unless the box may hold that: a click could untick it.
func (l *droppedList) searchedOut(ctx context.Context, now *observe.Snapshot, text string) (observe.Element, bool) {
	if !l.searches || strings.Contains(strings.ToLower(l.box.Value), strings.ToLower(text)) {
		return observe.Element{}, false
	}
	entries := l.entries(ctx, now)
	if len(entries) < 2 || !locate.Same(entries[0].Name, text) && !isCaretAfter(text, entries[0].Name) {
		return observe.Element{}, false
	}
	return entryCalled(entries[1:], text)
}

// clickFiltered clicks the one of entries that is text. Its read-back wants them gone, and the text in the box.
func (s *Stage) clickFiltered(ctx context.Context, list *droppedList, entries []observe.Element, typed observe.Element, text string) (verify.ReadBack, error) {
	if err := s.checkWindowFocus(ctx); err != nil {
		return nil, err
	}
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		shown := list.entries(ctx, snap)
		if open := slices.ContainsFunc(entries, func(e observe.Element) bool { return !hasLeft(e, shown) }); !open && locate.Same(heldBy(list.box, snap), text) {
			return verify.Confirmed, ""
		}
		return "", ""
	}, s.clickLine(ctx, typed)
}

// doubtChoice takes back the verdict if a combo box holds something other than the text after Return.
func (s *Stage) doubtChoice(box observe.Element, text string) {
	s.thenAmend(func(result *verify.Result) {
		held := heldBy(box, result.Snapshot)
		if result.Verdict != verify.Changed && result.Verdict != verify.Confirmed || held == "" || standsFor(text, held) || isCaretAfter(text, held) {
			return
		}
		// A box that clears itself, as for tags, may show its placeholder.
		result.Verdict, result.Note = verify.Unknown, box.String()+" shows "+observe.Quote(excerpt(held, ""))+" after Return"
	})
}

func isCaretAfter(text, reading string) bool {
	rest, begins := cutTyped(reading, text)
	return begins && rest == "l"
}

// heldBy returns what a combo box shows in snap. A page may lay that over an input that stays empty.
func heldBy(box observe.Element, snap *observe.Snapshot) string {
	if box.Key == "" {
		at := slices.IndexFunc(snap.Elements, func(e observe.Element) bool {
			return e.Role.Field() && e.Window == box.Window && box.Bounds.Center().In(e.Bounds)
		})
		if at < 0 {
			return ""
		}
		return snap.Elements[at].Value
	}
	now := successorOf(box, snap)
	if now.Value != "" || now.ID == "" {
		return now.Value
	}
	const indent = 8
	start := observe.Rect{Left: now.Bounds.Left - indent, Top: now.Bounds.Top, Right: now.Bounds.Left + indent, Bottom: now.Bounds.Bottom}
	for _, e := range snap.Elements {
		if e.Key != "" && e.Role == observe.RoleText && e.Window == now.Window && (observe.Point{X: e.Bounds.Left, Y: e.Bounds.Center().Y}).In(start) && !locate.Same(e.Name, now.Name) {
			return e.Name
		}
	}
	return ""
}
