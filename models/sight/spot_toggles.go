package sight

import (
	"image"
	"slices"
	"unicode/utf8"

	"saccade/internal/imaging"
	"saccade/internal/spot"
	"saccade/observe"
)

// The least probabilities at which the spotter is believed.
const (
	sureToggle, sureState = 0.9, 0.95
	// likelyToggle will do in a column with a sure one.
	likelyToggle = 0.5
)

// spottedConfidence is that of a control that the rules did not find.
const spottedConfidence = 0.8

// withToggles marks the toggles that the rules found too, and adds those that they missed in place of what they took them for.
// It also returns those whose mark leaves a doubt.
func (s *Sight) withToggles(picture crop, seen []observe.Sighting, things []spot.Thing) (all, suspects []observe.Sighting) {
	for _, t := range things {
		if !isToggle(t, things) {
			continue
		}
		// The knob of a switch may have passed for a radio button.
		known := slices.IndexFunc(seen, func(s observe.Sighting) bool {
			return s.Role.Checkable() && s.Box.Overlaps(t.Box) && (t.Role != observe.RoleSwitch || s.Role == observe.RoleSwitch)
		})
		if known >= 0 {
			seen[known].Finder = max(seen[known].Finder, observe.ByBoth)
			if t.RoleScore >= sureState && seen[known].Role != observe.RoleSwitch { // compression rounds a box and squares a ring
				seen[known].Role = t.Role
			}
			continue
		}
		if t.StateScore < sureState || t.States.Has(observe.Mixed) || slices.ContainsFunc(seen, func(s observe.Sighting) bool { return rulesOut(s, t.Box) }) {
			continue
		}
		toggle := s.iconIn(picture, t.Box) // without a label it is that icon after all
		switch {
		case t.Role == observe.RoleSwitch && !picture.isRounded(t.Box): // a square one looks like a progress bar
			continue
		case t.Role != observe.RoleSwitch && t.States != 0 && !hasEmptyTwin(t, things) && !s.isTicked(picture, t.Box): // it may be a button to close or stop
			suspects = append(suspects, observe.Sighting{Box: t.Box, Role: t.Role, States: t.States, Finder: observe.Suspected, Confidence: spottedConfidence})
			continue
		}
		toggle.Box, toggle.Role, toggle.States, toggle.Finder, toggle.Confidence = t.Box, t.Role, t.States, observe.BySpotter, spottedConfidence
		seen = slices.DeleteFunc(seen, func(s observe.Sighting) bool { return share(s.Box, t.Box) > 0.5 })
		seen = append(seen, toggle)
	}
	return seen, suspects
}

// alike reports whether two things are toggles of one size.
func alike(a, b spot.Thing) bool {
	apart, slack := a.Box.Size().Sub(b.Box.Size()), a.Box.Dy()/4+1
	return a.Role.Checkable() && b.Role.Checkable() && max(apart.X, -apart.X, apart.Y, -apart.Y) <= slack
}

// isToggle reports whether t is surely one, by itself or as it is like another in its column.
func isToggle(t spot.Thing, things []spot.Thing) bool {
	return t.Score >= likelyToggle && slices.ContainsFunc(things, func(other spot.Thing) bool {
		apart := other.Box.Min.X - t.Box.Min.X
		return other.Score >= sureToggle && alike(t, other) && max(apart, -apart) <= t.Box.Dy()/8+1
	})
}

func hasEmptyTwin(t spot.Thing, things []spot.Thing) bool {
	return slices.ContainsFunc(things, func(other spot.Thing) bool {
		return other.States == 0 && other.Score >= likelyToggle && alike(t, other)
	})
}

// isTicked reports whether the mark in box is more like a tick than a cross or a block. The
// classifier has learnt that check boxes are no icons, so it gives even a clear tick little.
func (s *Sight) isTicked(picture crop, box image.Rectangle) bool {
	const least = 0.002
	box = box.Inset(-1).Sub(picture.origin).Intersect(picture.px.Bounds())
	return s.icons.Guesser("Check")(picture.px, box).Likeness > max(least, s.icons.Guesser("Close")(picture.px, box).Likeness)
}

// isRounded reports whether what is in box begins further in from its first corner than from its sides.
func (c crop) isRounded(box image.Rectangle) bool {
	const noise = 12 // levels
	outer := box.Inset(-c.scale.Px(3)).Sub(c.origin).Intersect(c.px.Bounds())
	gray, middle := imaging.Gray(c.px, outer), outer.Dy()/2
	depth := func(from, step image.Point) (steps int) {
		from = from.Add(outer.Min)
		for at := from; steps < min(middle, outer.Dx()/2); steps, at = steps+1, at.Add(step) {
			if change := int(gray.GrayAt(at.X, at.Y).Y) - int(gray.GrayAt(from.X, from.Y).Y); max(change, -change) > noise {
				break
			}
		}
		return steps
	}
	return depth(image.Pt(0, 0), image.Pt(1, 1)) > max(depth(image.Pt(outer.Dx()/2, 0), image.Pt(0, 1)), depth(image.Pt(0, middle), image.Pt(1, 0)))
}

// rulesOut reports whether s shows that what is in box is no toggle, or none whose state can be told by itself.
func rulesOut(s observe.Sighting, box image.Rectangle) bool {
	switch {
	case s.Role == observe.RoleIcon: // a cross or a small square means what its neighbours say
		return s.States != 0 && share(box, s.Box) > 0.5
	case s.Role.Checkable(): // an icon may stand between a check box and its label
		return s.Box.Max.X <= box.Min.X+1 && onOneLine(s.Box, box, -box.Dy())
	}
	return isLabel(s) && (utf8.RuneCountInString(s.Text) > 2 && share(box, s.Box) > 0.5 || len(s.Text) == 2 && s.Confidence >= firmConfidence && share(s.Box, box) > 0.5)
}
