package sight

import (
	"image"
	"slices"

	"saccade/internal/spot"
	"saccade/observe"
)

const (
	// likelyLabel is the least probability of a label that is worth reading.
	likelyLabel = 0.6
	// settledConfidence is that of a first reading that needs no second.
	settledConfidence = 0.97
	// longestLabel is in its heights. A longer line is prose or code, and slow to read again.
	longestLabel = 25
	// longestPassage is in its heights, and bounds the reader's memory.
	longestPassage = 100
)

// A passage is a stretch of a line: the labels that the spotter finds there, and those that the rules read, each from the left.
type passage struct {
	spotted []image.Rectangle
	first   []observe.Sighting
}

// onOneLine reports whether two boxes are level, and have that many columns in common. Below 0 they may stand apart.
func onOneLine(a, b image.Rectangle, common int) bool {
	return 2*(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y)) > min(a.Dy(), b.Dy()) && max(a.Dy(), b.Dy()) < 3*min(a.Dy(), b.Dy()) &&
		min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X) >= common
}

func passagesOf(seen []observe.Sighting, things []spot.Thing) (passages []*passage) {
	var boxes []image.Rectangle
	for _, t := range things {
		if t.Role == observe.RoleText && t.Score >= likelyLabel {
			boxes = append(boxes, t.Box)
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	for _, box := range boxes {
		var first []observe.Sighting
		for _, s := range seen {
			if s.Role == observe.RoleText && onOneLine(box, s.Box, min(box.Dx(), s.Box.Dx(), box.Dy())/2) {
				first = append(first, s)
			}
		}
		at := slices.IndexFunc(passages, func(p *passage) bool {
			return onOneLine(p.spotted[len(p.spotted)-1], box, -box.Dy()/6) || slices.ContainsFunc(first, p.holds)
		})
		if at < 0 {
			at, passages = len(passages), append(passages, &passage{})
		}
		passages[at].add(box, first)
	}
	return slices.DeleteFunc(passages, func(p *passage) bool { return p.box().Dx() > longestPassage*p.box().Dy() })
}

func (p *passage) add(box image.Rectangle, first []observe.Sighting) {
	if last := len(p.spotted) - 1; last >= 0 && box.Min.X-p.spotted[last].Max.X <= box.Dy()/6 {
		p.spotted[last] = p.spotted[last].Union(box)
	} else {
		p.spotted = append(p.spotted, box)
	}
	p.first = append(p.first, slices.DeleteFunc(first, p.holds)...)
	slices.SortStableFunc(p.first, func(a, b observe.Sighting) int { return a.Box.Min.X - b.Box.Min.X })
}

func (p *passage) holds(s observe.Sighting) bool {
	return s.Role == observe.RoleText && slices.ContainsFunc(p.first, func(own observe.Sighting) bool { return own.Box == s.Box })
}

// box is as long as both have it, so that no end of a label is lost.
func (p *passage) box() (box image.Rectangle) {
	for _, spotted := range p.spotted {
		box = box.Union(spotted)
	}
	for _, s := range p.first {
		box.Min.X, box.Max.X = min(box.Min.X, s.Box.Min.X), max(box.Max.X, s.Box.Max.X)
	}
	return box
}

// settled reports whether the first reading is to stand unchecked.
func (p *passage) settled() bool {
	if slices.ContainsFunc(p.first, func(s observe.Sighting) bool { return s.Sideways || s.States.Has(observe.Protected) }) {
		return true
	}
	unsure := func(s observe.Sighting) bool { return s.Confidence < firmConfidence }
	if box := p.box(); box.Dx() > longestLabel*box.Dy() && len(p.first) > 0 && !slices.ContainsFunc(p.first, unsure) {
		return true
	}
	if len(p.first) != 1 || len(p.spotted) != 1 {
		return false
	}
	first, box := p.first[0], p.spotted[0]
	slack := box.Dy()/5 + 1
	return first.Confidence >= settledConfidence && first.Box.Min.X <= box.Min.X+slack && first.Box.Max.X >= box.Max.X-slack
}
