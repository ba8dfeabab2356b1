package sight

import (
	"context"
	"image"
	"slices"
	"unicode"

	"saccade/observe"
)

func isPicture(w word) bool { return w.picture }

// joinPictures makes one of those that no blank column parts.
func joinPictures(words []word) (joined []word) {
	for _, w := range words {
		if n := len(joined) - 1; n >= 0 && w.picture && joined[n].picture && w.Box.Min.X <= joined[n].Box.Max.X {
			joined[n].Box = joined[n].Box.Union(w.Box)
			continue
		}
		joined = append(joined, w)
	}
	return joined
}

// withSkippedInk returns w, whose letters end at a column, and as a picture what the engine passed over after them.
func (l line) withSkippedInk(w word, end int) []word {
	if !w.exact || w.picture {
		return []word{w}
	}
	chunks := l.Chunks(w.Box, l.Px(3))
	at := slices.IndexFunc(chunks, func(chunk image.Rectangle) bool { return chunk.Min.X > end+l.Px(2) })
	if at < 1 || !slices.ContainsFunc(chunks[at:], func(chunk image.Rectangle) bool { return chunk.Dx() >= l.Px(5) && chunk.Dy() >= l.Px(7) }) {
		return []word{w} // a caret or a border is no loss
	}
	skipped := word{SeenWord: observe.SeenWord{Box: w.Box}, exact: true, picture: true}
	w.Box.Max.X, skipped.Box.Min.X = chunks[at-1].Max.X, chunks[at].Min.X
	return []word{w, skipped}
}

// keepUnknownSigns gives back to a label the pictures that go on from it like letters, such as ⅛ or 日.
// Without them it would pass for a shorter label.
func (l line) keepUnknownSigns(words []word) []word {
	for i := 1; i < len(words); i++ {
		if !words[i].picture || words[i-1].picture {
			continue
		}
		text, sign := l.Tight(words[i-1].Box), l.Tight(words[i].Box)
		ascent := max(l.Baseline(text)-text.Min.Y, l.Px(9))
		lettersHeight := 4*sign.Dy() >= 3*ascent && 5*sign.Dy() <= 7*ascent
		if lettersHeight && 5*(sign.Min.X-text.Max.X) <= 3*ascent+2 && !l.Unlike(l.px, sign, text) && l.icon(sign).Text == "" {
			words[i].Text, words[i].confidence, words[i].picture = string(unicode.ReplacementChar), 0, false
		}
	}
	return words
}

// readAmongPictures returns the icons that the engine found among words, and the text between
// them. That is read again, as an icon makes its line taller and so its letters smaller.
func (l line) readAmongPictures(ctx context.Context, words []word) (seen []observe.Sighting, err error) {
	if len(words) == 1 {
		return nil, nil // as for any engine, it is no text
	}
	for len(words) > 0 {
		if words[0].picture {
			if box := l.Tight(words[0].Box); min(box.Dx(), box.Dy()) >= l.Px(4) && max(box.Dx(), box.Dy()) >= l.Px(6) {
				seen = append(seen, l.icon(box))
			}
			words = words[1:]
			continue
		}
		count := slices.IndexFunc(words, isPicture)
		if count < 0 {
			count = len(words)
		}
		var box image.Rectangle
		for _, w := range words[:count] {
			box = box.Union(w.Box)
		}
		text, err := l.readText(ctx, box)
		if err != nil {
			return nil, err
		}
		seen, words = append(seen, text...), words[count:]
	}
	return seen, nil
}
