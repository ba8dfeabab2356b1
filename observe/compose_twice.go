package observe

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// dropSecondReadings keeps the fuller of two texts in one place, which come of lines that overlap.
// The other would make the name ambiguous, or answer to a part of it.
func (c *collage) dropSecondReadings() {
	letters := func(d *drawn) float64 { return float64(utf8.RuneCountInString(d.Name)) * d.Confidence * d.Confidence }
	for _, text := range c.texts {
		text.taken = text.Name != "" && slices.ContainsFunc(around(c.texts, text.Bounds), func(other *drawn) bool {
			a, b := text.Bounds, other.Bounds
			return other != text && !other.taken && a.Overlaps(b) && level(a, b) && max(a.Share(b), b.Share(a)) >= inside &&
				(other.States.Has(Protected) || cmp.Or(cmp.Compare(letters(other), letters(text)), a.Area()-b.Area()) >= 0)
		})
	}
	c.texts = slices.DeleteFunc(c.texts, func(text *drawn) bool { return text.taken })
}
