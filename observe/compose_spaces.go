package observe

import (
	"slices"
	"unicode/utf8"
)

// joinAtWideSpaces gives back to labels the words that were parted from them, in a window whose
// usual space is as wide as the gap between two labels is elsewhere.
func (c *collage) joinAtWideSpaces() {
	const fewest = 6
	var spaces []int
	inked, letters := 0, 0
	for _, text := range c.texts {
		for i, word := range text.Words[min(len(text.Words), 1):] {
			spaces = append(spaces, word.Bounds.Left-text.Words[i].Bounds.Right)
			inked, letters = inked+word.Bounds.Width(), letters+utf8.RuneCountInString(word.Text)
		}
	}
	if len(spaces) < fewest {
		return
	}
	slices.Sort(spaces)
	// A usual space is two thirds of a letter. One of over a letter is a monospaced font's, in a terminal or an editor.
	space := spaces[len(spaces)/2]
	if 100*space*letters < 85*inked || 100*space*letters > 115*inked {
		return
	}
	// A status bar under an editor keeps to the spaces of its own font.
	spaced := func(d *drawn) bool {
		return len(d.Words) == 1 || len(d.Words) > 1 && 4*(d.Words[1].Bounds.Left-d.Words[0].Bounds.Right) >= 3*space
	}
	for _, text := range slices.SortedFunc(slices.Values(c.texts), leftToRight) {
		for _, before := range around(c.texts, text.Bounds) {
			a, b := before.Bounds, text.Bounds
			if gap := b.Left - a.Right; !before.taken && spaced(before) && spaced(text) && level(a, b) && 0 <= gap && gap <= space+space/4 && !c.frameParts(a, b) {
				before.setWords(slices.Concat(before.Words, text.Words))
				before.Confidence, text.taken = min(before.Confidence, text.Confidence), true
				break
			}
		}
	}
	c.texts = slices.DeleteFunc(c.texts, func(text *drawn) bool { return text.taken })
	slices.SortStableFunc(c.texts, topToBottom)
}

// frameParts reports whether some frame holds only one of two boxes.
func (c *collage) frameParts(a, b Rect) bool {
	return slices.ContainsFunc(around(c.frames, a), func(frame *drawn) bool {
		return (a.Share(frame.Bounds) >= inside) != (b.Share(frame.Bounds) >= inside)
	})
}
