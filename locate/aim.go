package locate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

// PicturePrefix starts the name of a template that belongs to one stored step.
const PicturePrefix = "#"

// An Aim is a target together with what it was found to mean.
type Aim struct {
	// Target is as it was given. It is zero for the focus or the pointer.
	Target   Target
	Match    Match
	Snapshot *observe.Snapshot
	// Frames holds the pixels of Snapshot, if PictureBox is not empty.
	Frames []observe.Frame
}

// A Meaning is a target for another day, free of ids, screenshots and desktop points.
type Meaning struct {
	Target Target
	// Pictured means that Target names the picture.
	Pictured bool
	// Bare means that Target is a place where nothing was, by its offset alone.
	Bare bool
}

// subject returns the element that was meant, which for a point is what lay under it.
func (a Aim) subject(v *view) (e *observe.Element, byPoint bool) {
	m := a.Match
	if e := v.byID[m.Element.ID]; e != nil && m.Rung != Coordinate && (e.From(observe.SourceA11y) || m.Rung != VLM) {
		return e, false
	}
	if m.Element.Cell != "" && m.Rung != Coordinate {
		return &m.Element, false
	}
	if m.Element.ID == "" && m.Rung != Coordinate && m.Bounds == m.Window.Bounds {
		return nil, false
	}
	under := v.at(m.Point)
	if i := slices.IndexFunc(under, func(e *observe.Element) bool { return e.Role.Control() }); i >= 0 {
		return under[i], true
	}
	if len(under) > 0 {
		return under[0], true
	}
	return nil, true
}

// PictureBox returns what to picture of a thing that has no name to go by, or an empty box.
func (a Aim) PictureBox() observe.Rect {
	const around, largest = 20, 96
	if m := a.Match; m.Rung != Coordinate && (m.Element.Key != "" && nameOf(&m.Element) != "" || a.authored() != nil) {
		return observe.Rect{}
	}
	e, byPoint := a.subject(newView(a.Snapshot))
	switch {
	case e == nil && !byPoint, e != nil && (e.Role.Field() || !spacious(e) && nameOf(e) != "" && !guessed(e)):
		return observe.Rect{}
	case e != nil && !spacious(e) && max(e.Bounds.Width(), e.Bounds.Height()) <= largest:
		return e.Bounds
	}
	return observe.RectAt(a.Match.Point.X, a.Match.Point.Y, 0, 0).Grow(around)
}

// guessed reports whether e has its name from the look of an icon alone.
func guessed(e *observe.Element) bool {
	return !e.From(observe.SourceA11y) && !e.From(observe.SourceOCR)
}

// spacious reports whether it matters where in e a point is.
func spacious(e *observe.Element) bool {
	return e.Role.Container() || e.Role == observe.RoleTerminal || e.States.Has(observe.Multiline) ||
		e.Role == observe.RoleImage && e.Bounds.Height() > 2*cardGap
}

// authored returns the selector of a target that says more than a role and a
// name could: words within text, a check box's label, a wildcard, a cell's content or a saved template.
func (a Aim) authored() *selector {
	m := a.Match
	for _, alt := range a.Target.alternatives {
		switch s := alt.selector; {
		case alt.point != nil || s.name == "" || m.Element.ID == "" || strings.HasPrefix(s.name, PicturePrefix) && s.role == wordTemplate:
		case m.Element.From(observe.SourceTemplate) && s.name == m.Element.Name && (s.role == wordTemplate || s.role == ""),
			m.Element.Cell != "" && !strings.EqualFold(s.name, m.Element.Cell),
			(s.role == wordText || !m.Element.From(observe.SourceA11y)) && m.Bounds != m.Element.Bounds,
			newWildcard(newLabel(s.name)).matches(newLabel(nameOf(&m.Element))):
			return s
		}
	}
	return nil
}

// Meaning describes what was aimed at by its role, name, row and window, and
// checks that the description picks just that. picture, unless it is empty, names
// the template in pictures that shows PictureBox. It returns false if nothing
// tells the thing from its like.
func (a Aim) Meaning(ctx context.Context, pictures Templates, picture string) (Meaning, bool) {
	d := newDescriber(ctx, a.Snapshot)
	d.ladder.Templates, d.scene.frames = pictures, a.Frames
	e, byPoint := a.subject(d.view)
	if s := a.authored(); s != nil && !byPoint || s != nil && a.Match.Element.From(observe.SourceTemplate) {
		s, ok := d.keepAuthored(s, &a.Match.Element)
		return Meaning{Target: targetOf(s)}, ok
	}

	// A check box looks different once it is checked, and its row says which it is.
	if e != nil && e.Role.Checkable() && e.From(observe.SourceA11y) && d.onlyInRow(e) && len(d.rowTexts(e, true)) > 0 {
		picture = ""
	}
	var meaning Meaning
	if picture != "" {
		shown := observe.Element{Role: observe.RoleIcon, Bounds: a.PictureBox(), Window: a.Match.Window.ID}
		if e != nil && e.Bounds == shown.Bounds {
			shown.ID, shown.Parent, shown.Sources = e.ID, e.Parent, e.Sources
		}
		if s, ok := d.single(&selector{role: wordTemplate, name: picture}, &shown); ok {
			meaning = Meaning{Target: targetOf(s), Pictured: true}
			if shown.ID == "" || nameOf(e) == "" {
				return meaning, true
			}
		}
	}
	if e != nil {
		if s, ok := d.element(e); ok {
			alt := alternative{selector: s}
			if byPoint {
				alt.point = pointIn(e, a.Match.Point)
			}
			meaning.Target.alternatives = append(meaning.Target.alternatives, alt)
			meaning.Bare = byPoint && e.Role.Container()
		}
		if !meaning.Target.IsZero() || !byPoint || !e.Role.Container() {
			return meaning, !meaning.Target.IsZero()
		}
	}
	s := d.window(a.Match.Window)
	if s == nil || !byPoint {
		return Meaning{Target: targetOf(s)}, s != nil
	}
	window := d.outer(a.Match.Window)
	at := pointIn(&observe.Element{Role: observe.RoleWindow, Bounds: window.Bounds}, a.Match.Point)
	return Meaning{Target: Target{[]alternative{{point: at, selector: s}}}, Bare: true}, a.Match.Point.In(window.Bounds)
}

// pointIn returns p as an offset in e, or nil where any part of e will do.
func pointIn(e *observe.Element, p observe.Point) *point {
	x, y := float64(p.X-e.Bounds.Left), float64(p.Y-e.Bounds.Top)
	share := func(offset float64, size int) coordinate {
		return coordinate{float64(int(1000*(offset+0.5)/float64(size))) / 10, true}
	}
	switch {
	case spacious(e):
		return &point{x: coordinate{value: x}, y: coordinate{value: y}}
	case e.Role.Control() && !e.Role.Field() && !e.Role.Item() || e.Role == observe.RoleIcon:
		return nil
	}
	return &point{x: share(x, e.Bounds.Width()), y: share(y, e.Bounds.Height())}
}

func targetOf(s *selector) Target {
	if s == nil {
		return Target{}
	}
	return Target{[]alternative{{selector: s}}}
}

// WithoutIDs returns t with each id replaced by a description of what it is in
// the snapshot. It returns false if that cannot be done, or t holds a desktop point.
func (t Target) WithoutIDs(ctx context.Context, snapshot *observe.Snapshot) (Target, bool) {
	d := newDescriber(ctx, snapshot)
	var lasting Target
	for _, alt := range t.alternatives {
		var ok bool
		if alt.selector != nil {
			alt.selector, ok = d.withoutIDs(alt.selector)
		}
		if !ok {
			return Target{}, false
		}
		lasting.alternatives = append(lasting.alternatives, alt)
	}
	return lasting, true
}

// A stillScene is one snapshot, whatever is asked for.
type stillScene struct {
	snapshot *observe.Snapshot
	frames   []observe.Frame
}

func (s *stillScene) Look(context.Context, observe.Options) (*observe.Snapshot, error) {
	return s.snapshot, nil
}

func (s *stillScene) Frames() []observe.Frame { return s.frames }

func (s *stillScene) Cell(context.Context, observe.Element, string) (observe.Element, error) {
	return observe.Element{}, fault.New(fault.NotFound, "", "the cell is not listed")
}

func (s *stillScene) TextBounds(context.Context, observe.Element, int, int) (observe.Rect, error) {
	return observe.Rect{}, errors.ErrUnsupported
}

func (s *stillScene) PicturePoint(string, int, int) (observe.Point, error) {
	return observe.Point{}, errors.ErrUnsupported
}

func (s *stillScene) Adopt(e observe.Element) observe.Element {
	window, _ := s.snapshot.WindowAt(e.Bounds.Center())
	e.ID, e.Window = e.Bounds.String(), window.ID
	return e
}

func (s *stillScene) Retired(string) (string, bool) { return "", false }
