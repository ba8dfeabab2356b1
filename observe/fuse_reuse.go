package observe

import (
	"slices"
	"time"
)

// A fusion is what the last look made of each window, so that the next pays
// only for the windows that have changed.
type fusion struct {
	level    Level
	captured time.Time
	windows  map[string]*fusedWindow // by id
}

// A fusedWindow is a layer's elements, and all that they depend on but for
// the pixels of its patches.
type fusedWindow struct {
	window  Window
	root    *Node
	patches map[Monitor][]Patch
	// lookedAgain is where they depend on every pixel.
	lookedAgain Rect
	// covers lists the windows in front that overlap reach, the box around its elements.
	covers []cover
	reach  Rect

	elements []Element
	records  []*record
}

type cover struct {
	id     string
	extent Rect
}

func coversOf(reach Rect, front []Window) (covers []cover) {
	for _, w := range front {
		if w.blocks() && w.extent().Overlaps(reach) {
			covers = append(covers, cover{w.ID, w.extent()})
		}
	}
	return covers
}

// reuse gives each layer what was last made of it, if that still holds.
func (f *fusion) reuse(layers []*layer, level Level, screen *screenCopy) {
	if level != f.level {
		return
	}
	dirty := screen.dirty(f.captured)
	front := make([]Window, 0, len(layers))
	for _, l := range layers {
		was := f.windows[l.window.ID]
		if was != nil && l.reusable() && was.window == l.window && was.root == l.root && slices.Equal(was.covers, coversOf(was.reach, front)) &&
			!slices.ContainsFunc(dirty, was.lookedAgain.Overlaps) && len(was.patches) == len(l.patches) && !slices.ContainsFunc(screen.frames, func(frame Frame) bool {
			return !slices.Equal(was.patches[frame.Monitor], l.patches[frame.Monitor]) || repainted(frame, l.patches[frame.Monitor], dirty)
		}) {
			l.fused = was
		}
		front = append(front, l.window)
	}
}

// reusable is false for a layer that depends on more than a fusedWindow holds.
func (l *layer) reusable() bool {
	return l.window.Kind != KindPopup && !l.masked && !l.unread && len(l.doubted) == 0
}

// repainted reports whether the reading of any of the patches may have changed.
func repainted(f Frame, patches []Patch, dirty []Rect) bool {
	return slices.ContainsFunc(dirty, func(box Rect) bool {
		area := f.ToPixels(box)
		return slices.ContainsFunc(patches, func(p Patch) bool { return p.Box.Inset(-PatchMargin).Overlaps(area) })
	})
}
