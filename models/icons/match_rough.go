package icons

import (
	"slices"
	"strings"
)

const (
	// roughDrawing is the least likeness at which a picture can still be the one on screen.
	roughDrawing = 0.9
	// roughCommand is that for the picture of an office command, of which thousands look alike.
	roughCommand = 0.94
	// standsOut is how many times further every picture of another meaning must then be.
	standsOut = 1.5
)

// ofProgram reports whether ix holds one program's pictures.
func (ix *index) ofProgram() bool {
	return len(ix.Names) > 0 && (strings.HasPrefix(ix.Names[0], programPrefix) || strings.HasPrefix(ix.Names[0], privatePrefix))
}

// nearest returns the picture that is most like s from a likeness of least, and that of a program's from roughDrawing.
func nearest(indexes []*index, s *shape, least float64) (ofAll, ofProgram hit) {
	ofAll.distance, ofProgram.distance = distanceAt(least), distanceAt(roughDrawing)
	rough := s.sketch()
	for _, ix := range indexes {
		bests := []*hit{&ofAll}
		if ix.ofProgram() {
			bests = []*hit{&ofProgram, &ofAll} // the furthest first
		}
		for i := range ix.sketches {
			if d := ix.distanceTo(i, s, &rough, bests[0].distance); d < bests[0].distance {
				for _, best := range bests {
					if d < best.distance {
						*best = hit{ix.matchAt(i), d}
						best.correlation = correlationAt(d)
					}
				}
			}
		}
	}
	return ofAll, ofProgram
}

// roughMatch finds a picture that was drawn scaled, or on a ground of another
// shade. That blurs the likeness, so it needs support: the classifier leans the
// same way, or it is a program's own or a command's, and nothing else installed comes near it.
func roughMatch(indexes []*index, s *shape, g guess) match {
	concept, probability := g.best()
	leans, least := probability >= leanProbability, roughCommand
	if leans {
		least = roughDrawing
	}
	ofAll, best := nearest(indexes, s, least)
	if leans && slices.Contains(ofAll.concepts, concept) {
		return match{correlation: ofAll.correlation, concepts: []int{concept}}
	}
	if len(best.concepts) == 0 {
		best = ofAll
		if (best.correlation < roughCommand || len(best.labels) == 0) && (best.correlation < resembling || len(best.concepts) == 0) {
			return match{}
		}
	}
	if leans && best.correlation < roughCommand && !slices.Contains(best.concepts, concept) {
		return match{}
	}
	name := best.names()[0]
	limit, rough := int(standsOut*float64(best.distance)), s.sketch()
	for _, ix := range indexes {
		for i := range ix.sketches {
			if ix.distanceTo(i, s, &rough, limit) <= limit && !slices.Contains(ix.matchAt(i).names(), name) {
				return match{}
			}
		}
	}
	return best.match
}
