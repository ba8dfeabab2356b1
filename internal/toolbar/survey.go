// Package toolbar decides which icons to hover over in search of a name, in
// what order, and what their tooltips mean. It moves nothing itself.
package toolbar

import (
	"context"
	"image"
	"slices"

	"saccade/observe"
)

// toolbarGap is the most room between two icons of a toolbar, in pixels.
const toolbarGap = 48

// A Survey is a look at the focused window with every icon in it.
type Survey struct {
	// Snapshot also has the icons that a look leaves out for want of a name. Each has its point in place of an id.
	Snapshot *observe.Snapshot

	name    string
	frames  []observe.Frame
	guesses []guess
	sampled map[observe.Rect][]float64
}

type guess struct {
	bounds              observe.Rect
	pictorial, likeness float64
}

// Take surveys the latest look, whose pixels are frames, for the icon called name.
func Take(ctx context.Context, sight observe.Sight, snap *observe.Snapshot, frames []observe.Frame, name string) (*Survey, error) {
	all := *snap
	all.Elements = slices.Clone(snap.Elements)
	s := &Survey{Snapshot: &all, name: name, frames: frames, sampled: map[observe.Rect][]float64{}}
	if guesser, ok := sight.(observe.IconGuesser); ok {
		if err := s.addGuesses(ctx, guesser); err != nil {
			return nil, err
		}
	}
	for i, e := range all.Elements {
		if mayBeIcon(e) && (e.Role != observe.RoleText || s.beside(e, toolbarGap, isIcon)) {
			e.Role, e.Name, e.Aliases, e.Words, e.States, e.Sources = observe.RoleIcon, "", nil, nil, e.States&^observe.Checked, []observe.Source{observe.SourceIcon}
			all.Elements[i] = e
		}
	}
	return s, nil
}

func (s *Survey) addGuesses(ctx context.Context, guesser observe.IconGuesser) error {
	snap := s.Snapshot
	focused, _ := snap.FocusedWindow()
	for _, frame := range s.frames {
		area := frame.Monitor.Bounds
		if !focused.Bounds.Empty() {
			area = area.Intersect(focused.Bounds)
		}
		found, err := guesser.GuessIcons(ctx, frame, frame.ToPixels(area), s.name, func(pixels image.Rectangle) bool {
			box := frame.ToDesktop(pixels)
			front, _ := snap.WindowAt(box.Center())
			return front.ID == focused.ID && !slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return rulesOut(e, box) })
		})
		if err != nil {
			return err
		}
		for _, g := range found {
			s.guesses = append(s.guesses, guess{frame.ToDesktop(g.Box), g.Pictorial, g.Likeness})
		}
	}
	slices.SortStableFunc(s.guesses, func(a, b guess) int { return b.bounds.Area() - a.bounds.Area() })
	for _, g := range s.guesses {
		listed := func(e observe.Element) bool {
			return (isIcon(e) || mayBeIcon(e)) && g.bounds.Share(e.Bounds) > 0.5 && e.Bounds.Share(g.bounds) > 0.1
		}
		if spot := g.bounds.Center(); !slices.ContainsFunc(snap.Elements, listed) {
			snap.Elements = append(snap.Elements, observe.Element{
				ID: spot.String(), Role: observe.RoleIcon, Bounds: g.bounds, Spot: spot, Window: focused.ID, Sources: []observe.Source{observe.SourceIcon},
			})
		}
	}
	return nil
}

// rulesOut reports whether box is a part of e, and so no icon of its own.
func rulesOut(e observe.Element, box observe.Rect) bool {
	switch {
	case box.Share(e.Label) > 0.5:
		return true
	case box.Share(e.Bounds) <= 0.5 || mayBeIcon(e) || isIcon(e) && e.Key == "":
		return false
	case e.Key != "":
		return !e.Role.Container()
	case e.Role == observe.RoleText || e.Role.Checkable():
		return true
	}
	// A frame from pixels may be a group of buttons, and a field may have some in it.
	return slices.ContainsFunc(e.Words, func(w observe.Word) bool { return box.Share(w.Bounds) > 0.5 })
}

// mayBeIcon reports whether pixels could have taken an icon for e: a page for a check box, or the B of bold for text.
func mayBeIcon(e observe.Element) bool {
	const widest = 48
	if e.Key != "" || isIcon(e) || e.Bounds.Width() > widest {
		return false
	}
	letters := len([]rune(e.Name))
	return e.Role.Checkable() && letters == 0 || (e.Role == observe.RoleText || e.Role == observe.RoleButton) && letters <= 2
}

func isIcon(e observe.Element) bool { return e.From(observe.SourceIcon) }

// beside reports whether a wanted element is level with e, and at most gap away.
func (s *Survey) beside(e observe.Element, gap int, wanted func(observe.Element) bool) bool {
	row := observe.Rect{Left: e.Bounds.Left - gap, Top: e.Spot.Y, Right: e.Bounds.Right + gap, Bottom: e.Spot.Y + 1}
	return slices.ContainsFunc(s.Snapshot.Elements, func(other observe.Element) bool {
		return other.ID != e.ID && other.Bounds.Overlaps(row) && wanted(other)
	})
}
