package icons

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// minCorrelation is the least likeness at which a theme's icon is considered.
	minCorrelation = 0.97
	// resembling is the likeness from which its names are possible ones.
	resembling = 0.98
	// sameDrawing is the likeness from which it needs no support from the classifier.
	sameDrawing = 0.99
	// samePixels is the likeness from which the theme is taken to be the very one on screen.
	samePixels = 0.998
	// Two drawings tie when the second is within tieRatio times the distance of
	// the first, plus what rounding and anti-aliasing can account for.
	tieRatio       = 1.3
	tieCorrelation = 0.999
)

// A match is what the installed themes call a shape. The zero value is none.
type match struct {
	correlation float64
	// labels are applications' own, and plain are made from theme names.
	labels, plain []string
	concepts      []int // sorted
}

func bestMatch(indexes []*index, s *shape) (m match) {
	type hit struct {
		names, labels string
		distance      int
	}
	var hits []hit
	limit := distanceAt(minCorrelation)
	for _, ix := range indexes {
		for i, owner := range ix.Owners {
			if d := s.distance((*shape)(ix.Shapes[i*shapeSize:]), limit); d <= limit {
				hits = append(hits, hit{ix.Names[owner], ix.Labels[owner], d})
			}
		}
	}
	if len(hits) == 0 {
		return match{}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.distance, b.distance) })
	m.correlation = correlationAt(hits[0].distance)
	tie := int(float64(hits[0].distance)*tieRatio) + distanceAt(tieCorrelation)
	for _, h := range hits {
		if h.distance > tie {
			break
		}
		if h.labels != "" {
			m.labels = append(m.labels, strings.Split(h.labels, "\n")...)
		}
		for name := range strings.SplitSeq(h.names, "\n") {
			if concept, listed := conceptOf(name); listed {
				m.concepts = append(m.concepts, concept)
			} else if !strings.HasPrefix(name, officePrefix) {
				m.plain = append(m.plain, plainName(name))
			}
		}
	}
	slices.Sort(m.concepts)
	m.concepts = slices.Compact(m.concepts)
	return m
}

// vague reports whether the match is to an outline that icons of many meanings
// share, as folders with different emblems do.
func (m match) vague() bool { return m.correlation < samePixels && len(m.concepts) > 3 }

// names returns every name of the match, the most telling first.
func (m match) names() []string {
	var names []string
	for _, concept := range m.concepts {
		names = append(names, concepts().names[concept]...)
	}
	return slices.Concat(names, m.labels, m.plain)
}
