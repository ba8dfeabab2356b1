package step

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/observe"
	"saccade/verify"
)

const (
	// rowsPerNotch is the most rows that a toolkit scrolls for one notch.
	rowsPerNotch = 10
	// lowList is the fewest rows of a list in a page that may have more, as they are roomy.
	lowList  = 5
	maxPages = 200
	maxJumps = 3
)

// A pager scrolls through the open list of a combo box: to one end, then to the other.
type pager struct {
	turns, jumps int
	askedTree    bool
	// ends counts the ends that have been reached.
	ends int
	// rises means that it goes up first, where a sorted list would have the name.
	rises bool
	// mayBeInPage means that the list is not known to be a popup.
	mayBeInPage bool
	// unscrolled is a look from before the page last moved. A tree may tell of that a turn late.
	unscrolled *observe.Snapshot
	// list is where the first page showed its entries, and rows how many.
	list observe.Rect
	rows int

	// A notch is a row or two in GTK 4. So a tree's list is measured, and then turned by stride notches at a time.
	stride int
	// shown is the page before the last turn, which was of last notches.
	shown []observe.Element
	last  int
	// descent counts the notches that are known to have moved the list down in full.
	descent int
	// unsteady means that a stride has gone too far, and is not tried again.
	unsteady bool
}

// turn scrolls by less than what shows, and reports whether there is more to look at.
func (p *pager) turn(ctx context.Context, m *menuWalk, snap *observe.Snapshot, entries []observe.Element, name string) (bool, error) {
	if p.turns == 0 {
		p.list, p.rows = observe.Rect{}, 0
		if m.inBrowsersList(entries) && len(entries) >= longList {
			entries = m.drawnOptions(ctx, snap, m.head)
		}
		for _, e := range entries {
			if snap.Screen.Shows(e.Spot) {
				p.list, p.rows = p.list.Union(e.Bounds), p.rows+1
			}
		}
		p.mayBeInPage = m.head.Key == "" || m.listsInPage(entries)
		p.unscrolled = snap
		p.rises = p.mayBeInPage && precedes(name, entries)
	}
	if m.head.Role != observe.RoleCombobox || p.rows < longList && (!p.mayBeInPage || p.rows < lowList) || p.ends == 2 || p.turns == maxPages {
		return false, nil
	}
	// A busy tree may list the entries only after the first turn.
	if (p.turns == 0 || !p.askedTree && p.ends == 0) && len(entries) > 0 {
		if jumped, err := p.jump(ctx, m, entries, name); jumped || err != nil {
			return jumped, err
		}
	}
	if p.turns++; p.turns == 1 && p.mayBeInPage && m.head.Key != "" {
		m.within = new(p.list)
	}
	previous := p.last
	notches := p.notches(entries, !m.isWebSelect() && !slices.ContainsFunc(entries, func(e observe.Element) bool { return e.Key == "" }))
	moved, err := m.scrollList(ctx, p.list, notches)
	if moved && p.mayBeInPage {
		m.Watch.Restart()
		now, err := m.Watch.Settle(ctx, time.Now().Add(hoverTime))
		if err != nil {
			return false, err
		}
		if shift := pageShift(p.unscrolled, now, m.head, p.list); shift != 0 {
			p.unscrolled = now
			if p.list, moved = m.followPage(now, entries, p.list, shift), false; p.list.Empty() {
				p.ends = 1
			}
		}
	}
	if !moved {
		p.ends++
	} else if previous > 0 && notches > 0 {
		p.descent += previous
	}
	return true, err
}

// precedes reports whether entries are mostly in the order of the alphabet, and name comes before the middle one.
func precedes(name string, entries []observe.Element) bool {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e observe.Element) bool { return e.Role == observe.RoleIcon })
	slices.SortFunc(entries, func(a, b observe.Element) int { return a.Bounds.Top - b.Bounds.Top })
	before := func(a, b string) bool { return strings.ToLower(a) < strings.ToLower(b) }
	disorder := 0
	for i := 1; i < len(entries); i++ {
		if before(entries[i].Name, entries[i-1].Name) {
			disorder++
		}
	}
	return 4*disorder < len(entries) && before(name, entries[len(entries)/2].Name)
}

// A rowSource is a TextSource that knows the rows of a list that are out of view.
type rowSource interface {
	RowsTo(ctx context.Context, key, name string) (int, error)
}

// jump scrolls straight to where the tree has the name, and reports whether it did. Only what then shows is clicked.
func (p *pager) jump(ctx context.Context, m *menuWalk, entries []observe.Element, name string) (bool, error) {
	source, ok := m.Texts.(rowSource)
	middle := entries[len(entries)/2]
	if !ok || middle.Key == "" || p.jumps == maxJumps {
		return false, nil
	}
	p.askedTree = true
	rows, err := source.RowsTo(ctx, middle.Key, name)
	if err != nil {
		return false, nil //nolint:nilerr // the list is paged instead
	}
	height := float64(p.list.Height())
	notch := math.Pow(height, 2.0/3) // as GTK has it
	notches := int(math.Round(float64(rows) * height / float64(p.rows) / notch))
	if notches == 0 {
		return false, nil
	}
	p.jumps, p.last, p.descent = p.jumps+1, 0, 0
	return m.scrollList(ctx, p.list, notches)
}

// scrollList turns the wheel over an open list, and reports whether that moved it.
func (m *menuWalk) scrollList(ctx context.Context, list observe.Rect, notches int) (bool, error) {
	if err := m.arrive(ctx, list.Center(), list); err != nil {
		return false, err
	}
	// The highlight under the pointer must not pass for scrolling.
	m.Watch.Restart()
	snap, err := m.Watch.Settle(ctx, time.Now().Add(hoverTime))
	if err != nil {
		return false, err
	}
	watch := m.Verifier.Watch(snap, verify.Subject{Window: m.opener.Window})
	defer watch.Close()
	if err := m.turnWheel(ctx, 0, notches*act.Notch, nil); err != nil {
		return false, err
	}
	_, moved, err := m.until(ctx, observe.Minimal, 2*hoverTime, func(*observe.Snapshot) bool { return watch.Reshaped(list) })
	return moved, err
}

// notches returns the next turn of the wheel, downwards if positive, given what the last one has brought into view.
func (p *pager) notches(entries []observe.Element, measurable bool) int {
	direction, careful := 1-2*p.ends, max(p.rows/rowsPerNotch, 1)
	if p.rises {
		direction = -direction
	}
	last, shown := p.last, p.shown
	p.shown = entries
	switch shift, overlaps := shiftOf(shown, entries); {
	case !measurable, p.unsteady:
	case p.ends == 1 && p.descent > 0:
		// All that the way down has shown needs no second look.
		back := p.descent
		p.descent, p.last = 0, 0
		return -back
	case last == 0:
	case !overlaps:
		p.unsteady, p.stride, p.last = true, 0, 0
		return -last // entries may have gone by unseen
	case p.stride == 0 && shift > 0:
		p.stride = 3 * p.list.Height() / 4 * max(last, -last) / shift
	}
	p.last = direction * max(p.stride, careful)
	return p.last
}

// shiftOf returns how far a list has scrolled between two pages, if they share an entry.
func shiftOf(before, after []observe.Element) (pixels int, overlaps bool) {
	for _, e := range after {
		if i := slices.IndexFunc(before, func(old observe.Element) bool { return old.Key == e.Key && old.Name == e.Name }); i >= 0 {
			// One that the edge cuts has moved less.
			moved := e.Bounds.Top - before[i].Bounds.Top
			pixels, overlaps = max(pixels, moved, -moved), true
		}
	}
	return pixels, overlaps
}
