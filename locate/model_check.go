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

	e, err := v.meantBy(q.sel, guess)
	if err != nil {
		return hit{}, err
	}
	if rung == VLM {
		if err := checkLooks(q, guess, e); err != nil {
			return hit{}, err
		}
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

// meantBy returns the known element that a guess means, which is nil for bare
// pixels, or refuses the guess if what is known there is something else.
func (v *view) meantBy(sel *selector, guess observe.Element) (*observe.Element, error) {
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
	refutes := func(e *observe.Element) bool { return contradicts(sel, e) }
	if i := slices.IndexFunc(there, refutes); i >= 0 {
		return nil, v.rejectedAs(there[i])
	}
	if len(there) > 0 {
		return there[len(there)-1], nil
	}

	// The middle of a row is often blank, and its label at one end.
	held := v.heldBy(sel, guess.Bounds)
	if i := slices.IndexFunc(held, func(e *observe.Element) bool { return !refutes(e) && mentions(sel, e) }); i >= 0 {
		return held[i], nil
	}
	if i := slices.IndexFunc(held, refutes); i >= 0 {
		return nil, v.rejectedAs(held[i])
	}
	return nil, nil
}

// heldBy lists what lies mostly in box and speaks for it. The small print in a
// picture does not, unless the target is a label.
func (v *view) heldBy(sel *selector, box observe.Rect) []*observe.Element {
	front, known := v.WindowAt(box.Center())
	return slices.DeleteFunc(slices.Clone(v.visible()), func(e *observe.Element) bool {
		inside := e.Bounds.Share(box) >= 0.5 || e.Label.Share(box) >= 0.5
		return !inside || known && e.Window != front.ID || e.Role.Container() || earlierGuess(e) ||
			!asksForLabel(sel) && box.Height() > rowLines*e.Bounds.Height()
	})
}

// checkLooks refuses a guess that lacks the colour described, or the room for
// the label asked. e is what it means, or nil.
func checkLooks(q inquiry, guess observe.Element, e *observe.Element) error {
	box := guess.Bounds
	if e != nil {
		if mentions(q.sel, e) {
			return nil
		}
		box = box.Union(e.Bounds)
	}
	isPoint := box.Area() == 1
	if isPoint {
		box = box.Grow(pointReach)
	}
	if asksForLabel(q.sel) {
		// Wider than an icon, unless it is as short as one.
		letters := len([]rune(q.sel.name))
		if !isPoint && (box.Width() < letterWidth*letters || letters > 3 && 2*box.Width() <= 3*box.Height()) {
			return rejected(`it has no room for that label; for a picture, say icon "…" or describe it`)
		}
		return nil
	}
	for _, word := range leadOf(wordsOf(q.sel.name)) {
		if colour, named := hues[word]; named && !colour.shownIn(q.Frames, box) {
			return rejected("nothing there is " + word)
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

// rejectedAs leaves it to the caller to say whether e will do after all.
func (v *view) rejectedAs(e *observe.Element) error {
	err := rejected("it is " + describeElement(e))
	err.Candidates = v.candidates([]hit{v.hit(e, VLM)}, 1)
	return err
}
