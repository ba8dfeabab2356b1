package observe

import (
	"slices"
	"time"
)

// A Level says how hard to look.
type Level string

// The levels, cheapest first.
const (
	Minimal Level = "minimal" // monitors, windows and cursor
	Normal  Level = "normal"  // also trees, and the pixels that they do not explain
	Full    Level = "full"    // also the pixels that they do
)

// A Screen is the whole desktop.
type Screen struct {
	// Width and Height are those of the box around all monitors, in logical pixels.
	Width    int       `json:"width"`
	Height   int       `json:"height"`
	Monitors []Monitor `json:"monitors"`
}

// Shows reports whether p lies on a monitor.
func (s Screen) Shows(p Point) bool {
	return slices.ContainsFunc(s.Monitors, func(m Monitor) bool { return p.In(m.Bounds) })
}

// A Degradation names a source that gave less than it should.
type Degradation struct {
	// Source is "capture", "windows", "a11y" or "ocr".
	Source string `json:"source"`
	// Window is the id of the window concerned, or empty for all.
	Window string `json:"window,omitempty"`
	Reason string `json:"reason"`
	// Lasting marks a source that is absent rather than failing, as when an
	// application has no tree. The other sources then tell the whole story.
	Lasting bool `json:"-"`
}

// A Snapshot is the desktop at one moment. It is shared: never modify it.
type Snapshot struct {
	// ID, such as "s7", names the snapshot for later diffs.
	ID     string `json:"id"`
	Screen Screen `json:"screen"`
	// Windows lists the topmost first. An open menu is a window of KindPopup.
	Windows []Window `json:"windows"`
	// Cursor is nil where its position is unknown.
	Cursor *Point `json:"cursor"`
	// Elements lists what is visible, window by window, containers before
	// their contents.
	Elements []Element     `json:"elements"`
	Degraded []Degradation `json:"degraded"`
	// Truncated means that there was more than a limit allows.
	Truncated bool `json:"truncated"`

	// Unseen lists the elements known to be Covered or Offscreen.
	Unseen []Element `json:"-"`
	Level  Level     `json:"-"`
	Taken  time.Time `json:"-"`
}

// Element finds an element, visible or unseen, by id.
func (s *Snapshot) Element(id string) (Element, bool) {
	for _, list := range [][]Element{s.Elements, s.Unseen} {
		for i := range list {
			if list[i].ID == id {
				return list[i], true
			}
		}
	}
	return Element{}, false
}

// Window finds a window by id.
func (s *Snapshot) Window(id string) (Window, bool) {
	return s.firstWindow(func(w Window) bool { return w.ID == id })
}

// FocusedWindow returns the window that has the keyboard.
func (s *Snapshot) FocusedWindow() (Window, bool) {
	return s.firstWindow(func(w Window) bool { return w.Focused })
}

// WindowAt returns the window that a click at p would reach.
func (s *Snapshot) WindowAt(p Point) (Window, bool) {
	return s.firstWindow(func(w Window) bool {
		return w.blocks() && p.In(w.extent())
	})
}

func (s *Snapshot) firstWindow(wanted func(Window) bool) (Window, bool) {
	if i := slices.IndexFunc(s.Windows, wanted); i >= 0 {
		return s.Windows[i], true
	}
	return Window{}, false
}

// Options says what one look should include. The zero value is a Normal look.
type Options struct {
	Level Level
	// Offscreen also fills Unseen with what is scrolled out of view, which
	// takes longer.
	Offscreen bool
	// Recheck is a box whose tree nodes are read again even if nothing says
	// that they changed.
	Recheck Rect
}
