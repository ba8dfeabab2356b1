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
	sureToggle, sureState    = 0.9, 0.95
	sureField, sureFieldRole = 0.85, 0.9
	// likelyToggle will do in a column with a sure one.
	likelyToggle = 0.5
)

// spottedConfidence is that of a control that the rules did not find. They give theirs 0.9 and more.
const spottedConfidence = 0.8

// withToggles marks the toggles that the rules found too, and adds those that they missed in place of what they took them for.
func withToggles(seen []observe.Sighting, things []spot.Thing) []observe.Sighting {
	for _, t := range things {
		if !isToggle(t, things) {
			continue
		}
		// The knob of a switch may have passed for a radio button.
		known := slices.IndexFunc(seen, func(s observe.Sighting) bool {
			return s.Role.Checkable() && s.Box.Overlaps(t.Box) && (t.Role != observe.RoleSwitch || s.Role == observe.RoleSwitch)
		})
		if known >= 0 {
			seen[known].Spotted = true
			continue
		}
		if t.StateScore < sureState || t.States.Has(observe.Mixed) || slices.ContainsFunc(seen, func(s observe.Sighting) bool { return rulesOut(s, t.Box) }) {
			continue
		}
		toggle := observe.Sighting{Box: t.Box, Role: t.Role, States: t.States, Spotted: true, Confidence: spottedConfidence}
		seen = slices.DeleteFunc(seen, func(s observe.Sighting) bool {
			within := share(s.Box, t.Box) > 0.5
			if within && s.Role == observe.RoleIcon && s.Text != "" { // without a label it is that icon after all
				toggle.Text, toggle.Aliases = s.Text, s.Aliases
			}
			return within
		})
		seen = append(seen, toggle)
	}
	return seen
}

// isToggle reports whether t is surely one, by itself or as it is like another in its column.
func isToggle(t spot.Thing, things []spot.Thing) bool {
	slack := t.Box.Dy()/8 + 1
	return t.Role.Checkable() && t.Score >= likelyToggle && slices.ContainsFunc(things, func(other spot.Thing) bool {
		return other.Role == t.Role && other.Score >= sureToggle && other.Box.Add(image.Pt(0, t.Box.Min.Y-other.Box.Min.Y)).Inset(slack).In(t.Box) &&
			t.Box.Dx() <= other.Box.Dx()+2*slack && t.Box.Dy() <= other.Box.Dy()+2*slack
	})
}

// rulesOut reports whether s shows that what is in box is no toggle, or none whose state can be told by itself.
func rulesOut(s observe.Sighting, box image.Rectangle) bool {
	switch {
	case s.Role == observe.RoleIcon: // a cross or a small square means what its neighbours say
		return s.States != 0 && share(box, s.Box) > 0.5
	case s.Role.Checkable(): // an icon may stand between a check box and its label
		return s.Box.Max.X <= box.Min.X+1 && onOneLine(s.Box, box, -box.Dy())
	}
	return isLabel(s) && utf8.RuneCountInString(s.Text) > 2 && share(box, s.Box) > 0.5
}

// withFields marks the frames that drop down, and adds the fields where the rules found no frame.
func withFields(picture crop, seen []observe.Sighting, things []spot.Thing) []observe.Sighting {
	for _, t := range things {
		if !t.Role.Field() || t.Score < sureField {
			continue
		}
		field := observe.Sighting{Box: t.Box, Role: observe.RoleTextbox, Spotted: true, Confidence: spottedConfidence}
		if t.RoleScore >= sureFieldRole && endsInSign(t.Box, things) {
			field.Role = t.Role
		}
		// The spotter is sure of what is near a field's end, and may lose the middle of a long one.
		at := slices.IndexFunc(seen, func(s observe.Sighting) bool {
			common := s.Box.Intersect(t.Box)
			return isFrame(s) && 3*common.Dy() > 2*max(s.Box.Dy(), t.Box.Dy()) && common.Dx() > t.Box.Dy()*3/2
		})
		switch {
		case at >= 0 && field.Role == observe.RoleCombobox && seen[at].Box.Max.X <= t.Box.Max.X+t.Box.Dy()/2:
			seen[at].Role, seen[at].Spotted, seen[at].Box.Max.X = field.Role, true, max(seen[at].Box.Max.X, t.Box.Max.X)
		case at < 0 && t.Box.Dx() >= 2*t.Box.Dy() && picture.hasEnds(t.Box) && !slices.ContainsFunc(seen, func(s observe.Sighting) bool { return cuts(t.Box, s) || bounds(s, t.Box) }):
			seen = append(seen, field)
		}
	}
	return seen
}

// endsInSign reports whether the spotter has found an icon, such as an arrow, at the end of box.
func endsInSign(box image.Rectangle, things []spot.Thing) bool {
	box.Min.X = box.Max.X - 2*box.Dy()
	return slices.ContainsFunc(things, func(t spot.Thing) bool { return t.Role == observe.RoleIcon && share(t.Box, box) > 0.7 })
}

// hasEnds reports whether the shade changes at the left and the right of box.
func (c crop) hasEnds(box image.Rectangle) bool {
	const step = 5 // levels
	box = box.Sub(c.origin)
	reach, middle := c.scale.Px(4), box.Inset(box.Dy()/3)
	return !slices.ContainsFunc([]int{box.Min.X, box.Max.X}, func(x int) bool {
		across := image.Rect(x-reach, middle.Min.Y, x+reach, middle.Max.Y).Intersect(c.px.Bounds())
		if across.Empty() {
			return true
		}
		gray := imaging.Gray(c.px, across)
		for y := range across.Dy() {
			if row := gray.Pix[y*gray.Stride:][:across.Dx()]; slices.Max(row)-slices.Min(row) < step {
				return true
			}
		}
		return false
	})
}

func isFrame(s observe.Sighting) bool { return s.Role.Field() || s.Role == observe.RoleButton }

// bounds reports whether s is a frame or an underline that runs along box, or lies around it.
func bounds(s observe.Sighting, box image.Rectangle) bool {
	near := s.Box.Intersect(box.Inset(-3))
	return isFrame(s) && 2*near.Dx() > box.Dx() && (s.Box.Dy() < box.Dy()/3 || share(box, s.Box) > 0.5)
}

// cuts reports whether a side of box runs through a text.
func cuts(box image.Rectangle, s observe.Sighting) bool {
	return s.Role == observe.RoleText && s.Box.Overlaps(box.Inset(2)) && !s.Box.In(box.Inset(-1))
}
