package atspi

import (
	"math"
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
	return matchFrames(windows, frames, a.toolkit), nil
}

// matchFrames pairs windows with frames and records the pairs in the frames.
// A pair is made only when nothing else fits either of the two as well.
func matchFrames(windows []observe.Window, frames []*top, kit toolkit) []match {
	m := matcher{toolkit: kit, windows: windows, free: slices.Clone(frames), matches: make([]match, len(windows))}
	m.keepEarlier()
	titled := fit(m.couldBe).and(func(w observe.Window, t *top) bool { return w.Title == t.name })
	alike := fit(m.couldBe).and(m.titlesAlike)
	for _, fits := range []fit{titled, alike} {
		m.pair(fits, false)
		m.pair(fits.and(m.atSamePlace), false)
		m.pair(fits.and(m.evenMargins), true)
		m.pair(fits.and(bothActive), true)
		m.pair(fits, true)
	}
	// A new window that is taller than the screen is cut down, and the two sides differ on its height meanwhile.
	m.pair(func(w observe.Window, t *top) bool {
		wider, _ := excess(t.box, w.Bounds, 1)
		return w.Title != "" && w.Title == t.name && 0 <= wider && wider <= maxShadow
	}, true)
	if len(windows) == 1 && len(frames) == 1 {
		m.pair(m.evenMargins, false)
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
	toolkit toolkit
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

// couldBe reports whether the sizes allow that t is the frame of w.
func (m *matcher) couldBe(w observe.Window, t *top) bool {
	return w.Bounds.Empty() || len(zoomsOf(t.box, w.Bounds, m.toolkit)) > 0
}

// evenMargins reports whether the frame is the window plus shadows or borders
// of much the same depth on every side.
func (m *matcher) evenMargins(w observe.Window, t *top) bool {
	const slack = 12
	if t.box.Left < 0 || t.box.Top < 0 { // the margins are a title bar, of any height
		return m.couldBe(w, t)
	}
	return slices.ContainsFunc(zoomsOf(t.box, w.Bounds, m.toolkit), func(zoom float64) bool {
		wider, taller := excess(t.box, w.Bounds, zoom)
		return math.Abs(wider-taller) <= slack && wider >= -slack
	})
}

func (m *matcher) titlesAlike(w observe.Window, t *top) bool {
	// A message box is named for its kind, such as "Question", whatever its title.
	if t.role == roleAlert || t.role.dialog() && (w.Title == "" || t.name == "") {
		return m.evenMargins(w, t)
	}
	return w.Title != "" && t.name != "" && (strings.Contains(w.Title, t.name) || strings.Contains(t.name, w.Title))
}

// atSamePlace tells twins apart on X11, where a frame knows its place.
func (m *matcher) atSamePlace(w observe.Window, t *top) bool {
	return t.surface() != observe.Point{} && layoutOf(t.object, w.Bounds, m.toolkit).knowsPlace(t.object)
}

func bothActive(w observe.Window, t *top) bool { return w.Focused && t.state.has(stateActive) }
