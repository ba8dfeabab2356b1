package sight

import (
	"image"
	"slices"
	"unicode/utf8"

	"saccade/internal/spot"
	"saccade/observe"
)

const likelyIcon = 0.5

// withIcons adds the icons that have a name, where the rules missed them or found only a piece.
func (s *Sight) withIcons(picture crop, seen []observe.Sighting, things []spot.Thing) []observe.Sighting {
	for _, t := range things {
		if t.Role != observe.RoleIcon || t.Score < likelyIcon || min(t.Box.Dx(), t.Box.Dy()) < picture.scale.Px(8) ||
			slices.ContainsFunc(seen, func(s observe.Sighting) bool { return accountsFor(s, t.Box) }) {
			continue
		}
		if icon := s.iconIn(picture, t.Box); icon.Text != "" {
			seen = append(slices.DeleteFunc(seen, func(s observe.Sighting) bool { return !isFrame(s) && share(s.Box, t.Box) > 0.5 }), icon)
		}
	}
	return seen
}

// accountsFor reports whether s leaves nothing to find out about what is in box.
func accountsFor(s observe.Sighting, box image.Rectangle) bool {
	switch {
	case !s.Box.Overlaps(box) || isFrame(s):
		return false
	case s.Role == observe.RoleIcon && s.Text == "":
		return share(s.Box, box) > 0.8 && share(box, s.Box) > 0.8
	case s.Role == observe.RoleText:
		return share(box, s.Box) > 0.3 && (utf8.RuneCountInString(s.Text) > 2 || s.Confidence >= settledConfidence || s.States.Has(observe.Protected))
	}
	return true
}

// iconIn is readIcon for a box of the spotter's, which may be a pixel short.
func (s *Sight) iconIn(picture crop, box image.Rectangle) observe.Sighting {
	box = box.Inset(-1).Sub(picture.origin).Intersect(picture.px.Bounds())
	key := s.second.keyOf(picture, box, box.Inset(-observe.PatchMargin))
	icon, _ := s.second.icons.Get(key, func() (observe.Sighting, error) { return s.readIcon(picture.px, box), nil })
	icon.Box = box.Add(picture.origin)
	return icon
}
