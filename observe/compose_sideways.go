package observe

import "slices"

// withoutSidewaysPieces drops what was made of the letters of text on its side when they were taken as level.
func withoutSidewaysPieces(seen []Sighting) []Sighting {
	kept := slices.Clone(seen)
	for _, label := range seen {
		if label.Sideways {
			kept = slices.DeleteFunc(kept, func(s Sighting) bool {
				shared := s.Box.Intersect(label.Box)
				return !s.Sideways && 2*shared.Dx()*shared.Dy() > s.Box.Dx()*s.Box.Dy()
			})
		}
	}
	return kept
}
