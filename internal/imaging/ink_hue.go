package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// hue returns how much more blue and red than green the ink in box has. The
// mean cancels the coloured fringes of letters. px is the picture that the ink was taken from.
func (k *Ink) hue(px *observe.Pixels, box image.Rectangle) (blue, red int) {
	count := 1
	box = box.Intersect(k.level.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		bgra := px.Row(y, box.Min.X, box.Max.X)
		for x, v := range k.row(y, box) {
			if v >= traceInk {
				green := int(bgra[4*x+1])
				blue, red, count = blue+int(bgra[4*x])-green, red+int(bgra[4*x+2])-green, count+1
			}
		}
	}
	return blue / count, red / count
}

// Chroma returns how far from gray the ink in box is.
func (k *Ink) Chroma(px *observe.Pixels, box image.Rectangle) int {
	blue, red := k.hue(px, box)
	return max(blue, -blue) + max(red, -red)
}

// Unlike reports whether the ink in a has another hue than that in b, as an icon may have beside its label.
func (k *Ink) Unlike(px *observe.Pixels, a, b image.Rectangle) bool {
	blueA, redA := k.hue(px, a)
	blueB, redB := k.hue(px, b)
	return max(blueA-blueB, blueB-blueA)+max(redA-redB, redB-redA) >= inkEdge
}

// Fainter reports whether the ink in one of two boxes is much fainter than that in the other.
func (k *Ink) Fainter(a, b image.Rectangle) bool {
	plain := Ink{level: k.pale}
	first, second := int(slices.Max(plain.columnPeaks(a))), int(slices.Max(plain.columnPeaks(b)))
	return 10*min(first, second) <= 7*max(first, second)
}
