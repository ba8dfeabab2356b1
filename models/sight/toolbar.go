package sight

import (
	"image"
	"slices"

	"saccade/observe"
)

// asToolbar replaces what was seen of a run with icons, if its chunks stand far
// apart, none read well, and most are known icons. Outlined media buttons read as "KK >".
func (l line) asToolbar(seen []observe.Sighting, chunks []image.Rectangle) []observe.Sighting {
	if slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Role == observe.RoleText && s.Confidence >= cleanConfidence }) ||
		!slices.ContainsFunc(chunks, func(chunk image.Rectangle) bool {
			return !slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Role != observe.RoleText && s.Box.Overlaps(chunk) })
		}) {
		return seen
	}
	for i, chunk := range chunks {
		if chunk.Dx() > l.Px(32) || 2*chunk.Dx() > 5*chunk.Dy() || i > 0 && chunk.Min.X-chunks[i-1].Max.X < l.Px(8) {
			return seen
		}
	}
	var icons []observe.Sighting
	known := 0
	for _, chunk := range chunks {
		if min(chunk.Dx(), chunk.Dy()) < l.Px(4) {
			continue
		}
		icon := l.icon(chunk)
		if icons = append(icons, icon); icon.Text != "" && l.pictorial(chunk) >= surePictorial {
			known++
		}
	}
	if known == 0 || 2*known < len(icons) {
		return seen
	}
	return icons
}
