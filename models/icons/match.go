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
	// ownPixels is the likeness from which a program's picture of no known concept counts.
	ownPixels = 0.995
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
	concepts      []int // the likeliest first
}

// A hit is a picture that is like a shape.
type hit struct {
	match
	distance int
}

// hitsOf lists the pictures that are like s, the likest first.
func hitsOf(indexes []*index, s *shape) (hits []hit) {
	limit, rough := distanceAt(minCorrelation), s.sketch()
	for _, ix := range indexes {
		for i := range ix.sketches {
			d := ix.distanceTo(i, s, &rough, limit)
			if d > limit {
				continue
			}
			names, h := ix.Names[ix.Owners[i]], hit{ix.matchAt(i), d}
			// Programs hold many pictures that are no icons, under names that only they understand.
			if len(h.concepts) > 0 || d <= distanceAt(ownPixels) || !strings.HasPrefix(names, programPrefix) {
				hits, limit = append(hits, h), min(limit, tieWith(d))
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.distance, b.distance) })
	return slices.DeleteFunc(hits, func(h hit) bool { return h.distance > limit })
}

func tieWith(distance int) int { return int(float64(distance)*tieRatio) + distanceAt(tieCorrelation) }

// distanceTo returns the distance from shape i to s, whose sketch is rough, or any value above limit.
func (ix *index) distanceTo(i int, s *shape, rough *sketch, limit int) int {
	if !rough.within(&ix.sketches[i], limit) {
		return limit + 1
	}
	return s.distance(ix.shape(i), limit)
}

// matchAt returns what shape i is called.
func (ix *index) matchAt(i int) (m match) {
	names, labels := ix.Names[ix.Owners[i]], ix.Labels[ix.Owners[i]]
	if labels != "" {
		m.labels = strings.Split(labels, "\n")
	}
	for name := range strings.SplitSeq(names, "\n") {
		if concept, listed := conceptOf(name); listed {
			m.concepts = append(m.concepts, concept)
		} else if !strings.HasPrefix(name, officePrefix) {
			m.plain = append(m.plain, plainName(name))
		}
	}
	return m
}

// bestMatch merges the hits. Where they differ only in a detail, such as the
// emblem on a page, a classifier that is sure of one of them settles it.
func bestMatch(hits []hit, g guess) (m match) {
	if len(hits) == 0 {
		return match{}
	}
	concept, probability := g.best()
	shows := func(h hit) bool { return slices.Contains(h.concepts, concept) }
	settled := probability >= settleProbability && slices.ContainsFunc(hits, shows)
	m.correlation = correlationAt(hits[0].distance)
	for _, h := range hits {
		exact := h.distance <= min(distanceAt(samePixels), hits[0].distance+distanceAt(tieCorrelation)/4)
		if !settled || exact || shows(h) || len(h.concepts) == 0 {
			m.labels, m.plain, m.concepts = append(m.labels, h.labels...), append(m.plain, h.plain...), append(m.concepts, h.concepts...)
		}
	}
	slices.Sort(m.concepts)
	m.concepts = slices.Compact(m.concepts)
	if at := slices.Index(m.concepts, concept); at > 0 && probability >= supportProbability {
		m.concepts = slices.Insert(slices.Delete(m.concepts, at, at+1), 0, concept)
	}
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
