package atspi

import (
	"slices"
	"strings"

	"saccade/observe"
)

// A match is the frame of one window, or why it has none.
type match struct {
	*top
	absent string
}

// findFrames gives each request its frame. It lists the top levels again only
// if an event or the windows themselves suggest that they have changed.
func (a *app) findFrames(q *inquiry, r *reader, requests []observe.TreeRequest) ([]match, error) {
	windows := make([]observe.Window, len(requests))
	for i, request := range requests {
		w := request.Window
		windows[i] = w
		a.listed = a.listed && slices.ContainsFunc(a.tops, func(t *top) bool {
			was := t.window
			return was.Handle == w.Handle && was.Title == w.Title && was.Focused == w.Focused && sameSize(was.Bounds, w.Bounds)
		})
	}
	if err := a.listTops(q, r); err != nil {
		return nil, err
	}
	var frames []*top
	for _, t := range a.tops {
		if t.complete && !t.stray {
			frames = append(frames, t)
		} else {
			t.window = observe.Window{}
		}
	}
	return matchFrames(windows, frames), nil
}

func sameSize(a, b observe.Rect) bool { return a.Width() == b.Width() && a.Height() == b.Height() }

// matchFrames pairs windows with frames and records the pairs in the frames.
// A pair is made only when nothing else fits either of the two as well.
func matchFrames(windows []observe.Window, frames []*top) []match {
	m := matcher{windows: windows, free: slices.Clone(frames), matches: make([]match, len(windows))}
	m.keepEarlier()
	titled := func(w observe.Window, t *top) bool { return w.Title == t.name && couldBe(w, t) }
	alike := func(w observe.Window, t *top) bool { return titlesAlike(w, t) && couldBe(w, t) }
	for _, fits := range []fit{titled, alike} {
		m.pair(fits, false)
		m.pair(fits.and(atSamePlace), false)
		m.pair(fits.and(m.closestInSize(fits)), false)
		m.pair(fits.and(bothActive), true)
		m.pair(fits, true)
	}
	if len(windows) == 1 && len(frames) == 1 {
		m.pair(couldBe, false)
	}
	for i, w := range windows {
		switch {
		case m.matches[i] != match{}:
		case slices.ContainsFunc(m.free, func(t *top) bool { return alike(w, t) }):
			m.matches[i].absent = absentAmbiguous
		default:
			m.matches[i].absent = absentNoFrame
		}
	}
	return m.matches
}

type fit func(observe.Window, *top) bool

func (f fit) and(g fit) fit { return func(w observe.Window, t *top) bool { return f(w, t) && g(w, t) } }

type matcher struct {
	windows []observe.Window
	free    []*top
	matches []match
}

// keepEarlier keeps the pairs of earlier calls. The compositor and the
// application report the focus at different moments, so a pair that rests on
// it is given up when they disagree, and is not made again in this call.
func (m *matcher) keepEarlier() {
	anyActive := slices.ContainsFunc(m.free, func(t *top) bool { return t.state.has(stateActive) })
	for i, w := range m.windows {
		at := slices.IndexFunc(m.free, func(t *top) bool { return t.window.Handle == w.Handle })
		if at < 0 || w.Handle == "" {
			continue
		}
		t := m.free[at]
		active := t.state.has(stateActive)
		otherFocused := slices.ContainsFunc(m.windows, func(v observe.Window) bool { return v.Focused && v.Handle != w.Handle })
		if t.guessed && (w.Focused && anyActive && !active || otherFocused && active) {
			t.window, m.matches[i].absent = observe.Window{}, absentAmbiguous
			continue
		}
		m.take(i, t, t.guessed)
	}
}

func (m *matcher) pair(fits fit, guessed bool) {
	for i, w := range m.windows {
		if m.matches[i] != (match{}) {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(m.free), func(t *top) bool { return !fits(w, t) })
		if len(candidates) != 1 {
			continue
		}
		rivals := 0
		for j, rival := range m.windows {
			if m.matches[j].top == nil && fits(rival, candidates[0]) {
				rivals++
			}
		}
		if rivals == 1 {
			m.take(i, candidates[0], guessed)
		}
	}
}

func (m *matcher) take(i int, t *top, guessed bool) {
	t.window, t.guessed = m.windows[i], guessed
	m.matches[i].top = t
	m.free = slices.DeleteFunc(m.free, func(other *top) bool { return other == t })
}

// closestInSize accepts the frame whose content has exactly the window's size.
func (m *matcher) closestInSize(fit) fit {
	return func(w observe.Window, t *top) bool { return sameSize(contentOf(t.object, w.Bounds), w.Bounds) }
}

func titlesAlike(w observe.Window, t *top) bool {
	// A message box is named for its kind, such as "Question", whatever its title.
	if t.role == roleAlert || w.Title == "" && t.role.dialog() {
		return sameSize(contentOf(t.object, w.Bounds), w.Bounds)
	}
	return w.Title != "" && t.name != "" && (strings.Contains(w.Title, t.name) || strings.Contains(t.name, w.Title))
}

// couldBe reports whether the sizes allow that t is the frame of w.
func couldBe(w observe.Window, t *top) bool {
	_, ok := zoomOf(t.box, w.Bounds)
	return ok
}

// atSamePlace tells twins apart on X11, where a frame knows its place.
func atSamePlace(w observe.Window, t *top) bool {
	return knowsPlace(t.object) && t.screen.Center() == w.Bounds.Center()
}

func bothActive(w observe.Window, t *top) bool { return w.Focused && t.state.has(stateActive) }
