package sight

import (
	"image"
	"slices"

	"saccade/internal/imaging"
	"saccade/internal/spot"
	"saccade/observe"
)

// The least probabilities at which the spotter is believed.
const sureField, sureFieldRole = 0.85, 0.9

// withFields marks the frames that drop down, and adds the fields where the rules found no frame.
func withFields(picture crop, seen []observe.Sighting, things []spot.Thing) []observe.Sighting {
	for _, t := range things {
		if !t.Role.Field() || t.Score < sureField {
			continue
		}
		field := observe.Sighting{Box: t.Box, Role: observe.RoleTextbox, Finder: observe.BySpotter, Confidence: spottedConfidence}
		sign := signAtEnd(t.Box, things)
		if t.Role == observe.RoleCombobox && t.RoleScore >= sureFieldRole && !sign.Empty() {
			field.States = observe.Collapsed
		}
		// The spotter is sure of what is near a field's end, and may lose the middle of a long one.
		at := slices.IndexFunc(seen, func(s observe.Sighting) bool {
			common := s.Box.Intersect(t.Box)
			return isFrame(s) && 3*common.Dy() > 2*max(s.Box.Dy(), t.Box.Dy()) && common.Dx() > t.Box.Dy()*3/2
		})
		switch {
		case at >= 0 && field.States != 0 && seen[at].Box.Max.X <= t.Box.Max.X+t.Box.Dy()/2:
			seen[at].States |= observe.Collapsed
			if !slices.ContainsFunc(seen, func(s observe.Sighting) bool { return !isFrame(s) && s.Box.Overlaps(sign) }) {
				seen = append(seen, observe.Sighting{Box: sign, Role: observe.RoleIcon, Confidence: spottedConfidence})
			}
		case at < 0 && t.Box.Dx() >= 2*t.Box.Dy() && picture.hasEnds(t.Box) && !slices.ContainsFunc(seen, func(s observe.Sighting) bool { return cuts(t.Box, s) || isFrame(s) && share(t.Box, s.Box) > 0.5 }):
			seen = append(seen, field)
		}
	}
	return seen
}

// signAtEnd returns an icon, such as an arrow, that the spotter has found at the end of box, or nothing.
func signAtEnd(box image.Rectangle, things []spot.Thing) image.Rectangle {
	box.Min.X = box.Max.X - 2*box.Dy()
	if at := slices.IndexFunc(things, func(t spot.Thing) bool { return t.Role == observe.RoleIcon && share(t.Box, box) > 0.7 }); at >= 0 {
		return things[at].Box
	}
	return image.Rectangle{}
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

// cuts reports whether a side of box runs through a text.
func cuts(box image.Rectangle, s observe.Sighting) bool {
	return s.Role == observe.RoleText && s.Box.Overlaps(box.Inset(2)) && !s.Box.In(box.Inset(-1))
}
