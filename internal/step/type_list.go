package step

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// In a drop-down that takes no text, keys only move the highlight of the list that the click has opened.
// The box may show that entry, but the application has not got it. In Chromium even Escape then chooses it.

// A droppedList follows what a click opens at a combo box known from pixels.
type droppedList struct {
	// walk keeps the baseline from before the click.
	walk *menuWalk
	box  observe.Element
	// opened holds the entries that the click brought into view, and clicked is how it left the box.
	opened  []observe.Element
	clicked cutting
	// byClick means that some came at once, before any key.
	byClick bool
	// hasValue means that the box's value was among them, as in a drop-down. The entries of a search box could lead anywhere.
	hasValue bool
	// arrow and face are how the box's arrow and the rest of it looked before the click.
	arrow, face cutting
	// takesNoText means that the list has hidden the arrow, or that the box shows no caret.
	takesNoText bool
	// searches means that the caret is in a field of the list.
	searches bool
}

// watchList must come before the click on box. The caller closes the result.
func (s *Stage) watchList(box observe.Element) *droppedList {
	unclicked := *s
	unclicked.Watch = s.Verifier.Watch(s.Before, verify.Subject{Window: s.Match.Window})
	walk := &menuWalk{Stage: &unclicked, opener: s.Match, head: box, start: s.Before, closed: s.Before, shown: map[string]observe.Element{}}
	return &droppedList{walk: walk, box: box, arrow: s.pictureOf(arrowStrip(box)), face: s.pictureOf(textPart(box.Bounds))}
}

func (l *droppedList) close() { l.walk.Watch.Close() }

// measure takes note of the list once the box has been clicked.
func (l *droppedList) measure(ctx context.Context, clicked *observe.Snapshot, text string) error {
	l.opened, l.clicked = l.entries(ctx, clicked), l.walk.pictureOf(l.box.Bounds)
	l.byClick = len(l.opened) > 0
	_, l.hasValue = entryCalled(l.opened, l.box.Value)
	l.takesNoText = len(l.opened) > 0 && l.arrow.marked() && !l.walk.pictureOf(arrowStrip(l.box)).marked()
	if l.takesNoText || len(l.opened) < 2 || text == "" {
		return nil
	}
	// A list with a search field may have more to offer than it shows.
	_, listed := entryCalled(l.opened, text)
	_, caret, err := l.walk.until(ctx, observe.Minimal, darkTime, func(*observe.Snapshot) bool {
		inBox := l.boxHasCaret()
		l.searches = !inBox && !listed && l.listHasCaret()
		return inBox || l.searches
	})
	l.takesNoText = !caret
	return err
}

// entries reads the pixels, since an entry that lies over a field is listed as part of that.
func (l *droppedList) entries(ctx context.Context, snap *observe.Snapshot) []observe.Element {
	// A blank search field may come before the first.
	const gap = 80
	lines := slices.DeleteFunc(l.walk.drawnOptions(ctx, snap, l.box), func(line observe.Element) bool { return stoodThere(l.walk.Before, line) })
	for i := range lines {
		lines[i].Name = strings.TrimLeft(lines[i].Name, "| ") // the list's border, which comes and goes with the highlight
	}
	if !slices.ContainsFunc(lines, func(line observe.Element) bool { return line.Bounds.Overlaps(l.box.Bounds.Grow(gap)) }) {
		return nil
	}
	return lines
}

// asOpened returns the entries as they first read, if they are the same but for the end of one, which the highlight has made hard to read.
func (l *droppedList) asOpened(entries []observe.Element) []observe.Element {
	slips := 0
	same := slices.EqualFunc(entries, l.opened, func(now, was observe.Element) bool {
		if now.Name == was.Name {
			return true
		}
		slips++
		_, last := utf8.DecodeLastRuneInString(was.Name)
		end, cut := strings.CutPrefix(now.Name, was.Name[:len(was.Name)-last])
		return cut && now.Bounds.Center().In(was.Bounds) && !strings.ContainsFunc(end, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })
	})
	if same && slips == 1 {
		return l.opened
	}
	return entries
}

// stoodThere reports whether snap has line in its place. The next box may hold the same text as an entry that comes to lie over it.
func stoodThere(snap *observe.Snapshot, line observe.Element) bool {
	return slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
		if e.Role == observe.RoleCombobox && len(e.Words) > 0 {
			return e.Value == line.Name && nearlySame(e.Words[0].Bounds.Union(e.Words[len(e.Words)-1].Bounds), line.Bounds)
		}
		return e.Bounds.Overlaps(line.Bounds) && (e.Name == line.Name || e.Value == line.Name)
	})
}

// stands reports whether the list has neither closed nor been narrowed to suggestions.
func (l *droppedList) stands(ctx context.Context, snap *observe.Snapshot) bool {
	return len(l.entries(ctx, snap)) >= min(len(l.opened), longList)
}

// tookText reports whether text has overwritten a selection in the box, follows its value or was completed. Such a box may keep its list too.
func (l *droppedList) tookText(ctx context.Context, snap *observe.Snapshot, text string) bool {
	_, appended := entryCalled(l.walk.drawnIn(ctx, snap, l.box.Bounds, nil), l.box.Value+text)
	now := l.walk.pictureOf(l.box.Bounds)
	return appended && l.box.Value != "" || l.clicked.highlightedSince(now) || now.highlightedSince(l.clicked)
}

// shown returns the one of entries that the box reads as.
func (l *droppedList) shown(ctx context.Context, snap *observe.Snapshot, entries ...observe.Element) (observe.Element, bool) {
	for _, line := range l.walk.drawnIn(ctx, snap, l.box.Bounds, nil) {
		if entry, listed := entryCalled(entries, line.Name); listed {
			return entry, true
		}
	}
	return observe.Element{}, false
}

// finishList chooses the entry that was typed, if the list is still open, and only then returns a read-back.
func (s *Stage) finishList(ctx context.Context, t Typing) (verify.ReadBack, error) {
	list := s.dropped
	s.Watch.Restart()
	now, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return nil, err
	}
	if found, ok := list.searchedOut(ctx, now, t.Text); ok {
		s.remarkOnKeys(t)
		return s.clickFiltered(ctx, list, list.entries(ctx, now), found, t.Text)
	}
	if len(list.opened) <= 1 {
		// Chromium may open its list late. Suggestions come late too, but lack the box's value.
		list.opened = list.entries(ctx, now)
		if _, list.hasValue = entryCalled(list.opened, list.box.Value); !list.hasValue {
			return nil, nil
		}
	}
	if len(list.opened) <= 1 || !list.stands(ctx, now) || list.tookText(ctx, now, t.Text) {
		return nil, nil
	}
	entries := list.asOpened(list.entries(ctx, now))
	typed, listed := entryCalled(entries, t.Text)
	held, isEntry := list.shown(ctx, now, entries...)
	unmoved := locate.Same(held.Name, list.box.Value)
	// A box that shows an entry other than the text has not taken that, even if it began with a placeholder.
	choosable := isEntry && (list.hasValue || !locate.Same(held.Name, t.Text))
	switch {
	case unmoved && !slices.EqualFunc(entries, list.opened, func(a, b observe.Element) bool { return a.Name == b.Name }):
		return nil, nil // the list has a search field, whose text is no entry
	// Return chooses an entry that the keys have reached. The box's own is not clicked, which could untick it.
	case !choosable, listed && held.Name == typed.Name && (t.Submit || unmoved), !listed && standsFor(t.Text, held.Name):
		if !t.Submit && s.Step.Expect.IsZero() {
			s.thenAmend(func(result *verify.Result) {
				result.Verdict, result.Note = verify.Unknown, "its list is still open; if it takes no text, click an entry"
			})
		}
		return nil, nil
	case listed:
		if t.Submit {
			s.remark("the option was clicked, and Return was not pressed")
		}
		return list.readBack(typed), s.chooseEntry(ctx, typed)
	}
	return nil, s.refuseOption(ctx, entries, t.Text, unmoved)
}

// strokes evens out letters that are drawn alike.
var strokes = strings.NewReplacer("i", "l", "|", "l", " ", "")

// cutTyped returns what follows text in a reading that starts with it.
func cutTyped(reading, text string) (rest string, begins bool) {
	return strings.CutPrefix(strokes.Replace(strings.ToLower(reading)), strokes.Replace(strings.ToLower(strings.TrimSpace(text))))
}

// standsFor reports whether text is all of entry but for an aside, as "Germany" is of "Germany (+49)". "Niger" is not "Nigeria".
func standsFor(text, entry string) bool {
	rest, begins := cutTyped(entry, text)
	return begins && (rest == "" || rest[0] == '(' || rest[0] == '[')
}

// refuseOption fails for a text that is no entry. It chooses the old one again if the keys have highlighted another.
func (s *Stage) refuseOption(ctx context.Context, entries []observe.Element, text string, unmoved bool) error {
	box, wanted := s.dropped.box, observe.Quote(excerpt(text, ""))
	if unmoved {
		return fault.New(fault.NotFound, "click an option, or close the list", "%s shows no option %s, and its list is still open", box, wanted)
	}
	old, inView := entryCalled(entries, box.Value)
	if !inView {
		return fault.New(fault.NotFound, "scroll the list and click an option; closing it may choose the highlighted one",
			"%s shows no option %s, and its list is still open; it held %s", box, wanted, observe.Quote(box.Value))
	}
	if err := s.chooseEntry(ctx, old); err != nil {
		return err
	}
	return fault.New(fault.NotFound, "use invoke with an option as value, which lists them if it is none",
		"%s shows no option %s, so %s was clicked again", box, wanted, observe.Quote(old.Name))
}

// chooseEntry clicks an entry, and gives the list time to close.
func (s *Stage) chooseEntry(ctx context.Context, entry observe.Element) error {
	if err := s.checkWindowFocus(ctx); err != nil {
		return err
	}
	err := s.clickLine(ctx, entry)
	if fault.Is(err, fault.Stale) {
		if moved, listed := entryCalled(s.dropped.entries(ctx, s.Before), entry.Name); listed {
			err = s.clickLine(ctx, moved)
		}
	}
	if err != nil {
		return err
	}
	_, closed, err := s.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return !s.dropped.stands(ctx, now) })
	if err == nil && !closed {
		return fault.New(fault.ExpectationFailed, "observe to see what it holds", "the list of %s stayed open after a click on %s", s.dropped.box, observe.Quote(entry.Name))
	}
	return err
}

func (l *droppedList) readBack(chosen observe.Element) verify.ReadBack {
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if _, shown := l.shown(ctx, snap, chosen); shown {
			return verify.Confirmed, ""
		}
		return "", ""
	}
}

// entryCalled returns the entry of that name, if there is just one.
func entryCalled(entries []observe.Element, name string) (observe.Element, bool) {
	named := slices.DeleteFunc(slices.Clone(entries), func(e observe.Element) bool { return name == "" || !locate.Same(e.Name, name) })
	if len(named) != 1 {
		return observe.Element{}, false
	}
	return named[0], true
}
