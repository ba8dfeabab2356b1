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

// withSkippedInk returns w, whose letters lie between two columns, and as pictures what the engine passed over beside them.
func (l line) withSkippedInk(w word, start, end int) (words []word) {
	if !w.exact || w.picture {
		return []word{w}
	}
	// A caret or a border is no loss.
	matters := func(chunks []image.Rectangle) bool {
		return slices.ContainsFunc(chunks, func(chunk image.Rectangle) bool { return chunk.Dx() >= l.Px(5) && chunk.Dy() >= l.Px(7) })
	}
	skipped := func(from, to int) word {
		return word{SeenWord: observe.SeenWord{Box: image.Rect(from, w.Box.Min.Y, to, w.Box.Max.Y)}, exact: true, picture: true}
	}
	// A letter is reported somewhere within it, so the first begins before start.
	if height := w.Box.Dy(); 2*(start-w.Box.Min.X) > 3*height {
		cut := l.widestGap(w.Box, start-height/2, start)
		words = append(words, skipped(w.Box.Min.X, cut))
		w.Box.Min.X = cut
	}
	chunks := l.Chunks(w.Box, l.Px(3))
	if at := slices.IndexFunc(chunks, func(chunk image.Rectangle) bool { return chunk.Min.X > end+l.Px(2) }); at > 0 && matters(chunks[at:]) {
		after := skipped(chunks[at].Min.X, w.Box.Max.X)
		w.Box.Max.X = chunks[at-1].Max.X
		return append(words, w, after)
	}
	return append(words, w)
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
