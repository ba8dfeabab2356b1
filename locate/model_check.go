package locate

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// pointReach is how far around a guessed point something must be drawn, in logical pixels.
	pointReach = 8
	// letterWidth is the least that a character takes, in logical pixels.
	letterWidth = 4
	// rowLines is how many times as tall as its text a box may be, and still be that text's row or button.
	rowLines = 5
)

// confirm keeps the guesses that the screen bears out, as it is now.
func (s *search) confirm(ctx context.Context, q inquiry, guesses []observe.Element, rung Rung) ([]hit, error) {
	var changed observe.Rect
	for _, guess := range guesses {
		changed = changed.Union(guess.Bounds.Grow(pointReach))
	}
	if err := s.look(ctx, observe.Options{Level: observe.Full, Recheck: changed}); err != nil {
		return nil, err
	}
	var hits []hit
	var refusal error
	for _, guess := range guesses {
		h, err := s.bearOut(q, guess, rung)
		if err != nil {
			refusal = err
		} else if !slices.ContainsFunc(hits, func(other hit) bool { return other.bounds == h.bounds }) {
			hits = append(hits, h)
		}
	}
	if len(hits) == 0 {
		return nil, refusal
	}
	return s.view.rank(hits, q.sel), nil
}

func (s *search) bearOut(q inquiry, guess observe.Element, rung Rung) (hit, error) {
	v, at := s.view, guess.Bounds.Center()
	around := observe.RectAt(at.X, at.Y, 1, 1).Grow(pointReach)
	if guess.Bounds.Empty() || guess.ID == "" && !at.In(q.Area) {
		return hit{}, rejected("it is outside the area searched")
	}
	if !samePixels(q.Frames, s.scene.Frames(), guess.Bounds.Union(around)) {
		return hit{}, rejected("the screen there changed meanwhile")
	}

	d := newDescription(q.sel)
	e, err := v.pointedAt(d, guess)
	// A detector boxes a pictured object, whatever caption or badge lies on it.
	if err == nil && rung == VLM {
		if e, err = v.meantIn(d, guess.Bounds, e); err == nil {
			err = checkLooks(d, q.Frames, guess.Bounds, e)
		}
	}
	if err != nil {
		return hit{}, err
	}
	if e == nil {
		inner := guess.Bounds.Grow(-min(guess.Bounds.Width(), guess.Bounds.Height()) / 8)
		switch {
		case guess.Bounds.Area() > q.Area.Area()/2 && len(q.anchors) == 0:
			return hit{}, rejected("it is most of the screen")
		case !drawn(q.Frames, inner.Union(around)):
			return hit{}, rejected("nothing is drawn there")
		}
		adopted := s.adopt(guess)
		e = &adopted
	}
	hits := v.related([]hit{v.hit(e, rung)}, q.sel, q.anchors)
	if len(hits) == 0 || hits[0].tier == tooltipTier {
		return hit{}, rejected("it is not where the target says")
	}
	return hits[0], nil
}

// pointedAt returns the known element that a guess has chosen or has its
// middle on, or nil. It refuses one that is something else.
func (v *view) pointedAt(d description, guess observe.Element) (*observe.Element, error) {
	var there []*observe.Element
	if guess.ID != "" {
		e := v.byID[guess.ID]
		if e == nil || e.Bounds != guess.Bounds {
			return nil, rejected(guess.ID + " moved or went meanwhile")
		}
		there = []*observe.Element{e}
	} else {
		there = slices.DeleteFunc(v.at(guess.Bounds.Center()), func(under *observe.Element) bool { return !standsFor(under, guess.Bounds) })
		control := slices.IndexFunc(there, func(under *observe.Element) bool { return under.Role.Control() })
		there = there[:min(max(control, 0)+1, len(there))]
	}
	if i := slices.IndexFunc(there, d.refutedBy); i >= 0 {
		return nil, v.rejectedAs(there[i])
	}
	if clash := d.clashIn(there); clash != nil && !slices.Contains(d.words, "row") { // a row is judged whole
		return nil, v.rejectedAs(clash)
	}
	if len(there) == 0 {
		return nil, nil
	}
	return there[len(there)-1], nil
}

// meantIn judges a box by all that it holds, as the middle of a row is often
// blank and its label at one end. It returns the element meant, which is
// pointed if that is not nil, or nil for bare pixels.
func (v *view) meantIn(d description, box observe.Rect, pointed *observe.Element) (*observe.Element, error) {
	if pointed != nil {
		box = box.Union(pointed.Bounds)
	}
	around := box
	if w, known := v.WindowAt(box.Center()); known && slices.Contains(d.words, "row") {
		around.Left, around.Right = w.Bounds.Left, w.Bounds.Right
	}
	if clash := d.clashIn(v.heldBy(d, around)); clash != nil {
		return nil, v.rejectedAs(clash)
	}
	if pointed != nil && len(namesOf(pointed)) > 0 {
		return pointed, nil
	}

	held := slices.DeleteFunc(v.heldBy(d, box), func(e *observe.Element) bool { return e == pointed })
	named := slices.DeleteFunc(slices.Clone(held), func(e *observe.Element) bool { return !d.names(e) || d.refutedBy(e) })
	if len(named) > 0 {
		held = named
	} else if i := slices.IndexFunc(held, func(e *observe.Element) bool { return len(namesOf(e)) > 0 && d.refutedBy(e) }); i >= 0 {
		return nil, v.rejectedAs(held[i])
	}
	switch {
	case pointed != nil || len(held) == 0:
		return pointed, nil
	case len(named) != 1: // the click moves only onto what the target names
		return nil, v.rejectedAs(held...)
	}
	return held[0], nil
}

// heldBy lists what lies mostly in box and speaks for it. What is in a picture
// does not, unless the target is a label.
func (v *view) heldBy(d description, box observe.Rect) []*observe.Element {
	front, known := v.WindowAt(box.Center())
	return slices.DeleteFunc(slices.Clone(v.visible()), func(e *observe.Element) bool {
		inside := e.Bounds.Share(box) >= 0.5 || e.Label.Share(box) >= 0.5
		inPicture := box.Height() > rowLines*e.Bounds.Height() || box.Width() < 2*box.Height()
		return !inside || known && e.Window != front.ID || e.Role.Container() || earlierGuess(e) || inPicture && !d.isLabel()
	})
}

// checkLooks refuses a box that lacks the colour described, or the room for
// the label asked. e is what it means, or nil.
func checkLooks(d description, frames []observe.Frame, box observe.Rect, e *observe.Element) error {
	var written []string
	if e != nil {
		box = box.Union(e.Bounds)
		for _, c := range namesOf(e) {
			written = append(written, wordsOf(c.text)...)
		}
	}
	isPoint := box.Area() == 1
	if isPoint {
		box = box.Grow(pointReach)
	}
	if d.isLabel() {
		// Wider than an icon, unless it is as short as one.
		letters := len([]rune(d.name))
		cramped := box.Width() < letterWidth*letters || letters > 3 && 2*box.Width() <= 3*box.Height()
		if cramped && !isPoint && len(written) == 0 {
			return rejected(`it has no room for that label; for a picture, say icon "…" or describe it`)
		}
		return nil
	}
	for _, colour := range d.colours() {
		if !slices.Contains(written, colour) && !hues[colour].shownIn(frames, box) {
			return rejected("nothing there is " + colour)
		}
	}
	return nil
}

// earlierGuess reports whether e is only an earlier guess, which vouches for nothing.
func earlierGuess(e *observe.Element) bool {
	return len(e.Sources) == 1 && (e.From(observe.SourceVLM) || e.From(observe.SourceTemplate))
}

// standsFor reports whether a guess whose middle lies on e means e, rather than
// a detail of a picture or the whole of a page.
func standsFor(e *observe.Element, guess observe.Rect) bool {
	if earlierGuess(e) {
		return false
	}
	if e.Role == observe.RoleImage || e.Role == observe.RoleTerminal || e.States.Has(observe.Multiline) {
		return e.Bounds.Share(guess) >= 0.25
	}
	return !e.Role.Container()
}

func rejected(why string) *fault.Error {
	return fault.New(fault.NotFound, "observe to see what is there", "the model's answer was refused: %s", why)
}

// rejectedAs leaves it to the caller to say whether one of the elements will do after all.
func (v *view) rejectedAs(elements ...*observe.Element) error {
	err := rejected("it is " + describeElement(elements[0]))
	if len(elements) > 1 {
		err = rejected("it holds several things")
	}
	var hits []hit
	for _, e := range elements {
		hits = append(hits, v.hit(e, VLM))
	}
	err.Candidates = v.candidates(hits, maxNearMisses)
	return err
}
