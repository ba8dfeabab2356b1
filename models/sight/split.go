package sight

import (
	"image"
	"math"
	"math/cmplx"
	"strings"
	"sync"
	"unicode"
)

const (
	// The reader's word on a gap stands from sureSeam up and below noSeam. Between them, its width decides.
	sureSeam, noSeam = 0.97, 0.1
	// unseenSeam is for the gap at which a long line is cut, which the reader is not shown.
	unseenSeam = 0.5
	// monospacedSeam replaces sureSeam in a monospaced font, as a change of colour in code looks like a seam.
	monospacedSeam = 0.995
	// widestKnownSpace is in ems. The reader has seen no wider gap within a label, and few between two.
	widestKnownSpace = 0.8
)

// splitLabels cuts the words in box where a gap is too wide for a space.
func (l line) splitLabels(words []word, box image.Rectangle) (labels [][]word) {
	var inked, letters float64
	ascent := float64(l.Baseline(box) - box.Min.Y)
	em := ascent / 0.53 // unless a letter rises above the x-height
	for _, w := range words {
		// A word's ink is a quarter of a letter short of its advance.
		inked, letters = inked+float64(w.Box.Dx()), letters+w.length()-0.25
		if strings.ContainsFunc(w.Text, func(r rune) bool { return !strings.ContainsRune("acegmnopqrsuvwxyz.,:-", r) }) {
			em = ascent / 0.75
		}
	}
	advance := inked / letters
	em = max(em, 1.5*advance)
	if letters >= 10 {
		em = min(em, 2.2*advance) // box may be as tall as an icon in it
	}
	monospaced := sync.OnceValue(func() bool { return l.monospaced(box, advance) })

	start, seams := 0, l.seams(sightingOf(words).Words)
	for i := 1; i < len(words); i++ {
		space := 0.5*em + 1
		if before := words[i-1].Text; strings.ContainsAny(before[len(before)-1:], ".,:;1") || words[i].Text[0] == '1' {
			space += 0.1 * em // these have room at their sides
		}
		// A monospaced space is as wide as the gap between two menus.
		gap := float64(words[i].Box.Min.X - words[i-1].Box.Max.X)
		parts := (gap > space || seams[i]) && (gap > 1.95*advance || !monospaced())
		if before, after := words[i-1], words[i]; after.exact && before.legible() && after.legible() {
			// A style may widen a label's only space, and the reader has no other to go by.
			onlySpace := len(words) == 2 && !strings.HasSuffix(before.Text, ":")
			switch {
			case after.apart >= sureSeam && !endsSentence(before.Text) && !onlySpace:
				parts = parts || after.apart >= monospacedSeam || !monospaced()
			case after.apart < noSeam && gap < widestKnownSpace*em:
				parts = false
			}
		}
		// Words that all start with a small letter may be a row of links.
		if parts && (!capitalised.MatchString(words[start].Text) || !evenSentence(words, i, em)) {
			labels, start = append(labels, words[start:i]), i
		}
	}
	return append(labels, words[start:])
}

// evenSentence reports whether the word at i starts with a small letter, and its gap is no wider than the spaces next to it.
func evenSentence(words []word, i int, em float64) bool {
	gapAt := func(i int) int { return words[i].Box.Min.X - words[i-1].Box.Max.X }
	small := func(i int) bool {
		return words[i].legible() && strings.IndexFunc(words[i].Text, unicode.IsLower) == 0 && !strings.ContainsFunc(words[i].Text, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	alike := func(j int) bool {
		return j > 0 && j < len(words) && small(j) && max(gapAt(i)-gapAt(j), gapAt(j)-gapAt(i)) <= 1+int(em/16)
	}
	return float64(gapAt(i)) < widestKnownSpace*em && small(i) && (alike(i-1) || alike(i+1))
}

// monospaced reports whether the letters in box keep time with some pitch close to advance.
func (l line) monospaced(box image.Rectangle, advance float64) bool {
	var centres []float64
	for _, piece := range l.Chunks(box, 1) {
		if 3*piece.Dy() > box.Dy() {
			// Letters that touch are one piece, which is placed by its first.
			width := float64(piece.Dx())
			centres = append(centres, float64(piece.Min.X)+(width-(max(math.Round(width/advance), 1)-1)*advance)/2)
		}
	}
	// A few letters keep time by chance, so they must do so more exactly.
	least := min(max(0.65, math.Sqrt(9/float64(len(centres)))), 0.88)
	for pitch := 0.85 * advance; pitch <= 1.15*advance; pitch *= 1 + 0.1*advance/float64(box.Dx()) {
		var sum complex128
		for _, centre := range centres {
			sum += cmplx.Rect(1, 2*math.Pi*centre/pitch)
		}
		if cmplx.Abs(sum) > least*float64(len(centres)) {
			return true
		}
	}
	return false
}
