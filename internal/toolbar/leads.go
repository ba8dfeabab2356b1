package toolbar

import (
	"math"
	"slices"

	"saccade/observe"
)

// A Reading is what hovering over a box has shown, which may be nothing.
type Reading struct {
	Bounds observe.Rect
	Text   string
}

// Promise is an unread icon's odds in the light of what others have shown. A toolbar keeps like commands together,
// and what is in line with an icon that has no tooltip often has none either. The weights are fitted as those of weigh are.
func (s *Survey) Promise(icon Icon, read []Reading) float64 {
	const drift, near, far = 4, 100, 300
	var silent, beside, inRow float64
	for _, r := range read {
		away := r.Bounds.Center().Sub(icon.Bounds.Center())
		across, down := max(away.X, -away.X), max(away.Y, -away.Y)
		switch {
		case min(across, down) > drift:
		case r.Text == "":
			if apart := longerSide(r.Bounds) - longerSide(icon.Bounds); max(apart, -apart) < drift {
				silent = 1
			}
		case s.isAkin(r.Text):
			if max(across, down) <= near {
				beside = 1
			}
			if down <= drift && across <= far {
				inRow = 1
			}
		}
	}
	return icon.Odds * math.Exp(1.6*beside+0.75*inRow-0.85*silent)
}

func longerSide(box observe.Rect) int { return max(box.Width(), box.Height()) }

// isAkin reports whether a tooltip has a word of the name, or one that starts alike.
func (s *Survey) isAkin(text string) bool {
	stems := func(text string) (stems []string) {
		const shortest, length = 3, 5
		for _, word := range wordsOf(text) {
			if letters := []rune(word); len(letters) >= shortest && !slices.Contains(fillers, word) {
				stems = append(stems, string(letters[:min(len(letters), length)]))
			}
		}
		return stems
	}
	return slices.ContainsFunc(stems(Title(text)), among(stems(s.name)))
}
