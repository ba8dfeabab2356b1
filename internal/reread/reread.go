// Package reread drops texts that were read twice, from lines that overlap.
// The lesser reading would make a name ambiguous, or answer to a part of it.
package reread

import (
	"cmp"
	"image"
	"math"
	"slices"
	"unicode/utf8"
)

// A Reading is a text and where it was read. The zero value stands for something else, which is kept.
type Reading struct {
	Text       string
	Box        image.Rectangle
	Confidence float64
	// Secret marks bullets, which outweigh any text.
	Secret bool
}

func (r Reading) weight() float64 {
	if r.Secret {
		return math.Inf(1)
	}
	return float64(utf8.RuneCountInString(r.Text)) * r.Confidence * r.Confidence
}

func area(box image.Rectangle) int { return box.Dx() * box.Dy() }

// coincides reports whether two readings are on one line, and most of one lies in the other.
func (r Reading) coincides(other Reading) bool {
	a, b := r.Box, other.Box
	apart := a.Min.Y + a.Max.Y - b.Min.Y - b.Max.Y
	return a.Overlaps(b) && max(apart, -apart) <= min(a.Dy(), b.Dy())+2 && 5*area(a.Intersect(b)) >= 3*min(area(a), area(b))
}

// findLesser says for each reading whether a fuller one, or an equal one that fits more closely, is in its place.
func findLesser(readings []Reading) []bool {
	lesser, order := make([]bool, len(readings)), make([]int, 0, len(readings))
	for i, r := range readings {
		if r.Secret || r.Text != "" {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return readings[i].Box.Min.Y - readings[j].Box.Min.Y })
	for at, i := range order {
		for _, j := range order[at+1:] {
			a, b := readings[i], readings[j]
			if lesser[i] || b.Box.Min.Y >= a.Box.Max.Y {
				break
			}
			switch {
			case lesser[j] || !a.coincides(b) || a.Secret && b.Secret:
			case cmp.Or(cmp.Compare(a.weight(), b.weight()), area(b.Box)-area(a.Box)) >= 0:
				lesser[j] = true
			default:
				lesser[i] = true
			}
		}
	}
	return lesser
}

// Drop returns items without the lesser readings among them. It reuses their slice.
func Drop[T any](items []T, reading func(T) Reading) []T {
	readings, kept := make([]Reading, len(items)), items[:0]
	for i, item := range items {
		readings[i] = reading(item)
	}
	for i, lesser := range findLesser(readings) {
		if !lesser {
			kept = append(kept, items[i])
		}
	}
	return kept
}
