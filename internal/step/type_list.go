package step

import (
	"context"
	"slices"
	"strings"
	"unicode"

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
	// hasValue means that the box's value was among them, as in a drop-down. The entries of a search box could lead anywhere.
	hasValue bool
}

// watchList must come before the click on box. The caller closes the result.
func (s *Stage) watchList(box observe.Element) *droppedList {
	unclicked := *s
	unclicked.Watch = s.Verifier.Watch(s.Before, verify.Subject{Window: s.Match.Window})
	return &droppedList{walk: &menuWalk{Stage: &unclicked, opener: s.Match}, box: box}
}

func (l *droppedList) close() { l.walk.Watch.Close() }

// measure takes note of the list once the box has been clicked.
func (l *droppedList) measure(ctx context.Context, clicked *observe.Snapshot) {
	l.opened, l.clicked = l.entries(ctx, clicked), l.walk.pictureOf(l.box.Bounds)
	_, l.hasValue = entryCalled(l.opened, l.box.Value)
}

// entries reads the pixels, since an entry that lies over a field is listed as part of that.
func (l *droppedList) entries(ctx context.Context, snap *observe.Snapshot) []observe.Element {
	const gap = 24
	lines := slices.DeleteFunc(l.walk.drawnOptions(ctx, snap, l.box), func(line observe.Element) bool { return showsText(l.walk.Before, line) })
	if !slices.ContainsFunc(lines, func(line observe.Element) bool { return line.Bounds.Overlaps(l.box.Bounds.Grow(gap)) }) {
		return nil
	}
	return lines
}

// stands reports whether the list has neither closed nor been narrowed to suggestions.
func (l *droppedList) stands(ctx context.Context, snap *observe.Snapshot) bool {
	return len(l.entries(ctx, snap)) >= min(len(l.opened), longList)
}

// tookText reports whether text has overwritten a selection in the box or follows its value. Such a box may keep its list too.
func (l *droppedList) tookText(ctx context.Context, snap *observe.Snapshot, text string) bool {
	_, appended := entryCalled(l.walk.drawnIn(ctx, snap, l.box.Bounds, nil), l.box.Value+text)
	return appended && l.box.Value != "" || l.clicked.highlightedSince(l.walk.pictureOf(l.box.Bounds))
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
	if err != nil || !list.stands(ctx, now) || list.tookText(ctx, now, t.Text) {
		return nil, err
	}
	entries := list.entries(ctx, now)
	typed, listed := entryCalled(entries, t.Text)
	held, isEntry := list.shown(ctx, now, entries...)
	choosable, unmoved := list.hasValue && isEntry, locate.Same(held.Name, list.box.Value)
	switch {
	case unmoved && !slices.EqualFunc(entries, list.opened, func(a, b observe.Element) bool { return a.Name == b.Name }):
		return nil, nil // the list has a search field, whose text is no entry
	// Return chooses an entry that the keys have reached. The box's own is not clicked, which could untick it.
	case !choosable, listed && held.Name == typed.Name && (t.Submit || unmoved), !listed && beginsLike(held.Name, t.Text):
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

// beginsLike reports whether typing text may be meant to reach entry, as "Germany" does "Germany (+49)". "Item 1" is not "Item 10".
func beginsLike(entry, text string) bool {
	rest, begins := strings.CutPrefix(strokes.Replace(strings.ToLower(entry)), strokes.Replace(strings.ToLower(text)))
	return begins && strings.IndexFunc(rest, unicode.IsDigit) != 0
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
	if err := s.clickLine(ctx, entry); err != nil {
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
