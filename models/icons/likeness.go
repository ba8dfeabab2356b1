package icons

import (
	"image"
	"slices"

	"saccade/observe"
)

// Guesser returns a function that rates the ink in a box as the icon for name.
// It ranks icons that are too doubtful to be named, and counts shared words: a
// bin suits "Delete track" somewhat. Without the classifier all rate alike.
func (n *Namer) Guesser(name string) func(*observe.Pixels, image.Rectangle) observe.IconGuess {
	kinships, wanted := make([]float64, len(concepts().names)), wordsOf(name)
	for concept, names := range concepts().names {
		kinships[concept] = kinship(wanted, names)
	}
	return func(px *observe.Pixels, box image.Rectangle) observe.IconGuess {
		rating := observe.IconGuess{Box: box, Pictorial: 0.5}
		if g := cutGlyph(px, box); g != nil {
			if guess := n.classifier.classify(g); guess != nil {
				rating.Pictorial = float64(1 - guess.notIcon())
				for concept, share := range kinships {
					rating.Likeness = min(rating.Likeness+float64(guess[concept])*share, 1)
				}
			}
		}
		return rating
	}
}

// kinship is the greatest share of words that a name has in common with one of a concept's.
func kinship(wanted []string, names []string) (share float64) {
	for _, name := range names {
		words, shared := wordsOf(name), 0
		for _, word := range words {
			if slices.Contains(wanted, word) {
				shared++
			}
		}
		share = max(share, float64(shared*shared)/float64(max(len(words)*len(wanted), 1)))
	}
	return share
}
